find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp libdeflate stringencoders)

add_library(tessera_assimp OBJECT
    assimp.cpp library.cpp maps.cpp materials.cpp meshes.cpp mtl.cpp normals.cpp obj.cpp obj_file.cpp ply.cpp
    ply_file.cpp ply_header.cpp polygons.cpp stl.cpp text.cpp
    fbx/attachments.cpp fbx/clips.cpp fbx/curves.cpp fbx/deformers.cpp fbx/document.cpp fbx/fbx.cpp fbx/geometry.cpp
    fbx/nodes.cpp fbx/records.cpp fbx/shaders.cpp fbx/transforms.cpp)
target_include_directories(tessera_assimp PRIVATE ../../..)
target_link_libraries(tessera_assimp PRIVATE
    fmt::fmt meshoptimizer::meshoptimizer $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::assimp
    tessera::tessera)
set_target_properties(tessera_assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)
