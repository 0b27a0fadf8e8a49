find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(image_encoders REQUIRED IMPORTED_TARGET libturbojpeg libwebp spng)

tessera_add_test(viewer
    SOURCES pictures_test.cpp support.cpp
    LIBRARIES fmt::fmt PkgConfig::image_encoders tessera_scene)
target_compile_definitions(tessera-test-viewer PRIVATE TESSERA_COMMAND="$<TARGET_FILE:tessera_command>")
# These tests spend their time in the library, and far more in being optimised.
target_compile_options(tessera-test-viewer PRIVATE -O0)
add_dependencies(tessera-test-viewer tessera_command)
set_tests_properties(viewer PROPERTIES ENVIRONMENT_MODIFICATION TESSERA_MODELS=unset:)

tessera_add_test(view
    SOURCES support.cpp window_content_test.cpp window_state_test.cpp window_support.cpp window_viewer_test.cpp
    LIBRARIES tessera_view)
target_compile_options(tessera-test-view PRIVATE -O0)

find_package(X11 REQUIRED)
add_executable(tessera-test-drop window_drop.cpp)
target_compile_features(tessera-test-drop PRIVATE cxx_std_20)
target_link_libraries(tessera-test-drop PRIVATE X11::X11)
add_test(NAME viewer-window
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:tessera_command> $<TARGET_FILE:tessera-test-drop>)
set_tests_properties(viewer-window PROPERTIES SKIP_RETURN_CODE 77)

find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
tessera_add_test(import
    SOURCES files_test.cpp gltf_animation_test.cpp gltf_compression_test.cpp gltf_corpus_test.cpp gltf_files_test.cpp
        gltf_geometry_test.cpp gltf_materials_test.cpp gltf_nodes_test.cpp images_test.cpp support.cpp
    LIBRARIES draco::draco fmt::fmt meshoptimizer::meshoptimizer PkgConfig::image_encoders tessera_scene)
target_compile_options(tessera-test-import PRIVATE -O0)
set_target_properties(tessera-test-import PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_tests_properties(import PROPERTIES ENVIRONMENT_MODIFICATION TESSERA_MODELS=unset:)
add_test(NAME import-corpus COMMAND tessera-test-import --test-suite=corpus)
set_tests_properties(import-corpus PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

add_test(NAME import-assimp-models
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/assimp_models_test.sh $<TARGET_FILE:tessera_command>)
set_tests_properties(import-assimp-models PROPERTIES SKIP_RETURN_CODE 77)
# Sanitizers reserve terabytes, so they cannot start under a cap on memory.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(half_a_gibibyte 524288)
endif()
add_test(NAME import-limits
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.sh $<TARGET_FILE:tessera_command> ${half_a_gibibyte})

find_package(nlohmann_json REQUIRED)
tessera_add_test(command
    SOURCES camera_test.cpp command_test.cpp command_data_test.cpp command_frames_test.cpp command_look_test.cpp
        corpus_test.cpp diff_test.cpp fidelity_test.cpp info_test.cpp support.cpp
    LIBRARIES fmt::fmt nlohmann_json::nlohmann_json tessera_diff tessera_scene)
target_compile_definitions(tessera-test-command PRIVATE TESSERA_COMMAND="$<TARGET_FILE:tessera_command>")
target_compile_options(tessera-test-command PRIVATE -O0)
set_target_properties(tessera-test-command PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(tessera-test-command tessera_command tessera-demo tessera-view)
set_tests_properties(command PROPERTIES ENVIRONMENT_MODIFICATION TESSERA_MODELS=unset:)

add_test(NAME command-corpus COMMAND tessera-test-command --test-suite=corpus)
set_tests_properties(command-corpus PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

add_subdirectory(batch)
add_test(NAME completion
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh $<TARGET_FILE:tessera_command> ${PROJECT_VERSION})

tessera_add_test(formats
    SOURCES fbx_corpus_test.cpp fbx_motion_test.cpp fbx_scene_test.cpp fbx_support.cpp fbx_writer.cpp
        obj_materials_test.cpp obj_test.cpp ply_test.cpp pose_test.cpp stl_test.cpp support.cpp
    LIBRARIES fmt::fmt tessera_scene)
target_compile_options(tessera-test-formats PRIVATE -O0)
set_target_properties(tessera-test-formats PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_tests_properties(formats PROPERTIES ENVIRONMENT_MODIFICATION TESSERA_MODELS=unset:)
add_test(NAME formats-corpus COMMAND tessera-test-formats --test-suite=corpus)
set_tests_properties(formats-corpus PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

if(TESSERA_BUILD_COMPILER)
    tessera_add_test(shade
        SOURCES shade_test.cpp support.cpp LIBRARIES fmt::fmt nlohmann_json::nlohmann_json tessera_diff tessera_scene)
    target_compile_definitions(tessera-test-shade PRIVATE TESSERA_COMMAND="$<TARGET_FILE:tessera_command>")
    target_compile_options(tessera-test-shade PRIVATE -O0)
    add_dependencies(tessera-test-shade tessera_command tessera-shade)
    add_test(NAME shade-window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shade_window_test.sh $<TARGET_FILE:tessera_command>)
    set_tests_properties(shade-window PROPERTIES SKIP_RETURN_CODE 77)
endif()
