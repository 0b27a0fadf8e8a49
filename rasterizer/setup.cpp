#include "rasterizer/setup.hpp"

#include <tessera/simd/vector.hpp>

#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A triangle, or three corners of a parallelogram whose fourth lies opposite the first.
using Corners = std::array<ScreenVertex, 3>;

TESSERA_INLINE Corners line_corners(const ScreenVertex& from, const ScreenVertex& to, float width) {
    const Float dx(to.at.x - from.at.x), dy(to.at.y - from.at.y);
    const Float scale = width * (subpixels / 2.0F) / sqrt(fma(dx, dx, dy * dy));
    const Point side{round_in_range(-dy * scale), round_in_range(dx * scale)};
    return {{{from.at + side, from.z, from.inverse_w},
             {to.at + side, to.z, to.inverse_w},
             {from.at - side, from.z, from.inverse_w}}};
}

/// In this order, the weights of the second and third corner are the point coordinates.
TESSERA_INLINE Corners point_corners(const ScreenVertex& centre, const Int& reach) {
    const auto corner = [&](const Int& dx, const Int& dy) {
        return ScreenVertex{centre.at + Point{dx, dy}, centre.z, centre.inverse_w};
    };
    return {corner(-reach, -reach), corner(reach, -reach), corner(-reach, reach)};
}

/// Measured from the tile's corner.
template <Shape Kind>
TESSERA_INLINE Corners load_corners(const Tile& tile, const RasterState& state, const Batch& batch) {
    const TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    const auto vertex = [&](int k) {
        ScreenVertex loaded = load_screen_vertices([&](int lane) { return primitives[lane].vertex[k]; });
        loaded.at = loaded.at - Point{tile.x * subpixels, tile.y * subpixels};
        return loaded;
    };
    if constexpr (Kind == Shape::Triangle) return {vertex(0), vertex(1), vertex(2)};
    if constexpr (Kind == Shape::Line) return line_corners(vertex(0), vertex(1), state.line_width);
    return point_corners(vertex(0), Int::load(&batch.point_reach));
}

/// Returns the primitives whose bounds may not lie wholly outside an edge.
template <int Samples, class Edge, size_t Count>
TESSERA_INLINE LaneBits set_up_edges(const std::array<Point, Count>& outline, const Float& area,
                                     const PixelBounds& pixels, Edge* edges, Batch& batch) {
    const Int flip = Int(area.raw_bits()) >> 31;
    const Bool rectangle = Bool::from_bits(batch.rectangles);
    Int from_right = 0, outside = 0;
    TESSERA_EACH_COMPONENT(k, int(Count)) {
        const EdgeFunction edge(outline[k], outline[(k + 1) % Count], flip);
        edges[k].set(edge, rectangle | (edge.a == 0), Samples);
        from_right |= edge.from_right & (0xFFU << (8 * k));
        if constexpr (std::is_same_v<Edge, LongEdge>) outside |= edges[k].best_within(pixels, edge.from_right, Samples);
    }
    from_right.store(&batch.from_right);
    return ~(outside < 0).bits();
}

TESSERA_INLINE UInt margins_around(const PixelBounds& pixels) {
    return pack_bytes(pixels.first.x, pixels.first.y, tile_size - 1 - pixels.last.x, tile_size - 1 - pixels.last.y);
}

TESSERA_INLINE void store_bounds(const PixelBounds& pixels, Batch& batch) {
    pixels.first.x.store(&batch.left);
    pixels.first.y.store(&batch.top);
    pixels.last.x.store(&batch.right);
    pixels.last.y.store(&batch.bottom);
}

template <Shape Kind>
TESSERA_INLINE auto outline_of(const Corners& corners) {
    const Point &first = corners[0].at, &second = corners[1].at, &last = corners[2].at;
    if constexpr (Kind == Shape::Triangle) {
        return std::array{first, second, last};
    } else {
        return std::array{first, second, second + last - first, last};
    }
}

/// Returns the primitives that may cover a sample.
template <Shape Kind, int Samples>
TESSERA_INLINE LaneBits set_up_outline(const Tile& tile, const RasterState& state, const Corners& corners,
                                       const Float& area, Batch& batch) {
    const auto outline = outline_of<Kind>(corners);
    constexpr int count = Kind == Shape::Triangle ? 3 : 4;
    Point low = outline[0], high = outline[0];
    TESSERA_EACH_COMPONENT(k, count - 1) low = min(low, outline[k + 1]), high = max(high, outline[k + 1]);
    const Box scissor = tile.own_part(state.scissor);
    const PixelBounds pixels = pixels_within(low, high, Samples, scissor);
    const LaneBits present = first_lanes(batch.count) & ~(pixels.empty() | (area == 0.0F)).bits();
    store_bounds(pixels, batch);
    for (int s = 0; s < Samples; ++s) {
        const Point offset{sample_offset(Samples, s).x, sample_offset(Samples, s).y};
        const UInt margins = margins_around(pixels_within(low - offset, high - offset, 1, scissor));
        (margins | (((state.sample_mask >> s) & 1) - 1)).store(&batch.margins[s]);
    }

    const LaneBits with_edges = Kind == Shape::Point ? 0 : present & ~batch.rectangles;
    batch.edge_count = with_edges == 0 ? 0 : count;
    batch.has_long_edges = (with_edges & (high.x - low.x + (high.y - low.y) > ShortEdge::reach).bits()) != 0;
    if (with_edges == 0) return present;
    return present & (batch.has_long_edges ? set_up_edges<Samples>(outline, area, pixels, batch.long_edges, batch)
                                           : set_up_edges<Samples>(outline, area, pixels, batch.short_edges, batch));
}

