// Triangles that share edges cover each sample exactly once, whatever is clipped.
#include <algorithm>
#include <glm/geometric.hpp>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

using glm::vec2;
using glm::vec4;

/// A mesh over the pixels from `low` to `high`, whose vertices are moved by up to a fifth of a cell.
Draw jittered_mesh(Random& random, const Pixels& pixels, int cells, vec2 low, vec2 high, float step) {
    const vec2 jitter = (high - low) / float(cells) / 5.0F;
    return mesh(cells, [&](float u, float v) {
        const vec2 at = low + (high - low) * vec2(u, v) + grid_point(random, -jitter, jitter, step);
        return Vertex{pixels(at.x, at.y, 0.5F, random.real(0.5F, 4))};
    });
}

Draw fan(const vec4& hub, int spokes, const std::function<vec4(vec2)>& rim) {
    Draw draw{.vertices = {{hub}}, .primitive = {.topology = Topology::TriangleFan}};
    for (int i = 0; i < spokes; ++i) draw.vertices.push_back({rim(on_circle((i + 0.3) / spokes))});
    draw.vertices.push_back(draw.vertices[1]);
    return draw;
}

/// The six walls of a room around the origin, each a mesh.
Draw room(const glm::mat4& view, int cells) {
    Draw all;
    for (int wall = 0; wall < 6; ++wall) {
        const Draw one = mesh(cells, [&](float u, float v) {
            vec4 at(1);
            at[wall % 3] = wall < 3 ? -1 : 1;
            at[(wall + 1) % 3] = 2 * u - 1;
            at[(wall + 2) % 3] = 2 * v - 1;
            return Vertex{view * at};
        });
        for (const uint32_t index : one.indices) all.vertices.push_back(one.vertices[index]);
    }
    return all;
}

void check_once(uint32_t seeds, uint32_t width, uint32_t height, const std::function<Draw(Random&)>& make) {
    for (uint32_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CHECK(not_covered_once(make(random), width, height, seed % 2 == 0 ? 1 : 4) == 0);
    }
}

}  // namespace

TEST_CASE("watertight: meshes with cells from half a pixel to several tiles") {
    check_once(24, 131, 70, [](Random& random) {
        const int cells = random.pick({2, 5, 16, 64, 256});
        return jittered_mesh(random, {131, 70}, cells, vec2(-32), vec2(163, 102), random.pick({1.0F / 256, 0.125F}));
    });
}

TEST_CASE("watertight: a fan of 16 thin triangles at fractional coordinates leaves no gaps") {
    check_once(40, 70, 70, [](Random& random) {
        const Pixels pixels{70, 70};
        const vec2 hub = grid_point(random, vec2(5), vec2(65), random.pick({1.0F / 1024, 0.125F, 0.5F}));
        return fan(pixels(hub.x, hub.y), random.pick({16, 16, 3000}),
                   [&](vec2 way) { return pixels(35 + 90 * way.x, 35 + 90 * way.y); });
    });
}

TEST_CASE("watertight: a translucent quad has no line along its diagonal") {
    Vertices vertices = full_screen({1, 1, 1, 0.5F});
    for (int winding = 0; winding < 2; ++winding) {
        const Image image =
            render({.width = 8, .height = 8, .draws = {{.vertices = vertices, .blend = alpha_blending}}}).color();
        CHECK(count_color(image, glm::dvec4(0.5), 0.51 / 255) == 64);
        std::ranges::reverse(vertices);
    }
}

TEST_CASE("watertight: fans and meshes that the guard band cuts") {
    check_once(60, 100, 90, [](Random& random) {
        const vec4 hub{random.real(-1, 1), random.real(-1, 1), 0.5F, 1};
        return fan(hub, random.pick({5, 16, 200}), [&](vec2 way) {
            return vec4(vec2(hub) + way * random.pick({20.0F, 400.0F, 1e4F, 1e7F}), 0.5F, 1) * random.real(0.5F, 2);
        });
    });
    // All the edges here cross the target from beyond the guard band on both sides.
    check_once(60, 100, 90, [](Random& random) {
        const vec2 along = on_circle(random.real(0, 1)), across(-along.y, along.x);
        Draw strip{.primitive = {.topology = Topology::TriangleStrip}};
        for (int i = -20; i <= 20; ++i) {
            strip.vertices.push_back(
                {vec4(along * (i % 2 == 0 ? 2000.0F : -2000.0F) + across * (float(i) / 8), 0.5F, 1)});
        }
        return strip;
    });
}

TEST_CASE("watertight: a room seen from inside, where the near plane and the guard band cut the walls") {
    check_once(300, 67, 67, [](Random& random) {
        // The eye stays far enough from the walls that the near plane's corners do not poke through.
        const glm::vec3 eye{random.real(-0.75F, 0.75F), random.real(-0.75F, 0.75F), random.real(-0.75F, 0.75F)};
        const double yaw = random.real(0, 1), pitch = random.real(0, 1);
        Draw draw = room(camera(eye, yaw, pitch), random.pick({1, 2, 8}));
        draw.primitive.depth_clamp = random.one_in(3);
        return draw;
    });
}

TEST_CASE("watertight: the parts on the two sides of the near plane, or of a clip distance, fit together") {
    for (const bool by_distance : {false, true}) {
        CAPTURE(by_distance);
        check_once(40, 90, 70, [&](Random& random) {
            Draw draw = jittered_mesh(random, {90, 70}, random.pick({3, 12, 40}), vec2(-20), vec2(110, 90), 1.0F / 256);
            draw.vertex = shaders::place_clipped();
            const size_t vertices = draw.vertices.size(), indices = draw.indices.size();
            for (size_t i = 0; i < vertices; ++i) {
                Vertex mirror = draw.vertices[i];
                const float distance = random.real(-0.4F, 0.4F);
                (by_distance ? draw.vertices[i].clip_distance : draw.vertices[i].position.z) = distance;
                (by_distance ? mirror.clip_distance : mirror.position.z) = -distance;
                draw.vertices.push_back(mirror);
            }
            for (size_t i = 0; i < indices; ++i) draw.indices.push_back(draw.indices[i] + uint32_t(vertices));
            return draw;
        });
    }
}

TEST_CASE("watertight: a triangle a thousand screens wide covers 3440x1440 pixels once") {
    const Draw draw{.vertices = {{{-1000, -1000, 0, 1}, vec4(1 / 255.0F)},
                                 {{3000, -1000, 0, 1}, vec4(1 / 255.0F)},
                                 {{-1000, 3000, 0, 1}, vec4(1 / 255.0F)}},
                    .blend = additive_blending};
    const Image image = render({.width = 3440, .height = 1440, .formats = {Format::R8Unorm}, .draws = {draw}}).color();
    CHECK(std::count(image.bytes.begin(), image.bytes.end(), 1) == 3440 * 1440);
}

}  // namespace tessera::test
