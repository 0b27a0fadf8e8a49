// Varyings, straight from a primitive's vertices: no attribute planes are ever built, so a primitive costs nothing
// here unless it is visible. Every kind of packet gives a pixel the same bits.
#include "rasterizer/primitive_interpolation.hpp"
#include "rasterizer/shading_run.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The smallest weight of any corner, which is negative outside the primitive.
TESSERA_INLINE Float margin(const Weights& weights, Shape shape) {
    const Float far_sides =
        shape == Shape::Triangle ? weights.second + weights.third : max(weights.second, weights.third);
    return min(min(weights.second, weights.third), 1.0F - far_sides);
}

/// The screen weights of the centre if it is inside the primitive, or else of the sample that is farthest inside. This
/// does not look at the coverage, which depends on what else has been drawn.
TESSERA_INLINE Weights centroid_weights(const PacketPlanes& planes, const Vec2& centre, Shape shape) {
    Weights best = planes.screen_weights(centre);
    Float best_margin = margin(best, shape);
    const Bool outside = best_margin < 0.0F;
    if (!any(outside)) return best;
    for (int s = 0; s < int(limits::samples); ++s) {
        const Weights own = planes.screen_weights(centre + sample_position(limits::samples, s));
        const Float own_margin = margin(own, shape);
        const Bool better = outside & (own_margin > best_margin);
        best = {select(better, own.second, best.second), select(better, own.third, best.third)};
        best_margin = max(own_margin, best_margin);
    }
    return best;
}

TESSERA_INLINE bool is_at_centre(const RasterState& state, const VaryingGroup& group) {
    return group.sampling == Sampling::Center || state.samples == 1;
}

/// Doing this for a whole run before any varying lets one packet's division overlap the next one's.
template <class Packet>
TESSERA_INLINE void find_weights(const ShadingRun<Packet> run, Interpolation how, Weights* out, auto screen_weights) {
    const TileScratch& scratch = run.tile.scratch;
    for (size_t p = 0; p < run.packets; ++p) {
        const Packet packet = run.packet(p);
        const PacketPlanes planes(packet, scratch);
        const Weights screen = screen_weights(planes, planes.centre(packet));
        out[p] = how == Interpolation::Linear ? screen : planes.in_perspective(screen);
    }
}

template <class Packet>
[[gnu::flatten]] void find_weights(const ShadingRun<Packet>& run, const VaryingGroup& group, Weights* out) {
    const Shape shape = run.state.shape;
    if (is_at_centre(run.state, group)) {
        find_weights(run, group.interpolation, out,
                     [](const PacketPlanes& planes, const Vec2& centre) { return planes.screen_weights(centre); });
    } else if constexpr (!std::is_same_v<Packet, PixelPacket>) {
        find_weights(run, group.interpolation, out, [&](const PacketPlanes& planes, const Vec2& centre) {
            if (run.sample < 0) return centroid_weights(planes, centre, shape);
            return planes.screen_weights(centre + sample_position(limits::samples, run.sample));
        });
    }
    // Nothing varies across a line.
    for (size_t p = 0; shape == Shape::Line && p < run.packets; ++p) out[p].third = 0.0F;
}

template <class Packet>
[[gnu::flatten]] void interpolate_group(const ShadingRun<Packet> run, const VaryingGroup group, size_t record,
                                        const Weights* weights) {
    const TilePrimitive* const primitives = run.tile.scratch.primitives;
    const size_t stride = run.state.program->input_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        Register* const inputs = run.inputs + p * stride;
        const auto address = [&](uint32_t primitive, int vertex) {
            return primitives[primitive].vertex[vertex] + record;
        };
        run.packet(p).interpolate(address, Weights(weights[p]), [&](int i, auto value) {
            if (i < group.count) value().store(inputs + group.input[i]);
        });
    }
}

template <class Packet>
[[gnu::flatten]] void copy_group(const ShadingRun<Packet> run, const VaryingGroup group, size_t record, int vertex) {
    const TilePrimitive* const primitives = run.tile.scratch.primitives;
    const size_t stride = run.state.program->input_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Vec4 values =
            run.packet(p).record([&](uint32_t primitive) { return primitives[primitive].vertex[vertex] + record; });
        TESSERA_EACH_COMPONENT(i, 4) {
            if (i < group.count) values[i].store(run.inputs + p * stride + group.input[i]);
        }
    }
}

template <class Packet>
TESSERA_INLINE void interpolate_stretch(const ShadingRun<Packet>& run) {
    Weights weights[longest_run];
    const VaryingGroup* weighed = nullptr;
    size_t record = 0;  // The first holds the position.
    for (const VaryingGroup& group : run.state.program->varyings) {
        ++record;
        const bool flat = group.interpolation == Interpolation::Flat;
        if (flat || run.state.shape == Shape::Point) {
            copy_group(run, group, record, flat ? 2 : 0);
            continue;
        }
        if (weighed == nullptr || weighed->sampling != group.sampling ||
            weighed->interpolation != group.interpolation) {
            find_weights(run, group, weights);
            weighed = &group;
        }
        interpolate_group(run, group, record, weights);
    }
}

}  // namespace

template <class Packet>
void interpolate(const ShadingRun<Packet>& run) {
    if constexpr (std::is_same_v<Packet, BlockPacket>) {
        // Cells are in order of primitive.
        const bool few = run.sources[run.packets - 1].primitive - run.sources[0].primitive < 3;
        if (few && can_interpolate_by_primitive(run.state)) return interpolate_by_primitive(run);
    }
    interpolate_stretch(run);
}

template void interpolate(const ShadingRun<BlockPacket>&);
template void interpolate(const ShadingRun<QuadPacket>&);
template void interpolate(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
