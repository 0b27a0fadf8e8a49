// Powers and logarithms. The polynomials are minimax fits of the relative error, by Remez's algorithm.
//
// As on most GPUs, log2 takes a denormal as zero and exp2 gives zero in place of one; so do those built on them.
#pragma once

#include <numbers>
#include <tessera/simd/math/componentwise.hpp>
#include <tessera/simd/math/elementary.hpp>
#include <utility>

namespace tessera::inline TESSERA_TARGET {

namespace elementary {

/// log2(a), or minus infinity for anything below the smallest normal float.
TESSERA_INLINE Float log2_above_zero(const Float& a) {
    // Splitting at the root of a half gives a = 2^exponent * (1 + t), with t in -0.293..0.414.
    constexpr uint32_t root_half = 0x3F3504F3;
    const Int offset(a.raw_bits() - root_half);
    const Float t = Float::from_bits(UInt(offset & 0x7FFFFF) + root_half) - 1.0F;
    const Float slope = polynomial(t, 1.4426949F, -0.721352816F, 0.480923235F, -0.360239655F, 0.287098706F,
                                   -0.248876855F, 0.234042332F, -0.145811677F);
    const Float finite = select(a < 0x1p-126F, -infinity, fma(slope, t, Float(offset >> 23)));
    return select(a < infinity, finite, a);
}

}  // namespace elementary

/// Correctly rounded in two steps, so within 1.5 units in the last place (ULP). It keeps denormals.
TESSERA_INLINE Float inverse_sqrt(const Float& a) { return 1.0F / sqrt(a); }

/// Within 3 ULP, and exact for whole numbers.
TESSERA_INLINE Float exp2(const Float& a) {
    const Float bounded = elementary::clamp_keeping_nan(a, -127.0F, 128.0F);
    const Float whole = floor(bounded);
    // The two bounds become the exponents of zero and of infinity.
    const Float power = Float::from_bits((whole + (elementary::rounder + 127.0F)).raw_bits() << 23);
    return power * elementary::polynomial(bounded - whole, 1.0F, 0.693151712F, 0.240159273F, 0.0558186769F,
                                          0.00899099559F, 0.0018793185F);
}
/// Within 3 + 1.25 |a| ULP.
TESSERA_INLINE Float exp(const Float& a) { return exp2(a * std::numbers::log2e_v<float>); }

/// Within 6 ULP, 2 ULP outside 0.5..2, and exact for powers of two. Zero gives minus infinity; below it, NaN.
TESSERA_INLINE Float log2(const Float& a) {
    return select(a <= -0x1p-126F, __builtin_nanf(""), elementary::log2_above_zero(a));
}
/// Within 6 ULP, and 3 ULP outside 0.5..2.
TESSERA_INLINE Float log(const Float& a) { return log2(a) * std::numbers::ln2_v<float>; }

/// Within 3 + 5 |log2(result)| ULP. Anything to the power of 0 is 1. GLSL leaves a negative base undefined; here it
/// counts as 0, so that pow(1 - cosine, 5) survives a cosine that was rounded past 1.
TESSERA_INLINE Float pow(const Float& base, const Float& exponent) {
    return select(exponent == 0.0F, 1.0F, exp2(exponent * elementary::log2_above_zero(base)));
}

/// A whole power of a Float or a Vec, by squaring: pow(x, 32) is five products. The base may be negative.
template <componentwise::HasLanes T, std::integral Whole>
TESSERA_INLINE auto pow(const T& base, Whole exponent) {
    using Result = decltype(base * base);
    Result power(1.0F), square(base);
    const uint64_t size = std::cmp_less(exponent, 0) ? 0 - uint64_t(exponent) : uint64_t(exponent);
    const int bits = int(std::bit_width(size));
#pragma GCC unroll 8
    for (int bit = 0; bit < bits; ++bit, square = square * square) {
        if (((size >> bit) & 1) != 0) power = bit == std::countr_zero(size) ? square : square * power;
    }
    return std::cmp_less(exponent, 0) ? 1.0F / power : power;
}

/// Within 10 ULP.
TESSERA_INLINE Float tanh(const Float& a) {
    const Float size = abs(a);
    const Float decay = exp2(size * (-2 * std::numbers::log2e_v<float>));
    const Float far = elementary::times_sign((1.0F - decay) / (1.0F + decay), a);
    return select(size < 0.25F, elementary::odd_polynomial(a, -0.333246082F, 0.128771141F), far);
}

TESSERA_COMPONENTWISE(sqrt)
TESSERA_COMPONENTWISE(inverse_sqrt)
TESSERA_COMPONENTWISE(exp2)
TESSERA_COMPONENTWISE(exp)
TESSERA_COMPONENTWISE(log2)
TESSERA_COMPONENTWISE(log)
TESSERA_COMPONENTWISE(pow)
TESSERA_COMPONENTWISE(tanh)

}  // namespace tessera::inline TESSERA_TARGET
