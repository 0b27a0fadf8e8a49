// Topologies, points, lines, facing and polygon modes, by the Vulkan specification's "Drawing Commands" and
// "Rasterization".
#include <glm/geometric.hpp>
#include <numeric>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

namespace {

constexpr uint32_t restart = 0xFFFFFFFF;

/// The list that the specification makes of one strip or fan, with each primitive's provoking vertex where a list has
/// it.
std::vector<uint32_t> unrolled(const PrimitiveState& state, const std::vector<uint32_t>& v) {
    const bool first = state.provoking_vertex == ProvokingVertex::First;
    const size_t corners = state.topology == Topology::LineStrip ? 2 : 3;
    std::vector<uint32_t> list;
    const auto add = [&](std::initializer_list<uint32_t> primitive) { list.insert(list.end(), primitive); };
    for (size_t i = 0; i + corners <= v.size(); ++i) {
        if (corners == 2) {
            add({v[i], v[i + 1]});
        } else if (state.topology == Topology::TriangleFan) {
            first ? add({v[i + 1], v[i + 2], v[0]}) : add({v[0], v[i + 1], v[i + 2]});
        } else {
            first ? add({v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]}) : add({v[i + i % 2], v[i + 1 - i % 2], v[i + 2]});
        }
    }
    return list;
}

/// Vertices that are numbered in uv.z.
Vertices scattered(size_t count) {
    Random random(1);
    Vertices vertices(count);
    for (size_t i = 0; i < count; ++i) {
        vertices[i].position = Pixels{16, 16}(random.real(0, 16), random.real(0, 16));
        vertices[i].uv.z = float(i);
    }
    return vertices;
}

/// Sums the ids and provoking vertices of the front faces on each pixel. The sums are exact.
Image sum_of_primitives(const PrimitiveState& state, const Vertices& vertices, const std::vector<uint32_t>& indices) {
    Draw draw{.vertices = vertices, .indices = indices, .fragment = shaders::primitive_id(), .primitive = state};
    draw.primitive.cull_mode = CullMode::Back;
    draw.blend = additive_blending;
    return render({.width = 16, .height = 16, .formats = {Format::Rgba32Float}, .draws = {draw}}).color();
}

void check_strips(const PrimitiveState& state, const std::vector<size_t>& lengths, bool indexed) {
    std::vector<uint32_t> indices, list;
    uint32_t count = 0;
    for (const size_t length : lengths) {
        std::vector<uint32_t> strip(length);
        std::iota(strip.begin(), strip.end(), count);
        count += length;
        for (const uint32_t index : unrolled(state, strip)) list.push_back(index);
        indices.insert(indices.end(), strip.begin(), strip.end());
        indices.push_back(restart);
    }
    PrimitiveState as_list = state;
    as_list.topology = state.topology == Topology::LineStrip ? Topology::LineList : Topology::TriangleList;
    if (!indexed) indices.clear();
    check_same(sum_of_primitives(state, scattered(count), indices), sum_of_primitives(as_list, scattered(count), list));
}

Image draw_small(const Draw& draw, uint32_t width = 8, uint32_t height = 4, Format format = Format::Rgba8Unorm) {
    return render({.width = width, .height = height, .formats = {format}, .draws = {draw}}).color();
}

Draw sized_point(glm::vec2 at, float size, const Shader& fragment = shaders::color()) {
    return {.vertices = {{.position = Pixels{16, 16}(at.x, at.y, 0.5F, 2), .point_size = size}},
            .vertex = shaders::place_sized(),
            .fragment = fragment,
            .primitive = point_list};
}

/// Counter-clockwise, with its corners on pixel centres of an 8x8 target.
Vertices right_triangle() {
    const Pixels at{8, 8};
    return {{at(1.5F, 1.5F), red}, {at(1.5F, 6.5F), green}, {at(6.5F, 6.5F), blue}};
}

}  // namespace

