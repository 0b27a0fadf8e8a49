// Clipped primitives, compared with homogeneous rasterization, which clips nothing.
#include <limits>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

using glm::vec4;

Frame float_frame(const Draw& draw, uint32_t samples = 1) {
    return {.width = 72, .height = 56, .formats = {Format::Rgba32Float}, .samples = samples, .draws = {draw}};
}

void check_against_model(uint32_t seeds, const std::function<vec4(Random&)>& position) {
    for (uint32_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Draw draw{.vertex = random.one_in(3) ? shaders::place_clipped() : shaders::place(),
                  .fragment = random.pick({shaders::color(), shaders::color(), shaders::linear_color(),
                                           shaders::flat_color(), shaders::facing()}),
                  .primitive = {.cull_mode = random.pick({CullMode::None, CullMode::None, CullMode::Back}),
                                .provoking_vertex = random.pick({ProvokingVertex::First, ProvokingVertex::Last}),
                                .depth_range = random.pick({DepthRange::ZeroToOne, DepthRange::NegativeOneToOne}),
                                .depth_clamp = random.one_in(4)},
                  .depth_stencil = {.depth_compare = Compare::Always}};
        for (int i = 0; i < 12; ++i) {
            draw.vertices.push_back(
                {.position = position(random), .color = random_color(random), .clip_distance = random.real(-1, 2)});
        }
        Frame frame = float_frame(draw, seed % 4 == 0 ? 4 : 1);
        frame.depth_format = Format::Depth32Float;
        CHECK_CLEAN(differences_from_model(frame));
    }
}

int pixels_drawn(const Vertices& vertices) {
    return count_color(render({.draws = {{.vertices = vertices}}}).color(), white);
}

}  // namespace

TEST_CASE("clipping: triangles through the near and far planes") {
    check_against_model(60, [](Random& random) {
        const glm::vec2 at = grid_point(random, glm::vec2(-1.5F), glm::vec2(1.5F), 1.0F / 64);
        const float depth = random.real(-1.5F, 2);
        return vec4(at, depth, 1) * random.pick({0.5F, 1.0F, 4.0F});
    });
}

TEST_CASE("clipping: triangles with corners behind the eye") {
    check_against_model(150, [](Random& random) {
        return camera({0, 0, 0}, 0, 0, 4) * vec4{random.real(-3, 3), random.real(-3, 3), random.real(-5, 3), 1};
    });
}

TEST_CASE("clipping: triangles that leave the guard band") {
    check_against_model(100, [](Random& random) {
        const glm::vec2 way = grid_point(random, glm::vec2(-1), glm::vec2(1), 1.0F / 64);
        return vec4(way * random.pick({1.0F, 0x1p10F, 0x1p14F, 0x1p20F}), random.real(0.1F, 0.9F), 1);
    });
}

TEST_CASE("clipping: lines through the near and far planes and clip distances") {
    for (uint32_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Draw draw{.vertices = scatter(random, {{72, 56}, 20, 2, 40}),
                  .vertex = shaders::place_clipped(),
                  .fragment = shaders::flat_color(),
                  .primitive = {.topology = Topology::LineList, .line_width = 2}};
        for (Vertex& vertex : draw.vertices) {
            vertex.position.z = 2 * vertex.position.z - vertex.position.w / 2;
            vertex.clip_distance = random.real(-1, 2);
        }
        CHECK_CLEAN(differences_from_model(float_frame(draw)));
    }
}

TEST_CASE("clipping: a floor with a corner behind the camera keeps its mapping") {
    // From a height of 1, the pixel at NDC (x, y) sees the floor at (x, 0, -1) / -y.
    Draw draw;
    for (const glm::vec2 at : {glm::vec2(-30, -12), {30, -12}, {0, 20}}) {
        draw.vertices.push_back({camera({0, 1, 0}) * vec4(at.x, 0, at.y, 1), {at, 0, 1}});
    }
    const Image image = render({.formats = {Format::Rgba32Float}, .draws = {draw}}).color();
    const int right = count_pixels(image, [&](int column, int row) {
        const double x = (column + 0.5) / 32 - 1, y = 1 - (row + 0.5) / 32;
        return row >= 36 && near(texel(image, column, row), {x / -y, 1 / y, 0, 1}, 0.01);
    });
    CHECK(right == 64 * 28);
}

TEST_CASE("clipping: a floor stays under a low camera that turns full circle") {
    for (int degrees = 0; degrees < 360; ++degrees) {
        CAPTURE(degrees);
        const Draw draw{.vertices = floor_quad(camera({3, 0.25F, -2}, degrees / 360.0, 0, 1000), 100)};
        const Image image = render({.width = 16, .height = 16, .draws = {draw}}).color();
        CHECK(count_pixels(image, [&](int x, int y) { return (texel(image, x, y).a == 1) == (y >= 8); }) == 256);
    }
}

