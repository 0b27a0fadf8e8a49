#include "rasterizer/hierarchical_depth.hpp"

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/traversal.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {
/// Refreshing a row costs about as much as testing this many blocks.
constexpr uint32_t row_cost = 8;
}  // namespace

void HierarchicalDepth::begin(const DepthState& depth) {
    const int32_t flip = depth.passes_greater() ? -1 : 0;
    const bool turned = depth.ordered() && flip != flip_;
    const bool may_recede = depth.write && depth.passes_less() && depth.passes_greater();
    if (turned) flip_ = flip;
    if (turned || may_recede) built_ = false, wasted_ = 0, stale_rows_ = all_rows;
}

void HierarchicalDepth::refresh_row(const Tile& tile, int row) {
    Int farthest = INT32_MIN;
    for (int sample = 0; sample < tile.pass.samples; ++sample) {
        const Register* const blocks = tile.depth(sample).blocks + ptrdiff_t{row} * blocks_across;
        for (int quad = 0; quad < 4; ++quad) {
            for (const UInt& pixel : load_records([&](int lane) { return blocks[lane].lane + ptrdiff_t{4} * quad; })) {
                farthest = max(farthest, Int(pixel) ^ flip_);
            }
        }
    }
    farthest.store(farthest_ + ptrdiff_t{row} * blocks_across);
}

uint32_t* HierarchicalDepth::filter(const Tile& tile, const DepthState& depth, const Batch& batch, uint32_t* candidates,
                                    uint32_t* end) {
    if (stale_rows_ != 0 && wasted_ >= row_cost * tile.pass.samples * std::popcount(stale_rows_)) {
        for_each_lane(stale_rows_, [&](int row) { refresh_row(tile, row); });
        built_ = true, wasted_ = 0, stale_rows_ = 0;
    }
    if (!built_) return end;

    const Register nearest =
        spill(depth_bits(Float::load(flip_ == 0 ? &batch.z_low : &batch.z_high), depth.unorm16) ^ flip_);
    uint32_t* out = candidates;
    for (const uint32_t* in = candidates; in < end; in += lane_count) {
        const UInt some = UInt::load(in);
        const Int bound(gather<4>(farthest_, spill(some & candidate::block_mask).lane));
        const Int own(lookup(nearest, (some >> candidate::lane_shift) & candidate::lane_mask));
        out = compress(out, some, ~(bound < own).bits() & first_lanes(end - in));
    }
    return out;
}

}  // namespace tessera::inline TESSERA_TARGET
