#include "scenery.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace example {

using namespace tessera;

float land_height(const glm::vec2& at) {
    float ridges = 0, weight = 1;
    glm::vec2 place = at / 70.0f + glm::vec2(3.3f, 7.6f);
    for (int octave = 0; octave < 6; ++octave) {
        const float ridge = 1 - glm::abs(2 * noise(place) - 1);
        ridges += weight * ridge * ridge;
        weight *= 0.26f + 0.2f * ridge;  // Valleys stay smooth.
        place = glm::mat2(1.6f, 1.2f, -1.2f, 1.6f) * place;
    }
    const float hills = 2.2f * noise(at / 9.0f + 0.5f) + 5 * noise(at / 31.0f + 20.0f);
    return hills + 33 * ridges * glm::smoothstep(45.0f, 170.0f, glm::length(at));
}

Texture create_tile_texture(const Device& device) {
    constexpr uint32_t side = 256, tile = 32;
    std::vector<uint32_t> texels;
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const uint32_t lit_edge = std::min(x % tile, y % tile), dark_edge = tile - 1 - std::max(x % tile, y % tile);
            uint32_t grey = (x / tile + y / tile) % 2 == 0 ? 230 : 165;
            if (lit_edge < 3) grey += 25;
            if (dark_edge < 3) grey -= 45;
            if (lit_edge == 0 || dark_edge == 0) grey = 70;
            texels.push_back(0xFF000000 | grey * 0x010101);
        }
    }
    const Texture texture = device.create_texture(
        {.size = {side, side}, .format = Format::Rgba8UnormSrgb, .mip_level_count = all_levels, .label = "tiles"});
    device.queue().write_texture({texture}, texels);
    auto encoder = device.create_command_encoder();
    encoder.generate_mipmaps(texture);
    device.queue().submit(encoder.finish());
    return texture;
}

Mesh rotunda() {
    constexpr glm::vec3 marble{0.8f, 0.76f, 0.7f}, slate{0.33f, 0.33f, 0.36f}, gold{0.95f, 0.55f, 0.15f};
    // clang-format off
    const Mesh steps = lathe({{5, 0}, {5, 0.2f}, {4.5f, 0.2f}, {4.5f, 0.4f}, {4, 0.4f}, {4, 0.6f}, {0, 0.6f}}, 96);
    const Mesh column = lathe({{0.36f, 0}, {0.36f, 0.12f}, {0.3f, 0.14f}, {0.3f, 0.22f}, {0.24f, 0.28f}, {0.19f, 2.7f},
                               {0.23f, 2.72f}, {0.33f, 2.9f}, {0.33f, 3}}, 24);
    const Mesh beam = lathe({{3.05f, 0}, {3.75f, 0}, {3.75f, 0.3f}, {3.9f, 0.38f}, {3.9f, 0.5f}, {3.05f, 0.5f},
                             {3.05f, 0}}, 96);
    const Mesh pedestal = lathe({{0.9f, 0}, {0.9f, 0.15f}, {0.55f, 0.3f}, {0.5f, 0.6f}, {0.7f, 0.75f}, {0, 0.75f}}, 48);
    // clang-format on
    Mesh mesh;
    mesh.add(steps, glm::mat4(1), marble * 0.8f);
    mesh.add(beam, translation({0, 3.6f, 0}), marble);
    mesh.add(pedestal, translation({0, 0.6f, 0}), slate);
    mesh.add(sphere(32), translation({0, 2.1f, 0}) * scaling(glm::vec3(0.8f)), gold);
    for (int i = 0; i < 10; ++i) {
        mesh.add(column, translation(direction(float(i) * pi / 5) * 3.4f + glm::vec3(0, 0.6f, 0)), marble);
    }

    const Mesh slab = surface(1, 1, [](float u, float v) { return glm::vec3(u, 0, -v) * 1.46f; });
    for (int i = 0; i < 40 * 40; ++i) {
        const glm::ivec3 place(i % 40 - 20, 0, i / 40 - 20);
        mesh.add(slab, translation(glm::vec3(place) * 1.5f), slate * (0.8f + 0.4f * random4(i).x));
    }
    mesh.add(slab, scaling({60, 1, 60}) * translation({-0.73f, -0.02f, 0.73f}), slate * 0.3f);  // The joints.
    return mesh;
}

Texture create_height_map(const Device& device) {
    constexpr uint32_t side = 512;
    std::vector<float> heights;
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            heights.push_back(land_height(((glm::vec2(x, y) + 0.5f) / float(side) - 0.5f) * land_side));
        }
    }
    const Texture map = device.create_texture({.size = {side, side}, .format = Format::R32Float, .label = "heights"});
    device.queue().write_texture({map}, heights);
    return map;
}

std::vector<glm::vec3> icosahedron() {
    constexpr float latitude = 0.4636476f;  // atan(1/2)
    const auto ring = [&](int i) { return direction(float(i % 10) * pi / 5, i % 2 == 0 ? latitude : -latitude); };
    std::vector<glm::vec3> corners;
    for (int i = 0; i < 10; i += 2) {
        const glm::vec3 a = ring(i), b = ring(i + 1), c = ring(i + 2), d = ring(i + 3), north(0, 1, 0);
        corners.insert(corners.end(), {north, a, c, a, b, c, c, b, d, b, -north, d});
    }
    return corners;
}

}  // namespace example
