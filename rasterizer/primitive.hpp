// Primitives as the geometry stages hand them to binning.
#pragma once

#include <cstdint>

namespace tessera::raster {

/// Its vertices are as in BinnedPrimitive, but count vertices, not records.
struct alignas(16) Primitive {
    uint32_t vertex[3];
    /// The index of the assembled primitive that it is, or is a piece of. A polygon mode sets back_facing_bit in it,
    /// and joining it with the next sets rectangle_bit.
    uint32_t origin;
};

/// How far a primitive got. One that was cut into pieces got as far as the best of them.
enum class Fate : uint8_t { NotFinite, Outside, Degenerate, Culled, Missed, Binned };

}  // namespace tessera::raster
