// Clip and cull distances, the depth range, the viewport, the scissor rectangle and depth bias.
#include <algorithm>
#include <glm/common.hpp>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

/// Covers a 16x16 target. `change` gets each vertex with its position in pixels.
Vertices sheet(const std::function<void(Vertex&, glm::vec2)>& change) {
    Vertices vertices = full_screen();
    for (Vertex& vertex : vertices) change(vertex, glm::vec2(vertex.uv) * 16.0F);
    return vertices;
}

/// Clip-space z runs from `left` to `right`.
Vertices ramp(float left, float right) {
    return sheet([=](Vertex& vertex, glm::vec2 at) { vertex.position.z = left + (right - left) * at.x / 16; });
}

Targets draw_sheet(Draw draw, Format depth = Format::Depth32Float) {
    draw.depth_stencil.depth_compare = Compare::Always;
    return render(
        {.width = 16, .height = 16, .formats = {Format::Rgba32Float}, .depth_format = depth, .draws = {draw}});
}

}  // namespace

TEST_CASE("a clip distance cuts where it is negative, and reaches the fragment shader") {
    const Vertices vertices = sheet([](Vertex& vertex, glm::vec2 at) {
        vertex.clip_distance = at.x + 2 * at.y - 20;
        vertex.cull_distance = at.x;
    });
    const Draw draw{.vertices = vertices, .vertex = shaders::place_clipped(), .fragment = shaders::show_distances()};
    const auto expected = [](int x, int y) {
        const double distance = x + 0.5 + 2 * (y + 0.5) - 20;
        return either(distance > 0, {distance, x + 0.5, 0, 1});
    };
    // The cut's new corners are snapped to 1/256 of a pixel.
    check_pixels(draw_sheet(draw).color(), expected, 0.01);
}

TEST_CASE("eight clip distances cut a square to an octagon") {
    const auto distances = [](glm::vec2 at) {
        return std::array<glm::vec4, 2>{
            {{at.x - 2, 14 - at.x, at.y - 1, 13 - at.y},
             {at.x + at.y - 6.5F, 24.5F - at.x - at.y, at.x - at.y + 8.5F, at.y - at.x + 9.5F}}};
    };
    const Vertices vertices = sheet([&](Vertex& vertex, glm::vec2 at) {
        vertex.color = distances(at)[0];
        vertex.uv = distances(at)[1];
    });
    const Draw draw{.vertices = vertices, .vertex = shaders::eight_clip_distances(), .blend = additive_blending};
    check_pixels(draw_sheet(draw).color(), [&](int x, int y) {
        const auto both = distances(glm::vec2(x, y) + 0.5F);
        const glm::vec4 least = glm::min(both[0], both[1]);
        return either(std::min({least.x, least.y, least.z, least.w}) > 0, white);
    });
}

TEST_CASE("a clip distance shortens a line, and keeps or drops a whole point") {
    const Pixels at{8, 2};
    const auto clipped = [](const Vertices& vertices, Topology topology) {
        const Draw draw{.vertices = vertices, .vertex = shaders::place_clipped(), .primitive = {.topology = topology}};
        return render({.width = 8, .height = 2, .draws = {draw}}).color();
    };
    const Vertices ends{{.position = at(0, 0.5F), .clip_distance = -3},
                        {.position = at(8, 0.5F), .clip_distance = 5},
                        {.position = at(0, 1.5F), .clip_distance = 6},
                        {.position = at(8, 1.5F), .clip_distance = -2}};
    check_picture(clipped(ends, Topology::LineList), {"...wwwww", "wwwwww.."});
    const Vertices points{{.position = at(0.5F, 0.5F), .clip_distance = 0},
                          {.position = at(1.5F, 0.5F), .clip_distance = -1e-6F},
                          {.position = at(2.5F, 0.5F), .cull_distance = 0},
                          {.position = at(3.5F, 0.5F), .cull_distance = -1e-6F}};
    check_picture(clipped(points, Topology::PointList), {"w.w.....", "........"});
}

