#include "scene/import/assimp/fbx/shaders.hpp"

#include <fmt/core.h>
#include <modp_b64.h>

#include <algorithm>

#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

/// The property that has an input's value, and the one that its texture is linked to.
struct Input {
    std::string_view value{};
    std::string_view map{};
};

/// How one kind of physical material names its inputs, after a prefix.
struct Shader {
    std::string_view prefix;
    Input color;  ///< A material is of this kind if it has this value.
    Input metallic;
    Input roughness;
    Input emission;
    std::string_view emission_strength{};
    std::string_view normal_map;
    std::string_view occlusion_map{};
    std::string_view opacity_map{};
    std::string_view transmission{};
    std::string_view roughness_inverted{};  ///< It is 1 if the roughness is glossiness.
};

constexpr std::array<Shader, 5> physical_shaders{{
    {.prefix = "Maya|",  // Standard Surface, and Arnold's.
     .color = {"baseColor", "baseColor"},
     .metallic = {"metalness", "metalness"},
     .roughness = {"specularRoughness", "specularRoughness"},
     .emission = {"emissionColor", "emissionColor"},
     .emission_strength = "emission",
     .normal_map = "normalCamera",
     .opacity_map = "opacity",
     .transmission = "transmission"},
    {.prefix = "Maya|",  // Stingray.
     .color = {"base_color", "TEX_color_map"},
     .metallic = {"metallic", "TEX_metallic_map"},
     .roughness = {"roughness", "TEX_roughness_map"},
     .emission = {"emissive", "TEX_emissive_map"},
     .emission_strength = "emissive_intensity",
     .normal_map = "TEX_normal_map",
     .occlusion_map = "TEX_ao_map"},
    {.prefix = "3dsMax|Parameters|",  // Physical.
     .color = {"base_color", "base_color_map"},
     .metallic = {"metalness", "metalness_map"},
     .roughness = {"roughness", "roughness_map"},
     .emission = {"emit_color", "emit_color_map"},
     .emission_strength = "emission",
     .normal_map = "bump_map",
     .opacity_map = "cutout_map",
     .transmission = "transparency",
     .roughness_inverted = "roughness_inv"},
    {.prefix = "3dsMax|main|",  // PBR.
     .color = {"basecolor", "base_color_map"},
     .metallic = {"metalness", "metalness_map"},
     .roughness = {"roughness", "roughness_map"},
     .emission = {"emit_color", "emit_color_map"},
     .normal_map = "norm_map",
     .occlusion_map = "ao_map",
     .opacity_map = "opacity_map",
     .roughness_inverted = "useGlossiness"},
    {.prefix = "3dsMax|main|",  // glTF.
     .color = {"baseColor", "baseColorMap"},
     .metallic = {"metalness", "metalnessMap"},
     .roughness = {"roughness", "roughnessMap"},
     .emission = {"emissionColor", "emissionMap"},
     .normal_map = "normalMap",
     .occlusion_map = "ambientOcclusionMap",
     .opacity_map = "AlphaMap"},
}};

/// The names by which an object refers to its file, the relative one first.
std::vector<std::string> file_names_of(const Object& object) {
    std::vector<std::string> names;
    for (const char* field : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view name = object.field(field).text(); !name.empty()) names.emplace_back(name);
    }
    return names;
}

/// The video, as FBX calls an image, that has this one's content: a file that several use is embedded once.
const Object* holder_of(const Document& document, const Object& video) {
    const auto has_content = [](const Object& object) { return !object.field("Content").bytes.empty(); };
    if (has_content(video)) return &video;
    const std::vector<std::string> names = file_names_of(video);
    for (const Object& other : document.objects()) {
        if (other.kind() == "Video" && has_content(other) && file_names_of(other) == names) return &other;
    }
    return nullptr;
}

/// Text files have it in pieces of base64. Damage there leaves an image that the renderer will warn of.
std::vector<uint8_t> content_of(const Object& video) {
    std::vector<uint8_t> bytes;
    for (const Value& piece : (*video.record)["Content"].values) {
        std::string text(piece.bytes);
        if (piece.type == 'S') modp::b64_decode(text);
        bytes.insert(bytes.end(), text.begin(), text.end());
    }
    return bytes;
}

