#include "rasterizer/setup.hpp"

#include <tessera/simd/vector.hpp>

#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

TESSERA_INLINE Corners line_corners(const ScreenVertex& from, const ScreenVertex& to, const RasterState& state) {
    Float dx(to.at.x - from.at.x), dy(to.at.y - from.at.y);
    if (state.bresenham_lines) {
        const Bool x_major = abs(dx) >= abs(dy);
        dx = select(x_major, dx, Float(0.0F)), dy = select(x_major, Float(0.0F), dy);
    }
    const Float scale = state.line_width * (subpixels / 2.0F) / sqrt(fma(dx, dx, dy * dy));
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

template <Shape Kind>
[[gnu::noinline, gnu::flatten]] void load_corners(const Tile& tile, const RasterState& state, Batch& batch) {
    const TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    const Point origin{tile.x * subpixels, tile.y * subpixels};
    const auto vertex = [&](int k) {
        ScreenVertex loaded = load_screen_vertices([&](int lane) { return primitives[lane].vertex[k]; });
        loaded.at = loaded.at - origin;
        return loaded;
    };
    if constexpr (Kind == Shape::Triangle) {
        TESSERA_EACH_COMPONENT(k, 3) batch.corners[k] = vertex(k);
    } else if constexpr (Kind == Shape::Line) {
        batch.corners = line_corners(vertex(0), vertex(1), state);
    } else {
        batch.corners = point_corners(vertex(0), Int::load(&batch.point_reach));
    }
}

/// The corners in order around the primitive.
template <Shape Kind>
TESSERA_INLINE auto outline_of(const Corners& corners) {
    const Point &first = corners[0].at, &second = corners[1].at, &last = corners[2].at;
    if constexpr (Kind == Shape::Triangle) {
        return std::array{first, second, last};
    } else {
        return std::array{first, second, second + last - first, last};
    }
}

/// The sides from the first corner to the second and the third.
struct Sides {
    Point u, v;

    TESSERA_INLINE explicit Sides(const Corners& corners)
        : u(corners[1].at - corners[0].at), v(corners[2].at - corners[0].at) {}
};

TESSERA_INLINE UInt margins_around(const PixelBounds& pixels) {
    return pack_bytes(pixels.first.x, pixels.first.y, tile_size - 1 - pixels.last.x, tile_size - 1 - pixels.last.y);
}

template <Shape Kind, int Samples>
TESSERA_INLINE void find_bounds(const Box& scissor, uint32_t sample_mask, Batch& batch) {
    const Sides sides(batch.corners);
    batch.area = doubled_area(sides.u, sides.v);
    const auto outline = outline_of<Kind>(batch.corners);
    Point low = outline[0], high = outline[2];
    if constexpr (Kind != Shape::Point) {
        high = low;
        TESSERA_EACH_COMPONENT(k, int(outline.size() - 1)) {
            low = min(low, outline[k + 1]);
            high = max(high, outline[k + 1]);
        }
    }
    batch.extent = high.x - low.x + (high.y - low.y);
    const PixelBounds pixels = pixels_within(low, high, Samples, scissor);
    batch.pixels = pixels;
    batch.present = first_lanes(batch.count) & ~(pixels.empty() | (batch.area == 0.0F)).bits();
    for (int s = 0; s < Samples; ++s) {
        const Point offset{sample_offset(Samples, s).x, sample_offset(Samples, s).y};
        const UInt margins = margins_around(pixels_within(low - offset, high - offset, 1, scissor));
        (((sample_mask >> s) & 1) != 0 ? margins : UInt(~0U)).store(&batch.margins[s]);
    }
}

/// Depth is kept between the vertices' depths, which a sliver's steep plane could leave, and which bounds it for the
/// hierarchical test.
template <Shape Kind>
[[gnu::noinline, gnu::flatten]] void find_depths(const RasterState& state, Batch& batch) {
    const Corners& corners = batch.corners;
    Float dz_dx = 0.0F, dz_dy = 0.0F, low = corners[0].z, high = low;
    if constexpr (Kind != Shape::Point) {
        const auto [u, v] = Sides(corners);
        const Float dz1 = corners[1].z - corners[0].z, dz2 = corners[2].z - corners[0].z;
        // In a sliver the weights' gradients are huge and nearly cancel, so the slopes are not summed from those.
        const Float scale = float(subpixels) / batch.area;
        dz_dx = difference_of_products(dz1, Float(v.y), dz2, Float(u.y)) * scale;
        dz_dy = difference_of_products(dz2, Float(u.x), dz1, Float(v.x)) * scale;
        low = min(low, min(corners[1].z, corners[2].z));
        high = max(high, max(corners[1].z, corners[2].z));
    }
    Float bias = 0.0F;
    if (state.depth.biased()) {
        bias = state.from_polygon_mode ? Float::load(&batch.given_bias) : depth_bias(state.depth, dz_dx, dz_dy, high);
    }
    (corners[0].z + bias).store(&batch.z0);
    dz_dx.store(&batch.dz_dx);
    dz_dy.store(&batch.dz_dy);
    const Float least = state.depth.low, most = state.depth.high;
    clamp(low + bias, least, most).store(&batch.z_low);
    clamp(high + bias, least, most).store(&batch.z_high);
}

/// The steps pass their results through the batch. Inlined into one, they would spill far more than that.
template <Shape Kind>
[[gnu::flatten]] void set_up_shape(const Tile& tile, const RasterState& state, Batch& batch) {
    load_corners<Kind>(tile, state, batch);
    const Box scissor = tile.own_part(state.scissor);
    if (state.samples == 1) {
        find_bounds<Kind, 1>(scissor, state.sample_mask, batch);
    } else {
        find_bounds<Kind, limits::samples>(scissor, state.sample_mask, batch);
    }
    if (batch.present == 0) return;

    // Pixel coordinates are whole numbers, so the half pixel to the centre is taken off here. All of this is exact.
    (Float(batch.corners[0].at.x - subpixels / 2) * (1.0F / subpixels)).store(&batch.x0);
    (Float(batch.corners[0].at.y - subpixels / 2) * (1.0F / subpixels)).store(&batch.y0);
    if (state.early_tests != EarlyTests::None || state.late_tests || !state.program->built_ins.empty()) {
        find_depths<Kind>(state, batch);
    }
}

template <Shape Kind, int Samples, class Edge>
[[gnu::noinline, gnu::flatten]] void find_edges(Edge* edges, Batch& batch) {
    constexpr int count = Kind == Shape::Triangle ? 3 : 4;
    const Int flip = Int(batch.area.raw_bits()) >> 31;
    const Bool rectangle = (UInt::load(&batch.draw) & rectangle_bit) == rectangle_bit;
    Int from_right = 0, outside = 0;
    TESSERA_EACH_COMPONENT(k, count) {
        const auto outline = outline_of<Kind>(batch.corners);
        const EdgeFunction edge(outline[k], outline[(k + 1) % count], flip);
        edges[k].set(edge, rectangle | (edge.a == 0), Samples);
        from_right |= edge.from_right & (0xFFU << (8 * k));
        if constexpr (std::is_same_v<Edge, LongEdge>) {
            outside |= edges[k].best_within(batch.pixels, edge.from_right, Samples);
        }
    }
    from_right.store(&batch.from_right);
    batch.present &= ~(outside < 0).bits();
    batch.edge_count = count;
}

template <Shape Kind>
void find_edges_of(int samples, Batch& batch) {
    const auto find = [&](auto* edges) {
        samples == 1 ? find_edges<Kind, 1>(edges, batch) : find_edges<Kind, limits::samples>(edges, batch);
    };
    batch.has_long_edges ? find(batch.long_edges) : find(batch.short_edges);
}

/// Stores four floats of each lane's record, from member `first` on.
template <class Record>
TESSERA_INLINE void store_members(Record* records, float Record::* first, const Vec4& values) {
    store_records([=](int lane) { return &(records[lane].*first); }, values.x.raw_bits(), values.y.raw_bits(),
                  values.z.raw_bits(), values.w.raw_bits());
}

}  // namespace

