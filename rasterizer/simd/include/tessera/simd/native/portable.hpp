// One machine register in the compiler's own vector types, for any CPU.
//
// This file defines what each operation means. The other targets give the same bits, except for which NaN results.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::native {

inline constexpr int width = 4;
using F = float __attribute__((vector_size(16)));
using I = uint32_t __attribute__((vector_size(16)));  // unsigned, so that overflow wraps
using M = int32_t __attribute__((vector_size(16)));   // all ones or all zeros in each lane

TESSERA_INLINE I as_int(F a) { return std::bit_cast<I>(a); }
TESSERA_INLINE F as_float(I a) { return std::bit_cast<F>(a); }
TESSERA_INLINE M as_signed(I a) { return std::bit_cast<M>(a); }
TESSERA_INLINE I as_unsigned(M a) { return std::bit_cast<I>(a); }

TESSERA_INLINE F splat(float a) { return F{a, a, a, a}; }
TESSERA_INLINE I splat(uint32_t a) { return I{a, a, a, a}; }
TESSERA_INLINE I load(const void* from) {
    I a;
    std::memcpy(&a, from, sizeof a);
    return a;
}
TESSERA_INLINE void store(void* to, I a) { std::memcpy(to, &a, sizeof a); }
/// A store to 64-byte aligned memory that may bypass the cache. finish_streaming() orders it before later stores.
TESSERA_INLINE void stream(void* to, I a) { store(to, a); }
TESSERA_INLINE void finish_streaming() {}

TESSERA_INLINE M less(F a, F b) { return a < b; }
TESSERA_INLINE M less_equal(F a, F b) { return a <= b; }
TESSERA_INLINE M equal(F a, F b) { return a == b; }
TESSERA_INLINE M less(I a, I b) { return as_signed(a) < as_signed(b); }
TESSERA_INLINE M equal(I a, I b) { return a == b; }
TESSERA_INLINE M mask_and(M a, M b) { return a & b; }
TESSERA_INLINE M mask_or(M a, M b) { return a | b; }
TESSERA_INLINE M mask_xor(M a, M b) { return a ^ b; }
TESSERA_INLINE M mask_not(M a) { return ~a; }
TESSERA_INLINE uint32_t to_bits(M a) { return uint32_t((a[0] & 1) | (a[1] & 2) | (a[2] & 4) | (a[3] & 8)); }
/// Reads the low `width` bits.
TESSERA_INLINE M from_bits(uint32_t bits) { return (splat(bits) & I{1, 2, 4, 8}) != 0; }
TESSERA_INLINE I select(M m, I a, I b) { return (a & as_unsigned(m)) | (b & ~as_unsigned(m)); }
TESSERA_INLINE F select(M m, F a, F b) { return as_float(select(m, as_int(a), as_int(b))); }

/// Shift counts are below 32.
TESSERA_INLINE I shift_left(I a, int n) { return a << n; }
TESSERA_INLINE I shift_left(I a, I n) { return a << n; }
TESSERA_INLINE I shift_right_signed(I a, int n) { return as_unsigned(as_signed(a) >> n); }
TESSERA_INLINE I shift_right_signed(I a, I n) { return as_unsigned(as_signed(a) >> as_signed(n)); }
TESSERA_INLINE I shift_right_unsigned(I a, int n) { return a >> n; }
TESSERA_INLINE I shift_right_unsigned(I a, I n) { return a >> n; }
TESSERA_INLINE I min_signed(I a, I b) { return select(less(a, b), a, b); }
TESSERA_INLINE I max_signed(I a, I b) { return select(less(b, a), a, b); }
TESSERA_INLINE I min_unsigned(I a, I b) { return select(a < b, a, b); }
TESSERA_INLINE I max_unsigned(I a, I b) { return select(b < a, a, b); }

/// Both give `b` when either is NaN and when the two are equal.
TESSERA_INLINE F min(F a, F b) { return a < b ? a : b; }
TESSERA_INLINE F max(F a, F b) { return b < a ? a : b; }
TESSERA_INLINE F sqrt(F a) {
    return F{__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]), __builtin_sqrtf(a[3])};
}

/// a * b + c, rounded once. The product is exact in a double; rounding the sum to odd makes the second rounding, to
/// float, harmless (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
[[gnu::noinline, gnu::const]] inline F fma(F a, F b, F c) {
    using Doubles = double __attribute__((vector_size(16)));
    using Longs = int64_t __attribute__((vector_size(16)));
    const auto pair = [&](int i) {
        const Doubles product = Doubles{a[i], a[i + 1]} * Doubles{b[i], b[i + 1]};
        const Doubles addend{c[i], c[i + 1]};
        const Doubles sum = product + addend;
        const Doubles taken = sum - product;
        const Doubles error = (product - (sum - taken)) + (addend - taken);
        const auto rounded_down = std::bit_cast<Longs>(error > 0), rounded_up = std::bit_cast<Longs>(error < 0);
        const Longs inexact = rounded_down | rounded_up;
        const Longs away_from_zero = (rounded_up ^ std::bit_cast<Longs>(sum < 0)) & inexact;
        return std::bit_cast<Doubles>((std::bit_cast<Longs>(sum) + away_from_zero) | (inexact & 1));
    };
    const Doubles low = pair(0), high = pair(2);
    return F{float(low[0]), float(low[1]), float(high[0]), float(high[1])};
}

