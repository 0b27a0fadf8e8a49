// Which level of a texture a draw reads.
#include "tests/pipeline/checks.hpp"
#include "tests/pipeline/model/texture.hpp"

namespace tessera::test {

namespace {

/// Over 64x64 pixels, with uv from 0 to `extent`.
Image stretched(const Pattern& pattern, const SamplerState& sampler, float extent,
                const Shader& fragment = shaders::texture_2d()) {
    Draw draw{.vertices = full_screen(),
              .fragment = fragment,
              .bindings = sampled(shared_device(), pattern.upload(shared_device()), sampler),
              .parameters = {0, 0.125F, 0, 0}};
    for (Vertex& vertex : draw.vertices) vertex.uv *= extent;
    return render({.draws = {draw}}).color();
}

}  // namespace

TEST_CASE("mip levels: minifying by exactly 1, 2 and 4 reads levels 0, 1 and 2") {
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        for (const auto& [extent, color] : {std::pair{1.0F, red}, {2.0F, green}, {4.0F, blue}}) {
            CHECK(count_color(stretched(colored_levels({64, 64}, 7), {.mipmap_filter = filter}, extent), color) ==
                  64 * 64);
        }
    }
}

TEST_CASE("mip levels: constant coordinates read the lowest level allowed") {
    const Pattern levels = colored_levels({64, 64}, 7);
    CHECK(count_color(stretched(levels, {.mipmap_filter = Filter::Linear}, 0), red) == 64 * 64);
    CHECK(count_color(stretched(levels, {.mipmap_filter = Filter::Linear, .lod_min = 2}, 0), blue) == 64 * 64);
}

TEST_CASE("mip levels: given gradients choose the level") {
    CHECK(count_color(stretched(colored_levels({64, 64}, 7), {}, 1, shaders::texture_gradient()), yellow) == 64 * 64);
}

TEST_CASE("mip levels: the level changes within a triangle, with no step at the diagonal") {
    const Pixels at;
    Draw draw{.vertices = quad({at(0, 0, 0.5F, 8), white, {0, 0, 0, 0}}, {at(0, 64), white, {0, 2, 0, 0}},
                               {at(64, 64), white, {0, 2, 0, 0}}, {at(64, 0, 0.5F, 8), white, {0, 0, 0, 0}}),
              .fragment = shaders::texture_2d()};
    draw.bindings = sampled(shared_device(), colored_levels({64, 64}, 7).upload(shared_device()),
                            {.mipmap_filter = Filter::Linear});
    const Image image = render({.draws = {draw}}).color();
    CHECK(count_pixels(image, [&](int x, int y) { return !near(texel(image, x, y), texel(image, 0, y), 2.1 / 255); }) ==
          0);
    for (const glm::vec4 color : {red, green, blue, yellow}) CHECK(count_color(image, color, 0.25) >= 64);
}

TEST_CASE("mip levels: sizes that are not powers of two halve, rounding down, to 1") {
    for (const auto& sizes : {std::vector<glm::ivec2>{{5, 3}, {2, 1}, {1, 1}}, {{1, 8}, {1, 4}, {1, 2}, {1, 1}}}) {
        const Texture texture = colored_levels(sizes[0], uint32_t(sizes.size())).upload(shared_device());
        for (size_t level = 0; level < sizes.size(); ++level) {
            // Fetching outside a level gives zeros, so the picture shows its outline.
            Draw draw{.vertices = full_screen(), .fragment = shaders::texture_fetch(), .bindings = {{0, texture}}};
            for (Vertex& vertex : draw.vertices) vertex.uv = {glm::vec2(vertex.uv) * 16.0F, 0, level};
            const Image image = render({.width = 16, .height = 16, .draws = {draw}}).color();
            const glm::dvec4 color = std::array{red, green, blue, yellow}[level];
            CHECK(count_pixels(image, [&](int x, int y) {
                      return (texel(image, x, y) == color) != (x < sizes[level].x && y < sizes[level].y);
                  }) == 0);
        }
    }
}

}  // namespace tessera::test
