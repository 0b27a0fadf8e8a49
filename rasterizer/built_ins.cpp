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
    return {packet.x() + corner.x, packet.y() + corner.y, depth_plane(packet, scratch).at(at.x, at.y),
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
    for (int s = 0; s < int(limits::samples); ++s)
        mask |= select(Bool::from_bits(lanes_of_sample(coverage, s)), UInt(1 << s), 0);
    return mask;
}

template <class Packet>
Vec4 input_attachment(const ShadingRun<Packet>& run, const Packet& packet, uint32_t location) {
    const RasterState& state = run.state;
    if (location >= state.inputs.size() || state.inputs[location].format == Format::Undefined) return Vec4(0.0F);
    const FormatInfo& format = format_info(state.inputs[location].format);
    Plane* const planes = run.tile.planes + state.inputs[location].plane + std::max(run.sample, 0);
    if (format.format == Format::Rgba8Unorm)
        return FixedCodec<Format::Rgba8Unorm>::unpack({packet.load(*planes), 0, 0, 0});
    TexelWords words;
    for (int w = 0; w < format.words(); ++w) words[w] = packet.load(planes[w * state.samples]);
    return AnyCodec{format}.unpack(words);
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
        case Semantic::InputAttachment: return input_attachment(run, packet, input.location);
        default: return Vec4(0.0F);
    }
}

}  // namespace

template <class Packet>
void fill_built_ins(const ShadingRun<Packet>& run) {
    const FragmentProgram& program = *run.state.program;
    for (const ShaderVariable input : program.built_ins) {
        for (size_t p = 0; p < run.packets; ++p) {
            const Vec4 value = built_in(run, p, input);
            Register* const registers = run.inputs + p * program.input_registers + input.first_register;
            TESSERA_EACH_COMPONENT(c, 4) {
                if (c < input.components) value[c].store(registers + c);
            }
        }
    }
}

template void fill_built_ins(const ShadingRun<BlockPacket>&);
template void fill_built_ins(const ShadingRun<QuadPacket>&);
template void fill_built_ins(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
