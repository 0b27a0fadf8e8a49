// The choices about a picture, other than its size and camera.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>

namespace tessera::scene {

enum class Shading : uint8_t {
    Pbr,
    Unlit,      ///< The base colour as it is.
    Normals,    ///< In the world, with normal maps: a channel's stored value is 0.5 + 0.5 times the component.
    Wireframe,  ///< Every triangle's edges, hidden or not.
};

enum class ToneMapping : uint8_t { Neutral, None };

enum class Culling : uint8_t { ByMaterial, None, Back, Front };

struct Look {
    Shading shading = Shading::Pbr;
    ToneMapping tone_mapping = ToneMapping::Neutral;
    Culling culling = Culling::ByMaterial;
    std::optional<glm::vec3> background{};  ///< Linear. By default the model's staged one.
    bool transparent = false;               ///< No background: the picture has straight alpha.
    bool shadows = false;
    uint32_t samples = 4;     ///< 1 or 4.
    bool anisotropic = true;  ///< Or else textures are trilinear, which is faster.
    float point_size = 2;     ///< In pixels.
    /// How the studio or the HDRI stands in the world: its right, up and front directions, as columns.
    glm::dmat3 stage{1};
};

}  // namespace tessera::scene
