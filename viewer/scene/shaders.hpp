// The renderer's shaders and what they are fed. Only shaders.cpp is compiled for each instruction set.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <tessera/render_pipeline.hpp>

namespace tessera::scene {

/// The push constants of one draw.
struct DrawConstants {
    glm::mat4 to_view;
    glm::mat4 projection;
    glm::mat3 normal_to_view;
    glm::vec3 up;  ///< The world's, in view space.
    float exposure;
    float alpha_cutoff;
    bool lit;
    bool blended;  ///< Otherwise the shader's alpha is 1.
};

/// The uniform at binding 0 of group 0. The base colour texture is at binding 1 and its sampler at 2.
struct MaterialConstants {
    glm::vec4 base_color;
    glm::vec3 emission;
    glm::mat3 uv_transform;
    float metallic;
    float roughness;
};

enum class Shading : uint8_t { Plain, Textured, Cutout };

/// The vertex attributes are position, normal, UV and colour. Cutout is Textured with an alpha test.
Shaders surface_shaders(Shading shading);

}  // namespace tessera::scene
