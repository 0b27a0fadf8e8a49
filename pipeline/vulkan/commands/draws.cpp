#include "pipeline/vulkan/commands/draws.hpp"

#include "pipeline/vulkan/commands/command_buffer.hpp"
#include "pipeline/vulkan/objects/enums.hpp"

namespace tessera::vulkan {

void DrawRecorder::set_query(VkQueryType type, Query* query) {
    if (type == VK_QUERY_TYPE_OCCLUSION) {
        next_.samples_passed = query != nullptr ? &query->value : nullptr;
    } else {
        capture_query_ = query != nullptr ? &query->counters : nullptr;
    }
}

Capture* DrawRecorder::set_capture(Capture* capture) {
    next_.stream_target = -1;
    next_.counters = nullptr;
    return std::exchange(capture_, capture);
}

void DrawRecorder::enter_part(bool lists_images) {
    lists_images_ = lists_images;
    bindings.invalidate();
}

executor::Draw& DrawRecorder::add_draw(Part& part, bool indexed) {
    if (bindings.refresh(arena_)) follow_bindings(part);
    if (std::exchange(state_is_stale_, false)) next_.state = find_state();
    if (const size_t streams = bindings.pipeline().state.streams.size(); streams > kept_vertex_buffers_) {
        auto* const kept = arena_.allocate<executor::Bytes>(streams);
        std::uninitialized_copy_n(vertex_buffers_.begin(), streams, kept);
        next_.vertex_buffers = kept;
        kept_vertex_buffers_ = streams;
    }
    if (capture_ != nullptr) follow_capture(part);
    append(part.draws, next_);
    part.draws.back().indexed = indexed;
    return part.draws.back();
}

void DrawRecorder::follow_bindings(Part& part) {
    const Executable& executable = bindings.executable();
    for (size_t stage = 0; stage < stage_count; ++stage) {
        next_.bindings[stage] = bindings.table() + executable.first_resource[stage];
    }
    state_is_stale_ = state_is_stale_ || next_.state->program != &executable.program;
    part.uses |= executable.uses;
    for (size_t i = 0; lists_images_ && i < executable.resources.size(); ++i) {
        if (executable.resources[i].kind == ResourceSource::Image) {
            part.images.push_back(static_cast<const SampledImage*>(bindings.table()[i].data)->texels);
        }
    }
}

void DrawRecorder::follow_capture(Part& part) {
    if (part.captures.empty() || part.captures.back() != capture_) part.captures.push_back(capture_);
    part.uses |= WritesMemory;
    capture_->strides = next_.state->program->stream_strides;
    next_.stream_target = int32_t(part.captures.size() - 1);
    next_.counters = capture_query_;
}

const executor::DrawState* DrawRecorder::find_state() {
    const executor::Program* const program = &bindings.executable().program;
    for (const executor::DrawState* state : recent_states_) {
        if (state != nullptr && state->program == program) return state;
    }
    auto* const state = new (arena_.allocate<executor::DrawState>(1))
        executor::DrawState(bindings.pipeline().state.merged_with(dynamic));
    state->program = program;
    return recent_states_[states_made_++ % recent_states_.size()] = state;
}

namespace {

template <class Arguments>
void draw_from(Recording& recording, const Buffer& buffer, VkDeviceSize offset, uint32_t count, uint32_t stride) {
    for (uint32_t i = 0; i < count; ++i, offset += stride) {
        const std::byte* const arguments = buffer.at(offset, sizeof(Arguments));
        recording.add_draw(std::is_same_v<Arguments, DrawIndexedArguments>).indirect = arguments;
    }
}

}  // namespace

void cmd_bind_vertex_buffers(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkBuffer* buffers,
                             const VkDeviceSize* offsets) {
    DrawRecorder& draws = commands->recording().draws;
    for (uint32_t i = 0; i < count; ++i) draws.set_vertex_buffer(first + i, buffers[i]->range(offsets[i]));
}

void cmd_bind_index_buffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkIndexType type) {
    commands->recording().draws.set_index_buffer(buffer->range(offset), convert(type));
}

void cmd_draw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances, uint32_t first_vertex,
              uint32_t first_instance) {
    commands->recording().add_draw(false).arguments = {vertices, instances, first_vertex, 0, first_instance};
}

void cmd_draw_indexed(VkCommandBuffer commands, uint32_t indices, uint32_t instances, uint32_t first_index,
                      int32_t base_vertex, uint32_t first_instance) {
    commands->recording().add_draw(true).arguments = {indices, instances, first_index, base_vertex, first_instance};
}

void cmd_draw_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, uint32_t count,
                       uint32_t stride) {
    draw_from<DrawArguments>(commands->recording(), *buffer, offset, count, stride);
}

void cmd_draw_indexed_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, uint32_t count,
                               uint32_t stride) {
    draw_from<DrawIndexedArguments>(commands->recording(), *buffer, offset, count, stride);
}

}  // namespace tessera::vulkan
