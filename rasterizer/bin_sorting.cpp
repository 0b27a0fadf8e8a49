// A counting sort of entries, each of which is one word: a bin's number above a primitive's.
//
// Only the order within a bin matters, so the entries are listed in four colours, by whether their bin's column and row
// are odd. A primitive of up to 2x2 bins has at most one entry of each colour, and needs no branch. And as neighbouring
// bins differ in colour, a mesh gives long runs of entries for one bin, which are counted and placed as one.
#include "rasterizer/bin_sorting.hpp"

#include <algorithm>
#include <numeric>
#include <tessera/simd/vector.hpp>
#include <utility>

#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// Past these, a chunk uses larger bins, which bounds its memory whatever it draws. Tiles then see, and quickly reject,
/// some primitives that do not touch them.
constexpr size_t most_entries = 1 << 16;
constexpr size_t most_bins = 1 << 12;

struct BinRanges {
    Point first, last;

    TESSERA_INLINE BinRanges(const TileRange* ranges, int shift) {
        const UInt bytes = UInt::load(ranges);
        const auto field = [&](int byte) { return Int((bytes >> (8 * byte + shift)) & (0xFF >> shift)); };
        first = {field(0), field(1)}, last = {field(2), field(3)};
    }
};

/// Tells which bins a triangle may reach. Bins count as a pixel larger all round, which is far more than floats lose.
class BinEdges {
public:
    /// Of a shape that reaches every bin.
    BinEdges() = default;

    TESSERA_INLINE BinEdges(const BinnedPrimitive& triangle, const VertexRecord* records, int shift) {
        const auto at = [&](int k, int axis) { return double(int32_t(records[triangle.vertex[k % 3]].word[axis])); };
        const double area =
            (at(1, 0) - at(0, 0)) * (at(2, 1) - at(0, 1)) - (at(1, 1) - at(0, 1)) * (at(2, 0) - at(0, 0));
        const double sign = area < 0 ? -1 : 1, size = (tile_size * subpixels) << shift;
        TESSERA_EACH_COMPONENT(k, 3) {
            const double a = (at(k, 1) - at(k + 1, 1)) * sign, b = (at(k + 1, 0) - at(k, 0)) * sign;
            const double to_best_corner = (std::abs(a) + std::abs(b)) * (size / 2 + subpixels);
            const double c = a * (size / 2 - at(k, 0)) + b * (size / 2 - at(k, 1)) + to_best_corner;
            edges_[k] = {float(a * size), float(b * size), float(c)};
        }
    }

    [[nodiscard]] TESSERA_INLINE Bool reach(const Point& bin) const {
        const auto best = [&](int k) {
            return fma(Float(bin.x), edges_[k].a, fma(Float(bin.y), edges_[k].b, edges_[k].c));
        };
        return min(best(0), min(best(1), best(2))) >= 0.0F;
    }

private:
    struct Edge {
        float a, b, c;
    };
    std::array<Edge, 3> edges_{};
};

class BinSorter {
public:
    explicit BinSorter(BinDraft& draft)
        : draft_(draft), count_(draft.kept.size()), primitive_bits_(std::bit_width(draft.primitives.size())) {}

    Bins sort() {
        UInt(draft_.ranges[count_ - 1]).store(draft_.ranges.room_for(lane_count));
        UInt(0).store(draft_.kept.room_for(lane_count));
        const size_t entries = list_entries(choose_bin_size());
        count_entries(entries);
        place_entries(entries);
        return bins_;
    }

private:
    /// Returns how many entries there can be.
    size_t choose_bin_size() {
        const size_t bin_limit = std::min(most_bins, size_t{1} << (32 - primitive_bits_));
        for (;; ++bins_.shift) {
            const size_t entries = measure();
            if (bins_.shift == 0) bins_.tiles = bins_.cells;
            if (entries <= std::max(most_entries, 4 * count_) && bins_.cells.area() <= bin_limit) return entries;
        }
    }

