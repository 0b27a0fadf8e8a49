#include "rasterizer/binning.hpp"

#include <algorithm>

#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

struct Outline {
    Point low, high;
    Bool degenerate = false;
    Bool back_facing = false;
};

TESSERA_INLINE Outline triangle_outline(const RasterState& state, const Point& a, const Point& b, const Point& c) {
    const Float area = doubled_area(b - a, c - a);
    return {min(a, min(b, c)), max(a, max(b, c)), area == 0.0F, (area > 0.0F) ^ (state.front_face == FrontFace::Cw)};
}

TESSERA_INLINE Outline line_outline(const RasterState& state, const Point& a, const Point& b) {
    const Int reach = int(state.line_width * (subpixels / 2.0F)) + 1;
    return {min(a, b) - Point{reach, reach}, max(a, b) + Point{reach, reach}, (a.x == b.x) & (a.y == b.y)};
}

[[gnu::noinline]] void append_extras(const BinningInput& input, const Primitive* primitives, LaneBits kept,
                                     uint32_t slot, BinDraft& draft) {
    PrimitiveExtras* const extras = draft.extras.resize(slot + std::bit_width(kept)) + slot;
    for_each_lane(kept, [&](int lane) { extras[lane] = input.extras[primitives[lane].origin & index_bits]; });
}

/// `reached` holds the lanes that got at least as far as Degenerate, Culled, Missed and Binned.
[[gnu::noinline]] void note_fates(const BinningInput& input, const Primitive* primitives,
                                  const std::array<LaneBits, 4>& reached) {
    for (int step = 0; step < 4; ++step) {
        for_each_lane(reached[step], [&](int lane) {
            Fate& fate = input.fates[primitives[lane].origin & index_bits];
            fate = std::max(fate, Fate(int(Fate::Degenerate) + step));
        });
    }
}

/// A value for each word of four primitives that lie side by side.
TESSERA_INLINE UInt each_primitive(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth) {
    const uint32_t words[]{first, second, third, fourth};
    return repeat_quad(words);
}

template <Shape Kind>
class Binner {
public:
    TESSERA_INLINE Binner(const BinningInput& input, BinDraft& draft)
        : input_(input),
          draft_(draft),
          cull_front_((int(input.state.cull_mode) & int(CullMode::Front)) != 0 ? all_lanes : 0),
          cull_back_((int(input.state.cull_mode) & int(CullMode::Back)) != 0 ? all_lanes : 0),
          slot_(uint32_t(draft.primitives.size())),
          kept_(draft.kept.room_for(input.primitives.size() + lane_count)),
          ranges_(draft.ranges.room_for(input.primitives.size() + lane_count)) {
        draft.primitives.room_for(input.primitives.size() + lane_count);
        const uint32_t records = input.state.program->records_per_vertex(), first = uint32_t(draft.vertices.size());
        const bool sized = Kind == Shape::Point;
        scale_ = each_primitive(records, sized ? 1 : records, records, 0);
        offset_ = each_primitive(first, sized ? 0 : first, first, input.draw);
    }

    /// Reads 16 primitives, of which those in `present` count.
    TESSERA_INLINE void bin(const Primitive* primitives, LaneBits present) {
        const Outline outline = outline_of(primitives);
        const LaneBits back = outline.back_facing.bits();
        const LaneBits with_area = present & ~outline.degenerate.bits();
        const LaneBits facing =
            Kind == Shape::Triangle ? with_area & ~((back & cull_back_) | (~back & cull_front_)) : with_area;
        if (facing == 0 && input_.fates == nullptr) return;

        const PixelBounds pixels = pixels_within(outline.low, outline.high, input_.state.samples, input_.state.scissor);
        const LaneBits kept = facing & ~pixels.empty().bits();
        if (input_.fates != nullptr) note_fates(input_, primitives, {present, with_area, facing, kept});
        if (kept == 0) return;

        const auto tile = [](const Int& pixel, int byte) { return UInt(pixel >> tile_shift) << (8 * byte); };
        ranges_ = compress(
            ranges_,
            tile(pixels.first.x, 0) | tile(pixels.first.y, 1) | tile(pixels.last.x, 2) | tile(pixels.last.y, 3), kept);
        kept_ = compress(kept_, UInt::lane_index() + (slot_ | (Kind == Shape::Triangle ? BinDraft::triangle_bit : 0)),
                         kept);
        if (input_.state.has_extras) append_extras(input_, primitives, kept, slot_, draft_);
        append(primitives, Kind == Shape::Triangle ? back & kept : 0);
        slot_ += std::bit_width(kept);
    }

