// Passes large enough to fill chunks, waves of chunks, bins and the tiles' lists.
#include <algorithm>
#include <numeric>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

using glm::vec2;

constexpr uint32_t restart = ~0U;

Frame frame_of(const Draw& draw, uint32_t size = 128) {
    return {.width = size, .height = size, .formats = {Format::Rgba32Float}, .draws = {draw}};
}

void check_everywhere(const Frame& frame) {
    CHECK_CLEAN(differences_from_model(frame));
    CHECK_CLEAN(differing_configurations(frame));
}

/// Vertices on a path that zigzags over 128x128 pixels, so that each primitive of a strip has pixels of its own.
Vertices zigzag(uint32_t count) {
    Vertices vertices;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / 128, along = row % 2 == 0 ? i % 128 : 127 - i % 128;
        vertices.push_back({Pixels{128, 128}(float(along) + 0.25F, float(row * 3 + i % 2 * 3) + 0.125F)});
    }
    return vertices;
}

}  // namespace

TEST_CASE("scale: 320,000 triangles of one mesh cover each pixel once") {
    const Draw draw = mesh(400, [](float u, float v) { return Vertex{{2 * u - 1, 2 * v - 1, 0, 1}}; });
    CHECK(not_covered_once(draw, 500, 300) == 0);
}

