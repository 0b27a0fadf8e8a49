// An exact fused multiply-add for CPUs that have none.
//
// The product of two floats is exact in a double, so the only trouble is that the sum rounds twice: to double, and then
// to float.
#pragma once

#include <tessera/simd/native/compiler_vectors.hpp>

namespace tessera::inline TESSERA_TARGET::native {

using Doubles = double __attribute__((vector_size(32)));
using TwoDoubles = double __attribute__((vector_size(16)));
using TwoLongs = int64_t __attribute__((vector_size(16)));

/// Rounds an inexact sum to its odd neighbour, which makes the second rounding harmless (Boldo and Melquiond,
/// "Emulation of FMA and correctly rounded sums", 2008).
TESSERA_INLINE TwoDoubles add_rounding_to_odd(TwoDoubles a, TwoDoubles b) {
    const TwoDoubles sum = a + b;
    const TwoDoubles taken = sum - a;
    const TwoDoubles error = (a - (sum - taken)) + (b - taken);
    const auto rounded_down = reinterpret_cast<TwoLongs>(error > 0), rounded_up = reinterpret_cast<TwoLongs>(error < 0);
    const TwoLongs inexact = rounded_down | rounded_up;
    const TwoLongs away_from_zero = (rounded_up ^ reinterpret_cast<TwoLongs>(sum < 0)) & inexact;
    return reinterpret_cast<TwoDoubles>((reinterpret_cast<TwoLongs>(sum) + away_from_zero) | (inexact & 1));
}

/// Whether rounding these sums again, to `rounded`, could differ from rounding once: only a sum that landed halfway
/// between two floats can. Denormals have their halfway points elsewhere, so they all count.
TESSERA_INLINE bool may_round_twice(TwoDoubles low, TwoDoubles high, F rounded) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    const I last_words = __builtin_shufflevector(reinterpret_cast<I>(low), reinterpret_cast<I>(high), 0, 2, 4, 6);
    const M halfway = (last_words << 3) == 0x80000000U;
    const M denormal = (as_int(rounded) << 1) - 1 < 0x01000000U;
    const auto either = reinterpret_cast<TwoLongs>(halfway | denormal);
    return (either[0] | either[1]) != 0;
}

/// Out of line, or a shader would be mostly copies of this.
[[gnu::noinline, gnu::const]] inline F emulated_fma(F a, F b, F c) {
    const Doubles product = __builtin_convertvector(a, Doubles) * __builtin_convertvector(b, Doubles);
    const Doubles addend = __builtin_convertvector(c, Doubles);
    const TwoDoubles product_low{product[0], product[1]}, product_high{product[2], product[3]};
    const TwoDoubles addend_low{addend[0], addend[1]}, addend_high{addend[2], addend[3]};
    const auto narrow = [](TwoDoubles low, TwoDoubles high) {
        return __builtin_convertvector(Doubles{low[0], low[1], high[0], high[1]}, F);
    };
    const TwoDoubles low = product_low + addend_low, high = product_high + addend_high;
    const F rounded = narrow(low, high);
    if (!may_round_twice(low, high, rounded)) [[likely]] {
        return rounded;
    }
    return narrow(add_rounding_to_odd(product_low, addend_low), add_rounding_to_odd(product_high, addend_high));
}

}  // namespace tessera::inline TESSERA_TARGET::native
