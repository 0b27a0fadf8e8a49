#include "pipeline/api/recording/compute_recorder.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/api/recording/hazards.hpp"

namespace tessera {

using namespace detail;

ComputeRecorder::ComputeRecorder(Recording& recording, std::string_view label)
    : recording_(recording),
      subject_(ComputeCommand::noun, recording.device, std::string(label)),
      command_{recording.start_pass(ComputeCommand::noun, label)},
      textures_(command_, nullptr),
      bindings_(recording.list->scratch.arena, textures_) {
    recording.open_pass = &command_;
}

void ComputeRecorder::dispatch(const std::array<uint32_t, 3>& count, const std::byte* indirect) {
    const DrawOf subject{&command_, command_.dispatches.size()};
    if (pipeline_ == nullptr) refuse("{}: no pipeline is set; call set_pipeline() first in each pass", subject);
    if (std::ranges::max(count) > limits::workgroups) {
        refuse("{}: it has {}x{}x{} workgroups, but the limit is {} along each axis; spread them over the other axes",
               subject, count[0], count[1], count[2], limits::workgroups);
    }
    textures_.clear();
    bindings_.update(*pipeline_, subject, table_);
    textures_.append_to(content_uses_);
    buffer_uses_.clear();
    add_binding_uses(buffer_uses_, pipeline_->resources, table_);
    check_aliasing(*recording_.list, buffer_uses_, subject);
    command_.dispatches.push_back({{pipeline_->function, table_, count, indirect}, pipeline_});
    recording_.log.count_draw();
}

void ComputeRecorder::finish() {
    CommandList& list = *recording_.list;
    list.content_uses.insert(list.content_uses.end(), content_uses_.begin(), content_uses_.end());
    list.commands.emplace_back(std::move(command_));
}

void ComputePass::set_pipeline(const ComputePipeline& pipeline) {
    const ComputePipelineObject& object = recorder_.recording_.use(pipeline, recorder_.call("set_pipeline"));
    if (std::exchange(recorder_.pipeline_, &object) != &object) recorder_.bindings_.pipeline_changed();
}

void ComputePass::set_bind_group(uint32_t index, const BindGroup& group, std::span<const uint32_t> dynamic_offsets) {
    const Call call = recorder_.call("set_bind_group");
    recorder_.bindings_.set_group(index, recorder_.recording_.use(group, call), dynamic_offsets, call);
}

void ComputePass::set_push_constant_bytes(std::span<const std::byte> bytes) {
    recorder_.bindings_.set_push_constants(bytes, recorder_.call("set_push_constants"));
}

void ComputePass::dispatch(uint32_t x, uint32_t y, uint32_t z) { recorder_.dispatch({x, y, z}); }

void ComputePass::dispatch_indirect(const BufferSlice& arguments) {
    recorder_.dispatch({}, recorder_.recording_.use_indirect(arguments, sizeof(DispatchArguments), "DispatchArguments",
                                                             recorder_.call("dispatch_indirect")));
}

}  // namespace tessera
