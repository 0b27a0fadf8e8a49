// Varyings and built-in inputs, straight from a primitive's vertices: no attribute planes are ever built, so a
// primitive costs nothing here unless it is visible. Every kind of packet gives a pixel the same bits.
#include "rasterizer/shading_run.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// Of the second and third vertex.
struct Weights {
    Float second, third;
};

template <class Packet>
class Interpolator {
public:
    TESSERA_INLINE Interpolator(const Tile& tile, const RasterState& state, Packet packet, int sample)
        : tile_(tile), state_(state), packet_(packet), planes_{packet, tile.scratch.planes}, sample_(sample) {}

    /// Where the packet is shaded: the centre, or the sample if it is shaded for each.
    [[nodiscard]] TESSERA_INLINE Vec2 offset_for(Sampling sampling) const {
        const Vec2 centre = planes_.offset();
        if (sampling == Sampling::Center || state_.samples == 1) return centre;
        return sample_ >= 0 ? centre + sample_position(sample_) : centroid(centre);
    }

    [[nodiscard]] TESSERA_INLINE Weights screen_weights(const Vec2& at) const {
        const auto first = planes_.from(&PrimitivePlanes::x0);
        const auto second = planes_.from(&PrimitivePlanes::a2);
        return {fma(at.x, first[2], at.y * first[3]), fma(at.x, second[0], at.y * second[1])};
    }

    /// 1 / w over the first vertex's.
    [[nodiscard]] TESSERA_INLINE Float relative_inverse_w(const Weights& screen) const {
        const auto ratios = planes_.from(&PrimitivePlanes::a2);
        return fma(screen.second, ratios[2] - 1.0F, fma(screen.third, ratios[3] - 1.0F, 1.0F));
    }

    [[nodiscard]] TESSERA_INLINE Weights weights_for(const VaryingGroup& group) const {
        Weights weights = screen_weights(offset_for(group.sampling));
        if (group.interpolation == Interpolation::Perspective && !affine()) {
            const auto ratios = planes_.from(&PrimitivePlanes::a2);
            const Float w = 1.0F / relative_inverse_w(weights);
            weights = {weights.second * ratios[2] * w, weights.third * ratios[3] * w};
        }
        // Nothing varies across a line, or anywhere in a point.
        if (state_.shape != Shape::Triangle) weights = {state_.shape == Shape::Line ? weights.second : 0.0F, 0.0F};
        return weights;
    }

    TESSERA_INLINE void interpolate_group(const VaryingGroup& group, size_t index, const Weights& weights,
                                          Register* inputs) const {
        const auto first = varyings(0, index);
        const auto to_second = varyings(1, index) - first, to_third = varyings(2, index) - first;
        const VaryingGroup own = group;
        TESSERA_EACH_COMPONENT(i, 4) {
            if (i < own.count)
                fma(weights.third, to_third[i], fma(weights.second, to_second[i], first[i]))
                    .store(inputs + own.input[i]);
        }
    }

    TESSERA_INLINE void copy_flat_group(const VaryingGroup& group, size_t index, Register* inputs) const {
        const auto provoking = varyings(2, index);
        TESSERA_EACH_COMPONENT(i, 4) {
            if (i < group.count) provoking[i].store(inputs + group.input[i]);
        }
    }

    [[nodiscard]] Vec4 built_in(const ShaderVariable& input, Coverage coverage) const {
        const auto integer = [](const UInt& value) { return Vec4(Float::from_bits(value)); };
        switch (input.semantic) {
            case Semantic::FragCoord: return frag_coord();
            case Semantic::FrontFacing: return integer(select(planes_.back_facing(), UInt(0), 1));
            case Semantic::PointCoord: {
                const Weights weights = screen_weights(planes_.offset());
                return state_.shape == Shape::Point ? Vec4(weights.second, weights.third, 0, 0) : Vec4(0.0F);
            }
            case Semantic::PrimitiveId: return integer(planes_.id());
            case Semantic::SampleIndex: return integer(std::max(sample_, 0));
            case Semantic::SamplePosition: return {shading_position() + 0.5F, 0, 0};
            case Semantic::SampleMask: return integer(sample_mask(coverage));
            case Semantic::InputAttachment: return input_attachment(input.location);
            default: return Vec4(0.0F);
        }
    }

private:
    [[nodiscard]] TESSERA_INLINE auto varyings(int vertex, size_t group) const {
        const TilePrimitive* const primitives = tile_.scratch.primitives;
        return packet_.record([&](uint32_t primitive) { return primitives[primitive].vertex[vertex] + 1 + group; });
    }

    /// With one w at all vertices, the division would be by exactly 1.
    [[nodiscard]] TESSERA_INLINE bool affine() const {
        if constexpr (std::is_same_v<Packet, BlockPacket>) {
            const PrimitivePlanes& own = planes_.planes[packet_.cell->primitive];
            return own.r1 == 1 && own.r2 == 1;
        }
        return false;
    }