void set_up_bounds(const Tile& tile, const RasterState& state, Batch& batch) {
    // The unused lanes need vertices that can be read.
    TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    for (uint32_t lane = batch.count; lane < lane_count; ++lane) {
        TESSERA_EACH_COMPONENT(k, 3) primitives[lane].vertex[k] = primitives[0].vertex[0];
    }
    switch (state.shape) {
        case Shape::Point: return set_up_shape<Shape::Point>(tile, state, batch);
        case Shape::Line: return set_up_shape<Shape::Line>(tile, state, batch);
        case Shape::Triangle: return set_up_shape<Shape::Triangle>(tile, state, batch);
    }
}

void set_up_edges(const RasterState& state, Batch& batch) {
    const LaneBits with_edges =
        state.shape == Shape::Point ? 0 : batch.present & ((UInt::load(&batch.draw) & rectangle_bit) == 0).bits();
    batch.edge_count = 0;
    batch.has_long_edges = (with_edges & (batch.extent > ShortEdge::reach).bits()) != 0;
    if (with_edges == 0) return;
    state.shape == Shape::Line ? find_edges_of<Shape::Line>(state.samples, batch)
                               : find_edges_of<Shape::Triangle>(state.samples, batch);
}

[[gnu::flatten]] void set_up_planes(const Tile& tile, const RasterState& state, const Batch& batch) {
    TilePrimitive* const primitives = tile.scratch.primitives + batch.first;
    const Corners& corners = batch.corners;
    const auto [u, v] = Sides(corners);
    const Float scale = float(subpixels) / batch.area;
    const Float& inverse_w0 = corners[0].inverse_w;
    store_members(primitives, &TilePrimitive::x0,
                  {Float::load(&batch.x0), Float::load(&batch.y0), Float(v.y) * scale, Float(-v.x) * scale});
    store_members(primitives, &TilePrimitive::a2,
                  {Float(-u.y) * scale, Float(u.x) * scale, corners[1].inverse_w / inverse_w0,
                   corners[2].inverse_w / inverse_w0});
    if (!state.late_tests && state.program->built_ins.empty()) return;
    PrimitiveDepth* const depths = tile.scratch.depths + batch.first;
    store_members(depths, &PrimitiveDepth::z0,
                  {Float::load(&batch.z0), Float::load(&batch.dz_dx), Float::load(&batch.dz_dy), inverse_w0});
    store_members(depths, &PrimitiveDepth::low, {Float::load(&batch.z_low), Float::load(&batch.z_high), 0, 0});
}

}  // namespace tessera::inline TESSERA_TARGET
