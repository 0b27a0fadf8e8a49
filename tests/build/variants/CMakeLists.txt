add_library(variants_library STATIC plain.cpp)
target_link_libraries(variants_library PUBLIC tessera::tessera)
tessera_shader_sources(variants_library library.cpp)
tessera_shader_sources(variants_library helpers.cpp)

add_executable(tessera-test-variants)
target_link_libraries(tessera-test-variants PRIVATE variants_library tessera_test_main)
tessera_shader_sources(tessera-test-variants variants_test.cpp)
