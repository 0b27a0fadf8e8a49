// The lists that a thread keeps while it draws a tile.
#pragma once

#include <cstdint>

#include "rasterizer/activity_clock.hpp"
#include "rasterizer/bins.hpp"
#include "rasterizer/grid.hpp"
#include "rasterizer/nearest_first.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::raster {

/// A primitive in the tile's list: one cache line, in groups of 16 bytes that packets of several primitives can load.
struct alignas(64) TilePrimitive {
    // With (dx, dy) measured from the first vertex, the screen-space weight of vertex k is a_k * dx + b_k * dy.
    float x0, y0, a1, b1;
    float a2, b2, r1, r2;  ///< r_k is vertex k's 1 / w over the first vertex's.
    const VertexRecord* vertex[3];
    uint32_t draw;  ///< As in BinnedPrimitive.
    uint32_t id;

    /// Four words, of which the last two are `draw` and `id`.
    [[nodiscard]] const void* identity() const { return reinterpret_cast<const std::byte*>(&draw) - 8; }
};

/// The rest of it, for late tests and built-in inputs.
struct alignas(32) PrimitiveDepth {
    float z0, dz_dx, dz_dy, inverse_w0;
    float low, high, unused[2];
};

/// The samples of one primitive in one block, or in one quad.
struct alignas(16) Cell {
    Coverage coverage;  ///< A quad's are in its first four lanes.
    uint16_t primitive;
    uint16_t pixel;  ///< The index in a Plane of its first pixel.
    uint32_t draw;   ///< With opaque_bit, or `no_draw`.

    static constexpr uint32_t opaque_bit = 1U << 31;
    /// Marks samples that were shaded out of turn: the cell hides those before it, and draws nothing.
    static constexpr uint32_t no_draw = ~0U;

    [[nodiscard]] int block() const { return pixel / lane_count; }
};

struct TileScratch {
    /// When a list is full, the tile shades what it has.
    static constexpr size_t primitive_limit = 2048;
    static constexpr size_t cell_limit = 8192;
    /// What one batch of 16 primitives can add.
    static constexpr size_t batch_cells = size_t{lane_count} * tile_blocks;

    static constexpr size_t most_cells = cell_limit + batch_cells + 2 * size_t{tile_blocks} + lane_count;

    TilePrimitive primitives[primitive_limit];
    PrimitiveDepth depths[primitive_limit];
    Cell cells[most_cells];
    Cell spare_cells[most_cells];
    uint32_t candidates[batch_cells + lane_count];
    uint32_t candidate_samples[2][batch_cells + lane_count];  ///< The low and high halves of a Coverage.
    NearestFirst held;
    /// While `ranked`, each primitive's id is its rank, and `ranks` has that of what each sample shows.
    bool ranked = false;
    Plane ranks[limits::samples];
    ScratchArray<Register> shader_registers;
    ActivityClock clock;
};

}  // namespace tessera::raster