/// To the nearest whole number, ties to even.
TESSERA_INLINE F round(F a) {
    const I sign = as_int(a) & 0x80000000U;
    const F size = as_float(as_int(a) ^ sign);
    return select(size < 0x1p23F, as_float(as_int((size + 0x1p23F) - 0x1p23F) | sign), a);
}
TESSERA_INLINE F floor(F a) {
    const F nearest = round(a);
    return select(a < nearest, nearest - 1.0F, nearest);
}
TESSERA_INLINE F to_float(I a) { return __builtin_convertvector(as_signed(a), F); }
/// Lanes that are NaN or outside the signed range get a value that depends on the target.
TESSERA_INLINE I truncate_to_int(F a) {
    return as_unsigned(__builtin_convertvector(select((a >= -0x1p31F) & (a < 0x1p31F), a, F{}), M));
}
TESSERA_INLINE I round_to_int(F a) { return truncate_to_int(round(a)); }

/// Quad k comes from, or goes to, the 16 bytes at address(k).
TESSERA_INLINE I load_quads(auto address) { return load(address(0)); }
TESSERA_INLINE void store_quads(auto address, I a) { store(address(0), a); }
/// Lane k of each quad, in order, becomes `a` where `m` is set. Two quads may have one address.
TESSERA_INLINE void merge_quads(auto address, M m, I a) { store(address(0), select(m, a, load(address(0)))); }
/// Lanes from `first` on, of a packet whose two halves lie at `low` and `high`.
TESSERA_INLINE I load_split(const uint32_t* low, const uint32_t* high, int first) {
    return load(first < 8 ? low + first : high + first - 8);
}
TESSERA_INLINE void store_split(uint32_t* low, uint32_t* high, int first, I a) {
    store(first < 8 ? low + first : high + first - 8, a);
}

template <int A, int B, int C, int D>
TESSERA_INLINE I shuffle_quads(I a) {
    return __builtin_shufflevector(a, a, A, B, C, D);
}
/// Transposes the 4x4 matrix that the same quad of the four registers forms.
TESSERA_INLINE void transpose_quads(I& a, I& b, I& c, I& d) {
    const I ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const I cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    a = __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5);
    b = __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7);
    c = __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5);
    d = __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7);
}
/// Of the lanes of `a` followed by `b`, taken two at a time: the even pairs go to `a` and the odd pairs to `b`.
TESSERA_INLINE void unzip_pairs(I& a, I& b) {
    const I even = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    b = __builtin_shufflevector(a, b, 2, 3, 6, 7);
    a = even;
}
/// The inverse of unzip_pairs.
TESSERA_INLINE void zip_pairs(I& a, I& b) { unzip_pairs(a, b); }

/// Lane k is the word at base + index[k] * Scale bytes. Indices are below 2^31.
template <int Scale>
TESSERA_INLINE I gather(const void* base, const uint32_t* index) {
    I a;
    for (int k = 0; k < width; ++k) {
        uint32_t word = 0;
        std::memcpy(&word, static_cast<const char*>(base) + size_t{index[k]} * Scale, sizeof word);
        a[k] = word;
    }
    return a;
}
/// Like gather, with the word that follows each in `second`.
template <int Scale>
TESSERA_INLINE void gather_pairs(const void* base, const uint32_t* index, I& first, I& second) {
    first = gather<Scale>(base, index);
    second = gather<Scale>(static_cast<const char*>(base) + 4, index);
}
/// Reads a table of 16 words at indices below 16.
TESSERA_INLINE I lookup(const uint32_t* table, I index) {
    return I{table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
/// Stores the lanes named by the low `width` bits side by side. May write `width` words.
TESSERA_INLINE void compress(uint32_t* to, I a, uint32_t bits) {
    for (int k = 0; k < width; ++k) {
        *to = a[k];
        to += (bits >> k) & 1;
    }
}
/// The largest lane, as a signed number.
TESSERA_INLINE int32_t reduce_max(I a) {
    a = max_signed(a, shuffle_quads<2, 3, 0, 1>(a));
    return int32_t(max_signed(a, shuffle_quads<1, 0, 3, 2>(a))[0]);
}

}  // namespace tessera::inline TESSERA_TARGET::native
