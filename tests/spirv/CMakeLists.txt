find_package(SPIRV-Tools CONFIG REQUIRED)

tessera_add_test(spirv
    SOURCES direct.cpp kernel.cpp assembly_test.cpp control_test.cpp fragment_test.cpp images_test.cpp maths_test.cpp
            memory_test.cpp primitives_test.cpp refusals_test.cpp subgroups_test.cpp vulkan_test.cpp ../stages/rig.cpp
    LIBRARIES tessera::compiler tessera_executor tessera_test_stages SPIRV-Tools-static)
set_target_properties(tessera-test-spirv PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(tessera-test-spirv PRIVATE -O0)
