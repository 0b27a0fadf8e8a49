// A scanline rasterizer that works on 16 strips at once. A strip is one primitive's part of one row of blocks. Its
// edges give the exact ends of its four rows of pixels, and each block's coverage follows from those with no further
// look at the edges. Strips and blocks come from flat lists, which keeps a primitive's size out of the branches.
#include "rasterizer/traversal.hpp"

#include <cstring>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET {

namespace {

constexpr uint32_t every_byte = 0x01010101;

/// Byte j has the pixels of a strip's row j that are left out at either end of the tile.
struct Cuts {
    UInt left, right;
};

/// `y` is each strip's first row of pixels.
template <class Edge>
TESSERA_INLINE Cuts find_cuts(const Batch& batch, const Edge* edges, const UInt& margins, const Int& y, int sample,
                              auto pick) {
    const UInt rows = spread_byte<0>(UInt(y)) + 0x03020100, rows_below = rows ^ ((tile_size - 1) * every_byte);
    const UInt beyond =
        subtract_bytes(spread_byte<1>(margins), rows) | subtract_bytes(spread_byte<3>(margins), rows_below);
    const UInt whole_rows = min_bytes(beyond, every_byte) << tile_shift;
    Cuts cuts{spread_byte<0>(margins) | whole_rows, spread_byte<2>(margins) | whole_rows};
    if (batch.edge_count == 0) return cuts;
    const UInt sides = pick(batch.from_right);
    const auto cut_by = [&](const Edge& edge, const UInt& from_right) {
        const UInt own = edge.cuts(y, sample, pick), right = own & from_right;
        cuts = {max_bytes(cuts.left, own ^ right), max_bytes(cuts.right, right)};
    };
    cut_by(edges[0], spread_byte<0>(sides));
    cut_by(edges[1], spread_byte<1>(sides));
    cut_by(edges[2], spread_byte<2>(sides));
    if (batch.edge_count == 4) cut_by(edges[3], spread_byte<3>(sides));
    return cuts;
}

/// The lanes that are left of each strip's block in `column`.
TESSERA_INLINE UInt covered_lanes(const Cuts& cuts, const UInt& column) {
    // By the pixels that are cut from a block's first row, which is lanes 0, 1, 4 and 5.
    static constexpr std::array<uint8_t, 16> after_left{0x33, 0x32, 0x30, 0x20}, before_right{0x33, 0x13, 0x03, 0x01};
    const auto remaining = [](const auto& table, const UInt& cut, const UInt& before_block) {
        return lookup_bytes(table, min_bytes(subtract_bytes(cut, before_block), block_size * every_byte));
    };
    const UInt x = spread_byte<0>(column * block_size);
    const UInt rows = remaining(after_left, cuts.left, x) &
                      remaining(before_right, cuts.right, x ^ ((tile_size - block_size) * every_byte));
    // The rows start at lanes 0, 2, 8 and 10.
    return UInt(dot_halves(dot_bytes(rows, 0x04010401), 0x01000001));
}

TESSERA_INLINE uint32_t* keep_covered(uint32_t* out, const UInt& words, LaneBits valid = all_lanes) {
    return compress(out, words, (Int(words >> candidate::coverage_shift) > 0).bits() & valid);
}

/// For primitives of at most two blocks a side, which need no lists: each keeps its lane.
template <class Edge>
[[gnu::flatten]] uint32_t* find_in_small_boxes(const Batch& batch, const Edge* edges, uint32_t* out) {
    const auto own = [](const Register& lanes) { return UInt::load(&lanes); };
    const UInt column = min(UInt(batch.first_block().x), blocks_across - 2),
               row = min(UInt(batch.first_block().y), blocks_across - 2);
    const UInt first = (UInt::lane_index() << candidate::lane_shift) + row * blocks_across + column;
    const UInt margins = select(Bool::from_bits(batch.present), own(batch.margins[0]), ~0U);
    std::array<UInt, 4> words;
    TESSERA_EACH_COMPONENT(y, 2) {
        const Cuts cuts = find_cuts(batch, edges, margins, Int(row + y) * block_size, 0, own);
        TESSERA_EACH_COMPONENT(x, 2) {
            words[2 * y + x] =
                covered_lanes(cuts, column + x) << candidate::coverage_shift | (first + (y * blocks_across + x));
        }
    }
    Register in_order[4];
    store_records([&](int lane) { return in_order[lane / 4].lane + lane % 4 * 4; }, words[0], words[1], words[2],
                  words[3]);
    TESSERA_EACH_COMPONENT(i, 4) out = keep_covered(out, UInt::load(in_order + i));
    return out;
}

/// For each lane in turn, a run of rows or columns of blocks. An entry has the lane above the row or column.
struct Runs {
    size_t size;
    uint8_t entries[(lane_count + 1) * blocks_across];

