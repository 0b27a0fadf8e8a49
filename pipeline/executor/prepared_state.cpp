#include "pipeline/executor/prepared_state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

namespace tessera::executor {

namespace {

using raster::Box;
using raster::Shape;

constexpr Box largest_target{0, 0, limits::texture_size - 1, limits::texture_size - 1};

/// The pixels whose centres lie in the viewport.
Box box_of(const Viewport& viewport) {
    // fmin and fmax turn NaN into the other value.
    const auto pixel = [](float edge) {
        return int32_t(std::ceil(std::fmin(std::fmax(edge, 0.0F), limits::texture_size) - 0.5F));
    };
    const auto [left, right] = std::minmax({pixel(viewport.x), pixel(viewport.x + viewport.width)});
    const auto [top, bottom] = std::minmax({pixel(viewport.y), pixel(viewport.y + viewport.height)});
    return {left, top, right - 1, bottom - 1};
}

/// NaN and -0 give +0.
float unit_range(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

bool ends_in_triangles(const DrawState& state) { return state.program->final_corners(state.primitive.topology) == 3; }

/// Bounds what a chunk can make, whatever its shaders ask for.
void weigh_primitives(PreparedState& state) {
    constexpr uint32_t emitted_per_room = 64, most_emitted = 1 << 19;
    const Program& program = *state.program;
    // A vertex of many components counts as several.
    const uint32_t each = std::max(program.geometry.output_vertices, program.geometry.output_registers / 16);
    const uint32_t emitted = program.geometry ? program.geometry.invocations * each : 0;
    state.corners = program.assembled_corners(state.primitive.topology);
    state.weight = program.evaluation
                       ? chunk_primitives / chunk_patches
                       : std::max((state.corners + 2) / 3, (emitted + emitted_per_room - 1) / emitted_per_room);
    state.slices = program.evaluation ? std::bit_ceil(std::max(most_tessellated * emitted / most_emitted, 1U)) : 1;
    // Each slice runs the control shader again. One with side effects must run once, so its chunks get fewer patches.
    if (program.control.side_effects) {
        state.weight = std::min(state.weight * std::exchange(state.slices, 1), chunk_primitives);
    }
}

Shape shape_of(const DrawState& state) {
    const PrimitiveState& primitive = state.primitive;
    const uint32_t corners = state.program->final_corners(primitive.topology);
    if (corners < 3) return corners == 1 ? Shape::Point : Shape::Line;
    if (primitive.polygon_mode == PolygonMode::Fill) return Shape::Triangle;
    return primitive.polygon_mode == PolygonMode::Line ? Shape::Line : Shape::Point;
}

/// How many pixels a primitive can reach beyond its vertices.
float reach_of(const PreparedState& state) {
    if (state.raster.shape == Shape::Triangle) return 0;
    if (state.raster.shape == Shape::Line) return state.raster.line_width / 2;
    return state.program->point_size >= 0 ? limits::point_size / 2 : 0.5F;
}

void prepare_transform(const Viewport& viewport, PreparedState& state) {
    const std::array half{viewport.width / 2, -viewport.height / 2};
    const std::array corner{viewport.x, viewport.y};
    const std::array centre{viewport.x + viewport.width / 2, viewport.y + viewport.height / 2};
    for (int axis = 0; axis < 2; ++axis) {
        state.scale[axis] = half[axis] * raster::subpixels;
        state.offset[axis] = centre[axis] * raster::subpixels;
        const auto [low, high] = std::minmax({(raster::guard_band_low - centre[axis]) / half[axis],
                                              (raster::guard_band_high - centre[axis]) / half[axis]});
        state.clip[axis] = {low, high};
        // Whole pixels are drawn, so an edge that cuts through one has samples beyond it.
        const bool whole = std::floor(corner[axis]) == corner[axis] && std::floor(2 * half[axis]) == 2 * half[axis];
        const float view = 1 + (reach_of(state) + (whole ? 0.0F : 0.5F)) / std::abs(half[axis]);
        state.view[axis] = {-view, view};
    }
    const bool from_zero = state.primitive.depth_range == DepthRange::ZeroToOne;
    const float range = viewport.max_depth - viewport.min_depth;
    state.scale[2] = from_zero ? range : range / 2;
    state.offset[2] = from_zero ? viewport.min_depth : viewport.min_depth + range / 2;
    state.clip[2] = {from_zero ? 0.0F : -1.0F, 1};
}

bool does_something(const StencilFace& face) {
    const bool writes =
        face.write_mask != 0 &&
        (face.fail_op != StencilOp::Keep || face.depth_fail_op != StencilOp::Keep || face.pass_op != StencilOp::Keep);
    return writes || face.compare != Compare::Always;
}

void prepare_tests(const RenderPass& pass, const DrawState& state, raster::RasterState& raster) {
    const DepthStencilState& tests = state.depth_stencil;
    if (state.primitive.depth_clamp) {
        std::tie(raster.depth.low, raster.depth.high) =
            std::minmax({unit_range(state.viewport.min_depth), unit_range(state.viewport.max_depth)});
    }
    if (tests.format == Format::Undefined) return;
    if (pass.depth.present()) {
        raster.depth.compare = tests.depth_compare;
        raster.depth.write = tests.depth_write;
        raster.depth.unorm16 = pass.depth.surface.format == Format::Depth16Unorm;
        if (ends_in_triangles(state)) raster.depth.bias = tests.bias;
    }
    if (pass.stencil.present() && (does_something(tests.stencil_front) || does_something(tests.stencil_back))) {
        raster.stencil = {
            true,
            {{{tests.stencil_front, state.stencil_reference[0]}, {tests.stencil_back, state.stencil_reference[1]}}}};
    }
}

}  // namespace

Box box_of(const Rect& rect) {
    const auto last = [](int64_t first, int64_t count) {
        return int32_t(std::clamp<int64_t>(first + count - 1, -1, limits::texture_size));
    };
    return intersection({rect.x, rect.y, last(rect.x, rect.width), last(rect.y, rect.height)}, largest_target);
}

void convert_state(const RenderPass& pass, const raster::TilePass& tiles, const DrawState& state,
                   PreparedState& prepared) {
    prepared.program = state.program;
    prepared.primitive = state.primitive;
    weigh_primitives(prepared);

    raster::RasterState& raster = prepared.raster = {};
    raster.program = &state.program->fragment;
    raster.subpass = subpass_of(pass, state);
    raster.samples = tiles.samples;
    raster.sample_mask = state.multisample.mask;
    raster.alpha_to_coverage = state.multisample.alpha_to_coverage;
    raster.shape = shape_of(state);
    raster.from_polygon_mode = raster.shape != Shape::Triangle && ends_in_triangles(state);
    raster.layered = tiles.layers > 1;
    raster.line_width = std::fmin(std::fmax(state.primitive.line_width, 0.0F), limits::line_width);
    raster.bresenham_lines = state.bresenham_lines;
    if (state.bresenham_lines) raster.line_width = std::fmax(std::round(raster.line_width), 1.0F);
    raster.front_face = state.primitive.front_face;
    raster.cull_mode = state.primitive.cull_mode;
    raster.scissor = intersection(intersection(box_of(state.scissor), box_of(state.viewport)), tiles.area);
    raster.attachment_height = float(pass.height);
    raster.constants = {pass.view_index, state.viewport.min_depth, state.viewport.max_depth,
                        state.viewport.height < 0 ? 1.0F : -1.0F};
    prepare_tests(pass, state, raster);
    prepare_transform(state.viewport, prepared);
}

}  // namespace tessera::executor
