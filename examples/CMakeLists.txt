add_executable(tessera-example-triangle)
target_link_libraries(tessera-example-triangle PRIVATE tessera::tessera)
tessera_shader_sources(tessera-example-triangle triangle.cpp)