    TESSERA_INLINE void finish() const {
        draft_.primitives.set_size(slot_);
        draft_.kept.end_at(kept_);
        draft_.ranges.end_at(ranges_);
    }

private:
    TESSERA_INLINE Outline outline_of(const Primitive* primitives) const {
        const auto corner = [&](int k) {
            return load_screen_vertices([&](int lane) { return input_.positions + primitives[lane].vertex[k]; }).at;
        };
        if constexpr (Kind == Shape::Triangle) {
            return triangle_outline(input_.state, corner(0), corner(1), corner(2));
        } else if constexpr (Kind == Shape::Line) {
            return line_outline(input_.state, corner(0), corner(1));
        } else {
            const Int half_size(load_records([&](int lane) { return primitives + lane; })[1]);
            const Point centre = corner(0), reach{half_size, half_size};
            return {centre - reach, centre + reach};
        }
    }

    /// Turns the primitives into BinnedPrimitives four at a time, as they lie.
    TESSERA_INLINE void append(const Primitive* primitives, LaneBits back_facing) const {
        BinnedPrimitive* const out = draft_.primitives.data() + slot_;
        const UInt flags = each_primitive(0, 0, 0, ~index_bits);
        for (int first = 0; first < lane_count; first += 4) {
            const UInt words = UInt::load(primitives + first);
            UInt binned = (words * scale_ + offset_) | (words & flags);
            if (back_facing != 0) {
                const UInt own_bit = UInt(back_facing >> first) >> (UInt::lane_index() >> 2);
                binned |= (own_bit << std::countr_zero(back_facing_bit)) & flags;
            }
            binned.store(out + first);
        }
    }

    UInt scale_, offset_;
    const BinningInput& input_;
    BinDraft& draft_;
    LaneBits cull_front_;
    LaneBits cull_back_;
    uint32_t slot_;  ///< The next of the draft's primitives.
    uint32_t* kept_;
    TileRange* ranges_;
};

template <Shape Kind>
[[gnu::flatten]] void bin_all(const BinningInput& input, BinDraft& draft) {
    Binner<Kind> binner(input, draft);
    Primitive padded[lane_count];
    for (std::span rest = input.primitives; !rest.empty();
         rest = rest.subspan(std::min<size_t>(rest.size(), lane_count))) {
        const bool partial = rest.size() < lane_count;
        if (partial) {
            for (size_t lane = 0; lane < lane_count; ++lane) padded[lane] = rest[std::min(lane, rest.size() - 1)];
        }
        binner.bin(partial ? padded : rest.data(), first_lanes(rest.size()));
    }
    binner.finish();
}

VertexShape vertex_shape(const RasterState& state) {
    if (state.shape == Shape::Point && state.from_polygon_mode) return {};
    return {state.program->records_per_vertex(), state.shape == Shape::Point ? 1U : 3U};
}

}  // namespace

bool bin_primitives(const BinningInput& input, BinDraft& draft) {
    const size_t before = draft.kept.size();
    switch (input.state.shape) {
        case Shape::Point: bin_all<Shape::Point>(input, draft); break;
        case Shape::Line: bin_all<Shape::Line>(input, draft); break;
        case Shape::Triangle: bin_all<Shape::Triangle>(input, draft); break;
    }
    if (draft.kept.size() == before) return false;
    const VertexShape shape = vertex_shape(input.state);
    draft.shape = before == 0 || draft.shape == shape ? shape : VertexShape{};
    return true;
}

}  // namespace tessera::inline TESSERA_TARGET
