find_package(PkgConfig REQUIRED)
pkg_check_modules(font_libraries REQUIRED IMPORTED_TARGET fontconfig freetype2 fribidi harfbuzz)

add_library(tessera_canvas STATIC
    atlas.cpp
    batches.cpp
    box_tree.cpp
    camera.cpp
    canvas.cpp
    drawing.cpp
    face.cpp
    font.cpp
    layout.cpp
    painter.cpp
    placement.cpp
    runs.cpp
    spatial_index.cpp)
add_library(tessera::canvas ALIAS tessera_canvas)
target_include_directories(tessera_canvas PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_link_libraries(tessera_canvas PUBLIC tessera::tessera PRIVATE PkgConfig::font_libraries)
set_target_properties(tessera_canvas PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
tessera_shader_sources(tessera_canvas shaders.cpp)