/// Per pixel, of the second and third corner's screen-space weights.
struct Gradients {
    Float a1, b1, a2, b2;
};

TESSERA_INLINE Gradients weight_gradients(const Point& u, const Point& v, const Float& area) {
    const Float scale = float(subpixels) / area;
    return {Float(v.y) * scale, Float(-v.x) * scale, Float(-u.y) * scale, Float(u.x) * scale};
}

/// Depth is kept between the vertices' depths, which a sliver's steep plane could leave, and which bounds it for the
/// hierarchical test.
TESSERA_INLINE void set_up_depth(const RasterState& state, const Corners& corners, const Point& u, const Point& v,
                                 const Float& area, Batch& batch) {
    const Float dz1 = corners[1].z - corners[0].z, dz2 = corners[2].z - corners[0].z;
    // In a sliver the weights' gradients are huge and nearly cancel, so the slopes are not summed from those.
    const Float scale = float(subpixels) / area;
    const Float dz_dx = difference_of_products(dz1, Float(v.y), dz2, Float(u.y)) * scale,
                dz_dy = difference_of_products(dz2, Float(u.x), dz1, Float(v.x)) * scale;
    const Float low = min(corners[0].z, min(corners[1].z, corners[2].z)),
                high = max(corners[0].z, max(corners[1].z, corners[2].z));
    Float bias = 0.0F;
    if (state.depth.biased())
        bias = state.from_polygon_mode ? Float::load(&batch.given_bias) : depth_bias(state.depth, dz_dx, dz_dy, high);
    (corners[0].z + bias).store(&batch.z0);
    dz_dx.store(&batch.dz_dx);
    dz_dy.store(&batch.dz_dy);
    clamp(low + bias, state.depth.low, state.depth.high).store(&batch.z_low);
    clamp(high + bias, state.depth.low, state.depth.high).store(&batch.z_high);
}

/// Stores four floats of each lane's record, from member `first` on.
template <class Record>
TESSERA_INLINE void store_members(Record* records, float Record::* first, const Vec4& values) {
    store_records([=](int lane) { return &(records[lane].*first); }, values.x.raw_bits(), values.y.raw_bits(),
                  values.z.raw_bits(), values.w.raw_bits());
}

TESSERA_INLINE void store_planes(const Tile& tile, const RasterState& state, const Corners& corners, const Gradients& g,
                                 const Batch& batch) {
    TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    const Float& inverse_w0 = corners[0].inverse_w;
    store_members(primitives, &TilePrimitive::x0, {Float::load(&batch.x0), Float::load(&batch.y0), g.a1, g.b1});
    store_members(primitives, &TilePrimitive::a2,
                  {g.a2, g.b2, corners[1].inverse_w / inverse_w0, corners[2].inverse_w / inverse_w0});
    if (!state.late_tests && state.program->built_ins.empty()) return;
    PrimitiveDepth* const depths = tile.scratch.depths + batch.first;
    store_members(depths, &PrimitiveDepth::z0,
                  {Float::load(&batch.z0), Float::load(&batch.dz_dx), Float::load(&batch.dz_dy), inverse_w0});
    store_members(depths, &PrimitiveDepth::low, {Float::load(&batch.z_low), Float::load(&batch.z_high), 0, 0});
}

template <Shape Kind, int Samples>
[[gnu::flatten]] void set_up_shape(const Tile& tile, const RasterState& state, Batch& batch) {
    const Corners corners = load_corners<Kind>(tile, state, batch);
    const Point u = corners[1].at - corners[0].at, v = corners[2].at - corners[0].at;
    const Float area = doubled_area(u, v);
    batch.present = set_up_outline<Kind, Samples>(tile, state, corners, area, batch);
    if (batch.present == 0) return;

    // Pixel coordinates are whole numbers, so the half pixel to the centre is taken off here. All of this is exact.
    (Float(corners[0].at.x - subpixels / 2) * (1.0F / subpixels)).store(&batch.x0);
    (Float(corners[0].at.y - subpixels / 2) * (1.0F / subpixels)).store(&batch.y0);
    const Gradients gradients = weight_gradients(u, v, area);
    if (state.early_tests != EarlyTests::None || state.late_tests || !state.program->built_ins.empty())
        set_up_depth(state, corners, u, v, area, batch);
    if (state.shades) store_planes(tile, state, corners, gradients, batch);
}

}  // namespace

void set_up(const Tile& tile, const RasterState& state, Batch& batch) {
    // The unused lanes need vertices that can be read.
    TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    for (uint32_t lane = batch.count; lane < lane_count; ++lane)
        std::copy_n(primitives[0].vertex, 3, primitives[lane].vertex);
    static constexpr std::array single{set_up_shape<Shape::Point, 1>, set_up_shape<Shape::Line, 1>,
                                       set_up_shape<Shape::Triangle, 1>};
    static constexpr std::array multiple{set_up_shape<Shape::Point, 4>, set_up_shape<Shape::Line, 4>,
                                         set_up_shape<Shape::Triangle, 4>};
    (state.samples == 1 ? single : multiple)[size_t(state.shape)](tile, state, batch);
}

}  // namespace tessera::inline TESSERA_TARGET
