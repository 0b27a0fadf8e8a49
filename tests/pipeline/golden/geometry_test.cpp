// Topologies, points, lines, clipping and interpolation.
#include "tests/pipeline/golden/golden.hpp"

namespace tessera::test {

namespace {

using glm::vec2;
using glm::vec4;

/// Twelve vertices that alternate between two arcs.
Draw ribbon(const PrimitiveState& primitive, const Shader& fragment = shaders::flat_color()) {
    Draw draw{.vertex = shaders::place_sized(), .fragment = fragment, .primitive = primitive};
    for (int i = 0; i < 12; ++i) {
        const vec2 at = glm::round(on_circle(i / 14.0) * (i % 2 == 0 ? 112.0F : 56.0F)) / 4.0F + 32.0F;
        draw.vertices.push_back({.position = pixel(at.x, at.y),
                                 .color = std::array{red, green, blue, yellow, white}[i % 5],
                                 .point_size = float(i + 1)});
    }
    return draw;
}

Draw star(float width) {
    Draw draw{.primitive = {.topology = Topology::LineList, .line_width = width}};
    for (int i = 0; i < 32; ++i) {
        const int spoke = i / 2;
        const vec2 at = glm::round(on_circle(spoke / 16.0) * (i % 2 == 0 ? 80.0F : 240.0F)) / 8.0F + 32.125F;
        draw.vertices.push_back({pixel(at.x, at.y), i % 2 == 0 ? yellow : blue});
    }
    return draw;
}

Draw with(Draw draw, const PrimitiveState& primitive, const Shader& fragment = shaders::color()) {
    draw.primitive = primitive;
    draw.fragment = fragment;
    return draw;
}

Draw ring(int cells) { return on_grid(torus(view_of_torus(), cells)); }

Draw receding(const Shader& fragment) {
    const Vertices corners = quad({pixel(20, 6, 0.9F, 4), red}, {pixel(2, 60, 0.1F), green},
                                  {pixel(62, 60, 0.1F), yellow}, {pixel(44, 6, 0.9F, 4), blue});
    return {.vertices = corners, .fragment = fragment};
}

}  // namespace

TEST_CASE("golden: topologies") {
    using enum Topology;
    golden("triangle", small({{rgb_triangle()}}));
    golden("triangle_list", small({ribbon({TriangleList})}));
    golden("triangle_strip", small({ribbon({TriangleStrip})}));
    golden("triangle_strip_last_provokes",
           small({ribbon({.topology = TriangleStrip, .provoking_vertex = ProvokingVertex::Last})}));
    golden("line_list", small({ribbon({LineList})}));
    golden("line_strip", small({ribbon({LineStrip}, shaders::color())}));

    Draw fan = ribbon({TriangleFan});
    fan.vertices[1].position = pixel(32, 32);
    fan.indices = {1, 0, 2, 4, 6, 8, 10};
    golden("triangle_fan", small({fan}));
    Draw restarted = ribbon({TriangleStrip});
    restarted.indices = {0, 1, 2, 3, 4, ~0U, 6, 7, 8, ~0U, ~0U, 9, 10, 11};
    golden("primitive_restart", small({restarted}));

    const Vertices mark{{pixel(4, 1), red}, {pixel(1, 7), green}, {pixel(7, 6), blue}};
    golden("instances", small({{.vertices = mark,
                                .instances = 60,
                                .vertex = shaders::place_instanced(),
                                .parameters = {0.25F, -0.25F, 8, 0}}}));
}

TEST_CASE("golden: points, lines and polygon modes") {
    golden("point_sizes", small({ribbon({Topology::PointList})}));
    golden("point_coordinates", small({ribbon({Topology::PointList}, shaders::point_coord())}));
    golden("lines", small({star(1)}));
    golden("lines_wide", small({star(3.5F)}));
    golden("lines_multisampled", small({star(1)}, Format::Undefined, 4));
    golden("polygon_mode_line",
           small({with(ring(8), {.cull_mode = CullMode::Back, .polygon_mode = PolygonMode::Line})}));
    golden("polygon_mode_point", small({with(ring(20), {.polygon_mode = PolygonMode::Point})}));
}

TEST_CASE("golden: facing, viewports and scissors") {
    golden("cull_back", small({with(ring(16), {.cull_mode = CullMode::Back})}, Format::Depth32Float));
    golden("cull_front", small({with(ring(16), {.cull_mode = CullMode::Front})}, Format::Depth32Float));
    golden("front_facing", small({ribbon({.front_face = FrontFace::Cw}, shaders::facing())}));
    golden("viewports", small({{.vertices = rgb_triangle(), .viewport = Viewport{0, 0, 32, 32}},
                               {.vertices = rgb_triangle(), .viewport = Viewport{32, 32, 32, -32}},
                               {.vertices = rgb_triangle(), .viewport = Viewport{0, 40, 64, 16}}}));
    golden("scissor", small({{.vertices = rgb_triangle(), .scissor = Rect{13, 17, 35, 29}}}));
    Frame part = small({{rgb_triangle()}});
    part.area = Rect{9, 21, 41, 30};
    golden("render_area", part);
}

TEST_CASE("golden: clipping") {
    Draw steep{rgb_triangle()};
    steep.vertices[0].position.z = -0.5F;
    steep.vertices[2].position.z = 1.75F;
    steep.depth_stencil.depth_compare = Compare::Always;
    golden("clip_near_and_far", small({steep}, Format::Depth32Float), {.show_depth = true});
    steep.primitive.depth_range = DepthRange::NegativeOneToOne;
    golden("depth_range_negative_one", small({steep}, Format::Depth32Float), {.show_depth = true});
    steep.primitive = {.depth_clamp = true};
    golden("depth_clamp", small({steep}, Format::Depth32Float), {.show_depth = true});

    golden("clip_behind_the_eye", small({{floor_quad(camera({0, 1, 0}, 0.1, 0.03), 3)}}));
    golden("clip_guard_band",
           small({{{{pixel(10, 12), red}, {{9000, -2000, 0, 1}, green}, {{0.25F, -1, 0, 0}, blue}}}}));
    Draw cut = ring(16);
    cut.vertex = shaders::place_clipped();
    for (Vertex& vertex : cut.vertices) vertex.clip_distance = 0.7F - vertex.color.g + vertex.position.x / 8;
    golden("clip_distance", small({cut}, Format::Depth32Float));
    for (Vertex& vertex : cut.vertices) std::swap(vertex.clip_distance, vertex.cull_distance);
    golden("cull_distance", small({cut}, Format::Depth32Float));
}

TEST_CASE("golden: interpolation") {
    golden("interpolation_perspective", small({receding(shaders::color())}));
    golden("interpolation_linear", small({receding(shaders::linear_color())}));
    Draw coordinates = receding(shaders::frag_coord());
    coordinates.parameters = {1 / 64.0F, 1 / 64.0F, 1, 1};
    golden("frag_coord", small({coordinates}));
    Draw changes = receding(shaders::derivatives());
    for (Vertex& vertex : changes.vertices) {
        vertex.uv = vec4(14, 6, 0, 0) * float(vertex.position.x > 0) + vec4(12, 60, 0, 0) * vertex.color.g;
    }
    golden("derivatives", small({changes}));
    Frame ids = small({ribbon({Topology::TriangleStrip}, shaders::primitive_id())});
    ids.formats = {Format::Rgba32Float};
    golden("primitive_id", ids, {.brightness = 0.11F});
}

TEST_CASE("golden: thousands of primitives") {
    golden("dense_mesh", large({ring(64)}));
    golden("dense_mesh_multisampled", large({ring(40)}, 4));
    Draw solid = ring(24), wires = with(solid, {.polygon_mode = PolygonMode::Line});
    solid.depth_stencil.bias = {.constant = 100, .slope_scale = 1.5F};
    wires.depth_stencil.depth_write = false;
    for (Vertex& vertex : wires.vertices) vertex.color = black;
    golden("wireframe_over_biased_solid", large({solid, wires}));
}

}  // namespace tessera::test