TEST_CASE("one cull distance must be negative at all of a triangle's vertices to drop it, in every polygon mode") {
    const Pixels at{16, 16};
    for (const PolygonMode mode : {PolygonMode::Fill, PolygonMode::Line, PolygonMode::Point}) {
        INFO("polygon mode ", int(mode));
        const auto drawn = [&](glm::vec4 a, glm::vec4 b, glm::vec4 c) {
            return draw_sheet({.vertices = {{at(1.5F, 1.5F), white, a},
                                            {at(1.5F, 14.5F), white, b},
                                            {at(14.5F, 9.5F), white, c}},
                               .vertex = shaders::four_clip_and_four_cull_distances(),
                               .primitive = {.polygon_mode = mode}})
                .color();
        };
        const Image whole = drawn(white, white, white);
        for (int i = 0; i < 4; ++i) {
            glm::vec4 out = white, other = white;
            out[i] = other[(i + 1) % 4] = -1;
            check_pixels(drawn(out, out, out), nothing);
            check_same(drawn(out, out, white), whole);
            check_same(drawn(out, other, out), whole);
        }
    }
}

TEST_CASE("clipping changes no varying, however it is interpolated") {
    const Vertices vertices = sheet([](Vertex& vertex, glm::vec2 at) {
        const float w = 1 + at.x / 8 + at.y / 16;
        vertex = {.position = vertex.position * w, .color = {at / 16.0F, 1, 1}, .clip_distance = (at.x - 6) * w};
    });
    for (const Shader& fragment : {shaders::color(), shaders::linear_color(), shaders::flat_color()}) {
        const Image whole = draw_sheet({.vertices = vertices, .fragment = fragment}).color();
        check_pixels(
            draw_sheet({.vertices = vertices, .vertex = shaders::place_clipped(), .fragment = fragment}).color(),
            [&](int x, int y) { return either(x >= 6, texel(whole, x, y)); }, 1e-5);
    }
}

TEST_CASE("each depth range is clipped, or clamped, and mapped to the viewport's depths") {
    for (const DepthRange range : {DepthRange::ZeroToOne, DepthRange::NegativeOneToOne}) {
        for (const bool clamp : {false, true}) {
            for (const glm::vec2 depths : {glm::vec2(0, 1), glm::vec2(0.25F, 0.75F), glm::vec2(1, 0.5F)}) {
                INFO("range ", int(range), ", clamp ", clamp, ", depths ", depths);
                const Targets targets = draw_sheet({.vertices = ramp(-2, 2),
                                                    .primitive = {.depth_range = range, .depth_clamp = clamp},
                                                    .viewport = Viewport{0, 0, 16, 16, depths.x, depths.y}});
                const auto share = [&](int x) {
                    const double z = (x + 0.5) / 4 - 2;
                    return range == DepthRange::ZeroToOne ? z : (z + 1) / 2;
                };
                const auto kept = [&](int x) { return clamp || (share(x) >= 0 && share(x) <= 1); };
                const auto depth = [&](int x, int) {
                    return single(kept(x) ? depths.x + (depths.y - depths.x) * std::clamp(share(x), 0.0, 1.0) : 1);
                };
                check_pixels(targets.color(), [&](int x, int) { return either(kept(x), white); });
                check_pixels(targets.depth(), depth, 1e-6);
            }
        }
    }
}

TEST_CASE("the near and far planes themselves are inside, and depth clamp keeps points and lines beyond them") {
    check_pixels(draw_sheet({.vertices = ramp(0, 0)}).color(), white);
    check_pixels(draw_sheet({.vertices = ramp(1, 1)}).color(), white);
    for (const Topology topology : {Topology::PointList, Topology::LineList}) {
        for (const float z : {-0.5F, 1.5F}) {
            const Pixels at{16, 16};
            Draw draw{.vertices = {{at(3.25F, 3.5F, z)}, {at(9, 3.5F, z)}}, .primitive = {.topology = topology}};
            check_pixels(draw_sheet(draw).color(), nothing);
            draw.primitive.depth_clamp = true;
            CHECK(texel(draw_sheet(draw).color(), 3, 3) == glm::dvec4(white));
            CHECK(texel(draw_sheet(draw).depth(), 3, 3).x == (z < 0 ? 0 : 1));
        }
    }
}

