# Part of both the main build and small_project. Each sets `shader_support` to a library that can make shaders.

add_library(variants_library STATIC plain.cpp)
target_link_libraries(variants_library PUBLIC ${shader_support})
tessera_shader_sources(variants_library library.cpp)
tessera_shader_sources(variants_library helpers.cpp)

tessera_add_kernels(small_kernel SOURCES kernel.cpp LIBRARIES tessera_simd)
tessera_link_kernels(variants_library ENTRY small_kernel KERNELS small_kernel)

add_executable(tessera-test-variants)
target_link_libraries(tessera-test-variants PRIVATE variants_library tessera_test_main)
tessera_shader_sources(tessera-test-variants variants_test.cpp)
