add_library(tessera_rasterizer STATIC activity_clock.cpp look_ahead.cpp nearest_first.cpp raster_state.cpp stencil.cpp)
target_include_directories(tessera_rasterizer PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tessera_rasterizer PUBLIC tessera_simd PRIVATE tessera_private)

# Lets Tessera's own sources include private headers by their path in the tree.
add_library(tessera_private INTERFACE)
target_include_directories(tessera_private INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

add_subdirectory(sampling)
tessera_add_kernels(tessera_rasterizer
    SOURCES bin_sorting.cpp binning.cpp blend.cpp built_ins.cpp color_writer.cpp early_tests.cpp hierarchical_depth.cpp
            interpolation.cpp late_tests.cpp setup.cpp shading.cpp solid_shading.cpp texel.cpp
            tile_io.cpp tile_renderer.cpp traversal.cpp bin_writing.cpp primitive_interpolation.cpp
    LIBRARIES tessera_rasterizer tessera_private)
