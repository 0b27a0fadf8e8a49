// Materials and textures, as the Model gets them.
#include "gltf_support.hpp"

namespace tessera::viewer_test {
namespace {

using scene::Map;

/// Textures 0 and 1 show one file through two images. Texture 2 has WebP with a fallback, and 3 has only KTX.
scene::Imported with_material(const std::string& members) {
    const Folder folder;
    folder.write("a.png", "png");
    folder.write("b.webp", "webp");
    Gltf gltf;
    gltf.set("materials", "[{" + members + "}]");
    gltf.set("images", R"([{"uri": "a.png"}, {"uri": "./A.png"}, {"uri": "b.webp"}])");
    gltf.set("samplers", R"([{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}])");
    gltf.set("textures", R"([{"source": 0}, {"source": 1, "sampler": 0},
        {"source": 0, "extensions": {"EXT_texture_webp": {"source": 2}}},
        {"extensions": {"KHR_texture_basisu": {"source": 2}}}])");
    return gltf.primitive(R"("material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1})").load(folder);
}

scene::Material material_with(const std::string& members) { return with_material(members).model.materials.at(0); }

TEST_CASE("the default material is a rough white metal") {
    const scene::Material material = Gltf().load().model.materials.at(0);
    CHECK(material.base_color == glm::vec4(1));
    CHECK(material.metallic == 1);
    CHECK(material.roughness == 1);
}

TEST_CASE("each map gets its channel and its factor, and each file is held once") {
    const scene::Imported imported = with_material(R"(
        "pbrMetallicRoughness": {"metallicFactor": 0.5, "roughnessFactor": 7, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 1, "scale": -2}, "occlusionTexture": {"index": 0, "strength": 0.25},
        "emissiveTexture": {"index": 2}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})");
    const scene::Material& material = imported.model.materials.at(0);
    CHECK(imported.warnings.empty());
    CHECK(material.metallic == 0.5F);
    CHECK(material.roughness == 1);
    CHECK(material.normal_scale == -2);
    CHECK(material.occlusion_strength == 0.25F);
    CHECK(material.emission == glm::vec3(4, 2, 0));
    CHECK(material.map(Map::Occlusion).value().channel == 0);
    CHECK(material.map(Map::Roughness).value().channel == 1);
    CHECK(material.map(Map::Metallic).value().channel == 2);
    CHECK(imported.model.images.size() == 2);
    CHECK(imported.model.images.at(material.map(Map::Emission).value().image).name == "image \"b.webp\"");

    const SamplerState sampler = material.map(Map::Normal).value().sampler;
    CHECK(sampler.address_u == AddressMode::ClampToEdge);
    CHECK(sampler.address_v == AddressMode::MirrorRepeat);
    CHECK(sampler.mag_filter == Filter::Nearest);
    CHECK(sampler.min_filter == Filter::Linear);
    CHECK(sampler.mipmap_filter == Filter::Nearest);
}

TEST_CASE("a texture transform scales, turns, shifts, and may choose the UV set") {
    const scene::Imported imported = with_material(R"("normalTexture": {"index": 0, "texCoord": 0, "extensions":
        {"KHR_texture_transform": {"scale": [2, 3], "rotation": 1.5707963, "offset": [10, 20], "texCoord": 1}}})");
    const scene::TextureUse use = imported.model.materials.at(0).map(Map::Normal).value();
    check_near({use.uv_transform * glm::vec3(1, 1, 1)}, {{13, 18, 1}});
    CHECK(use.uv_set == 1);
    CHECK_CONTAINS(only_warning(imported), "lacks TEXCOORD_1");
}

TEST_CASE("specular-glossiness replaces the metallic-roughness fallback") {
    const scene::Material material = material_with(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 0, 0, 1],
            "specularFactor": [0, 1, 0], "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 0}}})");
    CHECK(material.base_color == glm::vec4(0.5, 0, 0, 1));
    CHECK(material.specular == glm::vec3(0, 1, 0));
    CHECK(material.roughness == 0.25F);
    CHECK(material.map(Map::Specular).has_value());
    CHECK_FALSE(material.map(Map::BaseColor).has_value());
}

TEST_CASE("what a material has that is not drawn is a warning, unless it has no effect") {
    const auto coated = [](const char* factor) {
        return with_material(
            fmt::format(R"("extensions": {{"KHR_materials_clearcoat": {{"clearcoatFactor": {}}}}})", factor));
    };
    CHECK(only_warning(coated("0.5")) == "the extension KHR_materials_clearcoat is ignored");
    CHECK(coated("0").warnings.empty());
    CHECK_CONTAINS(only_warning(with_material(R"("normalTexture": {"index": 3})")), "texture 3 is not drawn");
    CHECK_THROWS_WITH(with_material(R"("alphaMode": "ADD")"), doctest::Contains(R"(material 0: "alphaMode" is "ADD")"));
}

TEST_CASE("glass is blended, with a warning, but a metal lets no light through") {
    const std::string clear = R"("extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}})";
    const scene::Imported glass = with_material(R"("pbrMetallicRoughness": {"metallicFactor": 0}, )" + clear);
    CHECK_CONTAINS(only_warning(glass), "KHR_materials_transmission is only approximated");
    CHECK(glass.model.materials.at(0).alpha_mode == scene::AlphaMode::Blend);
    CHECK(glass.model.materials.at(0).base_color.a < 1);
    CHECK(material_with(clear).alpha_mode == scene::AlphaMode::Opaque);
}

}  // namespace
}  // namespace tessera::viewer_test
