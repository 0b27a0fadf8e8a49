find_package(PNG REQUIRED)

tessera_add_test(api
    SOURCES
        rig.cpp shaders.cpp
        bindings_test.cpp compute_test.cpp copies_test.cpp cpu_quota_test.cpp device_test.cpp explain_test.cpp
        hazards_test.cpp shader_textures_test.cpp
        lifetime_test.cpp overlap_test.cpp passes_test.cpp png_test.cpp queue_test.cpp steady_test.cpp
        refused_bindings_test.cpp refused_commands_test.cpp refused_draws_test.cpp refused_passes_test.cpp
        refused_pipelines_test.cpp refused_resources_test.cpp refused_transfers_test.cpp
    LIBRARIES tessera::tessera PNG::PNG)

# These tests spend their time in the library, and compile several times faster in one piece and unoptimised.
target_compile_options(tessera-test-api PRIVATE -O0)
set_source_files_properties(shaders.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(tessera-test-api PRIVATE TESSERA_TEST_SANITIZED)
endif()
