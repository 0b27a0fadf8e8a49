// What the exponential and trigonometric functions are made of.
#pragma once

#include <tessera/simd/lanes.hpp>

namespace tessera::inline TESSERA_TARGET::elementary {

inline constexpr float infinity = __builtin_inff();
inline constexpr uint32_t sign_bit = 0x80000000U;

/// Added to a number below 2^22 in size, this rounds it to a whole number and leaves that in the sum's low bits.
inline constexpr float rounder = 0x1.8p23F;

/// c0 + c1 x + c2 x^2 ..., by Horner's rule.
TESSERA_INLINE Float polynomial(const Float& x, float c0, auto... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return c0;
    } else {
        return fma(polynomial(x, higher...), x, c0);
    }
}

/// x + c3 x^3 + c5 x^5 ..., which keeps its relative accuracy near zero.
TESSERA_INLINE Float odd_polynomial(const Float& x, auto... from_cube) {
    const Float square = x * x;
    return fma(polynomial(square, from_cube...), square * x, x);
}

/// `a`, negated where `source` has its sign bit set. A NaN's sign depends on the CPU, so `a` must be NaN there too.
TESSERA_INLINE Float times_sign(const Float& a, const Float& source) {
    return Float::from_bits(a.raw_bits() ^ (source.raw_bits() & sign_bit));
}

TESSERA_INLINE Float clamp_keeping_nan(const Float& a, float low, float high) { return min(high, max(low, a)); }

}  // namespace tessera::inline TESSERA_TARGET::elementary
