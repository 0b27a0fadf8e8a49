// A draw that discards has to be shaded before it can hide anything, so in a random order it shades much that is
// covered later. If it is opaque and its depth test is ordered, each sample ends up with its nearest fragment in any
// order, and only ties depend on the order. So a tile takes such a draw's triangles nearest first, and settles ties by
// their rank in the draw.
#pragma once

#include <span>
#include <utility>

#include "rasterizer/bins.hpp"
#include "rasterizer/raster_state.hpp"

namespace tessera::raster {

struct HeldPrimitive {
    BinnedPrimitive binned;
    const VertexRecord* vertices;
    uint32_t rank;  ///< The higher one wins a tie.
    float depth;
};

class NearestFirst {
public:
    static constexpr size_t capacity = 2048;

    /// The rank of whatever was drawn before.
    static uint32_t earlier_rank(const DepthState& depth) { return depth.passes_equal() ? 0 : capacity + 1; }

    [[nodiscard]] size_t size() const { return size_; }
    void hold(const BinnedPrimitive& binned, const VertexRecord* vertices) {
        held_[size_++] = {binned, vertices, 0, 0};
        for (const uint32_t vertex : binned.vertex) __builtin_prefetch(vertices + vertex);
    }

    // Each of these empties it. What it returns lasts until the next primitive is held.
    std::span<const HeldPrimitive> take_in_order() { return {held_, std::exchange(size_, 0)}; }
    /// Ranked, and roughly sorted.
    std::span<const HeldPrimitive> take_nearest_first(const DepthState& depth);

private:
    size_t size_ = 0;
    HeldPrimitive held_[capacity];
    HeldPrimitive sorted_[capacity];
};

}  // namespace tessera::raster