    /// Finds the box of bins, and counts the entries, or gives up at far too many.
    [[gnu::flatten]] size_t measure() {
        Point low{INT32_MAX, INT32_MAX}, high{0, 0};
        Int sums = 0;
        for (size_t i = 0; i < count_; i += lane_count) {
            const BinRanges ranges(&draft_.ranges[i], bins_.shift);
            low = min(low, ranges.first), high = max(high, ranges.last);
            const Point size = ranges.last - ranges.first + Point{1, 1};
            sums = min(sums + select(Int::lane_index() < count_ - i, size.x * size.y, 0), 1 << 30);
        }
        bins_.cells = {reduce_min(low.x), reduce_min(low.y), reduce_max(high.x), reduce_max(high.y)};
        const Register each = spill(sums);
        return std::reduce(std::begin(each.lane), std::end(each.lane), size_t{0});
    }

    /// Returns how many there are.
    [[gnu::flatten]] size_t list_entries(size_t room) {
        std::array<uint32_t*, 4> ends;
        // Each list has a word before it, for find_runs().
        for (int c = 0; c < 4; ++c) ends[c] = draft_.entries[c].start_with_room_for(1 + room + lane_count) + 1;
        const Box cells = bins_.cells;
        const uint32_t column = 1U << primitive_bits_, row = column * cells.width();
        for (size_t i = 0; i < count_; i += lane_count) {
            const BinRanges ranges(&draft_.ranges[i], bins_.shift);
            const Point size = ranges.last - ranges.first, corner = ranges.first - Point{cells.x0, cells.y0};
            const UInt first = (UInt::load(&draft_.kept[i]) & ~BinDraft::triangle_bit) +
                               (UInt(corner.x) << primitive_bits_) + UInt(corner.y) * row;
            const Bool odd_x = (corner.x << 31) < 0, odd_y = (corner.y << 31) < 0;
            const LaneBits in_even_x = ~odd_x.bits(), in_even_y = ~odd_y.bits();
            const LaneBits wide = (size.x > 0).bits(), tall = (size.y > 0).bits();
            const UInt right = first + column;
            const std::array<UInt, 2> across{select(odd_x, right, first), select(odd_x, first, right)};
            const std::array<UInt, 2> down{select(odd_y, UInt(row), 0), select(odd_y, UInt(0), row)};
            const auto add_small = [&](LaneBits lanes) {
                TESSERA_EACH_COMPONENT(c, 4) {
                    const LaneBits in_column = (c % 2 == 0 ? in_even_x : ~in_even_x) | wide;
                    const LaneBits in_row = (c / 2 == 0 ? in_even_y : ~in_even_y) | tall;
                    ends[c] = compress(ends[c], across[c % 2] + down[c / 2], lanes & in_column & in_row);
                }
            };
            LaneBits left = first_lanes(count_ - i);
            for (LaneBits large = left & ((size.x | size.y) > 1).bits(); large != 0; large &= large - 1) {
                const int lane = std::countr_zero(large);
                if (const LaneBits before = left & ((1U << lane) - 1); before != 0) add_small(before);
                left &= ~1U << lane;
                std::array moved = ends;  // A copy, so that `ends` can stay in registers.
                add_large(i + lane, moved);
                ends = moved;
            }
            if (left != 0) add_small(left);
        }
        size_t entries = 0;
        for (int c = 0; c < 4; ++c) {
            draft_.entries[c].end_at(ends[c]);
            entries += draft_.entries[c].size() - 1;
        }
        return entries;
    }

