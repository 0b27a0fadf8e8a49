#include "scene/import/gltf/materials.hpp"

#include <algorithm>

#include "scene/import/gltf/extensions.hpp"

namespace tessera::scene::gltf {
namespace {

constexpr std::string_view specular_glossiness = "KHR_materials_pbrSpecularGlossiness";

enum ImageChannel : uint32_t { Red, Green, Blue };

float fraction(const Json& factor, double otherwise) { return float(std::clamp(factor.number(otherwise), 0.0, 1.0)); }

AlphaMode alpha_mode_of(const Json& mode) {
    const std::string_view name = mode.text("OPAQUE");
    if (name == "OPAQUE") return AlphaMode::Opaque;
    if (name == "MASK") return AlphaMode::Mask;
    if (name == "BLEND") return AlphaMode::Blend;
    mode.refuse("an alpha mode");
}

/// Glass that is drawn opaque hides what it is there to show. Blending neither tints nor refracts, so some of the
/// surface stays, to carry its colour and highlights, and more if it is frosted.
void approximate_transmission(Material& material, const Json& extension) {
    const float metallic = material.map(Map::Metallic) ? 0 : material.metallic;
    const float roughness = material.map(Map::Roughness) ? 0 : material.roughness;
    const float passing = fraction(extension["transmissionFactor"], 0) * (1 - metallic) * (0.75F - 0.35F * roughness);
    if (passing == 0 || material.alpha_mode == AlphaMode::Mask) return;
    if (material.alpha_mode == AlphaMode::Opaque) material.base_color.a = 1;
    material.base_color.a *= 1 - passing;
    material.alpha_mode = AlphaMode::Blend;
}

}  // namespace

MaterialImporter::MaterialImporter(Document& document, Imported& imported)
    : document_(document),
      imported_(imported),
      textures_(document, imported),
      in_model_(document.materials.size() + 1) {}

uint32_t MaterialImporter::use(const Json& reference) {
    const size_t index = reference ? document_.materials.index(reference) : document_.materials.size();
    if (!in_model_[index]) {
        std::vector<Material>& materials = imported_.model.materials;
        const auto read = [&](const Json& source) { return convert(source); };
        materials.push_back(reference ? document_.materials.read(index, read) : convert(reference));
        in_model_[index] = uint32_t(materials.size() - 1);
    }
    return *in_model_[index];
}

Material MaterialImporter::convert(const Json& source) {
    Material material{.name = std::string(source["name"].text()),
                      .alpha_mode = alpha_mode_of(source["alphaMode"]),
                      .alpha_cutoff = float(source["alphaCutoff"].number(0.5)),
                      .double_sided = source["doubleSided"].flag(),
                      .unlit = bool(source.extension("KHR_materials_unlit"))};
    add_base(material, source);
    if (!material.unlit) add_lit_parts(material, source);
    note_material_extensions(source, imported_);
    return material;
}

void MaterialImporter::add_base(Material& material, const Json& source) {
    const Json glossy = source.extension(specular_glossiness);
    const Json pbr = source["pbrMetallicRoughness"];
    const bool is_glossy = glossy && !material.unlit;
    material.base_color = (is_glossy ? glossy["diffuseFactor"] : pbr["baseColorFactor"]).vector(glm::dvec4(1));
    material.map(Map::BaseColor) = textures_.use(is_glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"]);
}

void MaterialImporter::add_lit_parts(Material& material, const Json& source) {
    if (const Json glossy = source.extension(specular_glossiness)) {
        material.specular = glossy["specularFactor"].vector(glm::dvec3(1));
        material.roughness = 1 - fraction(glossy["glossinessFactor"], 1);
        material.map(Map::Specular) = textures_.use(glossy["specularGlossinessTexture"]);
    } else {
        const Json pbr = source["pbrMetallicRoughness"];
        material.metallic = fraction(pbr["metallicFactor"], 1);
        material.roughness = fraction(pbr["roughnessFactor"], 1);
        material.map(Map::Roughness) = textures_.use(pbr["metallicRoughnessTexture"], Green);
        material.map(Map::Metallic) = textures_.use(pbr["metallicRoughnessTexture"], Blue);
    }
    material.normal_scale = float(source["normalTexture"]["scale"].number(1));
    material.map(Map::Normal) = textures_.use(source["normalTexture"]);
    material.occlusion_strength = fraction(source["occlusionTexture"]["strength"], 1);
    material.map(Map::Occlusion) = textures_.use(source["occlusionTexture"], Red);

    const double strength = source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    material.emission = source["emissiveFactor"].vector(glm::dvec3(0)) * strength;
    if (material.emission != glm::vec3(0)) material.map(Map::Emission) = textures_.use(source["emissiveTexture"]);
    approximate_transmission(material, source.extension("KHR_materials_transmission"));
}

}  // namespace tessera::scene::gltf
