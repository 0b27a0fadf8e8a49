#include "pipeline/api/recording/stream_targets.hpp"

namespace tessera::detail {

namespace {

BufferRange writable_range(Recording& recording, const BufferSlice& slice, const Call& call) {
    const BufferRange range = recording.use(slice, call);
    range.buffer->require_usage(BufferUsage::StreamOutput, call);
    if (range.offset() % 4 != 0) {
        refuse("{}: the offset into {} is {}, but must be a multiple of 4; offsets count bytes", call, *range.buffer,
               range.offset());
    }
    return range;
}

}  // namespace

executor::StreamTarget describe_stream_target(Recording& recording, const StreamOutputTargets& targets,
                                              const Call& call) {
    if (targets.buffers.size() > limits::stream_buffers) {
        refuse("{}: {} buffers are given, but the limit is {}; interleave outputs", call, targets.buffers.size(),
               limits::stream_buffers);
    }
    executor::StreamTarget target;
    for (size_t i = 0; i < targets.buffers.size(); ++i) {
        if (targets.buffers[i].buffer) target.buffers[i] = writable_range(recording, targets.buffers[i], call).bytes;
    }
    if (!targets.counts.buffer) return target;
    const BufferRange counts = writable_range(recording, targets.counts, call);
    if (counts.bytes.size() < sizeof(StreamCounts)) {
        refuse("{}: {} bytes of {} are given for the counts, but they take {}; use sizeof(StreamCounts)", call,
               counts.bytes.size(), *counts.buffer, sizeof(StreamCounts));
    }
    target.counts = counts.bytes.data();
    return target;
}

void check_stream_target(const PipelineObject& pipeline, const executor::StreamTarget& target, const DrawOf& draw) {
    if (pipeline.program.captured.empty()) {
        refuse("{}: it is inside stream_output(), but {} streams nothing; set its `stream_output`, or draw outside",
               draw, pipeline);
    }
    for (size_t i = 0; i < target.buffers.size(); ++i) {
        if (pipeline.program.stream_strides[i] != 0 && target.buffers[i].data() == nullptr) {
            refuse("{}: {} streams to buffer {}, but none is given; add it to the targets of stream_output()", draw,
                   pipeline, i);
        }
    }
}

}  // namespace tessera::detail
