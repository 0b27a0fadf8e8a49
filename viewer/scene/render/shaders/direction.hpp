#pragma once

#include <tessera/simd/math.hpp>

namespace tessera::scene {

/// As normalize, except that a vector of no length stays so, instead of turning into NaNs.
TESSERA_INLINE Vec3 direction_of(const Vec3& a) { return a * inverse_sqrt(max(dot(a, a), 1e-36F)); }

/// `a` with the sign of `b`, where 0 counts as positive.
TESSERA_INLINE Float with_sign_of(const Float& b, const Float& a) { return select(b < 0.0F, -a, a); }

}  // namespace tessera::scene
