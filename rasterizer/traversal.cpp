#include "rasterizer/traversal.hpp"

#include <cstring>

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The blocks of a box of one or two blocks a side, by (width - 1) + 2 * (height - 1).
constexpr uint32_t small_box_blocks[4][4] = {{0}, {0, 1}, {0, blocks_across}, {0, 1, blocks_across, blocks_across + 1}};
constexpr uint32_t small_box_count[4] = {1, 2, 2, 4};

/// A window is 4x4 blocks, one for each lane, row by row.
constexpr int window_size = 4;

/// One edge over the blocks of a window at the tile's corner.
struct WindowEdge {
    int32_t a, b;
    Int best;      ///< Its largest value at any sample of each block.
    int32_t span;  ///< How much less its smallest value is.
};

TESSERA_INLINE WindowEdge window_edge(const Edges& edge, int lane, int samples) {
    const int32_t a = edge.a[lane], b = edge.b[lane];
    int32_t c_low = edge.c[0][lane], c_high = c_low;
    for (int s = 1; s < samples; ++s)
        c_low = std::min(c_low, edge.c[s][lane]), c_high = std::max(c_high, edge.c[s][lane]);
    constexpr int reach = block_size - 1;
    const Int index = Int::lane_index();
    const int32_t best_in_block = c_high + reach * (std::max(a, 0) + std::max(b, 0));
    return {a, b, (index & 3) * (a * block_size) + (index >> 2) * (b * block_size) + best_in_block,
            c_high - c_low + reach * (std::abs(a) + std::abs(b))};
}

template <int EdgeCount>
[[gnu::noinline, gnu::flatten]] uint32_t* find_in_windows(const Batch& batch, int lane, int samples, uint32_t* out) {
    WindowEdge edges[EdgeCount];
#pragma GCC unroll 4
    for (int k = 0; k < EdgeCount; ++k) edges[k] = window_edge(batch.edges[k], lane, samples);
    const Int column = Int::lane_index() & 3, row = Int::lane_index() >> 2;
    const Int first_window = row * blocks_across + column + (lane << candidate::lane_shift);

    const int32_t x0 = batch.left[lane] >> 2, x1 = batch.right[lane] >> 2, y1 = batch.bottom[lane] >> 2;
    for (int32_t y = batch.top[lane] >> 2; y <= y1; y += window_size) {
        for (int32_t x = x0; x <= x1; x += window_size) {
            Int outside = (x1 - x - column) | (y1 - y - row), not_inside = 0;
#pragma GCC unroll 4
            for (const WindowEdge& edge : edges) {
                const Int best = edge.best + (edge.a * x + edge.b * y) * block_size;
                outside |= best;
                not_inside |= best - edge.span;
            }
            const Int inside = (~not_inside >> 31) & candidate::inside_bit;
            out = compress(out, UInt((first_window + (y * blocks_across + x)) | inside), ~(outside < 0).bits());
        }
    }
    return out;
}

/// For each block of a window and along one axis, a candidate's left-out bits for the pixels before number n.
struct PixelsBefore {
    Register masks[window_size * block_size + 1]{};

    explicit constexpr PixelsBefore(bool along_x) {
        for (int n = 0; n <= window_size * block_size; ++n) {
            for (int i = 0; i < lane_count * lane_count; ++i) {
                const int block = i / lane_count, lane = i % lane_count;
                const int at = along_x ? block % window_size * block_size + lane_x(lane)
                                       : block / window_size * block_size + lane_y(lane);
                masks[n].lane[block] |= uint32_t(at < n) << (candidate::left_out_shift + lane);
            }
        }
    }
    /// The bits of the pixels from `first` to `last`, in a window that starts at block `start`.
    [[nodiscard]] TESSERA_INLINE UInt between(int32_t first, int32_t last, int32_t start) const {
        return UInt::load(&masks[std::min(last + 1 - start * block_size, window_size * block_size)]) ^
               UInt::load(&masks[std::max(first - start * block_size, 0)]);
    }
};
constexpr PixelsBefore columns_before(true), rows_before(false);

