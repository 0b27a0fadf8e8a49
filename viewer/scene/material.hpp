// glTF's metallic-roughness material, which every format's is turned into.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <tessera/core/state.hpp>

namespace tessera::scene {

inline constexpr SamplerState repeating_trilinear{.address_u = AddressMode::Repeat,
                                                  .address_v = AddressMode::Repeat,
                                                  .mag_filter = Filter::Linear,
                                                  .min_filter = Filter::Linear,
                                                  .mipmap_filter = Filter::Linear};

struct TextureUse {
    uint32_t image = 0;
    SamplerState sampler = repeating_trilinear;
    uint32_t uv_set = 0;
    glm::mat3 uv_transform{1};
    uint32_t channel = 0;  ///< Which one a map of single numbers reads, from 0 for red to 3 for alpha.
};

/// Each multiplies the material's factor of the same name.
enum class Map : uint8_t {
    BaseColor,  ///< sRGB, with alpha.
    Emission,   ///< sRGB.
    Specular,   ///< sRGB, with glossiness in alpha.
    Normal,     ///< In tangent space, with +Y up in the image.
    // Single numbers.
    Roughness,
    Metallic,
    Occlusion,
    Opacity,  ///< Multiplies the base colour's alpha.
};
inline constexpr size_t map_count = 8;

/// In the order in which they are drawn.
enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

struct Material {
    std::string name{};
    glm::vec4 base_color{1};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 1;
    /// With this reflectance at normal incidence, the material is KHR_materials_pbrSpecularGlossiness's: the base
    /// colour is the diffuse one, `roughness` is 1 less the glossiness, and `metallic` plays no part.
    std::optional<glm::vec3> specular{};
    float normal_scale = 1;
    float occlusion_strength = 1;
    std::array<std::optional<TextureUse>, map_count> maps{};
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;

    std::optional<TextureUse>& map(Map which) { return maps[size_t(which)]; }
    [[nodiscard]] const std::optional<TextureUse>& map(Map which) const { return maps[size_t(which)]; }
};

}  // namespace tessera::scene
