set(shader_sources interactions_test.cpp shaders.cpp texture_shaders.cpp)
set(test_sources
    bindings_test.cpp blending_test.cpp checks.cpp clipping_test.cpp counting_test.cpp depth_stencil_test.cpp
    input_test.cpp multisample_test.cpp passes_test.cpp primitives_test.cpp textures_test.cpp varyings_test.cpp
    blits_test.cpp clears_test.cpp compressed_test.cpp views_test.cpp)
tessera_add_test(rules SOURCES ${shader_sources} ${test_sources} LIBRARIES tessera_test_support)

# The pictures are tiny, so compiling takes far longer than running.
target_compile_options(tessera-test-rules PRIVATE -O0)
set_source_files_properties(${shader_sources} PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(tessera-test-rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 4)

add_test(NAME rules-portable COMMAND tessera-test-rules)
set_tests_properties(rules-portable PROPERTIES ENVIRONMENT TESSERA_ISA=portable)