TEST_CASE("clipping: a quad that slides over each side and corner matches a crop of a wider picture") {
    for (int place = 0; place < 9 * 12; ++place) {
        CAPTURE(place);
        const int slide = place / 9 - 6;
        const glm::vec2 middle = glm::vec2(place % 3, place / 3 % 3) * 32.0F + (float(slide) * 1.375F);
        const auto draw_at = [&](uint32_t size, glm::vec2 at) {
            Draw draw{.vertices = Pixels{float(size), float(size)}.rectangle(at - 6.0F, at + 6.0F)};
            for (Vertex& vertex : draw.vertices) vertex.color = vertex.uv + black;
            return render({.width = size, .height = size, .formats = {Format::Rgba32Float}, .draws = {draw}}).color();
        };
        const Image narrow = draw_at(64, middle), wide = draw_at(128, middle + 32.0F);
        CHECK(count_pixels(narrow, [&](int x, int y) { return texel(narrow, x, y) != texel(wide, x + 32, y + 32); }) ==
              0);
    }
}

TEST_CASE("clipping: corners at infinity fill a quadrant") {
    const Image image = render({.draws = {{.vertices = {{{0, 0, 0, 1}}, {{1, 0, 0, 0}}, {{0, 1, 0, 0}}}}}}).color();
    CHECK(count_pixels(image, [&](int x, int y) { return (texel(image, x, y).a == 1) == (x >= 32 && y < 32); }) ==
          64 * 64);
}

TEST_CASE("clipping: positions that are all zero, NaN or infinite draw nothing") {
    const Vertices good{{{-1, -1, 0, 1}}, {{3, -1, 0, 1}}, {{-1, 3, 0, 1}}};
    REQUIRE(pixels_drawn(good) == 64 * 64);
    CHECK(pixels_drawn(Vertices(3, {vec4(0)})) == 0);
    CHECK(pixels_drawn({good[0], good[1], {vec4(0)}}) == 0);
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity}) {
        for (int i = 0; i < 12; ++i) {
            CAPTURE(i);
            Vertices vertices = good;
            vertices[i / 4].position[i % 4] = bad;
            CHECK(pixels_drawn(vertices) == 0);
            CHECK(pixels_drawn(join({vertices, good, vertices})) == 64 * 64);
        }
    }
}

TEST_CASE("clipping: scaling a position changes nothing") {
    for (const float scale : {0x1p-60F, 0x1p-20F, 0x1p20F, 0x1p60F}) {
        CAPTURE(scale);
        Frame frame = float_frame({.vertices = floor_quad(camera({0, 1, 0}, 0.1), 20)});
        const Image expected = render(frame).color();
        for (Vertex& vertex : frame.draws[0].vertices) vertex.position *= scale;
        CHECK(render(frame).color() == expected);
    }
}

TEST_CASE("clipping: an oversized triangle writes nothing outside the target or the scissor") {
    constexpr uint8_t untouched = 7;
    for (const auto& [size, scissor] :
         {std::pair{Extent{1, 1}, Rect{0, 0, 1, 1}}, {{65, 33}, {3, 1, 61, 31}}, {{65, 33}, {0, 0, 65, 33}}}) {
        // The target is the middle of a larger picture.
        constexpr uint32_t border = 64;
        const uint32_t pitch = size.width + 2 * border, rows = size.height + 2 * border;
        Image around{pitch, rows, Format::R8Unorm, std::vector<uint8_t>(size_t{pitch} * rows, untouched)};
        const Device& device = shared_device();
        const Texture target = device.create_texture(
            {.size = size, .format = Format::R8Unorm},
            {std::as_writable_bytes(std::span(around.bytes)).subspan(border * pitch + border), pitch});
        CommandEncoder encoder = device.create_command_encoder();
        const Rect cut = scissor;
        encoder.render_pass({.colors = {{.view = target, .load = LoadOp::Load}}}, [&](RenderPass& pass) {
            pass.set_pipeline(device.create_render_pipeline({.shaders = {shaders::place(), shaders::color()},
                                                             .buffers = {vertex_layout()},
                                                             .targets = {{Format::R8Unorm}}}));
            pass.set_vertex_buffer(
                0, encoder.upload(Vertices{{{-1e6F, -1e6F, 0, 1}}, {{3e6F, -1e6F, 0, 1}}, {{-1e6F, 3e6F, 0, 1}}}));
            pass.set_scissor_rect(cut);
            pass.draw(3);
        });
        device.queue().submit(encoder.finish()).wait();
        CHECK(count_pixels(around, [&](int x, int y) {
                  const bool inside = x - border - cut.x < cut.width && y - border - cut.y < cut.height;
                  return codes(around, x, y).r != (inside ? 255 : untouched);
              }) == 0);
    }
}

}  // namespace tessera::test
