// Four samples a pixel: coverage, masks, alpha-to-coverage, depth and resolve.
#include <bit>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

Frame multisampled(std::vector<Draw> draws, uint32_t width = 16, uint32_t height = 16) {
    return {.width = width,
            .height = height,
            .formats = {Format::Rgba32Float},
            .depth_format = Format::Depth32FloatStencil8,
            .samples = 4,
            .draws = std::move(draws)};
}

}  // namespace

TEST_CASE("samples lie at the standard positions, and the resolve is their mean") {
    // Pixel (x, y) is covered from its corner to (x / 16, y / 16), so that some edges go through samples.
    Draw draw;
    for (int i = 0; i < 256; ++i) {
        const glm::vec2 corner(i % 16, i / 16);
        draw.vertices = join({draw.vertices, Pixels{16, 16}.rectangle(corner, corner + corner / 16.0F)});
    }
    const auto covered = [](int x, int y, int s) {
        return sample_positions[s].x < x / 16.0 && sample_positions[s].y < y / 16.0;
    };
    const Targets targets = render(multisampled({draw}));
    check_pixels(targets.color_samples(), [&](int x, int y) { return either(covered(x / 4, y, x % 4), white); });
    check_pixels(targets.color(), [&](int x, int y) {
        double share = 0;
        for (int s = 0; s < 4; ++s) share += covered(x, y, s) ? 0.25 : 0;
        return glm::dvec4(share);
    });
}

TEST_CASE("points and lines cover samples, not pixels") {
    const Pixels at{16, 16};
    const auto check_box = [](const Draw& draw, glm::dvec2 from, glm::dvec2 to) {
        check_pixels(render(multisampled({draw})).color_samples(), [&](int x, int y) {
            const glm::dvec2 p = sample_at(x, y);
            return either(p.x > from.x && p.x < to.x && p.y > from.y && p.y < to.y, white);
        });
    };
    check_box({.vertices = {{at(4.25F, 7)}}, .primitive = point_list}, {3.75, 6.5}, {4.75, 7.5});
    check_box({.vertices = {{at(1.5F, 3.25F)}, {at(9.25F, 3.25F)}}, .primitive = {.topology = Topology::LineList}},
              {1.5, 2.75}, {9.25, 3.75});
}

TEST_CASE("each sample has its own depth and stencil") {
    // Two planes cross at x = 8.5, and the second counts where it wins. The third draw shows that count.
    Draw slope{.vertices = full_screen(green),
               .depth_stencil = {.stencil_front = {.pass_op = StencilOp::IncrementClamp}}};
    for (Vertex& vertex : slope.vertices) vertex.position.z = vertex.uv.x;
    const Draw level{.vertices = full_screen(red, 8.5F / 16)};
    const Draw show{.vertices = full_screen(blue),
                    .depth_stencil = {.depth_write = false,
                                      .depth_compare = Compare::Always,
                                      .stencil_front = {.compare = Compare::Equal}},
                    .write_mask = ColorWrite::Blue,
                    .stencil_reference = 1};
    for (const Shader& fragment : {shaders::color(), shaders::cutout(), shaders::per_sample_color()}) {
        slope.fragment = fragment;
        const Targets targets = render(multisampled({level, slope, show}));
        check_pixels(targets.color_samples(),
                     [](int x, int y) { return either(sample_at(x, y).x < 8.5, {0, 1, 1, 1}, red); });
        check_pixels(targets.depth(), [](int x, int y) { return single(std::min(sample_at(x, y).x, 8.5) / 16); });
    }
}

TEST_CASE("a written depth goes to every covered sample") {
    Draw draw{.vertices = full_screen(), .fragment = shaders::written_depth()};
    check_pixels(render(multisampled({draw})).depth(), [](int x, int) { return single(((x >> 2) + 0.5) / 16); });
}

TEST_CASE("the pipeline's and the shader's sample masks both limit colour and depth") {
    for (uint32_t mask = 0; mask < 16; ++mask) {
        for (const uint32_t written : {0U, 0x6U, 0xFDU, 0xFU}) {
            Draw draw{
                .vertices = full_screen(), .parameters = glm::vec4(float(written)), .multisample = {.mask = mask}};
            if (written != 0xF) draw.fragment = shaders::written_mask();
            const auto kept = [&](int x) { return ((mask & written) >> x % 4 & 1) != 0; };
            const Targets targets = render(multisampled({draw}, 4, 4));
            check_pixels(targets.color_samples(), [&](int x, int) { return either(kept(x), white); });
            check_pixels(targets.depth(), [&](int x, int) { return single(kept(x) ? 0.5 : 1); });
        }
    }
}

