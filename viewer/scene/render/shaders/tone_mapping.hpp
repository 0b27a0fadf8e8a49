#pragma once

#include <tessera/simd/math.hpp>

namespace tessera::scene {

/// Khronos PBR Neutral. It takes away a dielectric's reflection, so that base colours come out as they are; from the
/// knee on, it bends the brightest channel towards 1, and the colour towards white.
TESSERA_INLINE Vec3 neutral_tone_map(const Vec3& light) {
    constexpr float reflection = 0.04F;
    constexpr float knee = 0.8F - reflection;
    constexpr float room = 1 - knee;
    constexpr float desaturation = 0.15F;

    const Float least = min(min(light.x, light.y), min(light.z, 2 * reflection));
    const Vec3 color = light - least * fma(least, -1 / (4 * reflection), 1.0F);
    const Float peak = max(max(color.x, color.y), color.z);
    const Bool bright = peak > knee;
    if (!any(bright)) return color;
    const Float bent = 1.0F - room * room / (peak + (room - knee));
    const Float kept = 1.0F / fma(peak - bent, desaturation, 1.0F);
    return select(bright, mix(Vec3(bent), color * (bent / peak), kept), color);
}

/// The linear colour that an sRGB target stores as `value`.
TESSERA_INLINE Float stored_as(const Float& value) {
    return select(value <= 0.04045F, value * (1 / 12.92F), pow((value + 0.055F) * (1 / 1.055F), Float(2.4F)));
}

}  // namespace tessera::scene
