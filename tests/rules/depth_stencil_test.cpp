// The depth and stencil tests, and when they happen.
#include <algorithm>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

constexpr Format with_stencil = Format::Depth32FloatStencil8;

/// Shaders that take a fragment through the tests before shading, after it, and with a depth of its own.
std::vector<Shader> test_paths() { return {shaders::color(), shaders::cutout(), shaders::written_depth()}; }

/// With its depth in uv.x too, for written_depth().
Vertices at_depth(Vertices vertices, float depth) {
    for (Vertex& vertex : vertices) vertex.position.z = vertex.uv.x = depth;
    return vertices;
}

/// On a 256x2 target: a front face over the upper row and a back face over the lower one.
Vertices both_faces(float depth) {
    const Pixels at{256, 2};
    return at_depth(join({at.rectangle({0, 0}, {256, 1}), at.rectangle({256, 1}, {0, 2})}), depth);
}

/// Draws on a 256x2 target whose depth is 0.5 and whose stencil is x.
Targets draw_on_every_stencil_value(const Draw& draw) {
    const Frame frame{.width = 256,
                      .height = 2,
                      .depth_format = with_stencil,
                      .depth_load = ClearDepth{0.5F},
                      .stencil_load = LoadOp::Load,
                      .draws = {draw}};
    Targets targets(shared_device(), frame);
    std::array<uint8_t, 512> values{};
    for (size_t i = 0; i < values.size(); ++i) values[i] = uint8_t(i);
    shared_device().queue().write_texture({.texture = targets.depth_texture(), .aspect = Aspect::Stencil}, values);
    targets.draw(frame);
    return targets;
}

int apply(StencilOp op, int value, int reference) {
    switch (op) {
        case StencilOp::Keep: return value;
        case StencilOp::Zero: return 0;
        case StencilOp::Replace: return reference;
        case StencilOp::IncrementClamp: return std::min(value + 1, 255);
        case StencilOp::DecrementClamp: return std::max(value - 1, 0);
        case StencilOp::Invert: return 255 - value;
        case StencilOp::IncrementWrap: return (value + 1) % 256;
        case StencilOp::DecrementWrap: break;
    }
    return (value + 255) % 256;
}

/// Draws after a nearer red wall on the left and before a blue one on the right. Also returns what the shader counted.
std::pair<Targets, Image> count_between_walls(Draw draw) {
    const Buffer counts = shared_device().create_buffer({.size = 64 * 64 * 4, .usage = BufferUsage::Storage});
    draw.bindings = {{0, counts}};
    const Draw before{.vertices = Pixels().rectangle({0, 0}, {21, 64}, red, 0.25F)};
    const Draw after{.vertices = Pixels().rectangle({43, 0}, {64, 64}, blue, 0.25F)};
    Targets targets = render({.depth_format = Format::Depth32Float, .draws = {before, draw, after}});
    return {targets, {64, 64, Format::R32Uint, shared_device().read(counts)}};
}

}  // namespace

TEST_CASE("every depth function, in every format, writes or keeps the depth") {
    const auto own_depth = [](int x) { return x < 3 ? 0.25F * float(x + 1) : x == 3 ? 0.0F : 1.0F; };
    Draw draw;
    for (int x = 0; x < 5; ++x) {
        draw.vertices = join({draw.vertices, at_depth(Pixels{5, 1}.rectangle({x, 0}, {x + 1, 1}), own_depth(x))});
    }
    for (const Format format : {Format::Depth16Unorm, Format::Depth32Float, with_stencil}) {
        for (const Shader& fragment : test_paths()) {
            for (int combination = 0; combination < 16; ++combination) {
                const Compare compare = every_compare[combination / 2];
                const bool write = combination % 2 == 0;
                INFO(format_info(format).name, ", function ", int(compare), ", write ", write);
                draw.fragment = fragment;
                draw.depth_stencil = {.depth_write = write, .depth_compare = compare};
                const Targets targets = render(
                    {.width = 5, .height = 1, .depth_format = format, .depth_load = ClearDepth{0.5F}, .draws = {draw}});
                const auto passes = [&](int x) { return holds(compare, own_depth(x), 0.5); };
                check_pixels(targets.color(), [&](int x, int) { return either(passes(x), white); });
                check_pixels(
                    targets.depth(), [&](int x, int) { return single(write && passes(x) ? own_depth(x) : 0.5); },
                    format == Format::Depth16Unorm ? 0.501 / 65535 : 0);
            }
        }
    }
}

