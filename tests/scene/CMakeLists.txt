tessera_add_test(scene
    SOURCES environment_test.cpp figure_test.cpp lamps_test.cpp maps_test.cpp outputs_test.cpp set.cpp
    LIBRARIES tessera_scene tessera_test_golden)
# These tests spend their time in the library, and far more in being optimised.
target_compile_options(tessera-test-scene PRIVATE -O0)
