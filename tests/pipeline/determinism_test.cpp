// Threads, instruction sets and the caller's floating-point modes change nothing.
#include <cfenv>

#include "tests/pipeline/checks.hpp"
#include "tests/pipeline/model/texture.hpp"
#include "tests/support/float_modes.hpp"

namespace tessera::test {

namespace {

/// A filtered and blended floor in perspective, a mesh, and a strip of denormal colour.
Frame varied(const Device& device) {
    const Pattern noise{{16, 16, 1},
                        [](glm::ivec3 at, int level) {
                            return glm::vec4((at.x * 37 + at.y * 91 + level * 50) % 256, at.x * 16, at.y * 16, 102) /
                                   255.0F;
                        },
                        5};
    const SamplerState trilinear{AddressMode::Repeat, AddressMode::Repeat, AddressMode::Repeat,
                                 Filter::Linear,      Filter::Linear,      Filter::Linear};
    const glm::mat4 view = camera({0, 1, 2}, 0.02, 0.07);
    const Draw ground{.vertices = floor_quad(view, 30),
                      .fragment = shaders::texture_2d(),
                      .bindings = sampled(device, noise.upload(device), trilinear),
                      .blend = alpha_blending};
    const Draw faint{Pixels().rectangle({0, 0}, {64, 2}, glm::vec4(0x1p-140F), 0)};
    return {.width = 128,
            .height = 96,
            .formats = {Format::Rgba32Float},
            .depth_format = Format::Depth16Unorm,
            .samples = 4,
            .load = Clear{0.1, 0.2, 0.3, 0.7},
            .depth_load = ClearDepth{0.9999F},
            .draws = {torus(view, 32), ground, faint}};
}

}  // namespace

TEST_CASE("determinism: a filtered, blended scene in perspective has the same floats everywhere") {
    CHECK_CLEAN(differing_configurations(varied));
}

TEST_CASE("determinism: the caller's rounding mode and flush-to-zero change nothing, and are kept") {
    const Snapshot expected = snapshot(shared_device(), varied(shared_device()));
    REQUIRE(texel(expected.images[1], 0, 0).r == 0x1p-140);
    std::fenv_t usual;
    std::fegetenv(&usual);
    for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        for (const unsigned threads : {1, 3}) {
            CAPTURE(rounding);
            CAPTURE(threads);
            const auto make_unusual = [&] {
                std::fesetround(rounding);
                flush_denormals();
            };
            // The device's threads start with their maker's modes, but the scene's own arithmetic must not see them.
            make_unusual();
            const Device device({.threads = threads});
            std::fesetenv(&usual);
            const Frame frame = varied(device);

            make_unusual();
            const auto before = float_modes();
            const Snapshot actual = snapshot(device, frame);
            const auto after = float_modes();
            std::fesetenv(&usual);
            CHECK(after == before);
            CHECK(actual == expected);
        }
    }
}

TEST_CASE("threads: 200 translucent quads across tile borders blend in order") {
    Random random(1);
    Draw draw{.blend = alpha_blending};
    for (int i = 0; i < 200; ++i) {
        const glm::vec2 middle = grid_point(random, {40, 40}, {150, 150});
        draw.vertices = join(
            {draw.vertices, Pixels{192, 192}.rectangle(middle - 14.0F, middle + 14.0F, random_color(random, 0.5F))});
    }
    const Frame frame{.width = 192, .height = 192, .draws = {draw}};
    CHECK_CLEAN(differences_from_model(frame));
    const Image expected = render(frame).color();
    for (const unsigned threads : {1, 2, 7, 16}) CHECK(render(Device({.threads = threads}), frame).color() == expected);
}

TEST_CASE("threads: a texture is sampled whole before the same submission draws over it") {
    const Frame first{.width = 256, .height = 256, .draws = {torus(camera({0, 1, 1}, 0, 0.125), 12)}};
    const Image expected = render(first).color();
    for (const auto& [name, device] : configurations()) {
        CAPTURE(name);
        const Targets a(device, first), b(device, first);
        // Upside down, so that each tile of B reads a tile of A that is far from it.
        const Draw copy{.vertices = full_screen(),
                        .fragment = shaders::texture_2d(),
                        .bindings = sampled(device, a.color_texture()),
                        .viewport = Viewport{0, 256, 256, -256}};
        CommandEncoder encoder = device.create_command_encoder();
        a.record(encoder, first);
        b.record(encoder, {.width = 256, .height = 256, .draws = {copy}});
        a.record(encoder, {.width = 256, .height = 256, .draws = {{full_screen(red)}}});
        device.queue().submit(encoder.finish());
        const Image copied = b.color();
        CHECK(count_pixels(copied, [&](int x, int y) { return codes(copied, x, y) != codes(expected, x, 255 - y); }) ==
              0);
        CHECK(codes(a.color(), 200, 200) == glm::uvec4(255, 0, 0, 255));
    }
}

}  // namespace tessera::test
