// Rounding, signs and interpolation.
#pragma once

#include <tessera/simd/math/componentwise.hpp>
#include <tessera/simd/math/elementary.hpp>

namespace tessera::inline TESSERA_TARGET {

TESSERA_INLINE Float ceil(const Float& a) { return -floor(-a); }
TESSERA_INLINE Float trunc(const Float& a) { return elementary::times_sign(floor(abs(a)), a); }
/// Always below 1, even for a tiny negative number.
TESSERA_INLINE Float fract(const Float& a) { return min(0x1.fffffep-1F, a - floor(a)); }
TESSERA_INLINE Float mod(const Float& a, const Float& b) { return a - b * floor(a / b); }
/// NaN gives 0.
TESSERA_INLINE Float sign(const Float& a) { return select(a > 0.0F, 1.0F, select(a < 0.0F, -1.0F, 0.0F)); }
TESSERA_INLINE Float step(const Float& edge, const Float& a) { return select(a < edge, 0.0F, 1.0F); }
/// Clamps to 0..1. NaN gives 0.
TESSERA_INLINE Float saturate(const Float& a) { return clamp(a, 0.0F, 1.0F); }
/// Exactly `a` where t is 0, and exactly `b` where it is 1.
TESSERA_INLINE Float mix(const Float& a, const Float& b, const Float& t) { return fma(t, b, fma(-t, a, a)); }
TESSERA_INLINE Float smoothstep(const Float& from, const Float& to, const Float& a) {
    const Float t = saturate((a - from) / (to - from));
    return t * t * fma(t, -2.0F, 3.0F);
}

TESSERA_COMPONENTWISE(floor)
TESSERA_COMPONENTWISE(round)
TESSERA_COMPONENTWISE(min)
TESSERA_COMPONENTWISE(max)
TESSERA_COMPONENTWISE(clamp)
TESSERA_COMPONENTWISE(fma)
TESSERA_COMPONENTWISE(ceil)
TESSERA_COMPONENTWISE(trunc)
TESSERA_COMPONENTWISE(fract)
TESSERA_COMPONENTWISE(mod)
TESSERA_COMPONENTWISE(sign)
TESSERA_COMPONENTWISE(step)
TESSERA_COMPONENTWISE(saturate)
TESSERA_COMPONENTWISE(mix)
TESSERA_COMPONENTWISE(smoothstep)

// glm::mix accepts a factor of any type, and would win these calls from the general form above.
template <int N, class Factor>
    requires componentwise::Applies<glm::vec<N, float>, Factor>
TESSERA_INLINE Vec<Float, N> mix(const glm::vec<N, float>& a, const glm::vec<N, float>& b, const Factor& t) {
    return mix(Vec<Float, N>(a), Vec<Float, N>(b), t);
}
template <int N>
TESSERA_INLINE Vec<Float, N> mix(const Vec<Float, N>& a, const Vec<Float, N>& b, const glm::vec<N, float>& t) {
    return mix(a, b, Vec<Float, N>(t));
}

}  // namespace tessera::inline TESSERA_TARGET
