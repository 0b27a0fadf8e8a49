#include "rasterizer/hierarchical_depth.hpp"

#include <tessera/simd/vector.hpp>

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/traversal.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A refresh costs about as much as testing this many blocks, and so many more for each stale row.
constexpr uint32_t refresh_cost = 12, row_cost = 6;

/// Fewer candidates come from small primitives, which have been tested whole.
constexpr ptrdiff_t fewest_to_filter = 33;

/// Combines all the depths of each block in a row. Quads are combined first, so that only one result is transposed.
TESSERA_INLINE Int reduce_blocks(const Tile& tile, int row, auto combine) {
    std::array<UInt, 4> quads{0, 0, 0, 0};
    for (int sample = 0; sample < tile.pass.samples; ++sample) {
        const Register* const blocks = tile.depth(sample).blocks + ptrdiff_t{row} * blocks_across;
        TESSERA_EACH_COMPONENT(i, 4) {
            const auto quad = [&](ptrdiff_t k) {
                return Int(load_quads([&](int q) { return blocks[4 * q + i].lane + 4 * k; }));
            };
            const Int all = combine(combine(quad(0), quad(1)), combine(quad(2), quad(3)));
            quads[i] = UInt(sample == 0 ? all : combine(all, Int(quads[i])));
        }
    }
    transpose_quads(quads);
    return combine(combine(Int(quads[0]), Int(quads[1])), combine(Int(quads[2]), Int(quads[3])));
}

}  // namespace

void HierarchicalDepth::begin(const DepthState& depth) {
    const int32_t flip = depth.passes_greater() ? -1 : 0;
    const bool turned = depth.ordered() && flip != flip_;
    const bool may_recede = depth.write && depth.passes_less() && depth.passes_greater();
    if (turned) flip_ = flip;
    if (turned || may_recede) built_ = false, wasted_ = 0, stale_rows_ = all_rows;
}

[[gnu::flatten]] void HierarchicalDepth::refresh_row(const Tile& tile, int row) {
    const auto own = [&](auto farther) { return reduce_blocks(tile, row, farther); };
    const Int farthest = flip_ == 0 ? own([](const Int& a, const Int& b) { return max(a, b); })
                                    : ~own([](const Int& a, const Int& b) { return min(a, b); });
    farthest.store(farthest_[0] + ptrdiff_t{row} * blocks_across);
}

void HierarchicalDepth::refresh(const Tile& tile) {
    for_each_lane(stale_rows_, [&](int row) { refresh_row(tile, row); });
    for (int level = 1; level < levels; ++level) {
        const ptrdiff_t half = ptrdiff_t{1} << (level - 1);
        for (ptrdiff_t row = 0; row + 2 * half <= blocks_across; ++row) {
            const int32_t* const upper = farthest_[level - 1] + row * blocks_across;
            const auto both = [&](const int32_t* left) { return max(Int::load(left), Int::load(left + half)); };
            max(both(upper), both(upper + half * blocks_across)).store(farthest_[level] + row * blocks_across);
        }
    }
    built_ = true, wasted_ = 0, stale_rows_ = 0;
}

TESSERA_INLINE Int HierarchicalDepth::nearest(const DepthState& depth, const Batch& batch) const {
    return depth_bits(Float::load(flip_ == 0 ? &batch.z_low : &batch.z_high), depth.unorm16) ^ flip_;
}

void HierarchicalDepth::drop_primitives(const Tile& tile, const DepthState& depth, Batch& batch) {
    if (stale_rows_ != 0 && wasted_ >= refresh_cost + row_cost * std::popcount(stale_rows_)) refresh(tile);
    if (!built_) return;
    static constexpr std::array<uint8_t, blocks_across> level_for{0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    const UInt level = lookup_bytes(level_for, UInt(batch.more_blocks()) & (blocks_across - 1));
    const UInt last_start = blocks_across - (UInt(1) << level);
    const Point first = batch.first_block();
    const UInt square =
        level * tile_blocks + min(UInt(first.y), last_start) * blocks_across + min(UInt(first.x), last_start);
    batch.present &= ~(Int(gather<4>(farthest_, spill(square).lane)) < nearest(depth, batch)).bits();
}

uint32_t* HierarchicalDepth::drop_candidates(const DepthState& depth, const Batch& batch, uint32_t* candidates,
                                             uint32_t* end) const {
    if (!built_ || end - candidates < fewest_to_filter) return end;
    const Register depths = spill(nearest(depth, batch));
    uint32_t* out = candidates;
    for (const uint32_t* in = candidates; in < end; in += lane_count) {
        const UInt some = UInt::load(in);
        const Int bound(gather<4>(farthest_, spill(some & candidate::block_mask).lane));
        const Int own(lookup(depths, (some >> candidate::lane_shift) & candidate::lane_mask));
        out = compress(out, some, ~(bound < own).bits() & first_lanes(end - in));
    }
    return out;
}

}  // namespace tessera::inline TESSERA_TARGET
