find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(base64 REQUIRED IMPORTED_TARGET stringencoders)

# A target of its own, so that a unity build reads simdjson's large header once.
add_library(tessera_gltf OBJECT
    accessor.cpp clips.cpp document.cpp draco.cpp extensions.cpp glb.cpp gltf.cpp json.cpp json_faults.cpp
    materials.cpp meshes.cpp meshopt.cpp node_order.cpp nodes.cpp primitives.cpp textures.cpp uri.cpp)
target_include_directories(tessera_gltf PRIVATE ../../..)
target_link_libraries(tessera_gltf PRIVATE
    draco::draco fmt::fmt meshoptimizer::meshoptimizer $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PkgConfig::base64 simdjson::simdjson tessera::tessera)
set_target_properties(tessera_gltf PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(draco.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(json_faults.cpp PROPERTIES COMPILE_OPTIONS "${quick_to_compile}")
