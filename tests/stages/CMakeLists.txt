add_library(tessera_test_stages STATIC)
target_link_libraries(tessera_test_stages PUBLIC tessera_test_model)
tessera_shader_sources(tessera_test_stages shaders.cpp)

tessera_add_test(stages
    SOURCES rig.cpp geometry_test.cpp layers_test.cpp memory_test.cpp messages_test.cpp pictures_test.cpp
            stream_test.cpp tessellation_test.cpp tessellator_test.cpp
    LIBRARIES tessera_test_stages tessera_test_golden)

# These files are mostly descriptors, and compile several times faster in one piece and unoptimised.
set_target_properties(tessera-test-stages PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(tessera-test-stages PRIVATE -O0)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(tessera-test-stages PRIVATE TESSERA_TEST_SANITIZED)
endif()