TESSERA_INLINE uint32_t* find_in_rectangle(const Batch& batch, int lane, uint32_t* out) {
    const UInt first_window = (UInt::lane_index() >> 2) * blocks_across + (UInt::lane_index() & 3) +
                              (candidate::inside_bit | ~0U << candidate::left_out_shift);
    const int32_t left = batch.left[lane], top = batch.top[lane], right = batch.right[lane],
                  bottom = batch.bottom[lane];
    for (int32_t y = top >> 2; y <= bottom >> 2; y += window_size) {
        const UInt rows = rows_before.between(top, bottom, y);
        for (int32_t x = left >> 2; x <= right >> 2; x += window_size) {
            const UInt covered = rows & columns_before.between(left, right, x);
            const UInt words = first_window + uint32_t(y * blocks_across + x + (lane << candidate::lane_shift));
            out = compress(out, words ^ covered, (covered == 0).bits() ^ all_lanes);
        }
    }
    return out;
}

/// Along one axis, by n from 0 to 8: the lanes before pixel n of two blocks, the first's in the low half.
constexpr Register lanes_before(const PixelsBefore& window, int second_block) {
    Register table{};
    for (int n = 0; n <= 2 * block_size; ++n)
        table.lane[n] = window.masks[n].lane[0] >> candidate::left_out_shift | window.masks[n].lane[second_block];
    return table;
}

/// For primitives of at most two blocks a side, all at once. The left-out bits count only in a rectangle.
TESSERA_INLINE uint32_t* find_in_small_boxes(const Batch& batch, uint32_t* out) {
    static constexpr Register column_table = lanes_before(columns_before, 1),
                              row_table = lanes_before(rows_before, window_size);
    const Int left = Int::load(&batch.left), top = Int::load(&batch.top);
    const auto within = [](const Register& table, const Int& first, const Int& last) {
        return lookup(table, UInt(last + 1 - (first & -block_size)) & 15) ^ lookup(table, UInt(first & 3));
    };
    const UInt columns = select(Bool::from_bits(batch.present), within(column_table, left, Int::load(&batch.right)), 0);
    const UInt rows = within(row_table, top, Int::load(&batch.bottom));
    const UInt first = UInt((top >> 2) * blocks_across + (left >> 2)) + (UInt::lane_index() << candidate::lane_shift) +
                       select(Bool::from_bits(batch.rectangles), UInt(candidate::inside_bit), 0);
    const auto word = [&](int x, int y) {
        const UInt covered = (x == 0 ? columns << 16 : columns) & (y == 0 ? rows << 16 : rows);
        return (~covered & ~0U << candidate::left_out_shift) | (first + uint32_t(y * blocks_across + x));
    };
    Register words[4];
    store_records([&](int lane) { return words[lane / 4].lane + lane % 4 * 4; }, word(0, 0), word(1, 0), word(0, 1),
                  word(1, 1));
    TESSERA_EACH_COMPONENT(i, 4) {
        const UInt some = UInt::load(words + i);
        out = compress(out, some, (Int(some) >> candidate::left_out_shift == -1).bits() ^ all_lanes);
    }
    return out;
}

}  // namespace

[[gnu::flatten]] uint32_t* find_candidates(const Batch& batch, const RasterState& state, uint32_t* out) {
    const Int x0 = Int::load(&batch.left) >> 2, y0 = Int::load(&batch.top) >> 2;
    const Int more_x = (Int::load(&batch.right) >> 2) - x0, more_y = (Int::load(&batch.bottom) >> 2) - y0;
    const LaneBits large = ((more_x | more_y) > 1).bits() & batch.present;
    if (large == 0) return find_in_small_boxes(batch, out);

    const Register first = spill(y0 * blocks_across + x0 + (Int::lane_index() << candidate::lane_shift));
    const Register shape = spill(more_x + more_y + more_y);
    for_each_lane(batch.present, [&](int lane) {
        if (((batch.rectangles >> lane) & 1) != 0) {
            out = find_in_rectangle(batch, lane, out);
        } else if (((large >> lane) & 1) == 0) {
            uint32_t blocks[4];
            for (int k = 0; k < 4; ++k) blocks[k] = first.lane[lane] + small_box_blocks[shape.lane[lane]][k];
            std::memcpy(out, blocks, sizeof blocks);
            out += small_box_count[shape.lane[lane]];
        } else if (state.shape == Shape::Triangle) {
            out = find_in_windows<3>(batch, lane, state.samples, out);
        } else {
            out = find_in_windows<4>(batch, lane, state.samples, out);
        }
    });
    return out;
}

}  // namespace tessera::inline TESSERA_TARGET
