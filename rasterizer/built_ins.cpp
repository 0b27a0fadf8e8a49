// The fragment shader's inputs that come from the tile and not from the vertices.
#include "rasterizer/shading_run.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

TESSERA_INLINE Vec4 integer(const UInt& value) { return Vec4(Float::from_bits(value)); }

template <class Packet>
Vec4 frag_coord(const ShadingRun<Packet>& run, const Packet& packet) {
    const TileScratch& scratch = run.tile.scratch;
    const PacketPlanes planes(packet, scratch);
    const glm::vec2 from_centre = sample_position(run.state.samples, run.sample);
    const glm::vec2 corner = glm::vec2(run.tile.x, run.tile.y) + 0.5F + from_centre;
    const Vec2 at = planes.centre(packet) + from_centre;
    const Float inverse_w0 = packet.record([&](uint32_t p) { return &scratch.depths[p].z0; }).w;
    const Float y = packet.y() + corner.y;
    const bool upwards = run.state.program->traits.origin_at_bottom && run.state.constants.y_direction < 0;
    return {packet.x() + corner.x, upwards ? run.state.attachment_height - y : y,
            depth_plane(packet, scratch).at(at.x, at.y),
            planes.relative_inverse_w(planes.screen_weights(at)) * inverse_w0};
}

template <class Packet>
Vec4 point_coord(const ShadingRun<Packet>& run, const Packet& packet) {
    if (run.state.shape != Shape::Point) return Vec4(0.0F);
    const PacketPlanes planes(packet, run.tile.scratch);
    const Weights weights = planes.screen_weights(planes.centre(packet));
    return {weights.second, weights.third, 0, 0};
}

UInt sample_mask(Coverage coverage) {
    UInt mask = 0;
    for (int s = 0; s < int(limits::samples); ++s) {
        mask |= select(Bool::from_bits(lanes_of_sample(coverage, s)), UInt(1 << s), 0);
    }
    return mask;
}

template <class Packet>
TESSERA_INLINE void fill_input(const ShadingRun<Packet> run, const ShaderVariable input, auto value_in) {
    const size_t stride = run.state.program->input_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Vec4 value = value_in(p);
        TESSERA_EACH_COMPONENT(c, 4) {
            if (c < input.components) value[c].store(run.inputs + p * stride + input.first_register + c);
        }
    }
}

template <class Packet, class Codec>
[[gnu::flatten]] void unpack_attachment(const ShadingRun<Packet> run, const ShaderVariable& input, const Codec& codec) {
    Plane* const planes = run.tile.planes + run.state.inputs[input.location].plane + std::max(run.sample, 0);
    const int samples = run.state.samples;
    fill_input(run, input, [&](size_t p) {
        TexelWords words{0, 0, 0, 0};
        TESSERA_EACH_COMPONENT(w, 4) {
            if (w < codec.info.words()) words[w] = run.packet(p).load(planes[w * samples]);
        }
        return codec.unpack(words);
    });
}

template <class Packet>
void fill_input_attachment(const ShadingRun<Packet>& run, const ShaderVariable& input) {
    const Format format =
        input.location < run.state.inputs.size() ? run.state.inputs[input.location].format : Format::Undefined;
    switch (format) {
        case Format::Undefined: return fill_input(run, input, [](size_t /*packet*/) { return Vec4(0.0F); });
        case Format::Rgba8Unorm: return unpack_attachment(run, input, FixedCodec<Format::Rgba8Unorm>());
        case Format::Rgba16Float: return unpack_attachment(run, input, FixedCodec<Format::Rgba16Float>());
        default: return unpack_attachment(run, input, AnyCodec{format_info(format)});
    }
}

template <class Packet>
Vec4 built_in(const ShadingRun<Packet>& run, size_t p, const ShaderVariable& input) {
    const Packet packet = run.packet(p);
    switch (input.semantic) {
        case Semantic::FragCoord: return frag_coord(run, packet);
        case Semantic::FrontFacing: return integer(select(identity(packet, run.tile.scratch).back_facing, UInt(0), 1));
        case Semantic::PointCoord: return point_coord(run, packet);
        case Semantic::PrimitiveId: return integer(identity(packet, run.tile.scratch).id);
        case Semantic::SampleIndex: return integer(std::max(run.sample, 0));
        case Semantic::SamplePosition: return {sample_position(run.state.samples, run.sample) + 0.5F, 0, 0};
        case Semantic::SampleMask: return integer(sample_mask(run.coverage[p]));
        case Semantic::SampleCount: return integer(run.state.samples);
        default: return Vec4(0.0F);
    }
}

}  // namespace

template <class Packet>
void fill_built_ins(const ShadingRun<Packet>& run) {
    for (const ShaderVariable& input : run.state.program->built_ins) {
        if (input.semantic == Semantic::InputAttachment) {
            fill_input_attachment(run, input);
        } else {
            fill_input(run, input, [&](size_t p) { return built_in(run, p, input); });
        }
    }
}

template void fill_built_ins(const ShadingRun<BlockPacket>&);
template void fill_built_ins(const ShadingRun<QuadPacket>&);
template void fill_built_ins(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