TEST_CASE("depths are compared after rounding to the format") {
    const Draw first{.vertices = full_screen(red, 1000.2F / 65535)};
    const Draw nearer{.vertices = full_screen(green, 999.8F / 65535)};
    check_pixels(render({.depth_format = Format::Depth16Unorm, .draws = {first, nearer}}).color(), red);
    check_pixels(render({.depth_format = Format::Depth32Float, .draws = {first, nearer}}).color(), green);
}

TEST_CASE("every stencil function compares the masked reference with the masked value, for each face") {
    constexpr uint8_t reference = 0x6B;
    for (const Shader& fragment : test_paths()) {
        for (size_t i = 0; i < 16; ++i) {
            INFO("case ", i);
            const std::array<StencilFace, 2> faces{
                {{.compare = every_compare[i % 8], .read_mask = uint8_t(i < 8 ? 0xFF : 0x3C)},
                 {.compare = every_compare[(i + 3) % 8], .read_mask = uint8_t(i < 8 ? 0xD1 : 0xFF)}}};
            const Targets targets =
                draw_on_every_stencil_value({.vertices = both_faces(0.25F),
                                             .fragment = fragment,
                                             .depth_stencil = {.stencil_front = faces[0], .stencil_back = faces[1]},
                                             .stencil_reference = reference});
            const auto passes = [&](int x, int y) {
                return holds(faces[y].compare, reference & faces[y].read_mask, x & faces[y].read_mask);
            };
            check_pixels(targets.color(), [&](int x, int y) { return either(passes(x, y), white); });
            check_pixels(targets.depth(), [&](int x, int y) { return single(passes(x, y) ? 0.25 : 0.5); });
            check_pixels(targets.stencil(), [](int x, int) { return single(x); });
        }
    }
}

TEST_CASE("every stencil operation follows each outcome, for each face, within the write mask") {
    constexpr uint8_t reference = 0x6B;
    const auto op = [](int i) { return StencilOp(i % 8); };
    for (const Shader& fragment : test_paths()) {
        // Each bit of `i` above the operation's turns one thing: the stencil test, the depth test, the masks.
        for (int i = 0; i < 64; ++i) {
            INFO("case ", i);
            const Compare compare = (i & 8) == 0 ? Compare::Always : Compare::Never;
            const bool near_enough = (i & 16) == 0, masked = (i & 32) != 0;
            const std::array<StencilFace, 2> faces{
                {{compare, op(i), op(i + 1), op(i + 2), 0x0F, uint8_t(masked ? 0x5A : 0xFF)},
                 {compare, op(i + 3), op(i + 4), op(i + 5), 0x0F, uint8_t(masked ? 0xC3 : 0xFF)}}};
            const Draw draw{.vertices = both_faces(near_enough ? 0.25F : 0.75F),
                            .fragment = fragment,
                            .depth_stencil = {.stencil_front = faces[0], .stencil_back = faces[1]},
                            .stencil_reference = reference};
            check_pixels(draw_on_every_stencil_value(draw).stencil(), [&](int x, int y) {
                const StencilFace& face = faces[y];
                const StencilOp chosen = compare == Compare::Never ? face.fail_op
                                         : near_enough             ? face.pass_op
                                                                   : face.depth_fail_op;
                return single((apply(chosen, x, reference) & face.write_mask) | (x & ~face.write_mask));
            });
        }
    }
}

TEST_CASE("overlapping triangles of one draw each update the stencil, in turn") {
    for (const Shader& fragment : test_paths()) {
        Draw draw{.fragment = fragment, .depth_stencil = {.depth_compare = Compare::Always}};
        draw.depth_stencil.stencil_front.pass_op = StencilOp::IncrementWrap;
        for (int i = 0; i < 300; ++i) draw.vertices = join({draw.vertices, Pixels().rectangle({3, 3}, {4, 5})});
        check_pixels(render({.depth_format = with_stencil, .draws = {draw}}).stencil(),
                     [](int x, int y) { return single(contains({3, 3, 1, 2}, x, y) ? 300 - 256 : 0); });
    }
}

