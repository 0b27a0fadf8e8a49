add_library(tessera_fuzz_seeded OBJECT seeded_test.cpp)
target_link_libraries(tessera_fuzz_seeded PRIVATE tessera_test_main)
target_compile_features(tessera_fuzz_seeded PRIVATE cxx_std_20)
add_custom_target(tessera_fuzzers)

# Makes the test fuzz-`name`, which runs SEEDS random cases of the run_case() in SOURCES. If the build records coverage
# for libFuzzer, as the sanitizers preset does, it also makes bin/tessera-fuzz-`name`.
function(tessera_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SEEDS" "SOURCES;LIBRARIES")
    set(cases tessera_fuzz_${name})
    add_library(${cases} OBJECT ${arg_SOURCES})
    target_link_libraries(${cases} PUBLIC tessera_private ${arg_LIBRARIES})
    target_compile_options(${cases} PRIVATE -O0)
    set_target_properties(${cases} PROPERTIES UNITY_BUILD ON)

    tessera_add_test(fuzz-${name} LIBRARIES ${cases} tessera_fuzz_seeded)
    set_tests_properties(fuzz-${name} PROPERTIES ENVIRONMENT TESSERA_TEST_SEEDS=${arg_SEEDS})
    if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
        add_executable(tessera-fuzz-${name} libfuzzer.cpp)
        target_link_libraries(tessera-fuzz-${name} PRIVATE ${cases} -fsanitize=fuzzer)
        add_dependencies(tessera_fuzzers tessera-fuzz-${name})
    endif()
endfunction()

tessera_add_fuzzer(api SEEDS 1500
    SOURCES api/case.cpp api/draws.cpp api/passes.cpp api/session.cpp api/transfers.cpp LIBRARIES tessera_test_stages)

if(TARGET tessera_compiler)
    find_package(SPIRV-Headers CONFIG REQUIRED)
    find_package(SPIRV-Tools CONFIG REQUIRED)
    tessera_add_fuzzer(spirv SEEDS 200
        SOURCES spirv.cpp LIBRARIES tessera::compiler SPIRV-Headers::SPIRV-Headers SPIRV-Tools-static)
    target_compile_definitions(tessera_fuzz_spirv PRIVATE TESSERA_FUZZ_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
endif()

if(TESSERA_BUILD_VIEWER)
    find_package(draco REQUIRED)
    find_package(fmt REQUIRED)
    find_package(meshoptimizer REQUIRED)
    tessera_add_fuzzer(accessors SEEDS 2000
        SOURCES accessors.cpp LIBRARIES draco::draco fmt::fmt meshoptimizer::meshoptimizer tessera_scene)
    tessera_add_fuzzer(scenes SEEDS 300 SOURCES scenes.cpp LIBRARIES fmt::fmt tessera_scene)
endif()
