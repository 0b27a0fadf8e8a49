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

class BinSorter {
public:
    explicit BinSorter(BinDraft& draft)
        : draft_(draft), count_(draft.kept.size()), primitive_bits_(std::bit_width(draft.primitives.size())) {}

    /// Leaves the draft's `order` and `bin_starts`, and returns bins that have only their grid.
    Bins sort() {
        UInt(draft_.ranges[count_ - 1]).store(draft_.ranges.room_for(lane_count));
        UInt(0).store(draft_.kept.room_for(lane_count));
        const size_t entries = choose_bin_size();
        list_entries(entries);
        count_entries(entries);
        place_entries(entries);
        return bins_;
    }

private:
    /// Returns the number of entries.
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

    [[gnu::flatten]] void list_entries(size_t entries) {
        std::array<uint32_t*, 4> ends;
        // Each list has a word before it, for find_runs().
        for (int c = 0; c < 4; ++c) ends[c] = draft_.entries[c].start_with_room_for(1 + entries + lane_count) + 1;
        const Box cells = bins_.cells;
        const uint32_t column = 1U << primitive_bits_, row = column * cells.width();
        for (size_t i = 0; i < count_; i += lane_count) {
            const BinRanges ranges(&draft_.ranges[i], bins_.shift);
            const Point size = ranges.last - ranges.first, corner = ranges.first - Point{cells.x0, cells.y0};
            const UInt first = UInt::load(&draft_.kept[i]) + (UInt(corner.x) << primitive_bits_) + UInt(corner.y) * row;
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
                add_large(i + lane, ends);
            }
            if (left != 0) add_small(left);
        }
        for (int c = 0; c < 4; ++c) draft_.entries[c].end_at(ends[c]);
    }

    TESSERA_INLINE void add_large(size_t index, std::array<uint32_t*, 4>& ends) const {
        const auto field = [&](int byte) { return int32_t(draft_.ranges[index] >> (8 * byte)) & 0xFF; };
        const Box box =
            Box{field(0), field(1), field(2), field(3)}.coarser(bins_.shift).moved(-bins_.cells.x0, -bins_.cells.y0);
        const uint32_t column = 1U << primitive_bits_, row = column * bins_.cells.width();
        const UInt steps = UInt::lane_index() << (primitive_bits_ + 1);
        TESSERA_EACH_COMPONENT(c, 4) {
            const int32_t x = box.x0 + ((box.x0 ^ c) & 1), columns = (box.x1 - x + 2) / 2;
            for (int32_t y = box.y0 + ((box.y0 ^ (c / 2)) & 1); y <= box.y1; y += 2, ends[c] += columns) {
                for (int32_t done = 0; done < columns; done += lane_count)
                    (steps + (draft_.kept[index] + y * row + (x + 2 * done) * column)).store(ends[c] + done);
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
        for (const uint32_t *run = runs_[colour], *const last = runs_[colour + 1] - 1; run != last; ++run)
            visit(list[run[0]] >> shift, list + run[0], run[1] - run[0]);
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
                for (; count > lane_count; count -= lane_count, first += lane_count, out += lane_count)
                    (UInt::load(first) & mask).store(out);
                do *out++ = *first++ & mask;
                while (--count != 0);
            });
        }
    }

    BinDraft& draft_;
    size_t count_;
    int primitive_bits_;
    Bins bins_;
    std::array<uint32_t*, 5> runs_{};  ///< Where each colour's begin in the draft's run_starts.
};

/// Writes records of 16 bytes one after another.
template <class Record, bool Streams>
struct RecordWriter {
    Record* next;

    TESSERA_INLINE void operator()(const Record& record) {
        if constexpr (Streams) {
            stream_quad(next++, &record);
        } else {
            *next++ = record;
        }
    }
};

/// Gives each primitive a copy of its vertices, so that a tile's lie side by side.
template <int Corners>
void copy_with_vertices(const BinDraft& draft, auto write_vertex, auto write_primitive) {
    const VertexRecord* const from = draft.vertices.data();
    const BinnedPrimitive* const drafted = draft.primitives.data();
    const uint32_t records = draft.shape.records;
    uint32_t next = 0;
    for (const uint32_t index : draft.order.span()) {
        const BinnedPrimitive& own = drafted[index];
        TESSERA_EACH_COMPONENT(k, Corners) {
            for (const VertexRecord& record : std::span(from + own.vertex[k], records)) write_vertex(record);
        }
        write_primitive(
            {{next, Corners == 1 ? own.vertex[1] : next + records, next + (Corners - 1) * records}, own.draw});
        next += Corners * records;
    }
}

template <bool Streams>
void copy_geometry(const BinDraft& draft, bool own_vertices, VertexRecord* vertices, BinnedPrimitive* primitives) {
    RecordWriter<VertexRecord, Streams> write_vertex{vertices};
    RecordWriter<BinnedPrimitive, Streams> write_primitive{primitives};
    if (own_vertices && draft.shape.corners == 1) return copy_with_vertices<1>(draft, write_vertex, write_primitive);
    if (own_vertices) return copy_with_vertices<3>(draft, write_vertex, write_primitive);
#pragma GCC unroll 8
    for (const VertexRecord& record : draft.vertices.span()) write_vertex(record);
    const BinnedPrimitive* const drafted = draft.primitives.data();
#pragma GCC unroll 4
    for (const uint32_t index : draft.order.span()) write_primitive(drafted[index]);
}

}  // namespace

Bins sort_into_bins(BinDraft& draft, const BinAllocator& allocate) {
    if (draft.kept.size() == 0) return {};
    Bins bins = BinSorter(draft).sort();
    const size_t entries = draft.order.size(), extra_count = draft.extras.size() == 0 ? 0 : entries;
    // Where primitives hardly share vertices, copies of their own take little more room, or much less.
    const size_t own_records = entries * draft.shape.corners * draft.shape.records;
    const bool own_vertices = own_records != 0 && own_records <= draft.vertices.size() * 5 / 4;
    const size_t records = own_vertices ? own_records : draft.vertices.size();

    const BinRoom room = allocate(records * sizeof(VertexRecord) + entries * sizeof(BinnedPrimitive) +
                                  extra_count * sizeof(PrimitiveExtras) + draft.bin_starts.bytes());
    auto* const vertices = reinterpret_cast<VertexRecord*>(room.bytes);
    auto* const primitives = reinterpret_cast<BinnedPrimitive*>(vertices + records);
    auto* const extras = reinterpret_cast<PrimitiveExtras*>(primitives + entries);
    auto* const starts = reinterpret_cast<uint32_t*>(extras + extra_count);
    (room.beyond_cache ? copy_geometry<true> : copy_geometry<false>)(draft, own_vertices, vertices, primitives);
    if (room.beyond_cache) finish_streaming();
    if (extra_count != 0) {
        const PrimitiveExtras* const drafted = draft.extras.resize(draft.primitives.size());
        std::ranges::transform(draft.order.span(), extras, [=](uint32_t index) { return drafted[index]; });
        bins.extras = extras;
    }
    std::ranges::copy(draft.bin_starts.span(), starts);
    bins.starts = starts, bins.primitives = {primitives, entries}, bins.vertices = vertices;
    return bins;
}

}  // namespace tessera::inline TESSERA_TARGET
