// Angles, in radians. The polynomials are minimax fits of the relative error, by Remez's algorithm.
#pragma once

#include <numbers>
#include <tessera/simd/math/componentwise.hpp>
#include <tessera/simd/math/elementary.hpp>

namespace tessera::inline TESSERA_TARGET {

namespace elementary {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float inverse_pi = std::numbers::inv_pi_v<float>;

/// sin(angle - half_turns * pi) for a difference within a quarter turn, negated where `parity` is odd.
TESSERA_INLINE Float reduced_sine(const Float& angle, const Float& half_turns, const UInt& parity) {
    constexpr auto rest_of_pi = float(std::numbers::pi - double{pi});
    const Float rest = fma(half_turns, -rest_of_pi, fma(half_turns, -pi, angle));
    const Float sine = odd_polynomial(rest, -0.166666597F, 0.00833306648F, -0.000198096022F, 2.60578076e-06F);
    return Float::from_bits(clamp_keeping_nan(sine, -1.0F, 1.0F).raw_bits() ^ (parity << 31));
}

}  // namespace elementary

TESSERA_INLINE Float radians(const Float& angle) { return angle * float(std::numbers::pi / 180); }
TESSERA_INLINE Float degrees(const Float& angle) { return angle * float(180 / std::numbers::pi); }

/// Sine and cosine are within 2e-7 for angles up to 100,000, and within -1..1 for every finite angle.
TESSERA_INLINE Float sin(const Float& angle) {
    const Float rounded = fma(angle, elementary::inverse_pi, elementary::rounder);
    return elementary::reduced_sine(angle, rounded - elementary::rounder, rounded.raw_bits());
}
TESSERA_INLINE Float cos(const Float& angle) {
    const Float rounded = fma(angle, elementary::inverse_pi, 0.5F) + elementary::rounder;
    return elementary::reduced_sine(angle, (rounded - elementary::rounder) - 0.5F, rounded.raw_bits());
}
/// Within 8 units in the last place (ULP) for angles up to 100.
TESSERA_INLINE Float tan(const Float& angle) { return sin(angle) / cos(angle); }

/// Within 5 ULP. Like acos, it takes an argument beyond -1..1 as the nearer end.
TESSERA_INLINE Float asin(const Float& a) {
    // Towards 1 the slope has no bound, so use asin(x) = pi/2 - 2 asin(sqrt((1 - x) / 2)) there.
    const Float size = min(1.0F, abs(a));
    const Bool steep = size > 0.5F;
    const Float t = select(steep, sqrt(fma(size, -0.5F, 0.5F)), size);
    const Float angle = elementary::odd_polynomial(t, 0.16665563F, 0.0754093602F, 0.040007174F, 0.0500108711F);
    return elementary::times_sign(select(steep, fma(angle, -2.0F, elementary::pi / 2), angle), a);
}
/// Within 5 ULP.
TESSERA_INLINE Float acos(const Float& a) {
    const Float size = min(1.0F, abs(a));
    const Float angle =
        sqrt(1.0F - size) * elementary::polynomial(size, elementary::pi / 2, -0.214590088F, 0.088796474F,
                                                   -0.0489478409F, 0.0271487199F, -0.0113493493F, 0.00235948735F);
    return select(a < 0.0F, elementary::pi - angle, angle);
}

/// The angle of the point (x, y), in -pi..pi, within 16 ULP. The origin gives 0.
TESSERA_INLINE Float atan2(const Float& y, const Float& x) {
    const Bool steep = abs(x) < abs(y);
    const Float smaller = abs(select(steep, x, y)), larger = abs(select(steep, y, x));
    // Two zeros, or two infinities, have no quotient.
    const Float slope = select(smaller == larger, select(larger == 0.0F, 0.0F, 1.0F), smaller / larger);
    const Float in_octant = elementary::odd_polynomial(slope, -0.333284914F, 0.198978737F, -0.135445759F, 0.0848410502F,
                                                       -0.0377967283F, 0.00810637046F);
    const Float in_quadrant = select(steep, elementary::pi / 2 - in_octant, in_octant);
    return elementary::times_sign(select(x < 0.0F, elementary::pi - in_quadrant, in_quadrant), y);
}
TESSERA_INLINE Float atan(const Float& slope) { return atan2(slope, 1.0F); }
/// GLSL's name for atan2.
TESSERA_INLINE Float atan(const Float& y, const Float& x) { return atan2(y, x); }

TESSERA_COMPONENTWISE(radians)
TESSERA_COMPONENTWISE(degrees)
TESSERA_COMPONENTWISE(sin)
TESSERA_COMPONENTWISE(cos)
TESSERA_COMPONENTWISE(tan)
TESSERA_COMPONENTWISE(asin)
TESSERA_COMPONENTWISE(acos)
TESSERA_COMPONENTWISE(atan)
TESSERA_COMPONENTWISE(atan2)

}  // namespace tessera::inline TESSERA_TARGET
