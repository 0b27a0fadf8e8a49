if(NOT TESSERA_BUILD_VIEWER)
    message(FATAL_ERROR "tessera-bench times the viewer's models and canvas: "
        "set TESSERA_BUILD_VIEWER=ON, or TESSERA_BUILD_BENCH=OFF")
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED) # glslang 12 uses it without asking for it.
find_package(glslang CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Vulkan REQUIRED)

# A frame as plain data, and the back ends that draw it.
add_library(tessera_bench_frames STATIC
    frames/frame.cpp frames/glsl.cpp frames/tessera_backend.cpp frames/llvmpipe_backend.cpp
    frames/gl/feedback.cpp frames/gl/objects.cpp frames/gl/programs.cpp frames/gl/script.cpp frames/gl/state.cpp)
target_link_libraries(tessera_bench_frames PUBLIC tessera tessera_private PRIVATE fmt::fmt OpenGL::OpenGL OpenGL::EGL)

add_library(tessera_bench_vulkan STATIC
    frames/vulkan_backend.cpp frames/vulkan/descriptors.cpp frames/vulkan/device.cpp frames/vulkan/pipelines.cpp
    frames/vulkan/render_pass.cpp frames/vulkan/resources.cpp frames/vulkan/script.cpp frames/vulkan/spirv.cpp)
target_link_libraries(tessera_bench_vulkan PUBLIC tessera_bench_frames
    PRIVATE fmt::fmt glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits Vulkan::Vulkan)
# Zero is the default of every member of Vulkan's structures.
target_compile_options(tessera_bench_vulkan PRIVATE -Wno-missing-field-initializers ${glslang_user_options})

add_library(tessera_bench_workloads STATIC
    workloads/amplified.cpp workloads/batches.cpp workloads/builder.cpp workloads/courtyard.cpp workloads/flat.cpp
    workloads/geometry.cpp workloads/maps.cpp workloads/meshes.cpp workloads/pixels.cpp workloads/post.cpp
    workloads/solids.cpp workloads/textures.cpp workloads/voxels.cpp workloads/workloads.cpp)
target_link_libraries(tessera_bench_workloads PUBLIC tessera_bench_frames)
tessera_shader_sources(tessera_bench_workloads
    shaders/amplified.cpp shaders/applications.cpp shaders/flat.cpp shaders/lit.cpp shaders/post.cpp shaders/unlit.cpp)

add_library(tessera_bench_harness STATIC
    breakdown.cpp canvas_rows.cpp chart.cpp measure.cpp model.cpp peers.cpp pictures.cpp process.cpp remote.cpp
    result.cpp startup.cpp subjects.cpp timing.cpp)
target_link_libraries(tessera_bench_harness
    PUBLIC tessera_bench_vulkan tessera_bench_workloads tessera_demos tessera_scene fmt::fmt)

if(TESSERA_BUILD_COMPILER)
    add_library(tessera_bench_compiled STATIC frames/compiled_backend.cpp)
    target_link_libraries(tessera_bench_compiled PUBLIC tessera_bench_vulkan PRIVATE tessera::compiler)
    target_link_libraries(tessera_bench_harness PUBLIC tessera_bench_compiled)
    target_compile_definitions(tessera_bench_harness PUBLIC TESSERA_BENCH_HAS_COMPILER)
    add_executable(tessera-bench-probe startup_probe.cpp)
    target_link_libraries(tessera-bench-probe PRIVATE tessera::compiler)
    add_dependencies(tessera_bench_harness tessera-bench-probe)
endif()

if(TESSERA_BUILD_VULKAN)
    target_compile_definitions(tessera_bench_harness PRIVATE TESSERA_BENCH_DRIVER="${PROJECT_BINARY_DIR}/tessera_icd.json")
    add_dependencies(tessera_bench_harness tessera_vulkan)
endif()

set_target_properties(tessera_bench_vulkan tessera_bench_workloads tessera_bench_harness
    PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(tessera-bench main.cpp options.cpp report.cpp)
target_link_libraries(tessera-bench PRIVATE tessera_bench_harness CLI11::CLI11 nlohmann_json::nlohmann_json)
# They are mostly template libraries, and nothing in them is timed.
target_compile_options(tessera-bench PRIVATE -O0)

if(TESSERA_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
