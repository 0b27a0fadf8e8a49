// What a fragment shader is given: varyings and built-in inputs.
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

/// A triangle in perspective on a 32x32 target, with the specification's formulas for it.
struct Slanted {
    glm::dvec3 x{1.3125, 7.1875, 30.4375}, y{2.0625, 29.8125, 11.3125};
    glm::dvec3 z{0.25, 0.5, 0.875}, w{1, 4, 2}, value{1, 5, -2};

    [[nodiscard]] Vertices vertices() const {
        Vertices corners;
        for (int k = 0; k < 3; ++k) {
            const glm::vec4 position = Pixels{32, 32}(float(x[k]), float(y[k]), float(z[k]), float(w[k]));
            corners.push_back({position, glm::vec4(float(value[k])), {x[k] * w[k], y[k], 0, 0}});
        }
        return corners;
    }
    [[nodiscard]] glm::dvec3 weights(glm::dvec2 at) const { return glm::dvec3(at, 1) * to_weights; }
    [[nodiscard]] bool covers(glm::dvec2 at) const {
        const glm::dvec3 own = weights(at);
        return own.x > 0 && own.y > 0 && own.z > 0;
    }
    [[nodiscard]] double linear(glm::dvec2 at) const { return glm::dot(weights(at), value); }
    [[nodiscard]] double inverse_w(glm::dvec2 at) const { return glm::dot(weights(at), 1.0 / w); }
    [[nodiscard]] double perspective(glm::dvec2 at) const { return glm::dot(weights(at), value / w) / inverse_w(at); }

    glm::dmat3 to_weights = glm::inverse(glm::dmat3(x, y, glm::dvec3(1)));
};

glm::dvec2 centre_of(int x, int y) { return {x + 0.5, y + 0.5}; }

Targets draw_slanted(const Shaders& stages, size_t targets, uint32_t samples = 1) {
    return render(
        {.width = 32,
         .height = 32,
         .formats = std::vector(targets, Format::Rgba32Float),
         .samples = samples,
         .draws = {{.vertices = Slanted().vertices(), .vertex = stages.vertex, .fragment = stages.fragment}}});
}

}  // namespace

TEST_CASE("varyings are perspective-correct, linear or flat, and with one sample all are taken at the centre") {
    const Slanted triangle;
    const Targets targets = draw_slanted(shaders::mixed_varyings(), 2);
    for (const size_t target : {0, 1}) {
        const auto expected = [&](int x, int y) {
            const glm::dvec2 at = centre_of(x, y), both(triangle.perspective(at), triangle.linear(at));
            return either(triangle.covers(at), either(target == 0, {both, triangle.value[0], 0}, {both, both}));
        };
        check_pixels(targets.color(target), expected, 1e-5);
    }
}

TEST_CASE("a centre varying is taken at the centre even outside the triangle, and a sample varying at its sample") {
    const Slanted triangle;
    const auto at_centre = [&](int x, int y) {
        return either(triangle.covers(sample_at(x, y)), glm::dvec4(triangle.perspective(centre_of(x / 4, y))));
    };
    check_pixels(draw_slanted({shaders::place(), shaders::color()}, 1, 4).color_samples(), at_centre, 1e-5);

    const Image mixed = draw_slanted(shaders::mixed_varyings(), 2, 4).color_samples(1);
    const auto at_sample = [&](int x, int y) {
        const glm::dvec2 at = sample_at(x, y), centroids = texel(mixed, x, y);
        return either(triangle.covers(at), {centroids, triangle.perspective(at), triangle.linear(at)});
    };
    check_pixels(mixed, at_sample, 1e-5);
}

TEST_CASE("a centroid varying is taken inside both the pixel and the triangle, and at the centre of a full pixel") {
    Slanted triangle;
    triangle.w = glm::dvec3(1);
    Draw draw{.vertices = triangle.vertices(), .fragment = shaders::centroid_color()};
    for (Vertex& vertex : draw.vertices) vertex.color = {vertex.uv.x, vertex.uv.y, 0, 1};
    const Image image =
        render({.width = 32, .height = 32, .formats = {Format::Rgba32Float}, .samples = 4, .draws = {draw}})
            .color_samples();
    const auto expected = [&](int x, int y) -> glm::dvec4 {
        if (!triangle.covers(sample_at(x, y))) return nothing;
        bool full = true;
        for (int s = 0; s < 4; ++s) full = full && triangle.covers(sample_at(x / 4 * 4 + s, y));
        const glm::dvec2 taken = texel(image, x, y);
        const bool allowed = !full && triangle.covers(taken) && glm::ivec2(taken) == glm::ivec2(x / 4, y);
        return {allowed ? taken : centre_of(x / 4, y), 0, 1};
    };
    check_pixels(image, expected, 1e-4);
}

