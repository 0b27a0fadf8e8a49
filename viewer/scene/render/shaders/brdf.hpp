// The BRDF of the glTF specification's appendix B. `alpha` is the square of the roughness.
#pragma once

#include "scene/render/shaders/direction.hpp"

namespace tessera::scene {

/// What a dielectric with an index of refraction of 1.5 reflects head-on.
inline constexpr float dielectric_reflectance = 0.04F;

/// What light meets at one pixel.
struct Surface {
    Vec3 normal;
    Vec3 to_eye;
    Vec3 diffuse;      ///< The albedo under the coat, which metals lack.
    Float coat;        ///< What the coat keeps from reaching it, head-on.
    Vec3 reflectance;  ///< Of the mirroring part, head-on.
    Float roughness;
};

/// Schlick's: how far reflectance has risen from its head-on value towards 1.
TESSERA_INLINE Float fresnel_rise(const Float& cosine) { return pow(saturate(1.0F - cosine), 5); }

/// Smith's masking for one direction is 2 * cosine / (cosine + this).
TESSERA_INLINE Float masking_root(const Float& cosine, const Float& alpha_squared) {
    return sqrt(fma(cosine * cosine, 1.0F - alpha_squared, alpha_squared));
}

/// The height-correlated visibility term is 0.5 over this.
TESSERA_INLINE Float visibility_divisor(const Float& to_light, const Float& to_eye, const Float& alpha_squared) {
    return fma(to_light, masking_root(to_eye, alpha_squared), to_eye * masking_root(to_light, alpha_squared));
}

/// A normal map can turn a visible surface away from the eye.
TESSERA_INLINE Float facing_of(const Surface& surface) {
    return clamp(dot(surface.normal, surface.to_eye), 1e-4F, 1.0F);
}

/// The radiance that a lamp of 1 lux sends to the eye: the BRDF times the cosine.
TESSERA_INLINE Vec3 reflect_lamp(const Surface& surface, const Vec3& to_light) {
    constexpr float inverse_pi = 0.318309886F;
    // A lamp has no size, so a perfect mirror would show nothing of it.
    constexpr float smoothest = 0.03F;
    const Float alpha_squared = pow(max(surface.roughness, smoothest), 4);
    const Vec3 half = direction_of(to_light + surface.to_eye);
    const Float cosine = saturate(dot(surface.normal, to_light));
    const Float aligned = dot(surface.normal, half);
    // The cross product keeps the digits that 1 - aligned^2 would lose in a sharp highlight.
    const Vec3 across = cross(surface.normal, half);
    const Float spread = fma(aligned * aligned, alpha_squared, dot(across, across));
    const Float divisor = spread * spread * visibility_divisor(cosine, facing_of(surface), alpha_squared);
    const Float mirrored = (0.5F * inverse_pi) * alpha_squared / max(divisor, 1e-30F);

    const Float rise = fresnel_rise(dot(surface.to_eye, half));
    const Float entering = (1.0F - surface.coat) * (1.0F - rise);
    return fma(surface.diffuse, entering * inverse_pi, mix(surface.reflectance, Vec3(1.0F), rise) * mirrored) * cosine;
}

}  // namespace tessera::scene
