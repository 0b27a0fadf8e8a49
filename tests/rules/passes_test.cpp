// Loads, stores, the render area and subpasses.
#include <algorithm>
#include <bit>

#include "tests/rules/checks.hpp"

namespace tessera::test {

namespace {

constexpr uint32_t pass_width = 100, pass_height = 6;
constexpr size_t pass_pixels = size_t{pass_width} * pass_height;

/// A texture in the test's own memory, where even bytes that a pass discarded can be looked at.
struct Watched {
    Image image;
    Texture texture;

    Watched(Format format, const auto& earlier) : image{pass_width, pass_height, format} {
        image.bytes.resize(pass_pixels * sizeof earlier);
        for (size_t i = 0; i < pass_pixels; ++i) {
            std::memcpy(&image.bytes[i * sizeof earlier], &earlier, sizeof earlier);
        }
        texture = shared_device().create_texture({.size = {pass_width, pass_height}, .format = format},
                                                 {std::as_writable_bytes(std::span(image.bytes))});
    }
};

/// One of the six pairs of a load and a store.
struct Operations {
    int pair;

    [[nodiscard]] bool loads() const { return pair % 3 == 1; }
    [[nodiscard]] bool stores() const { return pair % 6 < 3; }
    [[nodiscard]] StoreOp store() const { return stores() ? StoreOp::Store : StoreOp::DontCare; }
    template <class Cleared>
    [[nodiscard]] std::variant<Cleared, LoadOp> load(Cleared clear) const {
        if (pair % 3 == 0) return clear;
        return loads() ? LoadOp::Load : LoadOp::DontCare;
    }
    [[nodiscard]] double start(double earlier, double cleared) const {
        return loads() ? earlier : pair % 3 == 0 ? cleared : 0;
    }
};

/// Runs a pass that adds to both colours and the stencil, and replaces the depth, in the first 40 columns.
void check_operations(const std::array<Operations, 4>& ops, const Rect& area) {
    const Watched first(Format::R32Float, 1.0F), second(Format::R32Float, 2.0F);
    const Watched depth(Format::Depth32FloatStencil8, std::array{std::bit_cast<uint32_t>(0.75F), 30U});
    const RenderPassDescriptor descriptor{
        .colors = {{first.texture, ops[0].load(Clear{10}), ops[0].store()},
                   {second.texture, ops[1].load(Clear{20}), ops[1].store()}},
        .depth_stencil = {depth.texture, ops[2].load(ClearDepth{0.25F}), ops[2].store(), ops[3].load(ClearStencil{60}),
                          ops[3].store()},
        .area = area};
    const Fence fence = run_pass(descriptor, [](CommandEncoder& encoder, RenderPass& pass) {
        Vertices vertices = Pixels{pass_width, pass_height}.rectangle({0, 0}, {40, pass_height}, glm::vec4(100));
        for (Vertex& vertex : vertices) vertex.uv = glm::vec4(100);
        draw_with({.shaders = {shaders::place(), shaders::two_colors()},
                   .targets = {{Format::R32Float, additive_blending}, {Format::R32Float, additive_blending}},
                   .depth_stencil =
                       {Format::Depth32FloatStencil8, true, Compare::Always, {.pass_op = StencilOp::IncrementClamp}}},
                  vertices, encoder, pass);
    });

    const auto expect = [&](Operations own, double earlier, double cleared, auto drawn) {
        return [=](int x, int y) {
            const double start = own.start(earlier, cleared);
            return single(!own.stores() || !contains(area, x, y) ? earlier : x < 40 ? drawn(start) : start);
        };
    };
    check_pixels(first.image, expect(ops[0], 1, 10, [](double start) { return start + 100; }));
    check_pixels(second.image, expect(ops[1], 2, 20, [](double start) { return start + 100; }));
    check_pixels(depth.image, expect(ops[2], 0.75, 0.25, [](double) { return 0.5; }));
    Image stencil{pass_width, pass_height, Format::R8Uint};
    for (size_t i = 0; i < pass_pixels; ++i) stencil.bytes.push_back(depth.image.bytes[8 * i + 4]);
    check_pixels(stencil, expect(ops[3], 30, 60, [](double start) { return start + 1; }));

    const uint64_t each = uint64_t{4} * area.width * area.height;
    CHECK(fence.statistics()[0].bytes_loaded == each * std::ranges::count_if(ops, &Operations::loads));
    CHECK(fence.statistics()[0].bytes_stored == each * std::ranges::count_if(ops, &Operations::stores));
}

}  // namespace

TEST_CASE("each attachment and aspect has its own load and store, which touch the render area alone") {
    for (const Rect area : {Rect{0, 0, pass_width, pass_height}, Rect{13, 1, 70, 3}}) {
        for (int i = 0; i < 36; ++i) {
            INFO("case ", i, ", area from ", area.x);
            check_operations({{{i}, {i / 6}, {i + 1}, {i / 6 + 2}}}, area);
        }
    }
}

TEST_CASE("the render area limits a resolve, and moves neither the viewport nor the fragment's position") {
    for (const uint32_t samples : {1U, 4U}) {
        for (const Rect area : {Rect{61, 3, 5, 63}, Rect{64, 0, 16, 2}, Rect{129, 69, 1, 1}}) {
            Frame frame{.width = 130,
                        .height = 70,
                        .formats = {Format::Rgba16Float},
                        .samples = samples,
                        .load = Clear{1, 0, 0, 1}};
            const Targets targets = render(frame);
            frame.area = area;
            frame.load = Clear{0, 0, 1, 1};
            frame.draws = {
                {.vertices = Pixels{130, 70}.rectangle({63, 0}, {130, 70}), .fragment = shaders::frag_coord()}};
            targets.draw(frame);
            check_pixels(targets.color(), [&](int x, int y) {
                return either(contains(area, x, y), either(x >= 63, {x + 0.5, y + 0.5, 0.5, 1}, blue), red);
            });
        }
    }
}

TEST_CASE("a subpass reads all that earlier ones drew, rounded to its format, and may draw on top of it") {
    const Pixels at{128, 8};
    const Frame frame{
        .width = 128,
        .height = 8,
        .formats = {Format::Rgba32Float, Format::Bgra8Unorm, Format::Rgba16Float},
        .load = Clear{1, 1, 1, 1},
        .subpasses = {{.colors = {1}},
                      {.colors = {2}, .inputs = {1}},
                      {.colors = {1}},
                      {.colors = {0}, .inputs = {2, 1}}},
        .draws = {{.vertices = at.rectangle({0, 0}, {70, 8}, {0.001F, 1, 0.999F, 0})},
                  {.vertices = full_screen({2, 3, 4, 5}), .fragment = shaders::tinted_input(), .subpass = 1},
                  {.vertices = at.rectangle({0, 0}, {128, 3}, {1, 0.2F, 1, 1}), .subpass = 2},
                  {.vertices = full_screen(), .fragment = shaders::product_of_inputs(), .subpass = 3}}};
    for (const Device& device : varied_devices()) {
        const auto expected = [](int x, int y) {
            const glm::dvec4 first = either(x < 70, {0, 1, 1, 0}, white);
            return first * glm::dvec4(2, 3, 4, 5) * either(y < 3, {1, 0.2, 1, 1}, first);
        };
        check_pixels(render(device, frame).color(), expected, 1e-6);
    }
}

TEST_CASE("a subpass reads depth, in each format and for each sample, while it tests against it") {
    for (const Format format : {Format::Depth16Unorm, Format::Depth32Float, Format::Depth32FloatStencil8}) {
        for (const uint32_t samples : {1U, 4U}) {
            INFO(format_info(format).name, ", samples ", samples);
            Draw slope{.vertices = full_screen(), .fragment = {}};
            for (Vertex& vertex : slope.vertices) vertex.position.z = vertex.uv.x;
            const Draw show{.vertices = full_screen(white, 0.25F),
                            .fragment = shaders::tinted_input(),
                            .depth_stencil = {.depth_write = false},
                            .subpass = 1};
            const Targets targets = render({.width = 16,
                                            .height = 4,
                                            .formats = {Format::Rgba32Float},
                                            .depth_format = format,
                                            .samples = samples,
                                            .subpasses = {{}, {.colors = {0}, .inputs = {Subpass::depth}}},
                                            .draws = {slope, show}});
            const auto expected = [&](int x, int y) {
                const double depth = (samples == 1 ? x + 0.5 : sample_at(x, y).x) / 16;
                return either(depth > 0.25, single(depth));
            };
            check_pixels(targets.color_samples(), expected, format == Format::Depth16Unorm ? 0.501 / 65535 : 0);
        }
    }
}

TEST_CASE("a multisampled subpass reads each sample of its inputs") {
    const Draw edge{.vertices = Pixels{4, 4}.rectangle({0, 0}, {1.5F, 2.25F}, {1, 2, 3, 4})};
    const Draw square{.vertices = full_screen(), .fragment = shaders::product_of_inputs(), .subpass = 1};
    const Targets targets = render({.width = 4,
                                    .height = 4,
                                    .formats = {Format::Rgba32Float, Format::Rgba16Float},
                                    .samples = 4,
                                    .subpasses = {{.colors = {1}}, {.colors = {0}, .inputs = {1, 1}}},
                                    .draws = {edge, square}});
    check_pixels(targets.color_samples(), [](int x, int y) {
        return either(sample_at(x, y).x < 1.5 && sample_at(x, y).y < 2.25, {1, 4, 9, 16});
    });
}

TEST_CASE("attachments that stay in the tile cost no traffic, and survive a flush in mid-pass") {
    for (const Device& device : varied_devices()) {
        const Texture target = device.create_texture({.size = {128, 64}, .format = Format::R32Float});
        const Texture between = device.create_texture({.size = {128, 64}, .format = Format::R32Float});
        const RenderPassDescriptor descriptor{
            .colors = {{target, LoadOp::DontCare}, {between, LoadOp::DontCare, StoreOp::DontCare}},
            .subpasses = {{.colors = {1}}, {.colors = {0}, .inputs = {1}}}};
        // Three points on every pixel make many chunks of geometry.
        Vertices points;
        for (int i = 0; i < 3 * 128 * 64; ++i) {
            points.push_back({Pixels{128, 64}(float(i & 127) + 0.5F, float(i >> 7 & 63) + 0.5F)});
        }
        const auto record = [&](CommandEncoder& encoder, RenderPass& pass) {
            draw_with({.shaders = {shaders::place(), shaders::color()},
                       .targets = {{Format::R32Float, additive_blending}},
                       .primitive = point_list},
                      points, encoder, pass, device);
            pass.next_subpass();
            draw_with({.shaders = {shaders::place(), shaders::tinted_input()}, .targets = {{Format::R32Float}}},
                      full_screen(glm::vec4(5)), encoder, pass, device);
        };
        const PassStatistics statistics = run_pass(descriptor, record, device).statistics()[0];
        check_pixels(device.read(target), single(15));
        CHECK(statistics.bytes_loaded == 0);
        CHECK(statistics.bytes_stored == 128 * 64 * 4);
    }
}

TEST_CASE("a subpass reads what was loaded or cleared, where nothing has drawn") {
    Frame frame{.formats = {Format::Rgba8Unorm, Format::Rgba8Unorm},
                .load = Clear{1, 1, 0, 1},
                .subpasses = {{.colors = {0}, .inputs = {1}}},
                .draws = {{.vertices = full_screen({0, 1, 1, 1}), .fragment = shaders::tinted_input()}}};
    const Targets targets = render(frame);
    check_pixels(targets.color(), green);
    frame.load = LoadOp::Load;
    frame.draws[0].vertices = full_screen({1, 0, 1, 1});
    targets.draw(frame);
    check_pixels(targets.color(), red);
}

}  // namespace tessera::test