TEST_CASE("integer varyings are flat and keep every bit, even through the clipper") {
    const Shaders stages = shaders::integer_varyings();
    const Draw draw{
        .vertices = {{{-1, -1, -1, 1}}, {{9, -1, 0.5F, 1}}, {{-1, 9, 0.5F, 1}}},
        .vertex = stages.vertex,
        .fragment = stages.fragment,
        .primitive = {.provoking_vertex = ProvokingVertex::Last, .depth_range = DepthRange::NegativeOneToOne}};
    Draw cut = draw;
    cut.vertices = {{{-9, -9, -1.5F, 1}}, {{99, -9, 3, 1}}, {{-9, 99, 3, 1}}};
    for (const Draw& own : {draw, cut}) {
        const Targets targets = render({.formats = {Format::Rgba32Uint, Format::Rgba32Sint}, .draws = {own}});
        check_pixels(targets.color(0), {~2U, 0x7FC00001U, 0x7F800001U, 2});
        check_pixels(targets.color(1), {-2, INT32_MIN, -1, 2});
    }
}

TEST_CASE("32 vec4 varyings all arrive") {
    const Slanted triangle;
    const Targets targets = draw_slanted(shaders::most_varyings(), 8);
    for (int target = 0; target < 8; ++target) {
        const auto expected = [&](int x, int y) {
            const double first = triangle.perspective(centre_of(x, y)) + 4 * target;
            return either(triangle.covers(centre_of(x, y)), glm::dvec4(15 * first + 2 * 1 + 4 * 2 + 8 * 3));
        };
        check_pixels(targets.color(target), expected, 1e-3);
    }
}

TEST_CASE("the fragment's position is its pixel's centre, its depth and 1 / w") {
    const Slanted triangle;
    const auto expected = [&](int x, int y) {
        const glm::dvec2 at = centre_of(x, y);
        return either(triangle.covers(at), {at, glm::dot(triangle.weights(at), triangle.z), triangle.inverse_w(at)});
    };
    check_pixels(draw_slanted({shaders::place(), shaders::frag_coord()}, 1).color(), expected, 1e-6);

    const Draw whole{.vertices = full_screen(white, 0.25F), .fragment = shaders::frag_coord()};
    check_pixels(render({.width = 150, .height = 70, .formats = {Format::Rgba32Float}, .draws = {whole}}).color(),
                 [](int x, int y) { return glm::dvec4(centre_of(x, y), 0.25, 1); });
}

TEST_CASE("derivatives are differences within the quad, whether or not its other pixels are covered") {
    const Slanted triangle;
    Draw draw{.vertices = triangle.vertices(), .fragment = shaders::derivatives()};
    for (Vertex& vertex : draw.vertices) vertex.uv = {vertex.color.x, -vertex.color.x, 0, 0};
    const auto expected = [&](int x, int y) {
        const auto value = [&](int own_x, int own_y) { return triangle.perspective(centre_of(own_x, own_y)); };
        const double dx = value(x | 1, y) - value(x & ~1, y), dy = value(x, y | 1) - value(x, y & ~1);
        return either(triangle.covers(centre_of(x, y)), {dx, -dx, dy, -dy});
    };
    check_pixels(render({.width = 32, .height = 32, .formats = {Format::Rgba32Float}, .draws = {draw}}).color(),
                 expected, 1e-5);
}

TEST_CASE("primitive ids count culled primitives too, and start again in each instance") {
    for (const int count : {7, 4096}) {
        // Each triangle has one pixel; every third faces away. The instances lie one above the other.
        const Pixels at{64, 256};
        Draw draw{.instances = 3,
                  .vertex = shaders::place_instanced(),
                  .fragment = shaders::primitive_id(),
                  .parameters = {0, -0.5F, 1, 0},
                  .primitive = {.cull_mode = CullMode::Back}};
        for (int i = 0; i < count; ++i) {
            const auto x = float(i & 63), y = float(i >> 6), down = i % 3 == 0 ? 0.0F : 1.25F, right = 1.25F - down;
            draw.vertices.insert(draw.vertices.end(),
                                 {{at(x, y)}, {at(x + right, y + down)}, {at(x + down, y + right)}});
        }
        const auto expected = [&](int x, int y) {
            const int id = y % 64 * 64 + x, instance = y / 64;
            return either(id < count && id % 3 != 0 && instance < 3, {id, 3 * id, instance, 1});
        };
        check_pixels(render({.height = 256, .formats = {Format::Rgba32Float}, .draws = {draw}}).color(), expected);
    }
}

TEST_CASE("each sample has its index and its standard position") {
    const Slanted triangle;
    check_pixels(draw_slanted({shaders::place(), shaders::sample_info()}, 1, 4).color_samples(), [&](int x, int y) {
        return either(triangle.covers(sample_at(x, y)), {sample_positions[x % 4], x % 4, 1});
    });
    check_pixels(draw_slanted({shaders::place(), shaders::sample_info()}, 1).color(),
                 [&](int x, int y) { return either(triangle.covers(centre_of(x, y)), {0.5, 0.5, 0, 1}); });
}

TEST_CASE("the sample mask input holds the samples that the triangle covers") {
    const Slanted triangle;
    check_pixels(draw_slanted({shaders::place(), shaders::coverage()}, 1, 4).color_samples(), [&](int x, int y) {
        int mask = 0;
        for (int s = 0; s < 4; ++s) mask |= triangle.covers(sample_at(x / 4 * 4 + s, y)) ? 1 << s : 0;
        return either(triangle.covers(sample_at(x, y)), single(mask));
    });
    check_pixels(draw_slanted({shaders::place(), shaders::coverage()}, 1).color(),
                 [&](int x, int y) { return either(triangle.covers(centre_of(x, y)), single(1)); });
}

}  // namespace tessera::test
