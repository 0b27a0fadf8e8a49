// Shaders that make an Environment. Each is drawn with three vertices over its whole target.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <tessera/render_pipeline.hpp>

namespace tessera::scene {

struct SoftBoxConstants {
    glm::mat3 to_box;  ///< A direction meets the box where this makes both its x and its y smaller than its z.
    glm::vec3 radiance;
};

/// The studio as an environment map. Binding 0 has the soft boxes.
Shaders studio_shaders();

/// A panorama as an environment map. Bindings 0 and 1 are the panorama and its sampler, and the push constant is the
/// level to read.
Shaders panorama_shaders();

/// One direction in a lobe about +Z, and the level that is as blurred as the gaps between the directions are wide.
struct LobeSample {
    glm::vec3 direction;
    float level;
};

/// An environment map through a lobe. Bindings 0 to 2 are the map, its sampler and the LobeSamples.
Shaders blur_shaders();

/// The albedo table: what a surface mirrors of even light is its head-on reflectance times red, plus green. Binding 0
/// has points that fill the unit disc's upper half evenly, as vec2s.
Shaders albedo_table_shaders();

/// Each texel of an environment map as a direction and the solid angle that it stands for, which is 0 in the margin.
Shaders direction_shaders();

}  // namespace tessera::scene