class ShaderConverter {
public:
    ShaderConverter(const Scene& scene, const Object& material, const std::vector<std::string_view>& uv_sets)
        : scene_(scene), object_(material), uv_sets_(uv_sets) {}

    Draft convert() {
        material_.name = object_.name;
        const auto* shader = std::ranges::find_if(physical_shaders, [&](const Shader& candidate) {
            return values_.has(fmt::format("{}{}", candidate.prefix, candidate.color.value));
        });
        if (shader != physical_shaders.end()) {
            read_physical(*shader);
        } else {
            read_classic_colors();
            read_classic_reflection();
        }
        return draft_;
    }

private:
    /// The first that has a file, under any layers and filters.
    [[nodiscard]] const Object* file_texture(const Object* texture) const {
        for (int depth = 0; texture && depth < 8; ++depth) {
            if (!file_names_of(*texture).empty() || !texture->parts("Video").empty()) return texture;
            if (texture->kind() == "LayeredTexture" && texture->parts("Texture").size() > 1) {
                scene_.job.imported.warn(
                    fmt::format("of the layers of texture \"{}\", only the first is drawn", texture->name));
            }
            const auto inner =
                std::ranges::find(texture->sources, "Texture", [](auto& link) { return link.object->kind(); });
            texture = inner == texture->sources.end() ? nullptr : inner->object;
        }
        return nullptr;
    }

    [[nodiscard]] std::optional<uint32_t> image_of(const Object& texture) const {
        std::vector<std::string> names = file_names_of(texture);
        for (const Object* video : texture.parts("Video")) {
            std::ranges::copy(file_names_of(*video), std::back_inserter(names));
            if (const Object* holder = holder_of(scene_.document, *video)) {
                const std::string& name = names.empty() ? video->name : names[0];
                return scene_.job.materials.embedded_image(holder, name, [&] { return content_of(*holder); });
            }
        }
        return scene_.job.materials.image_at(names);
    }

    bool read_map(Map map, std::string_view property) {
        const Object* linked = object_.input(property, "Texture");
        const Object* texture = file_texture(linked ? linked : object_.input(property, "LayeredTexture"));
        const std::optional<uint32_t> image = texture ? image_of(*texture) : std::nullopt;
        if (!image) return false;

        const Properties& placing = texture->properties;
        const auto set = std::ranges::find(uv_sets_, placing.text("UVSet"));
        TextureUse use{.image = *image,
                       .uv_set = set == uv_sets_.end() ? 0 : uint32_t(set - uv_sets_.begin()),
                       .uv_transform = uv_transform_of(placing.vector("Scaling", glm::dvec3(1)),
                                                       placing.vector("Rotation").z, placing.vector("Translation"))};
        if (placing.number("WrapModeU") == 1) use.sampler.address_u = AddressMode::ClampToEdge;
        if (placing.number("WrapModeV") == 1) use.sampler.address_v = AddressMode::ClampToEdge;
        material_.map(map) = use;
        return true;
    }

    /// A texture takes the place of the value, which exporters leave black or grey.
    void read_base_color(const glm::dvec3& color, std::string_view map) {
        material_.base_color = {read_map(Map::BaseColor, map) ? glm::dvec3(1) : color, 1};
        const bool lost_texture = object_.input(map, "Texture") && color == glm::dvec3(0);
        if (lost_texture && !material_.map(Map::BaseColor)) material_.base_color = clay_color;
    }

