tessera_add_test(examples SOURCES gallery_test.cpp run.cpp values_test.cpp LIBRARIES tessera_test_golden)
target_compile_definitions(tessera-test-examples PRIVATE
    TESSERA_HAS_COMPILER=$<IF:$<BOOL:${TESSERA_BUILD_COMPILER}>,true,false>
    TESSERA_SOURCES="${PROJECT_SOURCE_DIR}"
    TESSERA_PROGRAMS="$<TARGET_FILE_DIR:example_01_clear>"
    TESSERA_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
target_compile_options(tessera-test-examples PRIVATE -O0)
add_dependencies(tessera-test-examples tessera-examples)

add_test(NAME examples-window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE_DIR:example_01_clear>)
set_tests_properties(examples-window PROPERTIES SKIP_RETURN_CODE 77)
