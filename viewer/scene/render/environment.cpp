#include "scene/render/environment.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/matrix.hpp>

#include "scene/angle.hpp"
#include "scene/render/environment_map.hpp"
#include "scene/render/fill.hpp"
#include "scene/render/shaders/prefilter.hpp"
#include "scene/render/studio.hpp"

namespace tessera::scene {
namespace {

constexpr Format map_format = Format::Rgba16Float;
constexpr double golden_angle = 137.50776405;

TextureView level_of(const Texture& texture, uint32_t level) {
    return texture.create_view({.base_mip_level = level, .mip_level_count = 1});
}

/// Its levels go down to the smallest that the margin allows.
Texture create_source(const Device& device, uint32_t size) {
    const auto levels = uint32_t(std::bit_width(size / environment_map::smallest_size));
    return device.create_texture({.size = {size, size}, .format = map_format, .mip_level_count = levels});
}

/// A spiral of GGX's normals, each mirrored. Levels are as in Colbert and Křivánek, "GPU-Based Importance Sampling".
std::vector<LobeSample> lobe_samples(float roughness, uint32_t count, uint32_t source_size) {
    const double alpha_squared = double(roughness * roughness) * (roughness * roughness);
    std::vector<LobeSample> samples;
    for (uint32_t i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count;
        const double aligned_squared = (1 - share) / (1 + (alpha_squared - 1) * share);
        const double z = 2 * aligned_squared - 1;
        if (z <= 0) break;
        const double spread = aligned_squared * (alpha_squared - 1) + 1;
        const double texels = spread * spread / alpha_squared * source_size * source_size / count;
        const glm::dvec2 around = on_unit_circle(std::fmod(i * golden_angle, 360)) * std::sqrt(1 - z * z);
        samples.push_back({glm::vec3(around, z), 0.5F * exact::log2(float(texels))});
    }
    return samples;
}

std::vector<glm::vec2> half_disc(uint32_t count) {
    std::vector<glm::vec2> points;
    points.reserve(count);
    for (uint32_t i = 0; i < count; ++i) {
        points.emplace_back(on_unit_circle(std::fmod(i * golden_angle, 360) / 2) * std::sqrt((i + 0.5) / count));
    }
    return points;
}

/// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps". A texel's light falls on
/// a normal as the clamped cosine c does, which is about 3/32 + c/2 + 15/32 c^2; the terms are those of c^2 written
/// out.
std::array<glm::vec3, 9> diffuse_factors(const Image& map, const Image& directions) {
    std::array<glm::dvec3, 9> sums{};
    double total = 0;
    for (size_t i = 0; i < size_t{map.width} * map.height; ++i) {
        uint64_t halves = 0;
        glm::vec4 to;
        std::memcpy(&halves, &map.bytes[i * sizeof halves], sizeof halves);
        std::memcpy(&to, &directions.bytes[i * sizeof to], sizeof to);
        const float level = (to.x * to.x + to.y * to.y) / 2;
        const std::array<float, 9> terms{3 + 15 * level,
                                         16 * to.y,
                                         16 * to.z,
                                         16 * to.x,
                                         30 * to.x * to.y,
                                         30 * to.y * to.z,
                                         15 * (to.z * to.z - level),
                                         30 * to.x * to.z,
                                         7.5F * (to.x * to.x - to.y * to.y)};
        const glm::dvec3 light = glm::vec3(glm::unpackHalf4x16(halves)) * to.w;
        for (size_t k = 0; k < terms.size(); ++k) sums[k] += light * double(terms[k]);
        total += to.w;
    }
    // The sphere's 4 pi, over the terms' 32 and the pi of a matt surface.
    std::array<glm::vec3, 9> factors{};
    for (size_t k = 0; k < factors.size(); ++k) factors[k] = sums[k] * (environment_map::headroom / 8 / total);
    return factors;
}

/// A lamp gives half its colour to the linear terms.
void find_key(Environment& environment) {
    const glm::mat3 by_channel(environment.diffuse[3], environment.diffuse[1], environment.diffuse[2]);
    const glm::vec3 towards = glm::vec3(0.2126F, 0.7152F, 0.0722F) * by_channel;
    if (glm::length(towards) == 0) return;
    environment.key_direction = glm::normalize(towards);
    environment.key_color = glm::max(2.0F * (by_channel * environment.key_direction), 0.0F);
}

/// `encoder` has the work that fills the source's first level. Each blurred level takes twice the samples of the last.
Environment filter(const Device& device, CommandEncoder encoder, const Texture& source, uint32_t first_samples) {
    const Extent size = source.size();
    const Texture reflections =
        device.create_texture({.size = size, .format = map_format, .mip_level_count = environment_map::levels});
    encoder.generate_mipmaps(source);
    encoder.copy_texture_to_texture({source}, {reflections}, size);
    for (uint32_t level = 1; level < environment_map::levels; ++level) {
        const auto samples =
            lobe_samples(environment_map::roughness_at(level), first_samples << (level - 1), size.width);
        Fill{level_of(reflections, level),
             blur_shaders(),
             {source, device.create_sampler(environment_map::sampler), encoder.upload(samples)}}
            .record(device, encoder);
    }
    const Texture table = device.create_texture(
        {.size = {environment_map::table_size, environment_map::table_size}, .format = map_format});
    Fill{table, albedo_table_shaders(), {encoder.upload(half_disc(128))}}.record(device, encoder);

    // At this level the margin is a whole number of texels.
    const TextureView coarse = level_of(source, source.mip_level_count() - 3);
    const Texture directions = device.create_texture({.size = coarse.size(), .format = Format::Rgba32Float});
    Fill{directions, direction_shaders()}.record(device, encoder);
    device.queue().submit(encoder.finish());

    Environment environment{reflections, table, diffuse_factors(device.read(coarse), device.read(directions))};
    find_key(environment);
    return environment;
}

SoftBoxConstants constants_of(const studio::SoftBox& box) {
    const glm::vec3 forward = direction_at(box.azimuth, box.elevation);
    const glm::vec3 side = direction_at(box.azimuth + 90, 0);
    const glm::mat3 axes(side / box.half_size.x, glm::cross(forward, side) / box.half_size.y, forward);
    return {glm::transpose(axes), box.radiance};
}

}  // namespace

Environment make_studio(const Device& device) {
    std::array<SoftBoxConstants, studio::soft_boxes.size()> boxes{};
    std::ranges::transform(studio::soft_boxes, boxes.begin(), constants_of);
    CommandEncoder encoder = device.create_command_encoder();
    const Texture source = create_source(device, 256);
    Fill{level_of(source, 0), studio_shaders(), {encoder.upload(boxes)}}.record(device, encoder);

    Environment environment = filter(device, std::move(encoder), source, 8);
    // The other boxes pull the light's mean direction nearly overhead, from where shadows show little.
    environment.key_direction = direction_at(studio::key.azimuth, studio::key.elevation);
    environment.key_color = studio::key.radiance * (4 * studio::key.half_size.x * studio::key.half_size.y / 3.14159F);
    return environment;
}

Environment make_environment(const Device& device, const Image& panorama) {
    constexpr uint32_t size = 512;
    const Texture texture = device.create_texture(
        {.size = {panorama.width, panorama.height}, .format = panorama.format, .mip_level_count = all_levels});
    device.queue().write_texture({texture}, panorama.bytes);
    CommandEncoder encoder = device.create_command_encoder();
    encoder.generate_mipmaps(texture);

    SamplerState around = environment_map::sampler;
    around.address_u = AddressMode::Repeat;
    // Each texel takes four samples, which are then about one of the panorama's texels apart.
    const float level = exact::log2(float(panorama.width) / (3 * size));
    const Texture source = create_source(device, size);
    Fill{level_of(source, 0), panorama_shaders(), {texture, device.create_sampler(around)}, level}.record(device,
                                                                                                          encoder);
    return filter(device, std::move(encoder), source, 32);
}

}  // namespace tessera::scene
