add_library(tessera_test_support STATIC fixture.cpp geometry.cpp texels.cpp)
target_link_libraries(tessera_test_support PUBLIC tessera::tessera tessera_private)
tessera_shader_sources(tessera_test_support shaders.cpp)
