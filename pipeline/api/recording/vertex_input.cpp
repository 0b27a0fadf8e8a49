#include "pipeline/api/recording/vertex_input.hpp"

namespace tessera::detail {

namespace {

/// The last element needs room for its attributes only, not for a whole stride.
uint64_t elements_in(size_t bytes, const StreamLayout& stream) {
    if (bytes < stream.end) return 0;
    return stream.stride == 0 ? UINT64_MAX : (bytes - stream.end) / stream.stride + 1;
}

}  // namespace

void VertexInput::set_vertex_buffer(uint32_t slot, const BufferRange& range, const Call& call) {
    if (slot >= limits::vertex_buffers) {
        refuse("{}: slot is {}, but the limit is {} vertex buffers; they count from 0", call, slot,
               limits::vertex_buffers);
    }
    range.buffer->require_usage(BufferUsage::Vertex, call);
    changed_ |= slots_[slot].bytes.data() != range.bytes.data() || slots_[slot].bytes.size() != range.bytes.size();
    slots_[slot] = range;
}

void VertexInput::set_index_buffer(const BufferRange& range, std::optional<IndexFormat> format,
                                   std::optional<IndexFormat> elements, const Call& call) {
    range.buffer->require_usage(BufferUsage::Index, call);
    if (format && elements && format != elements) {
        refuse("{}: the format is {}, but {} was made from {} elements; leave the format out to use theirs", call,
               *format, *range.buffer, *elements);
    }
    if (!format) format = elements;
    if (!format) refuse("{}: {} was not made from 16- or 32-bit integers; pass an IndexFormat", call, *range.buffer);
    check_enum(call, "the format", *format, IndexFormat::Uint32);
    if (range.offset() % index_size(*format) != 0) {
        refuse("{}: the offset into {} is {}, but {} indices need a multiple of {}; offsets count bytes", call,
               *range.buffer, range.offset(), *format, index_size(*format));
    }
    indices_ = range;
    index_format_ = *format;
    index_count_ = range.bytes.size() / index_size(*format);
}

const executor::Bytes* VertexInput::build_table(const PipelineObject& pipeline, const DrawOf& subject) {
    auto* table = arena_.allocate<executor::Bytes>(pipeline.streams.size());
    vertices_ = instances_ = {};
    for (size_t slot = 0; slot < pipeline.streams.size(); ++slot) {
        const StreamLayout& stream = pipeline.streams[slot];
        table[slot] = slots_[slot].bytes;
        if (stream.end == 0) continue;
        if (slots_[slot].buffer == nullptr) {
            refuse("{}: {} reads vertex buffer {}, which is not set; call set_vertex_buffer({}, ...)", subject,
                   pipeline, slot, slot);
        }
        Supply& supply = stream.step_mode == StepMode::Vertex ? vertices_ : instances_;
        const uint64_t count = elements_in(table[slot].size(), stream);
        if (count < supply.count) supply = {count, slot, stream.stride};
    }
    changed_ = false;
    return table;
}

void VertexInput::refuse_indices(const DrawOf& subject, uint64_t needed) const {
    if (indices_.buffer == nullptr) {
        refuse("{}: it is indexed, but no index buffer is set; call set_index_buffer()", subject);
    }
    refuse("{}: it needs {} indices, but the {} bytes bound of {} hold {} as {}; check index_count and first_index",
           subject, needed, indices_.bytes.size(), *indices_.buffer, index_count_, index_format_);
}

void VertexInput::refuse_elements(const DrawOf& subject, std::string_view what, const Supply& supply,
                                  uint64_t needed) const {
    const BufferRange& range = slots_[supply.slot];
    refuse(
        "{}: it needs {} {}, but the {} bytes of {} in slot {} hold {} at stride {}; check the counts and the stride",
        subject, needed, what, range.bytes.size(), *range.buffer, supply.slot, supply.count, supply.stride);
}

}  // namespace tessera::detail