    TESSERA_INLINE void set(const UInt& first, const UInt& count) {
        static constexpr auto ramp = [] {
            std::array<uint8_t, sizeof entries> bytes{};
            for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = uint8_t(i);
            return bytes;
        }();
        const Register firsts = spill(first & (blocks_across - 1)), counts = spill(count);
        size_t end = 0;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < lane_count; ++lane) {
            std::memcpy(entries + end, &ramp[lane * blocks_across + firsts.lane[lane]], blocks_across);
            end += counts.lane[lane];
        }
        std::memset(entries + end, 0, lane_count);
        size = end;
    }
    /// Calls visit(entries, valid lanes) for 16 at a time.
    TESSERA_INLINE void for_each_packet(auto visit) const {
        for (size_t done = 0, all = size; done < all; done += lane_count) {
            visit(load_bytes(entries + done), first_lanes(all - done));
        }
    }
};

/// Sixteen strips, and the blocks that they reach.
template <int Samples>
struct Strips {
    Register place;  ///< A candidate's word for the first block of the row.
    Register left[Samples], right[Samples];
    Runs blocks;
    /// If none is cut at all, as within a large primitive, how many they are. `blocks` is then empty.
    uint32_t whole;

    template <class Edge>
    TESSERA_INLINE void set(const Batch& batch, const Edge* edges, const UInt& entries, LaneBits valid) {
        const UInt lanes = entries >> 4;
        const auto pick = [&](const Register& table) { return lookup(table, lanes); };
        Cuts least{~0U, ~0U};
        for (int s = 0; s < Samples; ++s) {
            const Cuts cuts = find_cuts(batch, edges, pick(batch.margins[s]), Int(entries & 15) * block_size, s, pick);
            cuts.left.store(left + s);
            cuts.right.store(right + s);
            least = Samples == 1 ? cuts : Cuts{min_bytes(least.left, cuts.left), min_bytes(least.right, cuts.right)};
        }
        (entries * blocks_across).store(&place);
        const bool uncut = Samples == 1 && (valid & ~((least.left | least.right) == 0).bits()) == 0;
        whole = uncut ? std::popcount(valid) : 0;
        blocks.size = 0;
        if (uncut) return;
        const auto whole_blocks = [](const UInt& rows) {
            const UInt pairs = min_bytes(rows, rows << 16);
            return Int(min_bytes(pairs, pairs << 8) >> (24 + block_shift));
        };
        const Int first = whole_blocks(least.left), count = max(blocks_across - first - whole_blocks(least.right), 0);
        blocks.set(UInt(first), UInt(select(Bool::from_bits(valid), count, 0)));
    }

    /// Calls visit(places, covered, valid lanes) for 16 blocks at a time. covered(s) gives a sample's lanes.
    TESSERA_INLINE void for_each_block(auto visit) const {
        blocks.for_each_packet([&](const UInt& entries, LaneBits valid) {
            const UInt strips = entries >> 4, column = entries & 15;
            const auto covered = [&](int s) {
                return covered_lanes({lookup(left[s], strips), lookup(right[s], strips)}, column);
            };
            visit(lookup(place, strips) | column, covered, valid);
        });
    }
};