    void read_classic_colors() {
        const auto color = [&](const std::string& name, const glm::dvec3& otherwise) {
            return values_.vector(name + "Color", otherwise) * values_.number(name + "Factor", 1);
        };
        read_base_color(color("Diffuse", values_.vector("Diffuse", clay_color)), "DiffuseColor");
        material_.emission = color("Emissive", glm::dvec3(0));
        if (read_map(Map::Emission, "EmissiveColor")) {
            material_.emission = glm::vec3(float(values_.number("EmissiveFactor", 1)));
        }

        // Exporters disagree on the two transparencies, and most write what they meant as the opacity too.
        const glm::dvec3 clear = values_.vector("TransparentColor") * values_.number("TransparencyFactor");
        const double opacity =
            values_.has_own("Opacity") ? values_.number("Opacity") : 1 - (clear.r + clear.g + clear.b) / 3;
        const bool mapped = read_map(Map::Opacity, "TransparentColor") || read_map(Map::Opacity, "TransparencyFactor");
        material_.base_color.a = mapped ? 1 : float(opacity);
        draft_.transparency = scene_.document.is_from("Maya");
    }

    void read_classic_reflection() {
        const auto exponent = float(values_.number("ShininessExponent", values_.number("Shininess", 20)));
        if (scene_.document.is_from("Blender")) {
            const bool rough_map = read_map(Map::Roughness, "ShininessExponent");
            material_.roughness = rough_map ? 1 : roughness_of_blender(exponent, 100);
            material_.metallic =
                read_map(Map::Metallic, "ReflectionFactor") ? 1 : float(values_.number("ReflectionFactor"));
        } else {
            const bool matte = lower_case(object_.field("ShadingModel").text()) == "lambert";
            const glm::dvec3 specular = values_.vector("SpecularColor") * values_.number("SpecularFactor", 1);
            material_.roughness = matte ? 1 : roughness_of_phong(exponent, specular);
        }
        for (const char* unused : {"SpecularColor", "SpecularFactor", "ReflectionColor", "DisplacementColor"}) {
            if (object_.input(unused, "Texture")) scene_.job.imported.ignore(fmt::format("{} maps", unused));
        }
        if (!read_map(Map::Normal, "NormalMap")) draft_.bump = read_map(Map::Normal, "Bump");
    }

    void read_physical(const Shader& shader) {
        const auto named = [&](std::string_view name) { return fmt::format("{}{}", shader.prefix, name); };
        const auto read_number = [&](Map map, const Input& input) {
            return read_map(map, named(input.map)) ? 1 : float(values_.number(named(input.value)));
        };
        read_base_color(values_.vector(named(shader.color.value)), named(shader.color.map));
        material_.metallic = read_number(Map::Metallic, shader.metallic);

        const bool as_glossiness = values_.has(named("glossiness"));
        material_.roughness =
            read_number(Map::Roughness, as_glossiness ? Input{"glossiness", "glossiness_map"} : shader.roughness);
        draft_.glossiness = values_.number(named(shader.roughness_inverted), as_glossiness) == 1;
        if (draft_.glossiness && !material_.map(Map::Roughness)) material_.roughness = 1 - material_.roughness;

        const bool glows = read_map(Map::Emission, named(shader.emission.map));
        material_.emission = (glows ? glm::dvec3(1) : values_.vector(named(shader.emission.value))) *
                             values_.number(named(shader.emission_strength), 1);
        draft_.bump = read_map(Map::Normal, named(shader.normal_map));
        read_map(Map::Occlusion, named(shader.occlusion_map));
        if (!read_map(Map::Opacity, named(shader.opacity_map))) {
            material_.base_color.a = float(values_.number(named("opacity"), 1));
        }
        if (const double transmission = values_.number(named(shader.transmission)); transmission > 0) {
            scene_.job.imported.warn(
                fmt::format("material \"{}\" refracts, and is drawn only translucent", object_.name));
            material_.base_color.a *= float(1 - 0.75 * transmission);
        }
    }

    const Scene& scene_;
    const Object& object_;
    const Properties& values_ = object_.properties;
    const std::vector<std::string_view>& uv_sets_;
    Draft draft_;
    Material& material_ = draft_.material;
};

}  // namespace

Draft draft_of(const Scene& scene, const Object& material, const std::vector<std::string_view>& uv_sets) {
    return ShaderConverter(scene, material, uv_sets).convert();
}

}  // namespace tessera::scene::assimp::fbx