    /// Takes 4x4 bins of a colour at a time, and leaves out those that lie beside a triangle.
    [[gnu::noinline]] void add_large(size_t index, std::array<uint32_t*, 4>& ends) const {
        const auto field = [&](int byte) { return int32_t(draft_.ranges[index] >> (8 * byte)) & 0xFF; };
        const Box box = Box{field(0), field(1), field(2), field(3)}.coarser(bins_.shift);
        const Box& cells = bins_.cells;
        const uint32_t slot = draft_.kept[index] & ~BinDraft::triangle_bit;
        const BinnedPrimitive& primitive = draft_.primitives[slot];
        const bool is_triangle = slot != draft_.kept[index] && (primitive.draw & rectangle_bit) == 0;
        const BinEdges edges = is_triangle ? BinEdges(primitive, draft_.records(), bins_.shift) : BinEdges();
        const Point lane{(Int::lane_index() & 3) << 1, (Int::lane_index() >> 2) << 1};
        for (int32_t top = box.y0; top <= box.y1; top += 8) {
            for (int32_t left = box.x0; left <= box.x1; left += 8) {
                TESSERA_EACH_COMPONENT(c, 4) {
                    const Point bin =
                        lane + Point{left + (((left - cells.x0) ^ c) & 1), top + (((top - cells.y0) ^ (c / 2)) & 1)};
                    const Bool touched = (((box.x1 - bin.x) | (box.y1 - bin.y)) >= 0) & edges.reach(bin);
                    const UInt number((bin.y - cells.y0) * cells.width() + (bin.x - cells.x0));
                    ends[c] = compress(ends[c], (number << primitive_bits_) | slot, touched.bits());
                }
            }
        }
    }

    /// Writes where each run of a list's entries starts, and then where the last ends.
    TESSERA_INLINE uint32_t* find_runs(ScratchArray<uint32_t>& list, uint32_t* out) const {
        const size_t size = list.size();
        list[0] = ~list[1];
        for (size_t i = 1; i < size; i += lane_count) {
            const Bool same_bin = ((UInt::load(&list[i]) ^ UInt::load(&list[i - 1])) >> primitive_bits_) == 0;
            out = compress(out, UInt::lane_index() + i, ~same_bin.bits() & first_lanes(size - i));
        }
        *out = uint32_t(size);
        return out + 1;
    }

    /// Calls visit(bin, entries, count) for the runs of one colour.
    TESSERA_INLINE void for_each_run(int colour, auto visit) const {
        const uint32_t* const list = draft_.entries[colour].data();
        const int shift = primitive_bits_;
        for (const uint32_t *run = runs_[colour], *const last = runs_[colour + 1] - 1; run != last; ++run) {
            visit(list[run[0]] >> shift, list + run[0], run[1] - run[0]);
        }
    }

    /// Leaves each bin's start one place after its own.
    [[gnu::flatten]] void count_entries(size_t entries) {
        const size_t bins = bins_.cells.area();
        uint32_t* const starts = draft_.bin_starts.resize(bins + 2);
        std::fill_n(starts, bins + 2, 0);
        runs_[0] = draft_.run_starts.start_with_room_for(entries + 4 + lane_count);
        for (int c = 0; c < 4; ++c) {
            runs_[c + 1] = find_runs(draft_.entries[c], runs_[c]);
            for_each_run(c, [=](size_t bin, const uint32_t* /*first*/, uint32_t count) { starts[bin + 2] += count; });
        }
        std::partial_sum(starts, starts + bins + 2, starts);
        draft_.bin_starts.set_size(bins + 1);
    }

    /// Moves those starts on to the bins' ends, which are the next bins' starts.
    [[gnu::flatten]] void place_entries(size_t entries) const {
        uint32_t* const next = draft_.bin_starts.data() + 1;
        uint32_t* const order = draft_.order.resize(entries);
        const uint32_t mask = (1U << primitive_bits_) - 1;
        for (int c = 0; c < 4; ++c) {
            for_each_run(c, [=](size_t bin, const uint32_t* first, uint32_t count) {
                uint32_t* out = order + std::exchange(next[bin], next[bin] + count);
                for (; count > lane_count; count -= lane_count, first += lane_count, out += lane_count) {
                    (UInt::load(first) & mask).store(out);
                }
                do {
                    *out++ = *first++ & mask;
                } while (--count != 0);
            });
        }
    }

    BinDraft& draft_;
    size_t count_;
    int primitive_bits_;
    Bins bins_;
    std::array<uint32_t*, 5> runs_{};  ///< Where each colour's begin in the draft's run_starts.
};

}  // namespace

Bins sort_into_bins(BinDraft& draft) { return BinSorter(draft).sort(); }

}  // namespace tessera::inline TESSERA_TARGET
