tessera_add_test(differential
    SOURCES
        cases/builder.cpp cases/choices.cpp cases/outputs.cpp cases/raster.cpp cases/stages.cpp cases/textures.cpp
        programs/stages.cpp programs/surfaces.cpp programs/textures.cpp
        differential_test.cpp pictures.cpp streams.cpp teeth_test.cpp trial.cpp
    LIBRARIES tessera_bench_frames tessera_test_support)
target_compile_definitions(tessera-test-differential PRIVATE
    TESSERA_DIFFERENTIAL_FAILURES="${PROJECT_BINARY_DIR}/differential_failures"
    TESSERA_MESA_CACHE="${CMAKE_CURRENT_BINARY_DIR}/mesa_cache")
# Their lane structs have the names of the plain ones in cases/.
set_source_files_properties(programs/stages.cpp programs/surfaces.cpp programs/textures.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TESSERA_BUILD_COMPILER)
    find_package(SPIRV-Tools-opt CONFIG REQUIRED)
    target_sources(tessera-test-differential PRIVATE
        glsl/cases_test.cpp glsl/expressions.cpp glsl/generator.cpp glsl/programs_test.cpp)
    target_link_libraries(tessera-test-differential PRIVATE tessera_bench_compiled SPIRV-Tools-opt)
endif()
