// Vertex fetch, and the call to the vertex shader.
#include <algorithm>
#include <utility>

#include "pipeline/executor/geometry/stages.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The shader runs on as many packets at a time as have about this many input registers, which stay in the cache.
constexpr uint32_t run_registers = 128;
constexpr uint32_t longest_run = 4;

/// One attribute of one draw.
class AttributeReader {
public:
    AttributeReader(const executor::AttributeFetch& fetch, const executor::Draw& draw)
        : format_(format_info(fetch.element.format)), input_(fetch.input), stride_(fetch.stream.stride) {
        if (format_.format == Format::Undefined) return;
        const executor::Bytes buffer = draw.vertex_buffers[fetch.element.stream];
        bytes_ = buffer.subspan(std::min<size_t>(fetch.element.offset, buffer.size()));
    }

    /// `elements` has an index for each lane of each packet.
    [[gnu::flatten]] void read(const uint32_t* elements, uint32_t packets, Register* inputs,
                               uint32_t input_stride) const {
        const bool plain_words = format_.channels[0].bits == 32 && format_.channel_count >= input_.components;
        const int components = input_.components;
        inputs += input_.first_register;
        for (uint32_t p = 0; p < packets; ++p, elements += lane_count, inputs += input_stride) {
            const TexelWords words = read_words(elements);
            if (plain_words) {
                TESSERA_EACH_COMPONENT(c, 4) {
                    if (c < components) words[c].store(inputs + c);
                }
            } else {
                convert(words, inputs);
            }
        }
    }

private:
    static constexpr size_t record_size = sizeof(uint32_t[4]);

    /// Eight or sixteen bytes of each element, if all of those are in the buffer.
    [[nodiscard]] TESSERA_INLINE TexelWords read_words(const uint32_t* elements) const {
        const uint32_t largest = uint32_t(reduce_max(Int::load(elements) ^ INT32_MIN)) ^ 0x80000000U;
        const size_t furthest = largest * stride_;
        if (format_.bytes <= 8 && furthest + 8 <= std::min<size_t>(bytes_.size(), INT32_MAX)) {
            const auto pairs = gather_pairs<1>(bytes_.data(), spill(UInt::load(elements) * uint32_t(stride_)).lane);
            return {pairs[0], pairs[1], 0, 0};
        }
        if (furthest + record_size > bytes_.size()) return read_near_end(elements);
        return load_records(
            [first = bytes_.data(), stride = stride_, elements](int lane) { return first + elements[lane] * stride; });
    }

    [[nodiscard, gnu::noinline]] TexelWords read_near_end(const uint32_t* elements) const {
        std::byte copies[lane_count][record_size]{};
        const std::byte* addresses[lane_count];
        for (int lane = 0; lane < lane_count; ++lane) {
            const size_t offset = elements[lane] * stride_;
            const bool whole = offset + record_size <= bytes_.size();
            addresses[lane] = whole ? &bytes_[offset] : copies[lane];
            if (whole || format_.bytes == 0 || offset + format_.bytes > bytes_.size()) continue;
            if (lane > 0 && elements[lane] == elements[lane - 1]) {
                addresses[lane] = addresses[lane - 1];
            } else {
                std::memcpy(copies[lane], &bytes_[offset], format_.bytes);
            }
        }
        return load_records([&](int lane) { return addresses[lane]; });
    }

    [[gnu::noinline]] void convert(const TexelWords words, Register* inputs) const {
        const Vec4 value = AnyCodec{format_}.unpack(words);
        for (int c = 0; c < input_.components; ++c)
            (c < format_.channel_count ? value[c] : missing_channel(input_.type, c)).store(inputs + c);
    }

    const FormatInfo& format_;
    const ShaderVariable& input_;
    size_t stride_;
    executor::Bytes bytes_;
};

/// Indexed vertices can lie anywhere in their buffers, where the hardware cannot guess them.
TESSERA_INLINE void prefetch(const PreparedDraw& draw, const GeometryScratch& scratch, uint32_t first, uint32_t end) {
    uint32_t previous = ~0U;
    for (const executor::AttributeFetch& attribute : draw.state->program->attributes) {
        const bool per_vertex =
            attribute.element.format != Format::Undefined && attribute.stream.step_mode == StepMode::Vertex;
        if (!per_vertex || std::exchange(previous, attribute.element.stream) == attribute.element.stream) continue;
        const executor::Bytes buffer = draw.command->vertex_buffers[attribute.element.stream];
        const size_t stride = attribute.stream.stride;
        for (uint32_t v = first; v < end; ++v)
            __builtin_prefetch(buffer.data() + std::min(scratch.vertex_indices[v] * stride, buffer.size()));
    }
}

void fetch(const PreparedDraw& draw, const GeometryScratch& scratch, uint32_t first_packet, uint32_t packets,
           Register* inputs) {
    const Program& program = *draw.state->program;
    const uint32_t* const vertices = scratch.vertex_indices + size_t{first_packet} * lane_count;
    const uint32_t* const instances = scratch.instance_indices + size_t{first_packet} * lane_count;
    for (const executor::AttributeFetch& attribute : program.attributes) {
        AttributeReader(attribute, *draw.command)
            .read(attribute.stream.step_mode == StepMode::Vertex ? vertices : instances, packets, inputs,
                  program.input_registers);
    }
    const auto copy_index = [&](int input, const uint32_t* indices) {
        for (size_t p = 0; input >= 0 && p < packets; ++p)
            UInt::load(indices + p * lane_count).store(inputs + p * program.input_registers + input);
    };
    copy_index(program.vertex_index, vertices);
    copy_index(program.instance_index, instances);
}

}  // namespace

void shade_vertices(const PreparedDraw& draw, GeometryScratch& scratch) {
    const Program& program = *draw.state->program;
    const uint32_t packets = packets_for(scratch.vertex_count);
    const uint32_t run = std::clamp(run_registers / std::max(program.input_registers, 1U), 1U, longest_run);
    Register* const inputs = scratch.inputs.start_with_room_for(size_t{run} * program.input_registers);
    Register* const outputs = scratch.shaded.hold_vertices(scratch.vertex_count, program.output_registers);

    for (uint32_t first = 0; first < packets; first += run) {
        const uint32_t count = std::min(run, packets - first);
        if (draw.command->indexed)
            prefetch(draw, scratch, (first + run) * lane_count,
                     std::min((first + 2 * run) * lane_count, scratch.vertex_count));
        fetch(draw, scratch, first, count, inputs);
        LaneBits live[longest_run];
        for (uint32_t p = 0; p < count; ++p) live[p] = first_lanes(scratch.vertex_count - (first + p) * lane_count);
        program.vertex_function({draw.command->bindings[size_t(ShaderStage::Vertex)], inputs,
                                 outputs + size_t{first} * program.output_registers, live, count});
    }
}

}  // namespace tessera::inline TESSERA_TARGET
