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
add_executable(tessera-test-first-program first_program_test.cpp)
target_link_libraries(tessera-test-first-program PRIVATE tessera_test_main tessera_simd PNG::PNG)

# Tests in which a project outside the checkout builds docs/building.md's program. See first_program.sh.
function(add_first_program_test name script)
    add_script_test(${name} ${script} ${PROJECT_BINARY_DIR} ${ARGN})
    set_property(TEST build.${name} PROPERTY ENVIRONMENT
        CXX=${CMAKE_CXX_COMPILER} CHECK_FIRST_PROGRAM=$<TARGET_FILE:tessera-test-first-program>)
endfunction()

add_first_program_test(fetch_content fetch_content.sh ${settings})

# A program built without the sanitizers cannot link libraries that were built with them.
if(TESSERA_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(parts "")
    foreach(part compiler canvas scene command vulkan)
        if(TARGET tessera::${part})
            list(APPEND parts ${part})
        endif()
    endforeach()
    add_first_program_test(installed installed.sh $<CONFIG> ${parts})
    add_first_program_test(debian_package debian_package.sh $<CONFIG> ${parts})
    set_tests_properties(build.installed build.debian_package PROPERTIES RESOURCE_LOCK install_manifest)
endif()

# Never built here: it tells editors and linters how the file is compiled.
add_library(tessera_test_parts OBJECT EXCLUDE_FROM_ALL parts/parts.cpp)
target_link_libraries(tessera_test_parts PRIVATE tessera::tessera)
if(TESSERA_BUILD_COMPILER AND TESSERA_BUILD_VIEWER)
    target_link_libraries(tessera_test_parts PRIVATE tessera::canvas tessera::compiler tessera::scene)
    target_compile_definitions(tessera_test_parts PRIVATE HAS_CANVAS HAS_COMPILER HAS_SCENE)
endif()
