find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(image_decoders REQUIRED IMPORTED_TARGET libturbojpeg libwebp spng stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_subdirectory(import/assimp)
add_subdirectory(import/gltf)

add_library(tessera_scene STATIC
    camera.cpp
    figure.cpp
    file_camera.cpp
    flatness.cpp
    framing.cpp
    geometry.cpp
    parallel.cpp
    pose.cpp
    reach.cpp
    render/deformer.cpp
    render/environment.cpp
    render/lamps.cpp
    render/materials.cpp
    render/painter.cpp
    render/renderer.cpp
    render/shadow_view.cpp
    render/shape.cpp
    render/triangle_order.cpp
    render/viewpoint.cpp
    built_in/lathe.cpp
    built_in/mosaic.cpp
    built_in/shadows.cpp
    built_in/still_life.cpp
    import/encoding.cpp
    import/files.cpp
    import/images.cpp
    import/import.cpp
    import/limits.cpp
    import/memory.cpp
    import/codecs/jpeg.cpp
    import/codecs/png.cpp
    import/codecs/stb.cpp
    import/codecs/webp.cpp)
add_library(tessera::scene ALIAS tessera_scene)
target_include_directories(tessera_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_link_libraries(tessera_scene
    PUBLIC tessera::tessera
    PRIVATE fmt::fmt PkgConfig::image_decoders PkgConfig::utf8proc TBB::tbb tessera_assimp tessera_gltf)
set_target_properties(tessera_scene PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
tessera_shader_sources(tessera_scene render/shaders/deform.cpp render/shaders/prefilter.cpp render/shaders/surface.cpp)
