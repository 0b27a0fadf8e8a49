find_package(Threads REQUIRED) # glslang 12 uses it without asking for it.
find_package(glslang CONFIG REQUIRED)
find_package(Vulkan REQUIRED)
find_file(TESSERA_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d)

# The names of Vulkan 1.0's formats, in order.
file(STRINGS ${Vulkan_INCLUDE_DIR}/vulkan/vulkan_core.h format_names REGEX "^    VK_FORMAT_.* = [1-9][0-9]?[0-9]?,$")
list(TRANSFORM format_names REPLACE " *VK_FORMAT_([^ ]*) .*" "\\1")
list(JOIN format_names " " format_names)
list(JOIN TESSERA_ISAS " " isa_names)

add_library(tessera_test_vulkan OBJECT
    rig/descriptors.cpp rig/device.cpp rig/formats.cpp rig/glsl.cpp rig/passes.cpp rig/pipelines.cpp rig/process.cpp
    rig/resources.cpp
    passes_test.cpp subpasses_test.cpp layers_test.cpp commands_test.cpp descriptors_test.cpp constants_test.cpp
    robustness_test.cpp state_test.cpp fragments_test.cpp draws_test.cpp feedback_test.cpp properties_test.cpp
    formats_test.cpp depth_formats_test.cpp compressed_test.cpp images_test.cpp transfers_test.cpp queries_test.cpp
    synchronization_test.cpp memory_test.cpp process_test.cpp mistakes_test.cpp)
target_link_libraries(tessera_test_vulkan PUBLIC tessera_test_main Threads::Threads Vulkan::Vulkan ${CMAKE_DL_LIBS}
    glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
target_compile_definitions(tessera_test_vulkan PRIVATE
    TESSERA_MANIFEST="${PROJECT_BINARY_DIR}/tessera_icd.json" LAVAPIPE_MANIFEST="${TESSERA_LAVAPIPE}"
    TESSERA_ISAS="${isa_names}" VULKAN_FORMAT_NAMES="${format_names}")
target_compile_features(tessera_test_vulkan PRIVATE cxx_std_20)
# Zero is the default of every member of Vulkan's structures.
target_compile_options(tessera_test_vulkan PRIVATE -O0 -Wno-missing-field-initializers ${glslang_user_options})
set_target_properties(tessera_test_vulkan PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)

tessera_add_test(vulkan LIBRARIES tessera_test_vulkan)
add_dependencies(tessera-test-vulkan tessera_vulkan)
set_tests_properties(vulkan PROPERTIES ENVIRONMENT VK_DRIVER_FILES=${PROJECT_BINARY_DIR}/tessera_icd.json)

# The same objects, with the sanitizer's run-time library, on a driver whose own sources are checked.
if(TARGET tessera_vulkan_sanitized)
    tessera_add_test(vulkan-sanitized LIBRARIES tessera_test_vulkan)
    target_link_options(tessera-test-vulkan-sanitized PRIVATE -fsanitize=address)
    add_dependencies(tessera-test-vulkan-sanitized tessera_vulkan_sanitized)
    set_tests_properties(vulkan-sanitized PROPERTIES
        ENVIRONMENT "VK_DRIVER_FILES=${PROJECT_BINARY_DIR}/sanitized/tessera_icd.json;ASAN_OPTIONS=detect_leaks=1")
endif()

add_test(NAME vulkan-exports COMMAND ${PROJECT_SOURCE_DIR}/tests/build/exports.sh vk_icd $<TARGET_FILE:tessera_vulkan>)