template <int Samples, class Edge>
[[gnu::flatten]] uint32_t* find_in_strips(const Batch& batch, const Edge* edges, TileScratch& scratch) {
    const UInt top(batch.first_block().y), bottom(batch.last_block().y);
    Runs rows;
    rows.set(top, select(Bool::from_bits(batch.present), bottom - top + 1, 0));
    // Reading a list right after writing it would wait for the stores, so all strips come first.
    Strips<Samples> all[blocks_across];
    size_t count = 0;
    rows.for_each_packet([&](const UInt& entries, LaneBits valid) { all[count++].set(batch, edges, entries, valid); });

    uint32_t* out = scratch.candidates;
    uint32_t found = 0;
    for (const Strips<Samples>& strips : std::span(all, count)) {
        for (uint32_t i = 0; i < strips.whole; ++i, out += blocks_across) {
            ((UInt::lane_index() | all_lanes << candidate::coverage_shift) | strips.place.lane[i]).store(out);
        }
        strips.for_each_block([&](const UInt& places, auto covered, LaneBits valid) {
            if constexpr (Samples == 1) {
                out = keep_covered(out, places | covered(0) << candidate::coverage_shift, valid);
            } else {
                const UInt low = covered(0) | covered(1) << lane_count, high = covered(2) | covered(3) << lane_count;
                low.store(scratch.candidate_samples[0] + found);
                high.store(scratch.candidate_samples[1] + found);
                const UInt words = places | (UInt::lane_index() + found) << candidate::coverage_shift;
                out = compress(out, words, ~((low | high) == 0).bits() & valid);
                found += std::popcount(valid);
            }
        });
    }
    return out;
}

template <class Edge>
uint32_t* find_with(const Batch& batch, const Edge* edges, int samples, TileScratch& scratch) {
    if (samples > 1) return find_in_strips<limits::samples>(batch, edges, scratch);
    if (((batch.more_blocks() > 1).bits() & batch.present) == 0) {
        return find_in_small_boxes(batch, edges, scratch.candidates);
    }
    return find_in_strips<1>(batch, edges, scratch);
}

}  // namespace

uint32_t* find_candidates(const Batch& batch, int samples, TileScratch& scratch) {
    return batch.has_long_edges ? find_with(batch, batch.long_edges, samples, scratch)
                                : find_with(batch, batch.short_edges, samples, scratch);
}

[[gnu::flatten]] std::span<Cell> make_cells(const Batch& batch, const RasterState& state, const TileScratch& scratch,
                                            const uint32_t* end, Cell* out) {
    static_assert(offsetof(Cell, primitive) == 8 && offsetof(Cell, pixel) == 10 && offsetof(Cell, draw) == 12);
    const size_t count = end - scratch.candidates;
    const Register draws = spill((UInt::load(&batch.draw) & index_bits) | (state.opaque ? Cell::opaque_bit : 0));
    const UInt first = batch.first;
    const int samples = state.samples;
    for (size_t done = 0; done < count; done += lane_count) {
        const UInt words = UInt::load(scratch.candidates + done),
                   lanes = (words >> candidate::lane_shift) & candidate::lane_mask;
        UInt low = words >> candidate::coverage_shift, high = 0;
        if (samples > 1) {
            const Register indices = spill(low & (TileScratch::batch_cells - 1));
            low = gather<4>(scratch.candidate_samples[0], indices.lane);
            high = gather<4>(scratch.candidate_samples[1], indices.lane);
        }
        const UInt pixels = (words & candidate::block_mask) * lane_count;
        store_records([=](int i) { return out + done + i; }, low, high, (lanes + first) | pixels << 16,
                      lookup(draws, lanes));
    }
    return {out, count};
}

}  // namespace tessera::inline TESSERA_TARGET
