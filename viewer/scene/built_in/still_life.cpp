#include "scene/built_in/still_life.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/angle.hpp"
#include "scene/built_in/mosaic.hpp"
#include "scene/built_in/shadows.hpp"
#include "scene/parallel.hpp"
#include "scene/render/studio.hpp"

namespace tessera::scene {
namespace {

constexpr Staging staging{.background = {0.010F, 0.017F, 0.032F}, .azimuth = 0, .elevation = 20};
constexpr glm::vec3 pool_of_light{0.085F, 0.150F, 0.215F};

constexpr float plinth_radius = 3.0F;
constexpr float plinth_height = 0.24F;
constexpr float plinth_gap = 0.06F;  ///< Under its rim, which sets it off from the floor.
constexpr float pavement_radius = 2.86F;
constexpr float floor_radius = 16;

/// In sRGB.
namespace stone {
constexpr glm::vec3 cream{232, 220, 196};
constexpr glm::vec3 sand{216, 194, 154};
constexpr glm::vec3 ochre{228, 164, 58};
constexpr glm::vec3 brick{176, 62, 36};
constexpr glm::vec3 navy{22, 48, 100};
constexpr glm::vec3 cobalt{24, 84, 164};
constexpr glm::vec3 turquoise{40, 168, 178};
}  // namespace stone

/// From 0 up to 1 and back, `times` times as `across` goes from 0 to 1.
float zigzag(float across, float times) { return 1 - std::abs(2 * glm::fract(across * times) - 1); }

/// A quarter of a round floor, from its rim inwards: a border, a band of teeth, and a star.
Mosaic pavement_mosaic() {
    constexpr int rows = 28;
    const auto stones_in_row = [](int row) { return row < 9 ? 40 : 2 * int(0.785F * float(rows - row) + 0.6F); };
    const auto color = [](int row, float across) {
        if (row == 0 || row == 7) return stone::navy;
        if (row >= 2 && row <= 5) {
            return float(row - 2) < 4 * zigzag(across + 0.0125F, 5) - 0.5F ? stone::brick : stone::cream;
        }
        if (row == 8) return stone::ochre;
        return float(row) > 21 - 11 * zigzag(across, 3) ? stone::sand : stone::cream;
    };
    return {768, 18, rows, stones_in_row, color, {150, 138, 120}};
}

/// A third of the vase, from its foot upwards: deep blue that rises to turquoise, with a belt of diamonds.
Mosaic vase_mosaic() {
    constexpr int belt = 25;
    const auto stones_in_row = [](int row) { return row < 11 ? 12 : row < 33 ? 18 : row < 37 ? 14 : 9; };
    const auto color = [](int row, float across) {
        const int from_belt = std::abs(row - belt);
        if (from_belt == 4) return stone::ochre;
        if (from_belt > 4) {
            const glm::vec3 lower = glm::mix(stone::navy, stone::cobalt, glm::smoothstep(4.0F, 20.0F, float(row)));
            return glm::mix(lower, stone::turquoise, glm::smoothstep(26.0F, 42.0F, float(row)));
        }
        const float from_diamond = float(from_belt) + 3 * zigzag(across + 1.0F / 36, 3);
        return from_diamond < 0.5F ? stone::brick : from_diamond < 2.5F ? stone::cream : stone::navy;
    };
    return {324, 18, 60, stones_in_row, color, {20, 34, 58}};
}

struct Piece {
    Profile profile;
    Material material;
    glm::vec3 position{0};
    glm::mat3 rotation{1};
    uint32_t sides = 96;
    float longest_edge = 0.06F;  ///< Along the profile; the shadows are as fine as the vertices.
    bool casts_shadow = true;
    bool is_floor = false;
};

Material glaze(glm::vec3 color, float roughness) { return {.base_color = {color, 1}, .roughness = roughness}; }
const Material gold{.base_color = {1.0F, 0.60F, 0.15F, 1}, .metallic = 1, .roughness = 0.2F};
Material tiled(uint32_t image, float repeats, float roughness) {
    TextureUse use{.image = image};
    use.sampler.address_v = AddressMode::ClampToEdge;
    use.uv_transform[0][0] = repeats;
    Material material{.roughness = roughness};
    material.map(Map::BaseColor) = use;
    return material;
}

glm::vec3 on_plinth(float x, float z, float height = 0) { return {x, plinth_height + height, z}; }

Piece ball(glm::vec3 center, float radius, const Material& material) {
    const int segments = radius > 0.3F ? 40 : 20;
    return {.profile = arc({0, 0}, radius, -90, 90, segments),
            .material = material,
            .position = center,
            .sides = uint32_t(2 * segments)};
}

Piece vase(const Material& material) {
    const Profile outline{{0, 0},         {0.44F, 0},     {0.48F, 0.02F}, {0.44F, 0.14F}, {0.74F, 0.70F},
                          {0.98F, 1.45F}, {0.84F, 2.02F}, {0.34F, 2.30F}, {0.28F, 2.68F}, {0.46F, 2.92F},
                          {0.44F, 2.98F}, {0.36F, 2.95F}, {0.20F, 2.66F}, {0.22F, 2.40F}, {0, 2.36F}};
    return {.profile = rounded(outline, 3), .material = material, .position = on_plinth(-0.62F, -0.75F)};
}

Piece bowl() {
    const Profile outline{{0, 0},         {0.30F, 0},     {0.33F, 0.01F}, {0.33F, 0.07F},
                          {0.62F, 0.17F}, {0.78F, 0.50F}, {0.76F, 0.54F}, {0.72F, 0.51F},
                          {0.57F, 0.23F}, {0.25F, 0.13F}, {0, 0.13F}};
    return {.profile = rounded(outline, 2),
            .material = glaze({0.86F, 0.83F, 0.76F}, 0.25F),
            .position = on_plinth(-1.62F, 0.92F),
            .longest_edge = 0.035F};
}

/// It stands on its edge.
Piece ring() {
    constexpr float radius = 0.80F;
    constexpr float thickness = 0.24F;
    const glm::vec3 axis = direction_at(-32, 0);
    const glm::vec3 up(0, 1, 0);
    return {.profile = arc({radius, 0}, thickness, -180, 180, 48),
            .material = gold,
            .position = on_plinth(1.42F, -0.55F, radius + thickness),
            .rotation = {glm::cross(axis, up), axis, up},
            .sides = 128};
}

Piece plinth() {
    Profile outline = arc({plinth_radius - 0.05F, plinth_height - 0.05F}, 0.05F, 0, 90, 6);
    outline.insert(outline.begin(), {{plinth_radius - 0.2F, 0},
                                     {plinth_radius - 0.2F, plinth_gap},
                                     {plinth_radius - 0.01F, plinth_gap},
                                     {plinth_radius, plinth_gap + 0.01F},
                                     {plinth_radius, plinth_gap + 0.02F}});
    outline.emplace_back(pavement_radius, plinth_height);
    return {.profile = outline, .material = glaze({0.62F, 0.55F, 0.44F}, 0.5F), .sides = 256, .casts_shadow = false};
}

Piece pavement(const Material& material) {
    return {.profile = {{pavement_radius, plinth_height}, {0, plinth_height}},
            .material = material,
            .sides = 256,
            .longest_edge = 0.04F,
            .casts_shadow = false};
}

/// Its rings get closer towards the plinth, where the shadow is.
Piece floor_disc() {
    constexpr int rings = 72;
    Profile outline;
    for (int ring = rings; ring >= 0; --ring) {
        const float out = float(ring) / rings;
        outline.emplace_back(glm::mix(plinth_radius - 0.2F, floor_radius, out * out * (0.3F + 0.7F * out)), 0);
    }
    return {.profile = outline,
            .material = {.unlit = true},
            .sides = 160,
            .longest_edge = floor_radius,
            .casts_shadow = false,
            .is_floor = true};
}

std::vector<Piece> arrange(std::vector<ModelImage>& images) {
    images = {{"pavement", lay(pavement_mosaic())}, {"vase", lay(vase_mosaic())}};
    return {
        vase(tiled(1, 3, 0.18F)),
        ring(),
        bowl(),
        ball(on_plinth(0.50F, 1.15F, 0.58F), 0.58F, glaze({0.68F, 0.020F, 0.010F}, 0.12F)),
        ball(on_plinth(1.80F, 1.10F, 0.32F), 0.32F, glaze({0.004F, 0.30F, 0.31F}, 0.12F)),
        ball(on_plinth(-0.52F, 2.02F, 0.17F), 0.17F, gold),
        ball(on_plinth(-1.90F, 0.98F, 0.46F), 0.27F, glaze({0.85F, 0.21F, 0.005F}, 0.42F)),
        ball(on_plinth(-1.40F, 1.12F, 0.45F), 0.25F, glaze({0.86F, 0.52F, 0.01F}, 0.42F)),
        ball(on_plinth(-1.52F, 0.63F, 0.48F), 0.27F, glaze({0.85F, 0.16F, 0.005F}, 0.42F)),
        pavement(tiled(0, 4, 0.6F)),
        plinth(),
        floor_disc(),
    };
}

Shadows shadows_of(const std::vector<Piece>& pieces) {
    // The pavement and its rim throw their shadow as one drum.
    const Profile drum{{0, plinth_gap},
                       {plinth_radius, plinth_gap},
                       {plinth_radius, plinth_height - 0.04F},
                       {plinth_radius - 0.04F, plinth_height},
                       {0, plinth_height}};
    std::vector<Solid> solids{{TurnedDistance(drum), glm::mat3(1), glm::vec3(0), {0.9F, 0.78F, 0.6F}}};
    for (const Piece& piece : pieces) {
        if (!piece.casts_shadow) continue;
        const glm::vec3 color = piece.material.map(Map::BaseColor) ? stone::cobalt / 255.0F : piece.material.base_color;
        solids.push_back({TurnedDistance(piece.profile), glm::transpose(piece.rotation), piece.position, color});
    }
    return {std::move(solids), direction_at(studio::key.azimuth, studio::key.elevation)};
}

/// A pool of light that fades into the background, so that the floor has no edge.
glm::vec3 floor_color(const glm::vec3& point) {
    const float out = glm::length(point) / floor_radius;
    const float fade = std::max(1 - out * out, 0.0F) / (1 + 6 * out * out);
    return glm::mix(staging.background, pool_of_light, fade * fade);
}

Primitive shape(const Piece& piece, const Shadows& shadows, unsigned threads) {
    Primitive surface = turn(subdivided(piece.profile, piece.longest_edge), piece.sides);
    surface.colors.resize(surface.positions.size());
    const size_t rings = surface.positions.size() / (piece.sides + 1);
    parallel_for(piece.sides + 1, threads, [&](size_t side) {
        for (size_t i = side * rings; i < (side + 1) * rings; ++i) {
            const glm::vec3 point = piece.rotation * surface.positions[i] + piece.position;
            const glm::vec3 light = shadows.light_reaching(point, piece.rotation * surface.normals[i]);
            surface.colors[i] = {piece.is_floor ? light * floor_color(point) : light, 1};
        }
    });
    return surface;
}

}  // namespace

Model make_still_life(unsigned threads) {
    Model model{.staging = staging};
    const std::vector<Piece> pieces = arrange(model.images);
    const Shadows shadows = shadows_of(pieces);
    for (const Piece& piece : pieces) {
        const auto index = uint32_t(model.meshes.size());
        model.materials.push_back(piece.material);
        model.meshes.emplace_back().primitives.emplace_back(shape(piece, shadows, threads)).material = index;
        model.nodes.push_back({.transform = {piece.position, glm::quat_cast(glm::dmat3(piece.rotation))},
                               .mesh = index,
                               .scenery = piece.is_floor});
    }
    return model;
}

}  // namespace tessera::scene
