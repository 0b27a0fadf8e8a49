find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

# A frame as plain data, and the back ends that draw it.
add_library(tessera_bench_frames STATIC
    frames/frame.cpp frames/tessera_backend.cpp frames/llvmpipe_backend.cpp
    frames/gl/objects.cpp frames/gl/programs.cpp frames/gl/script.cpp)
target_link_libraries(tessera_bench_frames PUBLIC tessera tessera_private PRIVATE fmt::fmt OpenGL::OpenGL OpenGL::EGL)

add_executable(tessera-bench
    main.cpp options.cpp pictures.cpp report.cpp timing.cpp
    workloads/amplified.cpp workloads/builder.cpp workloads/courtyard.cpp workloads/flat.cpp workloads/geometry.cpp
    workloads/meshes.cpp workloads/pixels.cpp workloads/textures.cpp workloads/workloads.cpp)
target_link_libraries(tessera-bench PRIVATE tessera_bench_frames CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
tessera_shader_sources(tessera-bench shaders/amplified.cpp shaders/flat.cpp shaders/lit.cpp shaders/unlit.cpp)

if(TESSERA_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
