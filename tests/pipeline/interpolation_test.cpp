// Varyings, depth and the other inputs of fragments, compared with the model's doubles.
#include <algorithm>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

Frame varyings_frame(const Draw& draw, uint32_t samples) {
    return {.width = 100,
            .height = 70,
            .formats = {Format::Rgba32Float},
            .depth_format = Format::Depth32Float,
            .samples = samples,
            .draws = {draw}};
}

constexpr Pixels pixels{100, 70};

}  // namespace

TEST_CASE("interpolation: triangles of every size, with each kind of input") {
    uint32_t seed = 0;
    for (const Shader& shader : {shaders::color(), shaders::linear_color(), shaders::flat_color(),
                                 shaders::per_sample_color(), shaders::frag_coord(), shaders::derivatives()}) {
        for (const auto& [count, reach] : {std::pair{2000, 1.5F}, {100, 12.0F}, {8, 80.0F}, {3, 400.0F}}) {
            CAPTURE(seed);
            Random random(++seed);
            Draw draw{.vertices = scatter(random, {pixels, count, 3, reach}), .fragment = shader};
            // Beside a tiny triangle, where derivatives look, w can pass through zero.
            const bool ill_conditioned = is(shader, shaders::derivatives()) && reach < 20;
            if (ill_conditioned) continue;
            CHECK_CLEAN(differences_from_model(varyings_frame(draw, 1)));
            // Where the centre of a pixel is outside the triangle, FragCoord may have any depth of the covered part.
            draw.parameters.z = 0;
            CHECK_CLEAN(differences_from_model(varyings_frame(draw, 4)));
        }
    }
}

TEST_CASE("interpolation: corners whose w differ ten thousandfold") {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Draw draw{.vertices = scatter(random, {pixels, 6, 3, 60})};
        for (Vertex& vertex : draw.vertices) vertex.position *= random.pick({1.0F / 128, 1.0F, 128.0F});
        CHECK_CLEAN(differences_from_model(varyings_frame(draw, 1)));
    }
}

TEST_CASE("interpolation: depth along slivers") {
    for (uint32_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Draw draw{.depth_stencil = {.depth_compare = Compare::Always}};
        for (int i = 0; i < 200; ++i) {
            const glm::vec2 tip = grid_point(random, {-500, -500}, {-400, -400}),
                            end = grid_point(random, {100, 0}, {100, 100});
            draw.vertices.insert(draw.vertices.end(), {{pixels(tip.x, tip.y, 0.125F)},
                                                       {pixels(end.x, end.y, 0.875F)},
                                                       {pixels(end.x, end.y + 0.125F, 0.875F)}});
            std::rotate(draw.vertices.end() - 3, draw.vertices.end() - 1 - i % 3, draw.vertices.end());
        }
        CHECK_CLEAN(differences_from_model(varyings_frame(draw, 1)));
    }
}

TEST_CASE("interpolation: depth in each format and range") {
    for (uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Draw draw{
            .vertices = scatter(random, {pixels, 40, 3, 30}),
            .primitive = {.depth_range = seed % 2 == 0 ? DepthRange::ZeroToOne : DepthRange::NegativeOneToOne},
            .viewport = Viewport{0, 0, 100, 70, random.real(0, 0.4F), random.real(0.6F, 1)}};
        Frame frame = varyings_frame(draw, seed % 4 < 2 ? 1 : 4);
        frame.depth_format =
            std::array{Format::Depth16Unorm, Format::Depth32Float, Format::Depth32FloatStencil8}[seed % 3];
        CHECK_CLEAN(differences_from_model(frame));
    }
}

TEST_CASE("interpolation: lines and points of every width") {
    for (uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const bool lines = seed % 2 == 0;
        const float width = random.pick({1.0F, 1.5F, 4.0F, 21.0F});
        Draw draw{.vertices = scatter(random, {pixels, int(150 / width), lines ? 2 : 1, 30}),
                  .vertex = shaders::place_sized(),
                  .fragment = lines || seed % 3 == 0 ? shaders::color() : shaders::point_coord(),
                  .primitive = {.topology = lines ? Topology::LineList : Topology::PointList, .line_width = width}};
        for (Vertex& vertex : draw.vertices) vertex.point_size = width * float(random.between(4, 12)) / 4;
        CHECK_CLEAN(differences_from_model(varyings_frame(draw, seed % 4 < 2 ? 1 : 4)));
    }
}

TEST_CASE("interpolation: centroid keeps a sliver's varying between its ends") {
    int sparks_at_centre = 0;
    for (uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Draw draw;
        for (int i = 0; i < 20; ++i) {
            const glm::vec2 a = grid_point(random, {0, 0}, {100, 70}), b = grid_point(random, {0, 0}, {100, 70});
            const glm::vec2 c = b + grid_point(random, glm::vec2(-0.3F), glm::vec2(0.3F));
            draw.vertices.insert(
                draw.vertices.end(),
                {{pixels(a.x, a.y), black}, {pixels(b.x, b.y, 0.5F, 2), black}, {pixels(c.x, c.y), white}});
        }
        const auto sparks = [&](const Shader& shader) {
            draw.fragment = shader;
            const Image image = render(varyings_frame(draw, 4)).color_samples();
            return count_pixels(image, [&](int x, int y) { return !near(texel(image, x, y), glm::dvec4(0.5), 0.501); });
        };
        CHECK(sparks(shaders::centroid_color()) == 0);
        sparks_at_centre += sparks(shaders::color());
    }
    CHECK(sparks_at_centre > 100);
}

}  // namespace tessera::test
