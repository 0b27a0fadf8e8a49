find_package(Threads REQUIRED) # glslang 12 uses it without asking for it.
find_package(glslang CONFIG REQUIRED)
find_package(Vulkan REQUIRED)

# The names of Vulkan 1.0's formats, in order.
file(STRINGS ${Vulkan_INCLUDE_DIR}/vulkan/vulkan_core.h format_names REGEX "^    VK_FORMAT_.* = [1-9][0-9]?[0-9]?,$")
list(TRANSFORM format_names REPLACE " *VK_FORMAT_([^ ]*) .*" "\\1")
list(JOIN format_names " " format_names)

add_library(tessera_test_vulkan OBJECT
    rig/descriptors.cpp rig/device.cpp rig/formats.cpp rig/glsl.cpp rig/passes.cpp rig/pipelines.cpp rig/resources.cpp
    passes_test.cpp subpasses_test.cpp layers_test.cpp commands_test.cpp descriptors_test.cpp constants_test.cpp robustness_test.cpp state_test.cpp fragments_test.cpp draws_test.cpp feedback_test.cpp)
target_link_libraries(tessera_test_vulkan PUBLIC tessera_test_main Threads::Threads Vulkan::Vulkan
    glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
target_compile_definitions(tessera_test_vulkan PRIVATE
    TESSERA_MANIFEST="${PROJECT_BINARY_DIR}/tessera_icd.json" VULKAN_FORMAT_NAMES="${format_names}")
target_compile_features(tessera_test_vulkan PRIVATE cxx_std_20)
# Zero is the default of every member of Vulkan's structures.
target_compile_options(tessera_test_vulkan PRIVATE -O0 -Wno-missing-field-initializers)
set_target_properties(tessera_test_vulkan PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)

tessera_add_test(vulkan LIBRARIES tessera_test_vulkan)
