// The workloads' shaders and their uniform blocks, whose C++ layout is also their std140 layout.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "bench/frames/program.hpp"

namespace tessera::bench {

/// Block 0 of every program that draws in three dimensions.
struct Camera {
    glm::mat4 view_projection;
    glm::mat4 light_space;
    glm::vec4 eye;
};

/// Their block 1.
struct Object {
    glm::mat4 model;
    glm::vec4 tint;
};

struct Light {
    glm::vec4 position;
    glm::vec4 color;
};

/// The camera's axes in the world.
struct Billboard {
    glm::vec4 right;
    glm::vec4 up;
};

using PbrLights = std::array<Light, 4>;
using DeferredLights = std::array<Light, 8>;
using Joints = std::array<glm::mat4, 32>;
using Taps = std::array<glm::vec4, 5>;  ///< Each an offset in uv, and a weight.

inline constexpr uint32_t shadow_map_size = 2048;

// Each comment lists the attributes, then any further block and textures.

Program plain_program();     ///< Position, normal.
Program skinned_program();   ///< Position, normal, joints, weights; Joints.
Program textured_program();  ///< Position, normal, uv; albedo.
Program cutout_program();    ///< The same, and discards where the albedo is clear.
Program caster_program();    ///< Position.
Program shadowed_program();  ///< Position, normal, uv; albedo, shadow map.
Program gbuffer_program();   ///< Position, normal, uv; albedo. Writes albedo, normal and position.
Program lighting_program();  ///< Three vertices without attributes; DeferredLights as block 0. Reads the G-buffer.
Program pbr_program();       ///< Position, normal, uv; PbrLights; albedo, normals, material, sky.

Program gradient_program();   ///< Position in NDC, colour.
Program sprite_program();     ///< Corner, (x, y, radius, angle), colour; (height / width, 1) as block 0; the sprite.
Program wireframe_program();  ///< Position, normal.
Program point_program();      ///< (Position, size), colour.

// These take a corner, a shape and a colour. The shape starts with its centre in NDC, and the comments give the rest.
Program rectangle_program();  ///< Half its size in NDC.
Program stroke_program();     ///< Half its run and rise in pixels.
Program circle_program();     ///< Its radius in pixels.
Program glyph_program();      ///< Its column and row in the atlas; the atlas.

Program batch_program();    ///< Position in the pixels of 1920x1080, uv, colour; no blocks; the map.
Program solid_program();    ///< Position. Paints the tint.
Program imagery_program();  ///< Position, uv; the map.
Program road_program();     ///< Position, uv with u from -1 to 1 across the ribbon. Fades at its sides.
Program voxel_program();    ///< (Position, layer) as integers, (uv, light); an array of maps.

// These cover the target with three vertices that have no attributes.
Program filter_program();     ///< Taps as block 0; the source.
Program tone_program();       ///< Radiance, its glow, its mean. Writes luma to alpha.
Program antialias_program();  ///< A texel's size as block 0; the source, with luma in alpha.

Program terrain_program();    ///< A quad patch's corner (x, z); heights.
Program billboard_program();  ///< (Position, radius), colour; Billboard as block 1; the cut-out sprite.

}  // namespace tessera::bench
