// From a surface to the light that leaves it for the eye.
#pragma once

#include <tessera/shader.hpp>

#include "scene/render/shaders/brdf.hpp"
#include "scene/render/shaders/octahedron.hpp"
#include "scene/render/shaders/surface.hpp"

namespace tessera::scene {

/// Group 0.
struct Lighting {
    const FrameConstants& frame;
    Storage<Lamp, 0, 1> lamps;
    Texture2D<0, 2> reflections;
    Texture2D<0, 3> albedo_table;
    TextureSampler<0, 4> sampler;
    Texture2D<0, 5> shadow_map;
    ComparisonSampler<0, 6> shadow_sampler;
};

/// From a position to a place that may be infinitely far away.
TESSERA_INLINE Vec3 towards(const glm::vec4& place, const Vec3& from) {
    return fma(from, Float(-place.w), Vec3(glm::vec3(place)));
}

TESSERA_INLINE Vec3 diffuse_light(const std::array<glm::vec3, 9>& factors, const Vec3& n) {
    const std::array terms{n.y, n.z, n.x, n.x * n.y, n.y * n.z, n.z * n.z, n.x * n.z, (n.x - n.y) * (n.x + n.y)};
    Vec3 light(factors[0]);
#pragma GCC unroll 8
    for (size_t i = 0; i < terms.size(); ++i) light = fma(Vec3(factors[i + 1]), terms[i], light);
    return max(light, 0.0F);
}

TESSERA_INLINE Vec3 mirrored_light(const Lighting& lighting, const Vec3& direction, const Float& roughness) {
    const Float level = environment_map::level_at(roughness);
    const Float matt = saturate(level - float(environment_map::levels - 1));
    Vec3 light(0.0F);
    if (any(matt < 1.0F)) {
        light = lighting.reflections.sample_level(lighting.sampler, octahedron_uv(direction), level).rgb() *
                environment_map::headroom;
    }
    return any(matt > 0.0F) ? mix(light, diffuse_light(lighting.frame.diffuse_light, direction), matt) : light;
}

/// The share of a lamp that a point sees, from 3x3 filtered lookups. Moving it out along the normal, further where the
/// light grazes, keeps a surface from shading itself.
inline Float unshadowed_share(const Lighting& lighting, const Vec3& position, const Vec3& normal) {
    constexpr float spacing = 1.5F;
    const ShadowConstants& shadow = lighting.frame.shadow;
    const Float cosine = dot(normal, shadow.to_light);
    const Float lift = fma(sqrt(saturate(1.0F - cosine * cosine)), spacing + 2, 1.0F) * shadow.texel;
    const Vec4 at = shadow.to_map * Vec4(fma(normal, lift, position), 1);
    const float step = spacing / float(lighting.shadow_map.size().x);
    std::array<Vec2, 9> taps;
    for (int i = 0; i < 9; ++i) taps[i] = at.xy() + Vec2(glm::vec2(glm::ivec2(i % 3, i / 3) - 1) * step);
    Float sum = 0;
    for (const Float& share : lighting.shadow_map.sample_compare_level(lighting.shadow_sampler, taps, at.z)) {
        sum += share;
    }
    return sum * (1.0F / 9);
}

/// The split sum of Karis. What a rough mirror loses to a single bounce is given back, as in Turquin's "Practical
/// multiple scattering compensation", and the diffuse part gets only what the coat lets through: so under even light a
/// white surface is exactly as bright as its surroundings.
inline Vec3 reflect_environment(const Lighting& lighting, const Surface& surface, const Float& key_hidden) {
    const Float facing = facing_of(surface);
    constexpr float texel = 1.0F / environment_map::table_size;
    const Vec2 in_table = fma(Vec2(facing, surface.roughness), Float(1 - texel), Vec2(texel / 2));
    const Vec4 albedo = lighting.albedo_table.sample_level(lighting.sampler, in_table, 0.0F);
    const Float lost = 1.0F / (albedo.x + albedo.y) - 1.0F;
    const auto reflected = [&](const Float& head_on) {
        return fma(head_on, albedo.x, albedo.y) * fma(head_on, lost, 1.0F);
    };

    // A rough surface's lobe leans towards the normal.
    const Vec3 mirror = fma(surface.normal, facing * 2.0F, -surface.to_eye);
    const Vec3 lobe = normalize(mix(mirror, surface.normal, pow(surface.roughness, 4)));
    Vec3 mirrored = mirrored_light(lighting, lobe, surface.roughness);
    Vec3 diffuse = diffuse_light(lighting.frame.diffuse_light, surface.normal);

    const FrameConstants& frame = lighting.frame;
    if (frame.shadow.enabled) {
        // The key light is only an estimate, so a shadow always leaves some of the light.
        constexpr float deepest = 0.75F;
        const Vec3 from_key = frame.key_color * saturate(dot(surface.normal, frame.shadow.to_light));
        diffuse -= min(from_key, diffuse * deepest) * key_hidden;
        const Float sees_key = smoothstep(0.8F - surface.roughness, 0.95F, dot(lobe, frame.shadow.to_light));
        mirrored *= 1.0F - sees_key * key_hidden * deepest;
    }
    const Vec3& head_on = surface.reflectance;
    return fma(surface.diffuse * diffuse, 1.0F - reflected(surface.coat),
               mirrored * Vec3(reflected(head_on.x), reflected(head_on.y), reflected(head_on.z)));
}

/// The falloffs are those that KHR_lights_punctual recommends.
inline Vec3 reflect_punctual(const Lamp& lamp, const Surface& surface, const Vec3& position) {
    const Vec3 offset = towards(lamp.place, position);
    const Float distance_squared = max(dot(offset, offset), 1e-12F);
    const Vec3 to_light = offset * inverse_sqrt(distance_squared);
    const Float in_range = saturate(1.0F - pow(distance_squared * lamp.inverse_range_squared, 2));
    const Float in_cone = saturate(dot(to_light, glm::vec3(lamp.cone)) + lamp.cone.w);
    const Float share = in_range * in_cone * in_cone / distance_squared;
    if (!any(share > 0.0F)) return Vec3(0.0F);
    return reflect_lamp(surface, to_light) * (lamp.intensity * share);
}

/// `unmapped_normal` is the surface's own, without a normal map. Occlusion dims only the environment's light.
inline Vec3 reflect_all(const Lighting& lighting, const Surface& surface, const Vec3& position,
                        const Vec3& unmapped_normal, const Float& occlusion) {
    const ShadowConstants& shadow = lighting.frame.shadow;
    const Float unshadowed = shadow.enabled ? unshadowed_share(lighting, position, unmapped_normal) : Float(1.0F);
    Vec3 light =
        reflect_environment(lighting, surface, shadow.caster < 0 ? 1.0F - unshadowed : Float(0.0F)) * occlusion;
    for (uint32_t i = 0; i < lighting.frame.lamp_count; ++i) {
        const Float share = int32_t(i) == shadow.caster ? unshadowed : Float(1.0F);
        light = fma(reflect_punctual(lighting.lamps[i], surface, position), share, light);
    }
    return light;
}

}  // namespace tessera::scene
