// GLSL's functions on lanes, built from exact operations so that they give the same bits everywhere.
#pragma once

#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET {

TESSERA_INLINE Float mix(const Float& a, const Float& b, const Float& t) { return fma(t, b - a, a); }
TESSERA_INLINE Float inverse_sqrt(const Float& a) { return 1.0F / sqrt(a); }

template <int N>
TESSERA_INLINE Float length(const Vec<Float, N>& a) {
    return sqrt(dot(a, a));
}
template <int N>
TESSERA_INLINE Vec<Float, N> normalize(const Vec<Float, N>& a) {
    return a * inverse_sqrt(dot(a, a));
}

}  // namespace tessera::inline TESSERA_TARGET
