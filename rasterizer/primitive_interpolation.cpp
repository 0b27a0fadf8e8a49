#include "rasterizer/primitive_interpolation.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// Consecutive blocks of one triangle, and their inputs.
struct Blocks {
    const TileScratch& scratch;
    const Cell* cells;
    const Cell* end;
    Register* inputs;
    size_t stride;

    [[nodiscard]] TESSERA_INLINE const TilePrimitive& primitive() const { return scratch.primitives[cells->primitive]; }
    /// Calls visit(block, its inputs) for each.
    TESSERA_INLINE void for_each(auto visit) const {
        const size_t step = stride;
        const Cell *cell = cells, *const last = end;
        for (Register* own = inputs; cell != last; ++cell, own += step) visit(BlockPacket(cell), own);
    }
};

/// One component of a varying, across the triangle.
struct Ramp {
    float first, to_second, to_third;
    uint32_t input;
};

/// As many as a narrow target has registers for.
constexpr int most_ramps = 3;

template <int Count>
TESSERA_INLINE void store_ramps(const Blocks& blocks, const Ramp* given, auto weights_of) {
    std::array<Ramp, Count> ramps;
    TESSERA_EACH_COMPONENT(i, Count) ramps[i] = given[i];
    blocks.for_each([&](const BlockPacket& block, Register* inputs) {
        const Weights weights = weights_of(block);
        TESSERA_EACH_COMPONENT(i, Count) {
            weigh(ramps[i].first, ramps[i].to_second, ramps[i].to_third, weights).store(inputs + ramps[i].input);
        }
    });
}

TESSERA_INLINE void store_ramps(const Blocks& blocks, const Ramp* ramps, size_t count, auto weights_of) {
    static_assert(most_ramps == 3);
    if (count == 1) return store_ramps<1>(blocks, ramps, weights_of);
    count == 2 ? store_ramps<2>(blocks, ramps, weights_of) : store_ramps<3>(blocks, ramps, weights_of);
}

[[gnu::flatten, gnu::noinline]] void store_few_on_screen(const Blocks& blocks, const Ramp* ramps, size_t count) {
    const PacketPlanes planes(blocks.primitive());
    store_ramps(blocks, ramps, count,
                [&](const BlockPacket& block) { return planes.screen_weights(planes.centre(block)); });
}

/// Finding all the weights first lets one block's division overlap the next one's.
[[gnu::flatten, gnu::noinline]] void store_any(const Blocks& blocks, const Ramp* ramps, size_t count, bool affine) {
    const PacketPlanes planes(blocks.primitive());
    Weights weights[longest_run];
    Weights* next = weights;
    const auto screen = [&](const BlockPacket& block) { return planes.screen_weights(planes.centre(block)); };
    if (affine) {
        blocks.for_each([&](const BlockPacket& block, Register*) { *next++ = screen(block); });
    } else {
        blocks.for_each([&](const BlockPacket& block, Register*) { *next++ = planes.in_perspective(screen(block)); });
    }
    for (size_t done = 0; done < count; done += most_ramps) {
        next = weights;
        store_ramps(blocks, ramps + done, count - done, [&](const BlockPacket&) { return *next++; });
    }
}

TESSERA_INLINE void store_constant(const Blocks& blocks, const UInt& value, uint32_t input) {
    Register* to = blocks.inputs + input;
    const size_t stride = blocks.stride;
#pragma GCC unroll 4
    for (ptrdiff_t left = blocks.end - blocks.cells; left > 0; --left, to += stride) value.store(to);
}

/// Stores the group's components that are the same all over the triangle, and lists the others.
TESSERA_INLINE Ramp* sort_out(const Blocks& blocks, const VaryingGroup& group, size_t record, Ramp* out) {
    const TilePrimitive& primitive = blocks.primitive();
    const auto word = [&](int vertex, int i) { return uint32_t(primitive.vertex[vertex][record].word[i]); };
    for (int i = 0; i < group.count; ++i) {
        const auto value = [&](int vertex) { return std::bit_cast<float>(word(vertex, i)); };
        const float to_second = value(1) - value(0), to_third = value(2) - value(0);
        const bool flat = group.interpolation == Interpolation::Flat;
        if (flat || (std::bit_cast<uint32_t>(to_second) | std::bit_cast<uint32_t>(to_third)) == 0) {
            store_constant(blocks, word(flat ? 2 : 0, i), group.input[i]);
        } else {
            *out++ = {value(0), to_second, to_third, group.input[i]};
        }
    }
    return out;
}

TESSERA_INLINE void interpolate_blocks(const Blocks& blocks, std::span<const VaryingGroup> groups) {
    const TilePrimitive& primitive = blocks.primitive();
    Ramp ramps[limits::varying_components];
    Ramp* end = ramps;
    for (size_t g = 0; g < groups.size(); ++g) {
        end = sort_out(blocks, groups[g], g + 1, end);  // The first record holds the position.
        const Interpolation how = groups[g].interpolation;
        if (end == ramps || (g + 1 < groups.size() && groups[g + 1].interpolation == how)) continue;
        const size_t count = std::exchange(end, ramps) - ramps;
        // With one w at all vertices, perspective would multiply and divide by exactly 1.
        const bool affine = how == Interpolation::Linear || (primitive.r1 == 1 && primitive.r2 == 1);
        affine&& count <= most_ramps ? store_few_on_screen(blocks, ramps, count)
                                     : store_any(blocks, ramps, count, affine);
    }
}

}  // namespace

[[gnu::flatten]] void interpolate_by_primitive(const ShadingRun<BlockPacket>& run) {
    const FragmentProgram& program = *run.state.program;
    const Cell* const end = run.sources + run.packets;
    for (Blocks blocks{run.tile.scratch, run.sources, end, run.inputs, program.input_registers}; blocks.cells != end;) {
        for (blocks.end = end; blocks.end[-1].primitive != blocks.cells->primitive;) --blocks.end;
        interpolate_blocks(blocks, program.varyings);
        blocks.inputs += (blocks.end - blocks.cells) * blocks.stride;
        blocks.cells = blocks.end;
    }
}

}  // namespace tessera::inline TESSERA_TARGET
