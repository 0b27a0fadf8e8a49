find_path(TESSERA_DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(TESSERA_DEFLATE_LIBRARY deflate REQUIRED)

add_library(tessera STATIC
    device.cpp explain.cpp isa_choice.cpp message.cpp png.cpp replace_file.cpp shader.cpp shader_variants.cpp
    objects/bind_group.cpp objects/buffer.cpp objects/compute_pipeline.cpp objects/pipeline.cpp
    objects/query_set.cpp objects/sampler.cpp
    objects/shader_checks.cpp objects/stage_checks.cpp objects/state_checks.cpp objects/texture.cpp objects/texture_view.cpp
    queue/contents.cpp queue/engine.cpp queue/queue.cpp queue/submission.cpp
    recording/attachment_checks.cpp recording/attachments.cpp recording/bindings.cpp recording/blits.cpp
    recording/buffer_uses.cpp recording/rectangle_clears.cpp
    recording/command_list.cpp recording/compute_recorder.cpp recording/encoder.cpp recording/hazards.cpp
    recording/pass_recorder.cpp recording/recording.cpp recording/stream_targets.cpp
    recording/texel_copies.cpp recording/texture_uses.cpp recording/vertex_input.cpp)
add_library(tessera::tessera ALIAS tessera)
target_include_directories(tessera
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ${TESSERA_DEFLATE_INCLUDE_DIR})
target_link_libraries(tessera
    PUBLIC tessera_rasterizer
    PRIVATE tessera_executor tessera_private
        $<BUILD_INTERFACE:${TESSERA_DEFLATE_LIBRARY}> $<INSTALL_INTERFACE:tessera::deflate>)
# At -O2, GCC leaves the row filter's loop scalar.
set_source_files_properties(png.cpp PROPERTIES COMPILE_OPTIONS -O3)
# Most of the time to compile these small files goes on the standard headers, which a unity build reads once.
set_target_properties(tessera PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
set_source_files_properties(shader.cpp shader_variants.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
