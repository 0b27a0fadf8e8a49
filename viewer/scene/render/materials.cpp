#include "scene/render/materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "scene/import/images.hpp"
#include "scene/parallel.hpp"
#include "scene/render/shaders/surface.hpp"

namespace tessera::scene {
namespace {

bool is_color(Map map) { return map <= Map::Specular; }

/// An image as colours and as plain numbers, whose mip levels differ. A texture is made only if it is wanted.
struct ImageTextures {
    std::array<bool, 2> wanted{};
    std::array<Texture, 2> textures{};
    bool has_alpha = false;
    std::string failure{};
};

bool has_alpha(const Image& image) {
    uint8_t least = 255;
    for (size_t i = 3; i < image.bytes.size() && least == 255; i += 4) least = image.bytes[i];
    return least != 255;
}

void upload_pixels(const Device& device, const Image& image, ImageTextures& result) {
    for (const bool color : {false, true}) {
        if (!result.wanted[color]) continue;
        const Texture texture = device.create_texture({.size = {image.width, image.height},
                                                       .format = color ? Format::Rgba8UnormSrgb : Format::Rgba8Unorm,
                                                       .mip_level_count = all_levels});
        device.queue().write_texture({texture}, image.bytes);
        CommandEncoder encoder = device.create_command_encoder();
        encoder.generate_mipmaps(texture);
        device.queue().submit(encoder.finish());
        result.textures[color] = texture;
    }
    result.has_alpha = result.wanted[true] && has_alpha(image);
}

void upload_image(const Device& device, const ModelImage& image, Image& scratch, ImageTextures& result) {
    try {
        if (const auto* pixels = std::get_if<Image>(&image.content)) upload_pixels(device, *pixels, result);
        if (const auto* file = std::get_if<std::vector<uint8_t>>(&image.content)) {
            decode_image(*file, scratch);
            upload_pixels(device, scratch, result);
        }
    } catch (const Error& error) {
        result.failure = fmt::format("{} is not drawn: {}", image.name, error.what());
    }
}

/// So that no thread is left alone with a large file at the end.
std::vector<size_t> largest_first(const std::vector<ModelImage>& images) {
    std::vector<size_t> order(images.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::sort(order, std::greater(), [&](size_t i) {
        const auto* file = std::get_if<std::vector<uint8_t>>(&images[i].content);
        return std::pair(file ? file->size() : 0, i);
    });
    return order;
}

std::vector<ImageTextures> upload_images(const Device& device, const Model& model) {
    std::vector<ImageTextures> images(model.images.size());
    for (const Material& material : model.materials) {
        for (size_t i = 0; i < map_count; ++i) {
            if (material.maps[i]) images[material.maps[i]->image].wanted[is_color(Map(i))] = true;
        }
    }
    const std::vector<size_t> order = largest_first(model.images);
    // Each thread decodes all its images into the same memory.
    std::atomic<size_t> next = 0;
    parallel_for(std::min<size_t>(images.size(), device.threads()), device.threads(), [&](size_t) {
        Image scratch;
        for (size_t turn = next++; turn < order.size(); turn = next++) {
            const size_t i = order[turn];
            if (images[i].wanted != std::array{false, false}) upload_image(device, model.images[i], scratch, images[i]);
        }
    });
    return images;
}

/// A factor that scales a map says little without the map: such a surface would glow white, or be all metal.
Material without_lost_maps(Material material, const std::vector<ImageTextures>& images) {
    for (size_t i = 0; i < map_count; ++i) {
        std::optional<TextureUse>& use = material.maps[i];
        if (!use || images[use->image].textures[is_color(Map(i))]) continue;
        use.reset();
        if (Map(i) == Map::Emission) material.emission = glm::vec3(0);
        if (Map(i) == Map::Metallic) material.metallic = 0;
    }
    return material;
}

auto sampling_of(const SamplerState& s) {
    return std::tie(s.address_u, s.address_v, s.mag_filter, s.min_filter, s.mipmap_filter, s.lod_max);
}

bool reads_same_texel(const TextureUse& a, const TextureUse& b) {
    return a.image == b.image && a.uv_set == b.uv_set && a.uv_transform == b.uv_transform &&
           sampling_of(a.sampler) == sampling_of(b.sampler);
}

/// Adds the UV sets that it comes across.
MaterialConstants constants_of(const Material& material, std::vector<uint32_t>& uv_sets) {
    MaterialConstants constants{material.base_color,
                                material.emission,
                                material.specular.value_or(glm::vec3(0)),
                                material.metallic,
                                material.roughness,
                                material.normal_scale,
                                material.occlusion_strength,
                                material.specular.has_value()};
    const TextureUse* last_numbers = nullptr;
    for (size_t i = 0; i < map_count; ++i) {
        const std::optional<TextureUse>& use = material.maps[i];
        if (!use) continue;
        const auto slot = size_t(std::ranges::find(uv_sets, use->uv_set) - uv_sets.begin());
        if (slot == uv_sets.size()) uv_sets.push_back(use->uv_set);
        if (slot >= most_uv_sets) continue;
        constants.maps[i] = {glm::mat3x2(use->uv_transform), uint8_t(slot), uint8_t(use->channel), true,
                             last_numbers != nullptr && reads_same_texel(*use, *last_numbers)};
        if (Map(i) >= Map::Roughness) last_numbers = &*use;
    }
    return constants;
}

SamplerState with_anisotropy(SamplerState state) {
    constexpr uint32_t anisotropy = 8;
    const bool filtered = state.mag_filter == Filter::Linear && state.min_filter == Filter::Linear &&
                          state.mipmap_filter == Filter::Linear;
    if (filtered) state.max_anisotropy = anisotropy;
    return state;
}

/// Many exporters mark every material as masked or blended, which costs sorting and a second draw.
AlphaMode needed_alpha_mode(const Material& material, const std::vector<ImageTextures>& images) {
    const std::optional<TextureUse>& color = material.map(Map::BaseColor);
    const bool solid = material.base_color.a >= 1 && material.alpha_cutoff <= 1 && !material.map(Map::Opacity) &&
                       !(color && images[color->image].has_alpha);
    return solid ? AlphaMode::Opaque : material.alpha_mode;
}

BoundMaterial bind_material(const Device& device, const Material& material, const std::vector<ImageTextures>& images,
                            const TextureView& unused) {
    BoundMaterial bound{.alpha_mode = needed_alpha_mode(material, images)};
    const Buffer constants = device.create_buffer(constants_of(material, bound.uv_sets), BufferUsage::Uniform);
    const Sampler plain = device.create_sampler();
    for (const bool anisotropic : {false, true}) {
        BindGroupDescriptor group{.entries = {{0, BufferSlice(constants)}}, .label = material.name};
        for (uint32_t i = 0; i < map_count; ++i) {
            const std::optional<TextureUse>& use = material.maps[i];
            group.entries.push_back({1 + 2 * i, use ? images[use->image].textures[is_color(Map(i))] : unused});
            group.entries.push_back(
                {2 + 2 * i,
                 use ? device.create_sampler(anisotropic ? with_anisotropy(use->sampler) : use->sampler) : plain});
        }
        (anisotropic ? bound.anisotropic : bound.trilinear) = device.create_bind_group(group);
    }
    return bound;
}

}  // namespace

BoundMaterials::BoundMaterials(const Device& device, const Model& model) {
    const std::vector<ImageTextures> images = upload_images(device, model);
    for (const ImageTextures& image : images) {
        if (!image.failure.empty()) warnings.push_back(image.failure);
    }
    const TextureView unused = device.create_texture({.format = Format::Rgba8Unorm});
    for (const Material& material : model.materials) {
        all.push_back(bind_material(device, without_lost_maps(material, images), images, unused));
        if (all.back().uv_sets.size() <= most_uv_sets) continue;
        all.back().uv_sets.resize(most_uv_sets);
        warnings.push_back(
            fmt::format("material \"{}\" reads more than {} UV sets, and maps on the others are not drawn",
                        material.name, most_uv_sets));
    }
}

}  // namespace tessera::scene