TEST_CASE("lists take their vertices one, two or three at a time, and drop what is left over") {
    const Pixels at{8, 4};
    const Vertices points{{at(0.5F, 0.5F), red}, {at(3.5F, 2.5F), green}, {at(7.9F, 3.1F), blue}};
    check_picture(draw_small({.vertices = points, .primitive = point_list}),
                  {"r.......", "........", "...g....", ".......b"});

    const Vertices lines{
        {at(1, 0.5F), red}, {at(5, 0.5F), red}, {at(6.5F, 1), green}, {at(6.5F, 4), green}, {at(0, 4)}};
    check_picture(draw_small({.vertices = lines, .primitive = {.topology = Topology::LineList}}),
                  {".rrrr...", "......g.", "......g.", "......g."});

    const Vertices triangles{{at(0, 0), red},  {at(0, 4), red},  {at(4, 0), red}, {at(8, 0), blue},
                             {at(8, 4), blue}, {at(4, 4), blue}, {at(4, 0)},      {at(8, 0)}};
    check_picture(draw_small({.vertices = triangles}), {"rrr....b", "rr....bb", "r....bbb", "....bbbb"});
}

TEST_CASE("strips and fans keep the specification's winding, provoking vertices and ids, across restarts") {
    for (const Topology topology : {Topology::LineStrip, Topology::TriangleStrip, Topology::TriangleFan}) {
        for (const ProvokingVertex provoking : {ProvokingVertex::First, ProvokingVertex::Last}) {
            INFO("topology ", int(topology), ", provoking vertex ", int(provoking));
            const PrimitiveState state{.topology = topology, .provoking_vertex = provoking};
            check_strips(state, {9}, false);
            check_strips(state, {0, 5, 1, 4, 0, 0, 2, 3, 7}, true);
            // These are long enough to be shared among threads.
            check_strips(state, {4500}, false);
            check_strips(state, {1001, 2, 2500, 1, 1022}, true);
        }
    }
}

TEST_CASE("flat varyings come from a list's first or last vertex") {
    for (const ProvokingVertex provoking : {ProvokingVertex::First, ProvokingVertex::Last}) {
        const bool first = provoking == ProvokingVertex::First;
        Draw draw{.vertices = right_triangle(), .fragment = shaders::flat_color()};
        draw.primitive.provoking_vertex = provoking;
        CHECK(texel(draw_small(draw, 8, 8), 2, 5) == either(first, red, blue));
        draw.primitive.topology = Topology::LineList;
        CHECK(texel(draw_small(draw, 8, 8), 1, 3) == either(first, red, green));
    }
}

TEST_CASE("a point covers a square of its size, over which its coordinates run from 0 to 1") {
    for (const float size : {1.0F, 2.0F, 2.5F, 7.0F, 40.0F}) {
        // The last centre is outside the viewport.
        for (const glm::vec2 centre :
             {glm::vec2(8, 8), glm::vec2(5.5F, 9.5F), glm::vec2(3.125F, 12.875F), glm::vec2(-0.25F, 16.25F)}) {
            INFO("size ", size, " at ", centre);
            const Image image =
                draw_small(sized_point(centre, size, shaders::point_coord()), 16, 16, Format::Rgba32Float);
            const auto expected = [&](int x, int y) {
                const glm::dvec2 st = 0.5 + (glm::dvec2(x, y) + 0.5 - glm::dvec2(centre)) / double(size);
                return either(st.x >= 0 && st.x < 1 && st.y >= 0 && st.y < 1, {st, 0, 1});
            };
            check_pixels(image, expected, 1e-6);
        }
    }
}

TEST_CASE("a point's size is clamped to 1 and to the limit, and a fragment shader can read it") {
    for (const float size : {0.25F, 0.0F, -3.0F}) {
        check_pixels(draw_small(sized_point({4.1F, 4.9F}, size), 16, 16),
                     [](int x, int y) { return either(x == 4 && y == 4, white); });
    }
    check_pixels(draw_small(sized_point({5 - limits::point_size / 2, 8}, 1e9F), 16, 16),
                 [](int x, int) { return either(x < 5, white); });
    CHECK(texel(draw_small(sized_point({8, 8}, 6, shaders::show_point_size()), 16, 16, Format::R32Float), 6, 9).x == 6);
}