TEST_CASE("with one sample, bit 0 of each mask decides") {
    for (const uint32_t mask : {1U, 2U}) {
        const Draw fixed{.vertices = full_screen(), .multisample = {.mask = mask}};
        const Draw written{
            .vertices = full_screen(), .fragment = shaders::written_mask(), .parameters = glm::vec4(float(mask))};
        for (const Draw& draw : {fixed, written}) {
            check_pixels(render({.draws = {draw}}).color(), either(mask == 1, white));
        }
    }
}

TEST_CASE(
    "alpha-to-coverage keeps a share of the samples that is within half a sample of alpha, and never loses one as "
    "alpha rises") {
    // Alpha is constant in each draw, from -1/16 to 17/16.
    std::array<unsigned, 16> before{};
    for (int step = -1; step <= 17; ++step) {
        const float alpha = float(step) / 16;
        INFO("alpha ", alpha);
        const Draw draw{.vertices = full_screen({1, 1, 1, alpha}), .multisample = {.alpha_to_coverage = true}};
        const Targets targets = render(multisampled({draw}, 4, 4));
        const Image color = targets.color_samples();
        check_pixels(targets.depth(), [&](int x, int y) { return single(texel(color, x, y).r == 1 ? 0.5 : 1); });
        for (int pixel = 0; pixel < 16; ++pixel) {
            unsigned kept = 0;
            for (int s = 0; s < 4; ++s) kept |= texel(color, pixel % 4 * 4 + s, pixel / 4).r == 1 ? 1U << s : 0;
            CHECK(std::abs(std::popcount(kept) - 4.0 * alpha) <= 0.5);
            CHECK((before[pixel] & ~kept) == 0);
            before[pixel] = kept;
        }
    }
}

TEST_CASE("a shader runs once for a pixel, or once for each covered sample if it asks for one") {
    for (const bool per_sample : {false, true}) {
        const Buffer counts = shared_device().create_buffer({.size = 64 * 4, .usage = BufferUsage::Storage});
        // One triangle, which covers the samples left of x = 2.75.
        const Pixels at{64, 1};
        const Draw draw{.vertices = {{at(2.75F, -64)}, {at(-64, 0)}, {at(2.75F, 64)}},
                        .fragment = per_sample ? shaders::count_runs_per_sample() : shaders::count_runs(),
                        .bindings = {{0, counts}}};
        render(multisampled({draw}, 64, 1));
        check_pixels({64, 1, Format::R32Uint, shared_device().read(counts)}, [&](int x, int) {
            return single(x > 2 ? 0 : !per_sample ? 1 : x == 2 ? 3 : 4);
        });
    }
}

TEST_CASE("samples are stored and loaded one by one, and a pass that draws nothing still resolves them") {
    const Pixels at{128, 2};
    Frame frame = multisampled({{.vertices = at.rectangle({0, 0}, {128, 0.5F}, red, 0.25F)}}, 128, 2);
    const Targets targets = render(frame);
    shared_device().queue().write_texture({targets.color_texture()}, std::vector(256, blue));

    frame.load = LoadOp::Load;
    frame.depth_load = LoadOp::Load;
    frame.draws = {{.vertices = at.rectangle({0, 0}, {60, 2}, green)}};
    targets.draw(frame);
    check_pixels(targets.color(), [](int x, int y) {
        const glm::dvec4 under = either(x < 60, green);
        return y == 0 ? (under + glm::dvec4(red)) / 2.0 : under;
    });
}

TEST_CASE("integer attachments keep a value for each sample") {
    const Texture target = create_texture({4, 1}, Format::Rgba16Uint, 4),
                  shown = create_texture({4, 1}, Format::Rgba32Float, 4);
    const Texture resolved = create_texture({4, 1}, Format::Rgba32Float);
    const RenderPassDescriptor descriptor{
        .colors = {{.view = target, .load = Clear{4, 4, 4, 4}}, {.view = shown, .resolve_target = resolved}},
        .subpasses = {{.colors = {0}}, {.colors = {1}, .inputs = {0}}}};
    run_pass(descriptor, [&](CommandEncoder& encoder, RenderPass& pass) {
        draw_with(
            {.shaders = {shaders::place(), shaders::uint_color()}, .targets = {{target.format()}}, .multisample = {4}},
            Pixels{4, 1}.rectangle({0, 0}, {1.25F, 1}, {1000, 2000, 0, 8}), encoder, pass);
        pass.next_subpass();
        draw_with({.shaders = {shaders::place(), shaders::integer_input()},
                   .targets = {{shown.format()}},
                   .multisample = {4}},
                  full_screen(), encoder, pass);
    });
    check_pixels(shared_device().read(resolved), [](int x, int) {
        return either(x == 0, {1000, 2000, 0, 8}, either(x == 1, {253, 503, 3, 5}, glm::dvec4(4)));
    });
}

}  // namespace tessera::test
