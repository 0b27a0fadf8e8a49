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

/// The edge function a * to.x + b * to.y + bias, divided by 256 and rounded down.
///
/// Moving by a pixel adds 256 * a to the function, so its sign at every pixel is that of the quotient plus whole steps
/// of a and b. These are below 2^23, and over a tile they add less than 2^30: a quotient beyond that can be clamped to
/// it, and the sum fits 32 bits. The quotient itself needs 39, so it is found modulo 2^32, with floats to tell
/// whether it is beyond.
TESSERA_INLINE Int edge_constant(const Int& a, const Int& b, const Int& bias, const Point& to) {
    const Point pixels{(to.x + subpixels / 2) >> subpixel_bits, (to.y + subpixels / 2) >> subpixel_bits};
    const Point rest = to - Point{pixels.x << subpixel_bits, pixels.y << subpixel_bits};
    const Int wrapped = a * pixels.x + b * pixels.y + ((a * rest.x + b * rest.y + bias) >> subpixel_bits);
    const Float rough = fma(Float(a), Float(to.x), Float(b) * Float(to.y));
    const Int clamped = (Int(rough.raw_bits()) >> 31) ^ (1 << 30);
    return select(abs(rough) < 0x1p38F, wrapped, clamped);
}

/// `flip` is all ones where the outline runs counter-clockwise.
TESSERA_INLINE void set_up_edge(const Point& from, const Point& to, const Int& flip, int samples, Edges& edge) {
    const Int a = ((from.y - to.y) ^ flip) - flip, b = ((to.x - from.x) ^ flip) - flip;
    // The top-left rule: a sample on the edge is inside only if the inside lies to its right, or straight below.
    const Int bias = (a + a + select(b > 0, Int(0), -1)) >> 31;
    a.store(&edge.a);
    b.store(&edge.b);
    for (int s = 0; s < samples; ++s) {
        const SampleOffset offset = sample_offset(samples, s);
        const Point sample{subpixels / 2 + offset.x, subpixels / 2 + offset.y};
        edge_constant(a, b, bias, sample - from).store(&edge.c[s]);
    }
}

/// Negative where all of the pixels lie outside the edge. Most tiles in a long, thin primitive's box are such.
TESSERA_INLINE Int best_within(const Edges& edge, const PixelBounds& pixels, int samples) {
    const Int a = Int::load(&edge.a), b = Int::load(&edge.b);
    Int c = Int::load(&edge.c[0]);
    for (int s = 1; s < samples; ++s) c = max(c, Int::load(&edge.c[s]));
    return c + a * select(a < 0, pixels.first.x, pixels.last.x) + b * select(b < 0, pixels.first.y, pixels.last.y);
}

/// Returns the primitives that may cover a sample.
template <Shape Kind>
TESSERA_INLINE LaneBits set_up_outline(const Tile& tile, const RasterState& state, const Corners& corners,
                                       const Float& area, Batch& batch) {
    constexpr int count = edge_count(Kind);
    Point outline[count];
    outline[0] = corners[0].at, outline[1] = corners[1].at, outline[count - 1] = corners[2].at;
    if constexpr (count == 4) outline[2] = corners[1].at + corners[2].at - corners[0].at;

    const Int flip = Int(area.raw_bits()) >> 31;
    Point low = outline[0], high = outline[0];
    const bool needs_edges = batch.rectangles != first_lanes(batch.count);
    for (int k = 0; k < count; ++k) {
        if (needs_edges)
            set_up_edge(outline[k], outline[k + 1 == count ? 0 : k + 1], flip, state.samples, batch.edges[k]);
        low = min(low, outline[k]), high = max(high, outline[k]);
    }
    const PixelBounds pixels = pixels_within(low, high, state.samples, tile.own_part(state.scissor));
    pixels.first.x.store(&batch.left);
    pixels.first.y.store(&batch.top);
    pixels.last.x.store(&batch.right);
    pixels.last.y.store(&batch.bottom);
    Int outside = 0;
    for (int k = 0; needs_edges && k < count; ++k) outside |= best_within(batch.edges[k], pixels, state.samples);
    const LaneBits missed = (outside < 0).bits() & ~batch.rectangles;
    return first_lanes(batch.count) & ~missed & ~(pixels.empty() | (area == 0.0F)).bits();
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

template <Shape Kind>
[[gnu::flatten]] void set_up_shape(const Tile& tile, const RasterState& state, Batch& batch) {
    const Corners corners = load_corners<Kind>(tile, state, batch);
    const Point u = corners[1].at - corners[0].at, v = corners[2].at - corners[0].at;
    const Float area = doubled_area(u, v);
    batch.present = set_up_outline<Kind>(tile, state, corners, area, batch);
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
    switch (state.shape) {
        case Shape::Point: return set_up_shape<Shape::Point>(tile, state, batch);
        case Shape::Line: return set_up_shape<Shape::Line>(tile, state, batch);
        case Shape::Triangle: return set_up_shape<Shape::Triangle>(tile, state, batch);
    }
}

}  // namespace tessera::inline TESSERA_TARGET