TEST_CASE("a line is a rectangle of its width, and its varyings follow the distance along it") {
    const glm::dvec2 from(5.25, 7.5);
    constexpr double far_w = 4;
    for (const float width : {1.0F, 2.0F, 4.5F, 11.0F}) {
        for (const glm::dvec2 to :
             {glm::dvec2(28, 7.5), glm::dvec2(5.25, 30), glm::dvec2(27.75, 22), glm::dvec2(1, 29)}) {
            INFO("width ", width, " to ", to);
            const Pixels at{32, 32};
            const Draw draw{.vertices = {{at(float(from.x), float(from.y)), black},
                                         {at(float(to.x), float(to.y), 0.5F, far_w), red}},
                            .primitive = {.topology = Topology::LineList, .line_width = width}};
            const auto expected = [&](int x, int y) -> std::optional<glm::dvec4> {
                const glm::dvec2 along = glm::normalize(to - from), p = glm::dvec2(x, y) + 0.5 - from;
                const double length = glm::distance(from, to), s = glm::dot(p, along), t = s / length;
                const double inside = std::min({s, length - s, width / 2 - std::abs(p.x * along.y - p.y * along.x)});
                if (std::abs(inside) < 0.01) return std::nullopt;
                return either(inside > 0, single(t / far_w / (1 - t + t / far_w)));
            };
            check_pixels(draw_small(draw, 32, 32, Format::Rgba32Float), expected, 1e-3);
        }
    }
}

TEST_CASE("facing follows the winding in the picture, and culling follows facing in every polygon mode") {
    for (int combination = 0; combination < 8 * 4 * 3; ++combination) {
        const bool reversed = (combination & 1) != 0, flipped = (combination & 2) != 0, cw = (combination & 4) != 0;
        const auto cull = CullMode(combination / 8 % 4);
        const auto mode = PolygonMode(combination / 32);
        INFO("combination ", combination);
        Draw draw{.vertices = right_triangle(), .fragment = shaders::facing()};
        draw.primitive = {.front_face = cw ? FrontFace::Cw : FrontFace::Ccw, .cull_mode = cull, .polygon_mode = mode};
        if (reversed) std::swap(draw.vertices[0], draw.vertices[1]);
        if (flipped) draw.viewport = {0, 8, 8, -8};

        const bool front = (reversed != flipped) == cw;
        const bool culled = cull == CullMode::FrontAndBack || cull == (front ? CullMode::Front : CullMode::Back);
        const int row = mode == PolygonMode::Point ? 1 : 3;
        CHECK(texel(draw_small(draw, 8, 8), 1, row) == either(!culled, either(front, green, red)));
    }
}

TEST_CASE("points and lines face the front, and are never culled") {
    for (const Topology topology : {Topology::PointList, Topology::LineList, Topology::LineStrip}) {
        const Draw draw{
            .vertices = right_triangle(),
            .fragment = shaders::facing(),
            .primitive = {.topology = topology, .front_face = FrontFace::Cw, .cull_mode = CullMode::FrontAndBack}};
        CHECK(texel(draw_small(draw, 8, 8), 1, 1) == glm::dvec4(green));
    }
}

TEST_CASE("polygon modes draw a triangle's edges as lines, or its corners as points") {
    Draw draw{.vertices = right_triangle(), .vertex = shaders::place_sized()};
    for (Vertex& vertex : draw.vertices) vertex.point_size = 3;
    draw.primitive.line_width = 1.5F;
    Draw edges = draw, corners = draw;
    edges.primitive.topology = Topology::LineList;
    edges.indices = {0, 1, 1, 2, 2, 0};
    corners.primitive = point_list;

    draw.primitive.polygon_mode = PolygonMode::Line;
    check_same(draw_small(draw, 8, 8), draw_small(edges, 8, 8));
    draw.primitive.polygon_mode = PolygonMode::Point;
    check_same(draw_small(draw, 8, 8), draw_small(corners, 8, 8));
}

TEST_CASE("a triangle's edges and corners keep its provoking vertex and its id") {
    for (const PolygonMode mode : {PolygonMode::Line, PolygonMode::Point}) {
        for (const ProvokingVertex provoking : {ProvokingVertex::First, ProvokingVertex::Last}) {
            Draw draw{.vertices = join({right_triangle(), right_triangle()}), .fragment = shaders::primitive_id()};
            for (int i = 0; i < 6; ++i) draw.vertices[i].uv.z = float(i);
            draw.primitive = {.polygon_mode = mode, .provoking_vertex = provoking};
            const Image image = draw_small(draw, 8, 8, Format::Rgba32Float);
            const glm::dvec4 second(1, provoking == ProvokingVertex::First ? 3 : 5, 0, 1);
            CHECK(texel(image, 1, 1) == second);
            check_pixels(image, [&](int x, int y) { return either(texel(image, x, y).a != 0, second); });
        }
    }
}

}  // namespace tessera::test
