set(kernel_sources ${CMAKE_CURRENT_SOURCE_DIR}/operations.cpp ${PROJECT_SOURCE_DIR}/rasterizer/texel.cpp)
tessera_add_kernels(tessera_test_operations SOURCES ${kernel_sources} LIBRARIES tessera_rasterizer tessera_private)

add_library(tessera_test_columns STATIC columns.cpp)
target_link_libraries(tessera_test_columns PUBLIC tessera_rasterizer tessera_private)
tessera_link_kernels(tessera_test_columns ENTRY tessera_test_operations KERNELS tessera_test_operations)

tessera_add_test(simd
    SOURCES checks.cpp lanes_test.cpp movement_test.cpp bytes_test.cpp math_test.cpp vector_test.cpp texel_test.cpp
            targets_test.cpp
    LIBRARIES tessera_test_columns)

add_executable(tessera-test-simd-digests print_digests.cpp)
target_link_libraries(tessera-test-simd-digests PRIVATE tessera_test_columns)
target_compile_definitions(tessera-test-simd-digests PRIVATE TESSERA_TEST_TABLE=tessera_test_operations_portable)

set(cross_compiler aarch64-linux-gnu-g++)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(cross_compiler ${CMAKE_CXX_COMPILER} --target=aarch64-linux-gnu)
endif()
add_test(NAME simd-neon
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/neon_test.sh $<TARGET_FILE:tessera-test-simd-digests> ${cross_compiler}
        $<TARGET_PROPERTY:tessera_simd,INTERFACE_COMPILE_OPTIONS>
        "-idirafter$<JOIN:$<TARGET_PROPERTY:tessera_test_columns,INCLUDE_DIRECTORIES>,;-idirafter>"
        ${kernel_sources} columns.cpp print_digests.cpp
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND_EXPAND_LISTS)
set_tests_properties(simd-neon PROPERTIES SKIP_RETURN_CODE 77)
