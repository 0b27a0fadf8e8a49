#include "rasterizer/bin_writing.hpp"

#include <algorithm>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>
#include <utility>

#include "rasterizer/bin_sorting.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using namespace raster;

/// Vertex records and primitives are both four words long.
constexpr size_t in_line = sizeof(Register) / sizeof(VertexRecord);

constexpr size_t in_whole_lines(size_t records) { return (records + in_line - 1) / in_line * in_line; }

/// Each of its functions may write up to the end of a cache line.
template <bool Streams>
struct DraftCopier {
    const BinDraft& draft;

    TESSERA_INLINE static void put(void* to, const UInt& line) { Streams ? stream(to, line) : line.store(to); }

    void copy_vertices(VertexRecord* to) const {
        const VertexRecord* const from = draft.vertices.data();
        for (size_t i = 0, count = draft.vertices.size(); i < count; i += in_line) put(to + i, UInt::load(from + i));
    }

    /// change(words) takes four primitives, in order.
    TESSERA_INLINE void copy_primitives(BinnedPrimitive* to, auto change) const {
        const BinnedPrimitive* const from = draft.primitives.data();
        const uint32_t* const order = draft.order.data();
        for (size_t i = 0, count = draft.order.size(); i < count; i += in_line) {
            put(to + i, change(load_quads([=](int q) { return from + order[i + q]; })));
        }
    }

    /// Gives each primitive a copy of its vertices, so that a tile's lie side by side.
    template <int Corners>
    void copy_with_own_vertices(VertexRecord* vertices, BinnedPrimitive* primitives) const {
        const VertexRecord* const from = draft.vertices.data();
        const BinnedPrimitive* const drafted = draft.primitives.data();
        const uint32_t records = draft.shape.records;
        for (const uint32_t index : draft.order.span()) {
            TESSERA_EACH_COMPONENT(k, Corners) {
                for (const VertexRecord& record : std::span(from + drafted[index].vertex[k], records)) {
                    Streams ? stream_quad(vertices++, &record) : void(*vertices++ = record);
                }
            }
        }
        const UInt word = UInt::lane_index() & 3, primitive = UInt::lane_index() >> 2;
        const Bool names_vertex = Corners == 1 ? (word & 1) == 0 : word != 3;
        UInt places = (Corners == 1 ? primitive : primitive * Corners + word) * records;
        copy_primitives(primitives, [&](const UInt& words) {
            return select(names_vertex, std::exchange(places, places + in_line * Corners * records), words);
        });
    }

    [[gnu::flatten]] void copy(bool own_vertices, VertexRecord* vertices, BinnedPrimitive* primitives) const {
        if (!own_vertices) {
            copy_vertices(vertices);
            copy_primitives(primitives, [](const UInt& words) { return words; });
        } else if (draft.shape.corners == 1) {
            copy_with_own_vertices<1>(vertices, primitives);
        } else {
            copy_with_own_vertices<3>(vertices, primitives);
        }
        if (Streams) finish_streaming();
    }
};

}  // namespace

Bins write_bins(BinDraft& draft, const BinAllocator& allocate) {
    if (draft.kept.size() == 0) return {};
    Bins bins = sort_into_bins(draft);
    std::fill_n(draft.order.room_for(in_line), in_line, 0);
    draft.vertices.room_for(in_line);
    const size_t entries = draft.order.size(), extra_count = draft.extras.size() == 0 ? 0 : entries;
    // Where primitives hardly share vertices, copies of their own take little more room, or much less.
    const size_t own_records = entries * draft.shape.corners * draft.shape.records;
    const bool own_vertices = own_records != 0 && own_records <= draft.vertices.size() * 5 / 4;
    const size_t records = in_whole_lines(own_vertices ? own_records : draft.vertices.size());

    const BinRoom room = allocate(records * sizeof(VertexRecord) + in_whole_lines(entries) * sizeof(BinnedPrimitive) +
                                  extra_count * sizeof(PrimitiveExtras) + draft.bin_starts.bytes());
    auto* const vertices = reinterpret_cast<VertexRecord*>(room.bytes);
    auto* const primitives = reinterpret_cast<BinnedPrimitive*>(vertices + records);
    auto* const extras = reinterpret_cast<PrimitiveExtras*>(primitives + in_whole_lines(entries));
    auto* const starts = reinterpret_cast<uint32_t*>(extras + extra_count);
    if (room.beyond_cache) {
        DraftCopier<true>{draft}.copy(own_vertices, vertices, primitives);
    } else {
        DraftCopier<false>{draft}.copy(own_vertices, vertices, primitives);
    }
    if (extra_count != 0) {
        const PrimitiveExtras* const drafted = draft.extras.resize(draft.primitives.size());
        std::ranges::transform(draft.order.span(), extras, [=](uint32_t index) { return drafted[index]; });
        bins.extras = extras;
    }
    std::ranges::copy(draft.bin_starts.span(), starts);
    bins.starts = starts, bins.primitives = {primitives, entries};
    bins.vertices = draft.shared != nullptr ? draft.shared : vertices;
    return bins;
}

}  // namespace tessera::inline TESSERA_TARGET