TEST_CASE("a written depth is tested and stored in place of the triangle's, and is clamped") {
    for (const bool clamp : {false, true}) {
        // The triangle itself is behind the cleared depth, and the written one runs from -0.5 to 1.5.
        Draw draw{.vertices = full_screen(white, 1), .fragment = shaders::written_depth()};
        for (Vertex& vertex : draw.vertices) vertex.uv.x = vertex.uv.x * 2 - 0.5F;
        draw.primitive.depth_clamp = clamp;
        draw.viewport = {0, 0, 64, 64, clamp ? 0.25F : 0, 1};
        const Targets targets =
            render({.depth_format = Format::Depth32Float, .depth_load = ClearDepth{0.75F}, .draws = {draw}});
        check_pixels(targets.color(), [](int x, int) { return either(x < 40, white); });
        check_pixels(targets.depth(),
                     [&](int x, int) { return single(std::clamp((x + 0.5) / 32 - 0.5, clamp ? 0.25 : 0, 0.75)); });
    }
}

TEST_CASE("a discarded fragment writes no depth or stencil, unless the shader asks for early tests") {
    for (const bool early : {false, true}) {
        Draw draw{.vertices = full_screen(), .fragment = early ? shaders::early_cutout() : shaders::cutout()};
        for (Vertex& vertex : draw.vertices) vertex.color = {vertex.uv.y, 0, 0, vertex.uv.x};
        draw.depth_stencil.stencil_front = {.depth_fail_op = StencilOp::Invert, .pass_op = StencilOp::IncrementClamp};
        const Draw wall{.vertices = Pixels().rectangle({0, 0}, {64, 10}, glm::vec4(0), 0.25F)};
        const Targets targets =
            render({.formats = {Format::Rgba32Float}, .depth_format = with_stencil, .draws = {wall, draw}});
        check_pixels(targets.color(),
                     [](int x, int y) { return either(x >= 32 && y >= 10, {(y + 0.5) / 64, 0, 0, (x + 0.5) / 64}); });
        check_pixels(targets.depth(), [&](int x, int y) { return single(y < 10 ? 0.25 : early || x >= 32 ? 0.5 : 1); });
        check_pixels(targets.stencil(), [&](int x, int y) { return single(!early && x < 32 ? 0 : y < 10 ? 255 : 1); });
    }
}

TEST_CASE(
    "a shader with side effects runs for hidden fragments, and with early tests for those that pass at the time") {
    for (const bool early : {false, true}) {
        const auto [targets, counts] = count_between_walls(
            {.vertices = full_screen(green), .fragment = early ? shaders::count_runs_early() : shaders::count_runs()});
        check_pixels(targets.color(), [](int x, int) { return x < 21 ? red : x < 43 ? green : blue; });
        check_pixels(counts, [&](int x, int) { return single(early && x < 21 ? 0 : 1); });
    }
}

TEST_CASE("a shader with side effects runs although no colour is written") {
    const Draw draw{.vertices = full_screen(), .fragment = shaders::count_runs(), .write_mask = ColorWrite::None};
    check_pixels(count_between_walls(draw).second, single(1));
}

TEST_CASE("early tests ignore a written depth") {
    Draw draw{.vertices = full_screen(), .fragment = shaders::early_written_depth()};
    const Targets targets =
        render({.depth_format = Format::Depth32Float, .depth_load = ClearDepth{0.75F}, .draws = {draw}});
    check_pixels(targets.color(), white);
    check_pixels(targets.depth(), single(0.5));
}

TEST_CASE("a draw without a fragment shader writes depth and stencil, and no colour") {
    const Draw draw{.vertices = full_screen(),
                    .fragment = {},
                    .depth_stencil = {.stencil_front = {.pass_op = StencilOp::Replace}},
                    .stencil_reference = 9};
    const Targets targets = render({.depth_format = with_stencil, .load = Clear{0, 0, 1, 1}, .draws = {draw}});
    check_pixels(targets.color(), blue);
    check_pixels(targets.depth(), single(0.5));
    check_pixels(targets.stencil(), single(9));
}

}  // namespace tessera::test
