#include "scene/import/gltf/materials.hpp"

#include <algorithm>
#include <tessera/simd/scalar_math.hpp>

#include "scene/import/failure.hpp"
#include "scene/import/images.hpp"
#include "scene/parallel.hpp"

namespace tessera::scene::gltf {
namespace {

/// A property of an extension; a null value if either is absent.
const tinygltf::Value& property(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(name) ? found->second.Get(name) : absent;
}

double number_or(const tinygltf::Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

glm::dvec2 pair_or(const tinygltf::Value& value, double otherwise) {
    if (value.ArrayLen() != 2) return glm::dvec2(otherwise);
    return {number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise)};
}

const tinygltf::Value& transform_property(const tinygltf::TextureInfo& info, const char* name) {
    return property(info.extensions, "KHR_texture_transform", name);
}

/// Scales, then turns counter-clockwise as seen in the image (where V runs down), then shifts.
glm::mat3 uv_transform(const tinygltf::TextureInfo& info) {
    const glm::dvec2 scale = pair_or(transform_property(info, "scale"), 1);
    const auto rotation = float(number_or(transform_property(info, "rotation"), 0));
    const double cosine = exact::cos(rotation);
    const double sine = exact::sin(rotation);
    return {glm::dvec3(cosine, -sine, 0) * scale.x, glm::dvec3(sine, cosine, 0) * scale.y,
            glm::dvec3(pair_or(transform_property(info, "offset"), 0), 1)};
}

AddressMode address_mode(int wrap) {
    if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return AddressMode::ClampToEdge;
    return wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? AddressMode::MirrorRepeat : AddressMode::Repeat;
}

SamplerState sampler_state(const tinygltf::Sampler& sampler) {
    SamplerState state = repeating_trilinear;
    state.address_u = address_mode(sampler.wrapS);
    state.address_v = address_mode(sampler.wrapT);
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) state.mag_filter = Filter::Nearest;

    const auto is = [&](auto... filters) { return ((sampler.minFilter == filters) || ...); };
    const bool without_mips = is(TINYGLTF_TEXTURE_FILTER_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR);
    if (is(TINYGLTF_TEXTURE_FILTER_NEAREST, TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST,
           TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR)) {
        state.min_filter = Filter::Nearest;
    }
    if (without_mips ||
        is(TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST)) {
        state.mipmap_filter = Filter::Nearest;
    }
    // Vulkan's recipe: it rounds to level 0, and still tells minification from magnification.
    if (without_mips) state.lod_max = 0.25F;
    return state;
}

AlphaMode alpha_mode(const std::string& name) {
    if (name == "OPAQUE") return AlphaMode::Opaque;
    if (name == "MASK") return AlphaMode::Mask;
    if (name == "BLEND") return AlphaMode::Blend;
    fail("\"{}\" is not an alpha mode", name);
}

glm::vec4 color_of(const std::vector<double>& factor, glm::vec4 color) {
    for (size_t i = 0; i < std::min<size_t>(factor.size(), 4); ++i) color[int(i)] = float(factor[i]);
    return color;
}

Material untextured(const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Material material{.base_color = color_of(pbr.baseColorFactor, glm::vec4(1)),
                      .metallic = float(std::clamp(pbr.metallicFactor, 0.0, 1.0)),
                      .roughness = float(std::clamp(pbr.roughnessFactor, 0.0, 1.0)),
                      .alpha_mode = alpha_mode(source.alphaMode),
                      .alpha_cutoff = float(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .unlit = source.extensions.contains("KHR_materials_unlit")};
    // A factor that scales a map says little without the map.
    if (pbr.metallicRoughnessTexture.index >= 0) material.metallic = 0;
    if (source.emissiveTexture.index < 0) {
        const auto& strength = property(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength");
        material.emission = color_of(source.emissiveFactor, glm::vec4(0)) * float(number_or(strength, 1));
    }
    return material;
}

Image load_image(const Document& document, const Source& source) {
    if (source.buffer_view >= 0) return decode_image(document.buffer_view(source.buffer_view));
    if (source.uri.empty()) fail("it has neither a URI nor a buffer view");
    return decode_image(document.read_uri(source.uri));
}

}  // namespace

MaterialImporter::Use MaterialImporter::use(int index) {
    if (!uses_.contains(index)) {
        uses_[index] = convert(index < 0 ? tinygltf::Material() : look_up(document_->materials, index, "material"));
    }
    return uses_[index];
}

MaterialImporter::Use MaterialImporter::convert(const tinygltf::Material& source) {
    Use use{.material = uint32_t(imported_.model.materials.size())};
    Material& material = imported_.model.materials.emplace_back(untextured(source));
    const tinygltf::TextureInfo& info = source.pbrMetallicRoughness.baseColorTexture;
    material.map(Map::BaseColor) = convert_texture(info);
    if (material.map(Map::BaseColor)) {
        const tinygltf::Value& replacement = transform_property(info, "texCoord");
        use.uv_set = replacement.IsInt() ? replacement.GetNumberAsInt() : info.texCoord;
    }
    note_unused_maps(source);
    return use;
}

void MaterialImporter::note_unused_maps(const tinygltf::Material& source) {
    if (source.emissiveTexture.index >= 0) unused_maps_.insert("emissive");
    if (source.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0) unused_maps_.insert("metallic-roughness");
    if (source.normalTexture.index >= 0) unused_maps_.insert("normal");
    if (source.occlusionTexture.index >= 0) unused_maps_.insert("occlusion");
}

std::optional<TextureUse> MaterialImporter::convert_texture(const tinygltf::TextureInfo& info) {
    if (info.index < 0) return std::nullopt;
    const tinygltf::Texture& texture = look_up(document_->textures, info.index, "texture");
    if (texture.source < 0) {
        imported_.warn(fmt::format("texture {} is not drawn: it has no PNG or JPEG image", info.index));
        return std::nullopt;
    }
    const auto known = std::ranges::find(images_, texture.source);
    TextureUse use{.image = uint32_t(known - images_.begin()), .uv_transform = uv_transform(info)};
    if (known == images_.end()) images_.push_back(texture.source);
    if (texture.sampler >= 0) use.sampler = sampler_state(look_up(document_->samplers, texture.sampler, "sampler"));
    return use;
}

void MaterialImporter::finish(unsigned threads) {
    decode_images(threads);
    std::string kinds;
    for (const std::string_view kind : unused_maps_) kinds.append(kinds.empty() ? "" : ", ").append(kind);
    if (!kinds.empty()) imported_.warn("only base colour textures are drawn, not these maps: " + kinds);
}

void MaterialImporter::decode_images(unsigned threads) {
    std::vector<const Source*> sources;
    sources.reserve(images_.size());
    for (const int index : images_) sources.push_back(&document_.image(index));

    std::vector<ModelImage>& images = imported_.model.images;
    images.resize(sources.size());
    std::vector<std::string> failures(sources.size());
    parallel_for(sources.size(), threads, [&](size_t i) {
        try {
            images[i].content = load_image(document_, *sources[i]);
        } catch (const Error& error) {
            failures[i] = fmt::format("{} is not drawn: {}", describe("image", images_[i], *sources[i]), error.what());
        }
    });
    for (const std::string& failure : failures) {
        if (!failure.empty()) imported_.warn(failure);
    }
}

}  // namespace tessera::scene::gltf
