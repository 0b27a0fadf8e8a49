find_package(doctest REQUIRED)

add_library(tessera_test_main OBJECT main.cpp)
target_link_libraries(tessera_test_main PUBLIC doctest::doctest tessera_private)
target_compile_definitions(tessera_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# A doctest program, bin/tessera-test-`name`, that CTest runs.
function(tessera_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(tessera-test-${name} ${arg_SOURCES})
    target_link_libraries(tessera-test-${name} PRIVATE tessera_test_main ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND tessera-test-${name})
endfunction()

add_subdirectory(support)
add_subdirectory(simd)
add_subdirectory(sampling)
add_subdirectory(api)
add_subdirectory(pipeline)
add_subdirectory(build)
add_subdirectory(docs)
if(TESSERA_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
