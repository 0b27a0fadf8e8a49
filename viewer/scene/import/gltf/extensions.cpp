#include "scene/import/gltf/extensions.hpp"

#include <algorithm>

#include "scene/import/failure.hpp"

namespace tessera::scene::gltf {
namespace {

constexpr std::string_view supported_extensions[] = {"EXT_mesh_gpu_instancing",
                                                     "EXT_meshopt_compression",
                                                     "EXT_texture_webp",
                                                     "KHR_draco_mesh_compression",
                                                     "KHR_lights_punctual",
                                                     "KHR_materials_emissive_strength",
                                                     "KHR_materials_pbrSpecularGlossiness",
                                                     "KHR_materials_unlit",
                                                     "KHR_mesh_quantization",
                                                     "KHR_node_visibility",
                                                     "KHR_texture_transform",
                                                     "MSFT_lod"};

/// Metadata, and alternatives to what the core file holds anyway. The picture is right without them.
constexpr std::string_view harmless_extensions[] = {
    "EXT_mesh_features",       "EXT_structural_metadata", "EXT_texture_avif", "KHR_materials_variants",
    "KHR_meshopt_compression", "KHR_texture_basisu",      "KHR_xmp",          "KHR_xmp_json_ld",
    "MSFT_texture_dds"};

/// A material's extension does nothing while this property has its default. Exporters often write it so.
struct Switch {
    std::string_view extension;
    std::string_view property;
    double off = 0;
};

constexpr Switch material_switches[] = {{"KHR_materials_anisotropy", "anisotropyStrength"},
                                        {"KHR_materials_clearcoat", "clearcoatFactor"},
                                        {"KHR_materials_diffuse_transmission", "diffuseTransmissionFactor"},
                                        {"KHR_materials_dispersion", "dispersion"},
                                        {"KHR_materials_ior", "ior", 1.5},
                                        {"KHR_materials_iridescence", "iridescenceFactor"},
                                        {"KHR_materials_transmission", "transmissionFactor"},
                                        {"KHR_materials_volume", "thicknessFactor"}};

bool is_among(const auto& names, std::string_view name) { return std::ranges::find(names, name) != std::end(names); }

bool is_switched_off(const Json& extension) {
    return std::ranges::any_of(material_switches, [&](const Switch& each) {
        return each.extension == extension.name() && extension[each.property].number(each.off) == each.off;
    });
}

void note_extension(std::string_view name, bool may_show, Imported& imported) {
    if (is_among(supported_extensions, name)) return;
    imported.ignore(std::string(name));
    if (!may_show || is_among(harmless_extensions, name)) return;
    const bool blended = name == "KHR_materials_transmission";
    imported.warn(fmt::format("the extension {} is {}", name, blended ? "only approximated, by blending" : "ignored"));
}

}  // namespace

void check_required_extensions(const Json& root) {
    std::string missing;
    for (const Json& name : root["extensionsRequired"].items()) {
        if (!is_among(supported_extensions, name.text())) missing.append(missing.empty() ? "" : " and ") += name.text();
    }
    if (!missing.empty()) fail("it requires {}, which Tessera does not support", missing);
}

void note_declared_extensions(const Json& root, Imported& imported) {
    for (const Json& name : root["extensionsUsed"].items()) {
        note_extension(name.text(), !name.text().starts_with("KHR_materials_"), imported);
    }
}

void note_material_extensions(const Json& material, Imported& imported) {
    for (const Json& extension : material["extensions"].members()) {
        note_extension(extension.name(), !is_switched_off(extension), imported);
    }
}

}  // namespace tessera::scene::gltf
