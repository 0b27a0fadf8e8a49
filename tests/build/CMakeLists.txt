# Tests of the build itself: shaders and kernels for several instruction sets, use from other projects, and the layers.

function(add_script_test name script)
    add_test(NAME build.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(build.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_script_test(layers layers.sh ${PROJECT_SOURCE_DIR})
add_script_test(layers.finds_faults layers_test.sh)

list(TRANSFORM TESSERA_ISAS PREPEND ${PROJECT_BINARY_DIR}/pipeline/executor/tessera_executor_ OUTPUT_VARIABLE kernels)
list(TRANSFORM kernels APPEND ${TESSERA_OBJECT_SUFFIX})
add_script_test(kernel_exports exports.sh tessera_kernels_ ${kernels})

set(shader_support tessera::tessera)
add_subdirectory(variants)
add_test(NAME build.variants COMMAND tessera-test-variants)

# The other projects get this build's settings, and with them ccache's copies of its objects.
set(settings ${CMAKE_CURRENT_BINARY_DIR}/settings.cmake)
file(CONFIGURE OUTPUT ${settings} CONTENT [[
set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}" CACHE STRING "" FORCE)
set(TESSERA_ISAS "${TESSERA_ISAS}" CACHE STRING "" FORCE)
set(TESSERA_WERROR "${TESSERA_WERROR}" CACHE BOOL "" FORCE)
]])

add_script_test(gcc_debug small_project.sh ${CMAKE_CURRENT_BINARY_DIR}/gcc_debug g++ Debug -C ${settings})
add_script_test(clang_release small_project.sh
    ${CMAKE_CURRENT_BINARY_DIR}/clang_release clang++-19 Release -C ${settings})

find_package(PNG REQUIRED)
set(first_program ${CMAKE_CURRENT_BINARY_DIR}/first_program)
add_script_test(first_program.build first_program.sh
    ${first_program} -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -C ${settings})
set_tests_properties(build.first_program.build PROPERTIES FIXTURES_SETUP first_program)

add_executable(tessera-test-first-program first_program_test.cpp)
target_link_libraries(tessera-test-first-program PRIVATE tessera_test_main tessera_simd PNG::PNG)
add_test(NAME build.first_program.result COMMAND tessera-test-first-program WORKING_DIRECTORY ${first_program})
set_tests_properties(build.first_program.result PROPERTIES FIXTURES_REQUIRED first_program)

if("avx2" IN_LIST TESSERA_ISAS)
    add_script_test(first_program.without_avx without_avx.sh ${first_program})
    set_tests_properties(build.first_program.without_avx PROPERTIES FIXTURES_REQUIRED first_program)
endif()