TEST_CASE("scale: the last of 200,000 triangles in one tile is on top") {
    Random random(1);
    const Frame frame = frame_of(
        {.vertices = scatter(random, {.count = 200'000, .reach = 1}), .fragment = shaders::primitive_id()}, 64);
    CHECK_CLEAN(differences_from_model(frame));
    CHECK(snapshot(Device({.threads = 3, .tuning = {.bin_memory = 1 << 20}}), frame) ==
          snapshot(shared_device(), frame));
}

TEST_CASE("scale: more chunks than one wave may have") {
    // 2.6 million points, of which each pixel gets 40.
    const Draw draw{.vertices = Vertices(40, {Pixels{256, 256}(0.5F, 0.5F)}),
                    .instances = 256 * 256,
                    .vertex = shaders::place_instanced(),
                    .parameters = {2.0F / 256, -2.0F / 256, 256, 0},
                    .primitive = {.topology = Topology::PointList}};
    const Image sums = render(Device({.tuning = {.bin_memory = 1 << 30}}), summing(draw, 256, 256)).color();
    CHECK(count_color(sums, {40, 0, 0, 1}) == 256 * 256);
}

TEST_CASE("scale: thousands of layers that each fill a tile") {
    Draw draw{.vertices = full_screen(), .instances = 1500};
    const Image sums = render(summing(draw, 70, 64)).color();
    CHECK(count_color(sums, {1500, 0, 0, 1}) == 70 * 64);

    draw.vertex = shaders::place_instanced();
    draw.fragment = shaders::primitive_id();
    draw.parameters = {0, 0, 1, 0};
    const Image top = render(frame_of(draw, 64)).color();
    CHECK(count_pixels(top, [&](int x, int y) { return texel(top, x, y).b == 1499; }) == 64 * 64);
}

TEST_CASE("scale: long triangles whose boxes overflow a chunk's bins") {
    // 1000 boxes of up to 256 tiles are more entries than a chunk keeps, and 66x66 tiles are more bins.
    for (const auto& [size, count] : {std::pair{1024, 500}, {4200, 3}}) {
        CAPTURE(size);
        const Pixels at{float(size), float(size)};
        Draw draw{.blend = additive_blending};
        for (int i = 0; i < count; ++i) {
            // A band of the picture, one pixel wide, that runs down at 45 degrees from pixel (i, 0).
            const auto corner = [&](int x, int y) {
                return Vertex{at(float(x + i) - 0.25F, float(y)), glm::vec4(1 / 255.0F)};
            };
            draw.vertices =
                join({draw.vertices, quad(corner(0, 0), corner(1, 0), corner(size + 1, size), corner(size, size))});
        }
        const Image image =
            render({.width = uint32_t(size), .height = uint32_t(size), .formats = {Format::R8Unorm}, .draws = {draw}})
                .color();
        std::vector<uint8_t> expected(image.bytes.size());
        for (int y = 0; y < size; ++y) std::fill_n(&expected[y * size + y], std::min(count, size - y), 1);
        CHECK(bool(image.bytes == expected));
    }
}

TEST_CASE("scale: instances keep their index and restart their primitive ids") {
    // Small instances share chunks, and large ones are split among them.
    for (const auto& [triangles, across] : {std::pair{1, 64}, {7, 32}, {300, 8}, {1024, 4}, {1500, 4}}) {
        CAPTURE(triangles);
        Random random(triangles);
        const float cell = 128.0F / float(across);
        Draw draw{.instances = uint32_t(across * across),
                  .vertex = shaders::place_instanced(),
                  .fragment = shaders::primitive_id(),
                  .parameters = {cell / 64, -cell / 64, across, 0}};
        for (int i = 0; i < triangles; ++i) {
            const vec2 at = grid_point(random, vec2(0), vec2(cell - 2));
            for (const vec2 corner : {at, at + vec2(2, 0), at + vec2(0, 2)}) {
                draw.vertices.push_back({Pixels{128, 128}(corner.x, corner.y)});
            }
        }
        check_everywhere(frame_of(draw));
    }
}

TEST_CASE("scale: thousands of draws stay in order") {
    Random random(3);
    Frame frame{.width = 128, .height = 128, .depth_format = Format::Depth32Float};
    for (int i = 0; i < 3000; ++i) {
        frame.draws.push_back(
            {.vertices = scatter(
                 random,
                 {.pixels = {128, 128}, .count = random.between(1, 3), .reach = 6, .alpha = 0.75F, .level = true}),
             .depth_stencil = {.depth_compare = Compare::LessEqual},
             .blend = random.one_in(3) ? std::optional(alpha_blending) : std::nullopt});
    }
    check_everywhere(frame);
}

TEST_CASE("scale: strips and fans keep their ids, winding and provoking vertex across chunks and restarts") {
    uint32_t seed = 0;
    for (const Topology topology : {Topology::LineStrip, Topology::TriangleStrip, Topology::TriangleFan}) {
        for (const uint32_t restart_one_in : {0, 3, 40, 1500}) {
            CAPTURE(seed);
            Random random(++seed);
            Draw draw{.vertices = zigzag(5000),
                      .instances = 2,
                      .vertex = shaders::place_instanced(),
                      .fragment = shaders::primitive_id(),
                      .parameters = {0, -1.0F / 64, 1, 0},
                      .primitive = {.topology = topology,
                                    .cull_mode = random.pick({CullMode::Front, CullMode::Back}),
                                    .provoking_vertex = random.pick({ProvokingVertex::First, ProvokingVertex::Last})}};
            // A fan's triangles have pixels of their own if its vertices go round.
            for (size_t i = 0; topology == Topology::TriangleFan && i < draw.vertices.size(); ++i) {
                const vec2 at = glm::round(on_circle(double(i) / 1300) * float(5000 - i) / 4.0F) / 1024.0F;
                draw.vertices[i].position = {at, 0, 1};
                draw.primitive.cull_mode = CullMode::Back;
            }
            for (uint32_t i = 0; restart_one_in > 0 && i < 5000; ++i) {
                draw.indices.push_back(random.one_in(restart_one_in) ? restart : i);
            }
            CHECK_CLEAN(differences_from_model(frame_of(draw)));
        }
    }
}

TEST_CASE("scale: a restart at each place around the end of a chunk") {
    for (const Topology topology : {Topology::LineStrip, Topology::TriangleStrip, Topology::TriangleFan}) {
        for (uint32_t place = 1020; place < 1029; ++place) {
            CAPTURE(place);
            Draw draw{.vertices = zigzag(1100),
                      .indices = std::vector<uint32_t>(1100),
                      .vertex = shaders::place_instanced(),
                      .fragment = shaders::primitive_id(),
                      .primitive = {.topology = topology}};
            std::iota(draw.indices.begin(), draw.indices.end(), 0);
            draw.indices[place] = draw.indices[1000] = restart;
            draw.scissor = Rect{0, 18, 128, 12};
            CHECK_CLEAN(differences_from_model(frame_of(draw)));
        }
    }
}

TEST_CASE("scale: scattered and sparse indices draw what a plain list draws") {
    Random random(4);
    const Draw dense = torus(camera({0, 1.5F, 1.5F}, 0, 0.125), 60);
    const auto drawn = [](const Draw& draw) {
        return render({.width = 128, .height = 128, .depth_format = Format::Depth32Float, .draws = {draw}}).color();
    };
    Draw plain;
    for (const uint32_t index : dense.indices) plain.vertices.push_back(dense.vertices[index]);
    const Image expected = drawn(plain);
    REQUIRE(count_color(expected, glm::dvec4(0)) < 128 * 128 - 3000);

    for (const uint32_t spacing : {1, 2, 5, 64}) {
        for (const bool shuffled : {false, true}) {
            CAPTURE(spacing);
            CAPTURE(shuffled);
            std::vector<uint32_t> places(dense.vertices.size());
            std::iota(places.begin(), places.end(), 0);
            for (size_t i = 1; shuffled && i < places.size(); ++i) std::swap(places[i], places[random.below(i + 1)]);
            Draw sparse{.vertices = Vertices(places.size() * spacing)};
            for (size_t i = 0; i < places.size(); ++i) sparse.vertices[places[i] * spacing] = dense.vertices[i];
            for (const uint32_t index : dense.indices) sparse.indices.push_back(places[index] * spacing);
            CHECK(drawn(sparse) == expected);
        }
    }
}

}  // namespace tessera::test
