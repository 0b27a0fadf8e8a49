add_library(tessera_test_model STATIC
    configurations.cpp shapes.cpp model/canvas.cpp model/fragment.cpp model/merger.cpp model/model.cpp
    model/oracle.cpp model/pieces.cpp model/texture.cpp)
target_link_libraries(tessera_test_model PUBLIC tessera_test_support)
set_target_properties(tessera_test_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)

tessera_add_test(pipeline
    SOURCES clipping_test.cpp coverage_test.cpp determinism_test.cpp fixture_test.cpp interpolation_test.cpp
            look_ahead_test.cpp mip_level_test.cpp reuse_test.cpp scale_test.cpp shortcuts_test.cpp state_mix_test.cpp
            watertight_test.cpp
    LIBRARIES tessera_test_model)
tessera_add_test(golden
    SOURCES golden/geometry_test.cpp golden/golden.cpp golden/harness_test.cpp golden/output_test.cpp
            golden/texture_test.cpp
    LIBRARIES tessera_test_model tessera_test_golden)

# These files are mostly descriptors, which take long to optimise and no time to fill in.
target_compile_options(tessera-test-pipeline PRIVATE -O0)
target_compile_options(tessera-test-golden PRIVATE -O0)
