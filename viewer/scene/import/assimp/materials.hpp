// What the formats' materials have in common. None of them can say that a back face is hidden, and their files are
// often open or wound both ways, so every material is double-sided.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>

#include "scene/import/files.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::assimp {

/// What has no material looks like light clay.
inline constexpr glm::vec4 clay_color{0.60F, 0.56F, 0.50F, 1};
inline constexpr float clay_roughness = 0.6F;

/// A material whose maps may yet turn out to hold something other than Material asks for.
struct Draft {
    Material material{.base_color = clay_color, .roughness = clay_roughness};
    bool bump = false;          ///< Its normal map may hold heights.
    bool glossiness = false;    ///< Its roughness map is white where it is smooth.
    bool transparency = false;  ///< Its opacity map, if it has no alpha, is white where it is clear.
};

/// The roughness whose highlight is about as wide and as strong as a Phong material's.
float roughness_of_phong(float exponent, const glm::vec3& specular);

/// Blender writes `most` times the square of its own smoothness as the exponent.
float roughness_of_blender(float exponent, float most);

/// For UVs whose V was flipped, the transform that scales, turns by `degrees` and moves the file's own.
glm::mat3 uv_transform_of(const glm::vec2& scale, double degrees, const glm::vec2& offset);

/// Fills a model's materials and images.
class Materials {
public:
    Materials(Imported& imported, const ModelFolder& folder) : imported_(imported), folder_(folder) {}

    /// The image at the first of the paths that leads to one. If none does, there is a warning.
    std::optional<uint32_t> image_at(const std::vector<std::string>& references);
    /// `read` is called once for each `holder`.
    uint32_t embedded_image(const void* holder, const std::string& name,
                            const std::function<std::vector<uint8_t>()>& read);

    uint32_t add(Draft draft);
    /// For a primitive that has no material: clay, or white under vertex colours.
    uint32_t plain(const Primitive& primitive);

    /// Looks into the images whose meaning the formats leave open, converts those that need it, and sets alpha modes.
    void interpret_maps(unsigned threads);

private:
    uint32_t add_image(const std::string& name, std::vector<uint8_t> bytes);

    Imported& imported_;
    const ModelFolder& folder_;
    std::vector<Draft> drafts_;  ///< By material.
    std::map<std::filesystem::path, uint32_t> files_;
    std::map<const void*, uint32_t> embedded_;
    std::array<std::optional<uint32_t>, 2> plain_;
};

}  // namespace tessera::scene::assimp
