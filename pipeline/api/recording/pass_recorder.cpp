#include "pipeline/api/recording/pass_recorder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "pipeline/api/recording/hazards.hpp"
#include "pipeline/api/recording/stream_targets.hpp"

namespace tessera {

using namespace detail;

namespace {

PassCommand start_pass(Recording& recording, const RenderPassDescriptor& descriptor) {
    PassCommand command{recording.start_pass(PassCommand::noun, descriptor.label)};
    command.statistics.label = descriptor.label;
    command.pass.draws = recording.list->scratch.take_draw_list();
    return command;
}

/// False for NaN.
bool within(float value, float low, float high) { return value >= low && value <= high; }

void check_viewport(const Viewport& viewport, const Call& call) {
    constexpr auto size = float(limits::texture_size);
    constexpr float reach = 2 * size;
    if (!within(viewport.width, 0, size) || !within(viewport.height, -size, size)) {
        refuse("{}: the size is {}x{}, but the limit is {} a side; only the height may be negative", call,
               viewport.width, viewport.height, limits::texture_size);
    }
    for (const float edge : {viewport.x, viewport.y, viewport.x + viewport.width, viewport.y + viewport.height}) {
        if (!within(edge, -reach, reach)) {
            refuse("{}: {} has an edge at {}, but the limit is {} either way; they count pixels", call, viewport, edge,
                   reach);
        }
    }
    if (!within(viewport.min_depth, 0, 1) || !within(viewport.max_depth, 0, 1)) {
        refuse("{}: depth runs from {} to {}, but must stay within 0 to 1; for clip-space z from -1, set depth_range",
               call, viewport.min_depth, viewport.max_depth);
    }
}

std::vector<ColorTargetState> targets_of(const executor::Draw& draw) {
    if (!is_clear(draw)) return pipeline_of(draw).targets;
    std::vector<ColorTargetState> targets(draw.state->targets.begin(), draw.state->targets.end());
    while (!targets.empty() && targets.back().format == Format::Undefined) targets.pop_back();
    return targets;
}

/// Gives the draws that `record` makes this value of `field`.
template <class T>
void record_with(T& field, T value, const std::function<void()>& record) {
    const T before = std::exchange(field, value);
    try {
        if (record) record();
    } catch (...) {
        field = before;
        throw;
    }
    field = before;
}

}  // namespace

PassRecorder::PassRecorder(Recording& recording, const RenderPassDescriptor& descriptor)
    : recording_(recording),
      arena_(recording.list->scratch.arena),
      subject_(PassCommand::noun, recording.device, descriptor.label),
      command_(start_pass(recording, descriptor)),
      attachments_(recording, command_, descriptor),
      textures_(command_, &attachments_),
      bindings_(arena_, textures_),
      vertex_input_(arena_),
      viewport_{0, 0, float(attachments_.size().width), float(attachments_.size().height)},
      scissor_{0, 0, attachments_.size().width, attachments_.size().height},
      statistics_(descriptor.statistics) {
    if (descriptor.occlusion_queries) {
        queries_ = &recording.use(descriptor.occlusion_queries, call("occlusion_queries"));
    }
    recording.open_pass = &command_;
}

void PassRecorder::update_state(const DrawOf& subject) {
    if (pipeline_ == nullptr) refuse("{}: no pipeline is set; call set_pipeline() first in each pass", subject);
    const auto* const known = std::ranges::find_if(
        recent_states_, [&](const RecordedState* state) { return state != nullptr && state->pipeline == pipeline_; });
    next_.state = known != recent_states_.end() ? *known : add_state(subject);
    state_changed_ = false;
}

const RecordedState* PassRecorder::add_state(const DrawOf& subject) {
    if (!pipeline_accepted_) attachments_.accept_pipeline(*pipeline_, subpass_, subject);
    pipeline_accepted_ = true;
    command_.writes_memory |= pipeline_->writes_memory;
    command_.geometry_reads_textures |= pipeline_->geometry_reads_textures;

    auto* state = new (arena_.allocate<RecordedState>(1)) RecordedState{pipeline_->state, pipeline_};
    const std::vector<uint32_t>& colors = command_.pass.subpasses[subpass_].colors;
    for (size_t i = pipeline_->targets.size(); i < colors.size(); ++i) {
        state->targets[i] = {.format = command_.pass.colors[colors[i]].surface.format, .write_mask = ColorWrite::None};
    }
    state->viewport = viewport_;
    state->scissor = scissor_;
    state->blend_constant = blend_constant_;
    state->stencil_reference = {stencil_reference_, stencil_reference_};
    state->subpass = subpass_;
    return recent_states_[state_count_++ % recent_states_.size()] = state;
}

void PassRecorder::draw(bool indexed, const DrawIndexedArguments& arguments, const std::byte* indirect) {
    const DrawOf subject{&command_, command_.pass.draws.size()};
    if (state_changed_) update_state(subject);
    next_.indexed = indexed;
    next_.arguments = arguments;
    next_.indirect = indirect;
    vertex_input_.update(*pipeline_, subject, next_);
    bindings_.update(*pipeline_, subject, next_);
    if (next_.stream_target >= 0) {
        check_stream_target(*pipeline_, command_.pass.stream_targets[next_.stream_target], subject);
    }
    append(command_.pass.draws, next_);
    recording_.log.count_draw();
}

void PassRecorder::draw_indirect(bool indexed, const BufferSlice& arguments, const Call& call) {
    const std::string_view type = indexed ? "DrawIndexedArguments" : "DrawArguments";
    draw(indexed, {.instance_count = 0}, recording_.use_indirect(arguments, indirect_size(indexed), type, call));
}

void PassRecorder::list_draw_statistics() {
    const std::vector<executor::Draw>& draws = command_.pass.draws;
    command_.statistics.draws.reserve(draws.size());
    for (size_t i = 0; i < draws.size(); ++i) {
        const executor::DrawState& state = *draws[i].state;
        command_.statistics.draws.push_back({{},
                                             std::string(command_.draw_label(i)),
                                             state.primitive,
                                             state.depth_stencil,
                                             targets_of(draws[i]),
                                             state.viewport,
                                             state.scissor,
                                             state.program->assembled_corners(state.primitive.topology),
                                             state.program->final_corners(state.primitive.topology),
                                             state.program->layer >= 0 ? command_.pass.layers : 1,
                                             state.multisample,
                                             state.program->fragment.traits.has_side_effects});
    }
}

void PassRecorder::finish() {
    const size_t subpasses = command_.pass.subpasses.size();
    if (!command_.pass.draws.empty() && subpass_ + 1 < subpasses) {
        refuse("{}: it ends in subpass {}, but has {}; call next_subpass() between them", subject_, subpass_,
               subpasses);
    }
    if (command_.writes_memory) check_aliasing(*recording_.list, command_);
    if (const raster::Attachment& depth = command_.pass.depth; depth.present() && !depth.load) {
        command_.statistics.cleared_depth = std::bit_cast<float>(depth.clear[0]);
    }
    if (statistics_) list_draw_statistics();
    textures_.append_to(recording_.list->content_uses);
    attachments_.finish();
    recording_.list->commands.emplace_back(std::move(command_));
}

void RenderPass::set_pipeline(const RenderPipeline& pipeline) {
    const PipelineObject& object = recorder_.recording_.use(pipeline, recorder_.call("set_pipeline"));
    if (recorder_.pipeline_ == &object) return;
    recorder_.pipeline_ = &object;
    recorder_.pipeline_accepted_ = false;
    recorder_.state_changed_ = true;
    recorder_.bindings_.pipeline_changed();
    recorder_.vertex_input_.pipeline_changed();
}

void RenderPass::set_vertex_buffer(uint32_t slot, const BufferSlice& slice) {
    const Call call = recorder_.call("set_vertex_buffer");
    recorder_.vertex_input_.set_vertex_buffer(slot, recorder_.recording_.use(slice, call), call);
}

void RenderPass::set_index_buffer(const BufferSlice& slice, std::optional<IndexFormat> format) {
    const Call call = recorder_.call("set_index_buffer");
    const BufferRange range = recorder_.recording_.use(slice, call);
    recorder_.vertex_input_.set_index_buffer(
        range, format, slice.element_format ? slice.element_format : range.buffer->element_format, call);
}

void RenderPass::set_bind_group(uint32_t index, const BindGroup& group, std::span<const uint32_t> dynamic_offsets) {
    const Call call = recorder_.call("set_bind_group");
    recorder_.bindings_.set_group(index, recorder_.recording_.use(group, call), dynamic_offsets, call);
}

void RenderPass::set_push_constant_bytes(std::span<const std::byte> bytes) {
    recorder_.bindings_.set_push_constants(bytes, recorder_.call("set_push_constants"));
}

void RenderPass::set_viewport(const Viewport& viewport) {
    check_viewport(viewport, recorder_.call("set_viewport"));
    recorder_.set_state(recorder_.viewport_, viewport);
}

void RenderPass::set_scissor_rect(const Rect& rect) {
    if (std::max(rect.x, 0) + int64_t{rect.width} > INT32_MAX ||
        std::max(rect.y, 0) + int64_t{rect.height} > INT32_MAX) {
        refuse("{}: {} reaches past {}; a negative width or height may have wrapped around",
               recorder_.call("set_scissor_rect"), rect, INT32_MAX);
    }
    recorder_.set_state(recorder_.scissor_, rect);
}

void RenderPass::set_blend_constant(const std::array<float, 4>& color) {
    for (const float component : color) {
        if (!std::isfinite(component)) {
            refuse("{}: a component is {}, but each must be finite; check how it was computed",
                   recorder_.call("set_blend_constant"), component);
        }
    }
    recorder_.set_state(recorder_.blend_constant_, color);
}

void RenderPass::set_stencil_reference(uint8_t reference) {
    recorder_.set_state(recorder_.stencil_reference_, reference);
}

void RenderPass::set_draw_label(std::string_view label) {
    PassCommand& command = recorder_.command_;
    command.draw_labels.push_back({command.pass.draws.size(), recorder_.arena_.copy(label)});
}

void RenderPass::draw(uint32_t vertex_count, uint32_t instance_count, uint32_t first_vertex, uint32_t first_instance) {
    recorder_.draw(false, {vertex_count, instance_count, first_vertex, 0, first_instance});
}

void RenderPass::draw_indexed(uint32_t index_count, uint32_t instance_count, uint32_t first_index, int32_t base_vertex,
                              uint32_t first_instance) {
    recorder_.draw(true, {index_count, instance_count, first_index, base_vertex, first_instance});
}

void RenderPass::draw_indirect(const BufferSlice& arguments) {
    recorder_.draw_indirect(false, arguments, recorder_.call("draw_indirect"));
}

void RenderPass::draw_indexed_indirect(const BufferSlice& arguments) {
    recorder_.draw_indirect(true, arguments, recorder_.call("draw_indexed_indirect"));
}

void RenderPass::occlusion_query(uint32_t index, const std::function<void()>& record) {
    const Call call = recorder_.call("occlusion_query");
    QuerySetObject* queries = recorder_.queries_;
    uint64_t*& current = recorder_.next_.samples_passed;
    if (queries == nullptr) refuse("{}: the pass has no query set; give its descriptor `occlusion_queries`", call);
    if (index >= queries->results.size()) {
        refuse("{}: index is {}, but {} has {} queries; they count from 0", call, index, *queries,
               queries->results.size());
    }
    if (current != nullptr) {
        refuse("{}: query {} starts inside query {} of {}; queries cannot nest, so add their results", call, index,
               current - queries->results.data(), *queries);
    }
    recorder_.queries_used_.resize(queries->results.size());
    if (recorder_.queries_used_[index]) {
        refuse("{}: query {} of {} was already made in this pass; give each its own index", call, index, *queries);
    }
    recorder_.queries_used_[index] = true;
    recorder_.command_.queries.push_back(&queries->results[index]);
    record_with(current, &queries->results[index], record);
}

void RenderPass::stream_output(const StreamOutputTargets& targets, const std::function<void()>& record) {
    const Call call = recorder_.call("stream_output");
    int32_t& current = recorder_.next_.stream_target;
    if (current >= 0) {
        refuse("{}: it starts inside another; they cannot nest, so give the pipeline up to {} buffers", call,
               limits::stream_buffers);
    }
    std::vector<executor::StreamTarget>& all = recorder_.command_.pass.stream_targets;
    all.push_back(describe_stream_target(recorder_.recording_, targets, call));
    recorder_.command_.writes_memory = true;
    record_with(current, int32_t(all.size() - 1), record);
}

void RenderPass::next_subpass() {
    const size_t subpasses = recorder_.command_.pass.subpasses.size();
    if (recorder_.subpass_ + 1 == subpasses) {
        refuse("{}: subpass {} is the last of {}; list more in the descriptor's `subpasses`",
               recorder_.call("next_subpass"), recorder_.subpass_, subpasses);
    }
    ++recorder_.subpass_;
    recorder_.pipeline_accepted_ = false;
    recorder_.forget_states();
}

}  // namespace tessera
