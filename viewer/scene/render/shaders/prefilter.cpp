#include "scene/render/shaders/prefilter.hpp"

#include "scene/render/shaders/brdf.hpp"
#include "scene/render/shaders/cover.hpp"
#include "scene/render/shaders/octahedron.hpp"
#include "scene/render/studio.hpp"

namespace tessera::scene {
namespace {

Vec4 stored(const Vec3& radiance) {
    constexpr float largest_half = 65504;
    return {clamp(radiance * (1 / environment_map::headroom), 0.0F, largest_half), 1};
}

/// A dark floor under a bright horizon is what makes metal look like metal.
Float room_light(const Float& height) {
    const Float wall = mix(studio::horizon, studio::ceiling, smoothstep(0.0F, 0.7F, height));
    const Float ground = studio::floor * mix(0.55F, 1.3F, smoothstep(0.0F, 0.8F, -height));
    return mix(ground, wall, smoothstep(-0.10F, 0.04F, height));
}

constexpr auto paint_studio = [](Covering in, Storage<SoftBoxConstants, 0, 0> boxes) {
    const Vec3 direction = octahedron_direction(in.uv);
    Vec3 light(room_light(direction.y));
    for (uint32_t i = 0; i < boxes.size(); ++i) {
        const Vec3 ray = boxes[i].to_box * direction;
        const Vec2 at = min(abs(ray.xy()) / max(ray.z, 1e-6F), 2.0F);
        const Float lit = smoothstep(1.1F, 0.9F, at.x) * smoothstep(1.1F, 0.9F, at.y) * fma(dot(at, at), -0.3F, 1.2F);
        light += boxes[i].radiance * select(ray.z > 0.0F, lit, 0.0F);
    }
    return stored(light);
};

constexpr auto paint_panorama = [](Covering in, Derivatives derivatives, PushConstants<float> level,
                                   Texture2D<0, 0> panorama, TextureSampler<0, 1> sampler) {
    constexpr float inverse_pi = 0.318309886F;
    const Float quarter_texel = derivatives.dx(in.uv.x) * 0.25F;
    Vec3 sum(0.0F);
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 offset(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
        const Vec3 to = octahedron_direction(in.uv + offset * quarter_texel);
        const Vec2 uv(fma(atan2(to.z, to.x), 0.5F * inverse_pi, 0.5F), acos(to.y) * inverse_pi);
        sum += panorama.sample_level(sampler, uv, *level).rgb();
    }
    return stored(sum * 0.25F);
};

/// After Karis, "Real Shading in Unreal Engine 4": the eye is taken to lie along the normal.
constexpr auto paint_blur = [](Covering in, Texture2D<0, 0> map, TextureSampler<0, 1> sampler,
                               Storage<LobeSample, 0, 2> samples) {
    const Vec3 normal = octahedron_direction(in.uv);
    // No texel's centre lies at a pole.
    const Vec3 side = normalize(Vec3(normal.z, 0, -normal.x));
    const Mat3 from_lobe(side, cross(normal, side), normal);
    Vec3 sum(0.0F);
    float weight = 0;
    for (uint32_t i = 0; i < samples.size(); ++i) {
        const auto [direction, level] = samples[i];
        const Vec4 light = map.sample_level(sampler, octahedron_uv(from_lobe * Vec3(direction)), level);
        sum = fma(light.rgb(), Float(direction.z), sum);
        weight += direction.z;
    }
    return Vec4(sum / weight, 1);
};

/// It samples the visible normals, as in Dupuy and Benyoub's "Sampling Visible GGX Normals with Spherical Caps". No
/// sample then weighs more than 1, so the table cannot gain energy.
constexpr auto paint_albedo_table = [](FragCoord at, Storage<glm::vec2, 0, 0> disc) {
    const Vec2 place = (at.xy() - 0.5F) / float(environment_map::table_size - 1);
    const Float facing = max(place.x, 0.01F);
    const Float alpha = max(place.y * place.y, 1e-4F);
    const Vec3 to_eye(sqrt(1.0F - facing * facing), 0, facing);
    const Vec3 stretched = normalize(Vec3(to_eye.x * alpha, 0, facing));
    const Float eye_masking = facing + masking_root(facing, alpha * alpha);
    Vec2 sum(0.0F);
    for (uint32_t i = 0; i < disc.size(); ++i) {
        const float radius = glm::length(disc[i]);
        const Float z = fma(1.0F + stretched.z, -radius * radius, 1.0F);
        const Vec2 around = (disc[i] / radius) * sqrt(saturate(1.0F - z * z));
        const Vec3 half = normalize(Vec3((around + stretched.xy()) * alpha, z + stretched.z));
        const Float cosine = dot(to_eye, half);
        const Float to_light = saturate(2.0F * cosine * half.z - facing);
        const Float weight = to_light * eye_masking / visibility_divisor(to_light, facing, alpha * alpha);
        sum += Vec2(1.0F - fresnel_rise(cosine), fresnel_rise(cosine)) * weight;
    }
    return Vec4(sum / float(disc.size()), 0, 1);
};

constexpr auto paint_directions = [](Covering in) {
    const Vec3 direction = octahedron_direction(in.uv);
    const Vec2 from_middle = abs(in.uv - 0.5F);
    const Float nearness = abs(direction.x) + abs(direction.y) + abs(direction.z);
    return Vec4(direction, select(max(from_middle.x, from_middle.y) < octahedron_reach, pow(nearness, 3), 0.0F));
};

}  // namespace

Shaders studio_shaders() { return {cover_target, paint_studio}; }
Shaders panorama_shaders() { return {cover_target, paint_panorama}; }
Shaders blur_shaders() { return {cover_target, paint_blur}; }
Shaders albedo_table_shaders() { return {cover_target, paint_albedo_table}; }
Shaders direction_shaders() { return {cover_target, paint_directions}; }

}  // namespace tessera::scene
