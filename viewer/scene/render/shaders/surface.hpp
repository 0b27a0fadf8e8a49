// The shaders that draw a model's parts, and what they are fed.
//
// They work in stage space. It has the environment's axes, so that no lookup needs a rotation; it starts just in front
// of what the camera sees, and that is about a thousand units across, so that floats suffice for a model of any size
// at any place.
#pragma once

#include <array>
#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>
#include <tessera/render_pipeline.hpp>

#include "scene/material.hpp"
#include "scene/render/look.hpp"

namespace tessera::scene {

/// Which fragments of a draw are kept, and with what alpha.
enum class Coverage : uint8_t {
    Opaque,
    Masked,      ///< Those whose alpha reaches the cutoff, with soft edges if multisampled.
    SolidParts,  ///< The same with hard edges, so that a blended draw can add exactly the rest.
    Blended,     ///< Those whose alpha is below the cutoff, with that alpha.
};

/// The push constants.
struct DrawConstants {
    glm::mat4 to_clip;
    glm::mat4 to_stage;
    glm::mat3 normal_to_stage;
    glm::mat3 tangent_to_stage;
    float handedness;  ///< -1 if that mirrors.
    float alpha_cutoff;
    uint32_t id;
    Coverage coverage;
    bool lit;
};

struct ShadowConstants {
    glm::mat4 to_map{1};  ///< Gives the map's UV and depth.
    glm::vec3 to_light{0};
    float texel = 0;      ///< Its width in stage space.
    int32_t caster = -1;  ///< The lamp that casts shadows; with -1, the environment's key light does.
    bool enabled = false;
};

/// Binding 0 of group 0. The lamps are at 1, the reflections at 2, the albedo table at 3, their sampler at 4, the
/// shadow map at 5 and its sampler at 6.
struct FrameConstants {
    glm::vec4 eye{0};       ///< Its place and 1, or if orthographic, the direction to it and 0.
    glm::vec4 to_depth{0};  ///< Times a place, it gives metres from the camera's plane.
    glm::mat3 to_world{1};  ///< For directions.
    std::array<glm::vec3, 9> diffuse_light{};
    glm::vec3 key_color{0};
    glm::vec3 wire_color{0};
    ShadowConstants shadow{};
    uint32_t lamp_count = 0;
    float point_size = 1;
    Shading shading{};
    bool tone_mapped = false;
    bool multisampled = false;
};

/// A punctual light.
struct Lamp {
    glm::vec4 place;  ///< As FrameConstants::eye.
    glm::vec3 intensity;
    float inverse_range_squared;
    /// The light is scaled by the square of `dot(cone.xyz, direction to the lamp) + cone.w`, clamped to 0..1.
    glm::vec4 cone;
};

inline constexpr uint32_t most_uv_sets = 4;

struct MapConstants {
    glm::mat3x2 uv_transform{1};
    uint8_t uv = 0;  ///< Which of the vertex's UVs.
    uint8_t channel = 0;
    bool used = false;
    bool as_before = false;  ///< It reads the same texel as the last map of single numbers that is used.
};

/// Binding 0 of group 1. Map i is at binding 1 + 2 * i, and its sampler at the next.
struct MaterialConstants {
    glm::vec4 base_color;
    glm::vec3 emission;
    glm::vec3 specular;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    bool specular_glossiness;
    std::array<MapConstants, map_count> maps{};
};

/// Every varying is stored and interpolated, so a draw takes the shortest list that has all it needs. Each starts with
/// the position and the normal.
enum class Layout : uint8_t {
    Plain,
    Colored,  ///< Then the colour.
    Mapped,   ///< Then the tangent and one UV.
    Full,     ///< Then the tangent, four UVs and the colour.
};

enum class Output : uint8_t {
    Color,
    MaskedColor,
    Surfaces,  ///< Depth, normal and id, masked.
    Depth,
    MaskedDepth,
};

Shaders surface_shaders(Layout layout, Output output);

/// Drawn with three vertices, it copies the texture at binding 0, dividing the colour by the alpha.
Shaders straight_alpha_shaders();

}  // namespace tessera::scene
