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
/// A smaller buffer is soon in the cache as a whole.
constexpr size_t smallest_prefetched = 256 << 10;

/// The vertices or the instances of some packets.
struct Elements {
    const uint32_t* indices;
    uint32_t packets;
    uint32_t largest;

    TESSERA_INLINE Elements(const uint32_t* first, uint32_t count) : indices(first), packets(count) {
        UInt each = 0;
        for (size_t p = 0; p < packets; ++p) each = max(each, UInt::load(indices + p * lane_count));
        largest = uint32_t(reduce_max(Int(each) ^ INT32_MIN)) ^ 0x80000000U;
    }
};

/// One attribute of one draw.
class AttributeReader {
public:
    TESSERA_INLINE AttributeReader(const executor::AttributeFetch& fetch, const executor::Draw& draw)
        : format_(format_info(fetch.element.format)), input_(fetch.input), stride_(fetch.stream.stride) {
        if (format_.format == Format::Undefined) return;
        const executor::Bytes buffer = draw.vertex_buffers[fetch.element.stream];
        bytes_ = buffer.subspan(std::min<size_t>(fetch.element.offset, buffer.size()));
    }

    /// `offsets` holds the elements times the stride, modulo 2^32.
    TESSERA_INLINE void read(const Elements& elements, const Register* offsets, Register* inputs,
                             uint32_t input_stride) const {
        inputs += input_.first_register;
        const size_t packets = elements.packets;
        const auto in_bounds = [&](auto decode) {
            const std::byte* const first = bytes_.data();
            const int components = input_.components;
            for (size_t p = 0; p < packets; ++p, inputs += input_stride) {
                const auto values = decode(first, offsets[p].lane);
                constexpr int count = std::tuple_size_v<decltype(values)>;
                TESSERA_EACH_COMPONENT(c, count) {
                    if (c == 0 || c < components) values[c].store(inputs + c);
                }
            }
        };
        // Every fast case reads this much of each element.
        const size_t size = format_.bytes <= 8 ? format_.bytes : record_size;
        if (elements.largest * stride_ + size <= std::min<size_t>(bytes_.size(), INT32_MAX) &&
            format_.channel_count >= input_.components) {
            if (format_.channels[0].bits == 32 && size == record_size) return in_bounds(four_words);
            if (format_.channels[0].bits == 32 && size == 8) return in_bounds(two_words);
            if (format_.format == Format::Rgba8Unorm) return in_bounds(four_bytes<Format::Rgba8Unorm>);
            if (format_.format == Format::Rgba8Uint) return in_bounds(four_bytes<Format::Rgba8Uint>);
        }
        for (size_t p = 0; p < packets; ++p) read_any(elements.indices + p * lane_count, inputs + p * input_stride);
    }

private:
    static constexpr size_t record_size = sizeof(uint32_t[4]);

    static constexpr auto four_words = [](const std::byte* first, const uint32_t* offsets) {
        return load_records([=](int lane) { return first + offsets[lane]; });
    };
    static constexpr auto two_words = [](const std::byte* first, const uint32_t* offsets) {
        return gather_pairs<1>(first, offsets);
    };
    template <Format Known>
    static constexpr auto four_bytes = [](const std::byte* first, const uint32_t* offsets) {
        const Vec4 value = FixedCodec<Known>::unpack({gather<1>(first, offsets), 0, 0, 0});
        return std::array{value.x, value.y, value.z, value.w};
    };

    [[gnu::noinline, gnu::flatten]] void read_any(const uint32_t* elements, Register* inputs) const {
        const bool inside = Elements(elements, 1).largest * stride_ + record_size <= bytes_.size();
        const TexelWords words = inside ? load_records([&](int lane) { return &bytes_[elements[lane] * stride_]; })
                                        : read_near_end(elements);
        if (format_.channels[0].bits == 32 && format_.channel_count >= input_.components) {
            for (int c = 0; c < input_.components; ++c) words[c].store(inputs + c);
            return;
        }
        const Vec4 value = AnyCodec{format_}.unpack(words);
        for (int c = 0; c < input_.components; ++c) {
            (c < format_.channel_count ? value[c] : missing_channel(input_.type, c)).store(inputs + c);
        }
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
        if (buffer.size() < smallest_prefetched) continue;
#pragma GCC unroll 4
        for (uint32_t v = first; v < end; ++v) {
            __builtin_prefetch(buffer.data() + std::min(scratch.vertex_indices[v] * stride, buffer.size()));
        }
    }
}

[[gnu::flatten]] void fetch(const PreparedDraw& draw, const GeometryScratch& scratch, uint32_t first_packet,
                            uint32_t packets, Register* inputs) {
    const Program& program = *draw.state->program;
    const Elements vertices(scratch.vertex_indices + size_t{first_packet} * lane_count, packets);
    const Elements instances(scratch.instance_indices + size_t{first_packet} * lane_count, packets);
    Register offsets[longest_run];
    const executor::VertexStream* previous = nullptr;
    for (const executor::AttributeFetch& attribute : program.attributes) {
        const executor::VertexStream& stream = attribute.stream;
        const Elements& elements = stream.step_mode == StepMode::Vertex ? vertices : instances;
        if (previous == nullptr || *previous != stream) {
            for (size_t p = 0; p < packets; ++p) {
                spill(UInt::load(elements.indices + p * lane_count) * stream.stride, offsets[p]);
            }
        }
        previous = &stream;
        AttributeReader(attribute, *draw.command).read(elements, offsets, inputs, program.input_registers);
    }
    const auto copy_index = [&](int input, const uint32_t* indices) {
        for (size_t p = 0; input >= 0 && p < packets; ++p) {
            UInt::load(indices + p * lane_count).store(inputs + p * program.input_registers + input);
        }
    };
    copy_index(program.vertex_index, vertices.indices);
    copy_index(program.instance_index, instances.indices);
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
        if (!scratch.vertices_in_order) {
            prefetch(draw, scratch, (first + run) * lane_count,
                     std::min((first + 2 * run) * lane_count, scratch.vertex_count));
        }
        fetch(draw, scratch, first, count, inputs);
        LaneBits live[longest_run];
        for (uint32_t p = 0; p < count; ++p) live[p] = first_lanes(scratch.vertex_count - (first + p) * lane_count);
        program.vertex_function({draw.command->bindings[size_t(ShaderStage::Vertex)], inputs,
                                 outputs + size_t{first} * program.output_registers, live, count,
                                 &draw.state->raster.constants});
    }
}

}  // namespace tessera::inline TESSERA_TARGET
