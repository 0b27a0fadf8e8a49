add_library(tessera_executor STATIC binned_pass.cpp chunk_planner.cpp cpu_quota.cpp dispatch.cpp executor.cpp kernels.cpp
    prepared_pass.cpp prepared_state.cpp stream_output.cpp geometry/tessellator.cpp program.cpp tile_drawer.cpp
    vertex_sharing.cpp recording_memory.cpp scheduler.cpp wave_index.cpp workers.cpp)
find_package(Threads REQUIRED)
target_link_libraries(tessera_executor PUBLIC tessera_rasterizer PRIVATE tessera_private TBB::tbb Threads::Threads)
set_target_properties(tessera_executor PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(workers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# See thread_sanitizer.hpp. This file has TBB's templates, which would seem to race with the rest of TBB.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
    set_source_files_properties(workers.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-DTESSERA_THREAD_SANITIZER")
endif()
add_subdirectory(transfer)

tessera_add_kernels(tessera_geometry
    SOURCES geometry/assembly.cpp geometry/chunk.cpp geometry/clipping.cpp geometry/geometry_shading.cpp
            geometry/mesh_binning.cpp geometry/numbering.cpp geometry/tessellation.cpp geometry/polygon_mode.cpp
            geometry/projection.cpp geometry/rectangles.cpp geometry/shared_vertices.cpp geometry/vertex_shading.cpp
            kernel_table.cpp
    LIBRARIES tessera_rasterizer tessera_private)
tessera_link_kernels(tessera_executor ENTRY tessera_kernels KERNELS tessera_geometry tessera_rasterizer tessera_sampling)