TEST_CASE("the viewport places the picture, upside down if its height is negative, and nothing leaves it") {
    const Vertices oversized = sheet([](Vertex& vertex, glm::vec2 /*at*/) {
        vertex.position *= glm::vec4(3, 3, 1, 1);
        vertex.color = vertex.position;
    });
    for (const Viewport viewport :
         {Viewport{3, 2, 8, 5}, Viewport{3, 7, 8, -5}, Viewport{-6, 9, 14, 20}, Viewport{2.25F, 12.75F, 9.5F, -8.5F}}) {
        const auto expected = [&](int x, int y) {
            const glm::dvec2 ndc(2 * (x + 0.5 - viewport.x) / viewport.width - 1,
                                 1 - 2 * (y + 0.5 - viewport.y) / viewport.height);
            return either(std::abs(ndc.x) < 1 && std::abs(ndc.y) < 1, {ndc, 0.5, 1});
        };
        check_pixels(draw_sheet({.vertices = oversized, .viewport = viewport}).color(), expected, 1e-5);
    }
}

TEST_CASE("the scissor rectangle limits colour, depth and stencil, for points, lines and triangles") {
    const Pixels at{128, 128};
    const std::vector<Draw> draws{
        {.vertices = full_screen()},
        {.vertices = {{at(0, 64)}, {at(128, 64)}}, .primitive = {.topology = Topology::LineList, .line_width = 128}},
        {.vertices = {{.position = at(64, 64), .point_size = 128}},
         .vertex = shaders::place_sized(),
         .primitive = point_list}};
    for (Draw draw : draws) {
        for (const Rect scissor : {Rect{61, 3, 6, 63}, Rect{127, 127, 1, 1}, Rect{9, 9, 0, 5}}) {
            draw.scissor = scissor;
            draw.depth_stencil.stencil_front.pass_op = StencilOp::Invert;
            const Targets targets =
                render({.width = 128, .height = 128, .depth_format = Format::Depth32FloatStencil8, .draws = {draw}});
            check_pixels(targets.color(), [&](int x, int y) { return either(contains(scissor, x, y), white); });
            check_pixels(targets.depth(), [&](int x, int y) { return single(contains(scissor, x, y) ? 0.5 : 1); });
            check_pixels(targets.stencil(), [&](int x, int y) { return single(contains(scissor, x, y) ? 255 : 0); });
        }
    }
}

TEST_CASE("depth bias is the slope times its scale plus the format's step times the constant, clamped") {
    // The ramp's largest depth is 0.375, whose last place as a float is 2^-25.
    for (const auto& [format, step] :
         {std::pair(Format::Depth32Float, 0x1p-25), std::pair(Format::Depth16Unorm, 1.0 / 65535)}) {
        for (const DepthBias bias :
             {DepthBias{1000, 0}, DepthBias{-1000, 0}, DepthBias{0, 2}, DepthBias{500, -3}, DepthBias{0, 4, 0.01F},
              DepthBias{0, -4, -0.01F}, DepthBias{0, -4, 0.01F}, DepthBias{0, 200}}) {
            INFO(format_info(format).name, ": ", bias.constant, ", ", bias.slope_scale, ", ", bias.clamp);
            double offset = bias.slope_scale * 0.125 / 16 + bias.constant * step;
            if (bias.clamp > 0) offset = std::min<double>(offset, bias.clamp);
            if (bias.clamp < 0) offset = std::max<double>(offset, bias.clamp);
            check_pixels(
                draw_sheet({.vertices = ramp(0.25F, 0.375F), .depth_stencil = {.bias = bias}}, format).depth(),
                [&](int x, int) { return single(std::min(0.25 + (x + 0.5) / 128 + offset, 1.0)); },
                std::max(step * 0.51, 1e-7));
        }
    }
}

TEST_CASE("depth bias uses the triangle's slope in every polygon mode, and leaves true points and lines alone") {
    const Pixels at{16, 16};
    // The depth does not change along the first edge, and rises by 1/64 a pixel across it.
    Draw draw{.vertices = {{at(2.5F, 2.5F, 0.25F)}, {at(2.5F, 10.5F, 0.25F)}, {at(10.5F, 2.5F, 0.375F)}},
              .depth_stencil = {.bias = {0, 4}}};
    for (const PolygonMode mode : {PolygonMode::Fill, PolygonMode::Line, PolygonMode::Point}) {
        draw.primitive.polygon_mode = mode;
        CHECK(texel(draw_sheet(draw).depth(), 2, 2).x == 0.25 + 4.0 / 64);
    }
    draw.depth_stencil.bias.constant = 1000;
    for (const Topology topology : {Topology::PointList, Topology::LineList}) {
        draw.primitive = {.topology = topology};
        CHECK(texel(draw_sheet(draw).depth(), 2, 2).x == 0.25);
    }
}

}  // namespace tessera::test
