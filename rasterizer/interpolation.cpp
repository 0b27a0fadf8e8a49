// Varyings, straight from a primitive's vertices: no attribute planes are ever built, so a primitive costs nothing
// here unless it is visible. Every kind of packet gives a pixel the same bits.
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

/// Cells are in order of primitive. Within a large one, all that comes from its vertices is loaded once for the run.
template <class Packet>
TESSERA_INLINE bool lies_in_one_primitive(const ShadingRun<Packet>& run) {
    if constexpr (std::is_same_v<Packet, BlockPacket>)
        return run.packet(0).primitive() == run.packet(run.packets - 1).primitive();
    return false;
}

TESSERA_INLINE void find_centre_weights_in_one_primitive(const ShadingRun<BlockPacket> run, Interpolation how,
                                                         Weights* out) {
    const PacketPlanes planes(run.packet(0), run.tile.scratch);
    const TilePrimitive& primitive = run.tile.scratch.primitives[run.packet(0).primitive()];
    // With one w at all vertices, perspective would multiply and divide by exactly 1.
    const bool affine = how == Interpolation::Linear || (primitive.r1 == 1 && primitive.r2 == 1);
    const auto screen = [&](size_t p) { return planes.screen_weights(planes.centre(run.packet(p))); };
    for (size_t p = 0; affine && p < run.packets; ++p) out[p] = screen(p);
    for (size_t p = 0; !affine && p < run.packets; ++p) out[p] = planes.in_perspective(screen(p));
}

TESSERA_INLINE void interpolate_in_one_primitive(const ShadingRun<BlockPacket> run, const VaryingGroup group,
                                                 size_t record, const Weights* weights) {
    const BlockPacket packet = run.packet(0);
    const auto vertex = [&](int k) {
        return packet.record([&](uint32_t p) { return run.tile.scratch.primitives[p].vertex[k] + record; });
    };
    const Vec4 first = vertex(0), to_second = vertex(1) - first, to_third = vertex(2) - first;
    const size_t stride = run.state.program->input_registers;
    Register* const end = run.inputs + run.packets * stride;
    // Two at a time, which leaves a narrow target enough registers.
    TESSERA_EACH_COMPONENT(pair, 2) {
        const int i = 2 * pair, j = i + 1;
        if (i >= group.count) break;
        // An odd one out is stored last, over its neighbour.
        const size_t to_i = group.input[i], to_j = group.input[j < group.count ? j : i];
        const UInt changes =
            to_second[i].raw_bits() | to_third[i].raw_bits() | to_second[j].raw_bits() | to_third[j].raw_bits();
        const bool constant = changes[0] == 0;
        for (Register* inputs = run.inputs; constant && inputs != end; inputs += stride) {
            first[j].store(inputs + to_j);
            first[i].store(inputs + to_i);
        }
        const Weights* next = weights;
        for (Register* inputs = run.inputs; !constant && inputs != end; inputs += stride) {
            const Weights own = *next++;
            weigh(first[j], to_second[j], to_third[j], own).store(inputs + to_j);
            weigh(first[i], to_second[i], to_third[i], own).store(inputs + to_i);
        }
    }
}

template <class Packet>
[[gnu::flatten]] void find_weights(const ShadingRun<Packet>& run, const VaryingGroup& group, Weights* out) {
    const Shape shape = run.state.shape;
    const bool at_centre = group.sampling == Sampling::Center || run.state.samples == 1;
    if (at_centre && lies_in_one_primitive(run)) {
        if constexpr (std::is_same_v<Packet, BlockPacket>)
            find_centre_weights_in_one_primitive(run, group.interpolation, out);
    } else if (at_centre) {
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
    if constexpr (std::is_same_v<Packet, BlockPacket>) {
        if (lies_in_one_primitive(run)) return interpolate_in_one_primitive(run, group, record, weights);
    }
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
        // A run that lies in a few primitives is taken one primitive at a time.
        const bool few = run.sources[run.packets - 1].primitive - run.sources[0].primitive < 3;
        for (ShadingRun stretch = run; stretch.sources != run.sources + run.packets;) {
            const Cell* end = run.sources + run.packets;
            while (few && end[-1].primitive != stretch.sources->primitive) --end;
            stretch.packets = end - stretch.sources;
            interpolate_stretch(stretch);
            stretch.sources = end;
            stretch.inputs += stretch.packets * run.state.program->input_registers;
        }
    } else {
        interpolate_stretch(run);
    }
}

template void interpolate(const ShadingRun<BlockPacket>&);
template void interpolate(const ShadingRun<QuadPacket>&);
template void interpolate(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