    [[nodiscard]] TESSERA_INLINE glm::vec2 sample_position(int sample) const {
        const SampleOffset offset = sample_offset(state_.samples, sample);
        return glm::vec2(offset.x, offset.y) / float(subpixels);
    }
    [[nodiscard]] TESSERA_INLINE glm::vec2 shading_position() const {
        return sample_ < 0 ? glm::vec2(0) : sample_position(sample_);
    }

    /// The smallest weight of any corner, which is negative outside the primitive.
    [[nodiscard]] TESSERA_INLINE Float margin(const Vec2& at) const {
        const Weights weights = screen_weights(at);
        const Float far_sides =
            state_.shape == Shape::Triangle ? weights.second + weights.third : max(weights.second, weights.third);
        return min(min(weights.second, weights.third), 1.0F - far_sides);
    }

    /// The centre if it is inside the primitive, or else the sample that is farthest inside. This does not look at the
    /// coverage, which depends on what else has been drawn.
    [[nodiscard]] Vec2 centroid(const Vec2& centre) const {
        Float best_margin = margin(centre);
        const Bool outside = best_margin < 0.0F;
        if (!any(outside)) return centre;
        Vec2 best = centre;
        for (int s = 0; s < state_.samples; ++s) {
            const Vec2 at = centre + sample_position(s);
            const Float own = margin(at);
            best = select(outside & (own > best_margin), at, best);
            best_margin = max(own, best_margin);
        }
        return best;
    }

    [[nodiscard]] Vec4 frag_coord() const {
        const Vec2 at = planes_.offset() + shading_position();
        const glm::vec2 corner = glm::vec2(tile_.x, tile_.y) + 0.5F + shading_position();
        return {packet_.x() + corner.x, packet_.y() + corner.y, planes_.depth().at(at.x, at.y),
                relative_inverse_w(screen_weights(at)) * planes_.from(&PrimitivePlanes::z0)[3]};
    }

    [[nodiscard]] UInt sample_mask(Coverage coverage) const {
        UInt mask = 0;
        for (int s = 0; s < state_.samples; ++s)
            mask |= select(Bool::from_bits(lanes_of_sample(coverage, s)), UInt(1 << s), 0);
        return mask;
    }

    [[nodiscard]] Vec4 input_attachment(uint32_t location) const {
        if (location >= state_.inputs.size()) return Vec4(0.0F);
        const InputPlanes& input = state_.inputs[location];
        if (input.format == Format::Undefined) return Vec4(0.0F);
        const FormatInfo& format = format_info(input.format);
        TexelWords words{0, 0, 0, 0};
        for (int w = 0; w < format.words(); ++w)
            words[w] = packet_.load(tile_.planes[input.plane + w * state_.samples + std::max(sample_, 0)]);
        return AnyCodec{format}.unpack(words);
    }

    const Tile& tile_;
    const RasterState& state_;
    Packet packet_;
    PacketPlanes<Packet> planes_;
    int sample_;
};

/// `groups` share their weights, and start at `first_index` among the program's.
template <class Packet>
void interpolate_alike(const ShadingRun<Packet> run, std::span<const VaryingGroup> groups, size_t first_index) {
    const uint32_t stride = run.state.program->input_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Interpolator<Packet> interpolator(run.tile, run.state, run.packet(p), run.sample);
        Register* const inputs = run.inputs + p * stride;
        if (groups[0].interpolation == Interpolation::Flat) {
            for (size_t g = 0; g < groups.size(); ++g) interpolator.copy_flat_group(groups[g], first_index + g, inputs);
        } else {
            const Weights weights = interpolator.weights_for(groups[0]);
            for (size_t g = 0; g < groups.size(); ++g)
                interpolator.interpolate_group(groups[g], first_index + g, weights, inputs);
        }
    }
}

template <class Packet>
void fill_built_in(const ShadingRun<Packet>& run, const ShaderVariable& input) {
    for (size_t p = 0; p < run.packets; ++p) {
        const Vec4 value =
            Interpolator<Packet>(run.tile, run.state, run.packet(p), run.sample).built_in(input, run.coverage[p]);
        Register* const registers = run.inputs + p * run.state.program->input_registers + input.first_register;
        for (int c = 0; c < input.components; ++c) value[c].store(registers + c);
    }
}

}  // namespace

template <class Packet>
void interpolate(const ShadingRun<Packet>& run) {
    const std::span<const VaryingGroup> groups = run.state.program->varyings;
    for (size_t first = 0, end = 0; first < groups.size(); first = end) {
        while (end < groups.size() && groups[end].sampling == groups[first].sampling &&
               groups[end].interpolation == groups[first].interpolation)
            ++end;
        interpolate_alike(run, groups.subspan(first, end - first), first);
    }
    for (const ShaderVariable& input : run.state.program->built_ins) fill_built_in(run, input);
}

template void interpolate(const ShadingRun<BlockPacket>&);
template void interpolate(const ShadingRun<QuadPacket>&);
template void interpolate(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
