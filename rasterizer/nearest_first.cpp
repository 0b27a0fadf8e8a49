#include "rasterizer/nearest_first.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace tessera::raster {

namespace {

constexpr int buckets = 256;

/// Three times that of its middle.
float depth_of(const HeldPrimitive& primitive) {
    const auto corner = [&](int k) {
        return std::bit_cast<float>(primitive.vertices[primitive.binned.vertex[k]].word[2]);
    };
    const float sum = corner(0) + corner(1) + corner(2);
    // Where depth is clamped and not clipped, it can be anything.
    return sum > 0 ? std::min(sum, 3.0F) : 0;
}

}  // namespace

std::span<const HeldPrimitive> NearestFirst::take_nearest_first(const DepthState& depth) {
    const std::span<HeldPrimitive> held(held_, std::exchange(size_, 0));
    float nearest = 3, farthest = -3;
    for (uint32_t i = 0; i < held.size(); ++i) {
        held[i].rank = depth.passes_equal() ? i + 1 : capacity - i;
        held[i].depth = depth.passes_greater() ? -depth_of(held[i]) : depth_of(held[i]);
        nearest = std::min(nearest, held[i].depth), farthest = std::max(farthest, held[i].depth);
    }
    const float scale = (buckets - 1) / std::max(farthest - nearest, std::numeric_limits<float>::epsilon());
    const auto bucket_of = [&](const HeldPrimitive& primitive) {
        return size_t(int((primitive.depth - nearest) * scale));
    };
    std::array<uint16_t, buckets + 1> starts{};
    for (const HeldPrimitive& primitive : held) ++starts[bucket_of(primitive) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const HeldPrimitive& primitive : held) sorted_[starts[bucket_of(primitive)]++] = primitive;
    return {sorted_, held.size()};
}

}  // namespace tessera::raster
