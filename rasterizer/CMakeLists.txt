add_library(tessera_rasterizer INTERFACE)
target_include_directories(tessera_rasterizer INTERFACE include)
target_link_libraries(tessera_rasterizer INTERFACE tessera_simd)

# Lets Tessera's own sources include private headers by their path in the tree.
add_library(tessera_private INTERFACE)
target_include_directories(tessera_private INTERFACE ${PROJECT_SOURCE_DIR})

add_subdirectory(sampling)
tessera_add_kernels(tessera_rasterizer
    SOURCES texel.cpp
    LIBRARIES tessera_rasterizer tessera_private)
