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

class Binner {
public:
    Binner(const BinningInput& input, Bins& bins)
        : input_(input),
          bins_(bins),
          first_record_(uint32_t(bins.vertices.size())),
          records_per_vertex_(input.state.program->records_per_vertex()),
          cull_front_((int(input.state.cull_mode) & int(CullMode::Front)) != 0 ? all_lanes : 0),
          cull_back_((int(input.state.cull_mode) & int(CullMode::Back)) != 0 ? all_lanes : 0) {}

    /// Reads 16 primitives, of which those in `present` count.
    template <Shape Kind>
    TESSERA_INLINE void bin(const Primitive* primitives, LaneBits present) const {
        const auto words = load_records([&](int lane) { return primitives + lane; });
        const Outline outline = outline_of<Kind>(words);
        const PixelBounds pixels = pixels_within(outline.low, outline.high, input_.state.samples, input_.state.scissor);

        const LaneBits back = outline.back_facing.bits();
        const LaneBits with_area = present & ~outline.degenerate.bits();
        const LaneBits facing =
            Kind == Shape::Triangle ? with_area & ~((back & cull_back_) | (~back & cull_front_)) : with_area;
        const LaneBits kept = facing & ~pixels.empty().bits();
        if (input_.fates != nullptr) note_fates(primitives, {present, with_area, facing, kept});
        if (kept == 0) return;

        const auto record = [&](int k) { return words[k] * records_per_vertex_ + first_record_; };
        UInt flags = words[3] & ~index_bits;
        if (Kind == Shape::Triangle) flags |= select(outline.back_facing, UInt(back_facing_bit), 0);
        BinnedPrimitive binned[lane_count];
        store_records([&](int lane) { return binned + lane; }, record(0), Kind == Shape::Point ? words[1] : record(1),
                      record(2), flags | input_.draw);
        if (input_.state.has_extras) append_extras(primitives, kept);
        append(binned, pixels, kept);
    }

private:
    template <Shape Kind>
    TESSERA_INLINE Outline outline_of(const std::array<UInt, 4>& words) const {
        const auto corner = [&](int k) {
            const auto xy = gather_pairs<8>(input_.positions, spill(words[k] << 1).lane);
            return Point{Int(xy[0]), Int(xy[1])};
        };
        if constexpr (Kind == Shape::Triangle) {
            return triangle_outline(input_.state, corner(0), corner(1), corner(2));
        } else if constexpr (Kind == Shape::Line) {
            return line_outline(input_.state, corner(0), corner(1));
        } else {
            const Point centre = corner(0), reach{Int(words[1]), Int(words[1])};
            return {centre - reach, centre + reach};
        }
    }

    TESSERA_INLINE void append(const BinnedPrimitive* binned, const PixelBounds& pixels, LaneBits kept) const {
        const auto tile = [](const Int& pixel, int byte) { return UInt(pixel >> tile_shift) << (8 * byte); };
        const UInt ranges =
            tile(pixels.first.x, 0) | tile(pixels.first.y, 1) | tile(pixels.last.x, 2) | tile(pixels.last.y, 3);
        compress(reinterpret_cast<uint32_t*>(bins_.ranges.room_for(lane_count)), ranges, kept);
        BinnedPrimitive* out = bins_.primitives.room_for(lane_count);
#pragma GCC unroll 16
        for (int lane = 0; lane < lane_count; ++lane) {
            *out = binned[lane];
            out += (kept >> lane) & 1;
        }
        bins_.primitives.end_at(out);
        bins_.ranges.set_size(bins_.primitives.size());
    }

    [[gnu::noinline]] void append_extras(const Primitive* primitives, LaneBits kept) const {
        bins_.extras.resize(bins_.primitives.size());
        for_each_lane(kept,
                      [&](int lane) { bins_.extras.push_back(input_.extras[primitives[lane].origin & index_bits]); });
    }

    /// `reached` holds the lanes that got at least as far as Degenerate, Culled, Missed and Binned.
    [[gnu::noinline]] void note_fates(const Primitive* primitives, const std::array<LaneBits, 4>& reached) const {
        for (int step = 0; step < 4; ++step) {
            for_each_lane(reached[step], [&](int lane) {
                Fate& fate = input_.fates[primitives[lane].origin & index_bits];
                fate = std::max(fate, Fate(int(Fate::Degenerate) + step));
            });
        }
    }

    const BinningInput input_;
    Bins& bins_;
    uint32_t first_record_;
    uint32_t records_per_vertex_;
    LaneBits cull_front_;
    LaneBits cull_back_;
};

template <Shape Kind>
[[gnu::flatten]] void bin_all(const BinningInput& input, Bins& bins) {
    const Binner binner(input, bins);
    Primitive padded[lane_count];
    for (std::span rest = input.primitives; !rest.empty();
         rest = rest.subspan(std::min<size_t>(rest.size(), lane_count))) {
        const bool partial = rest.size() < lane_count;
        if (partial) {
            for (size_t lane = 0; lane < lane_count; ++lane) padded[lane] = rest[std::min(lane, rest.size() - 1)];
        }
        binner.bin<Kind>(partial ? padded : rest.data(), first_lanes(rest.size()));
    }
}

}  // namespace

void bin_primitives(const BinningInput& input, Bins& bins) {
    switch (input.state.shape) {
        case Shape::Point: return bin_all<Shape::Point>(input, bins);
        case Shape::Line: return bin_all<Shape::Line>(input, bins);
        case Shape::Triangle: return bin_all<Shape::Triangle>(input, bins);
    }
}

}  // namespace tessera::inline TESSERA_TARGET
