// Four lanes in the compiler's own vector types: the operations that need no more than those, for portable and NEON.
//
// This file and portable.hpp define what each operation means.
#pragma once

#include <cstdint>
#include <cstring>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::native {

inline constexpr int width = 4;
using F = float __attribute__((vector_size(16)));
using I = uint32_t __attribute__((vector_size(16)));  // unsigned, so that overflow wraps
using M = int32_t __attribute__((vector_size(16)));   // all ones or all zeros in each lane

TESSERA_INLINE I as_int(F a) { return reinterpret_cast<I>(a); }
TESSERA_INLINE F as_float(I a) { return reinterpret_cast<F>(a); }
TESSERA_INLINE M as_signed(I a) { return reinterpret_cast<M>(a); }
TESSERA_INLINE I as_unsigned(M a) { return reinterpret_cast<I>(a); }

TESSERA_INLINE F splat(float a) { return F{a, a, a, a}; }
TESSERA_INLINE I splat(uint32_t a) { return I{a, a, a, a}; }
TESSERA_INLINE I load(const void* from) {
    I a;
    std::memcpy(&a, from, sizeof a);
    return a;
}
TESSERA_INLINE void store(void* to, I a) { std::memcpy(to, &a, sizeof a); }
/// A store to an aligned address that may pass the caches by. Other threads need not see it before finish_streaming().
TESSERA_INLINE void stream(void* to, I a) { store(to, a); }
TESSERA_INLINE void stream_quad(void* to, const void* from) { store(to, load(from)); }
TESSERA_INLINE void finish_streaming() {}

/// Clang turns a comparison and a choice into AArch64's fminnm or fmaxnm, which treat a signalling NaN differently.
TESSERA_INLINE M kept_as_mask(M m) {
#if defined(__clang__) && defined(__aarch64__)
    asm("" : "+w"(m));
#endif
    return m;
}
TESSERA_INLINE M less(F a, F b) { return kept_as_mask(a < b); }
TESSERA_INLINE M less_equal(F a, F b) { return kept_as_mask(a <= b); }
TESSERA_INLINE M equal(F a, F b) { return a == b; }
TESSERA_INLINE M not_equal(F a, F b) { return a != b; }
TESSERA_INLINE M less(I a, I b) { return as_signed(a) < as_signed(b); }
TESSERA_INLINE M less_unsigned(I a, I b) { return a < b; }
TESSERA_INLINE M equal(I a, I b) { return a == b; }
TESSERA_INLINE M mask_and(M a, M b) { return a & b; }
TESSERA_INLINE M mask_or(M a, M b) { return a | b; }
TESSERA_INLINE M mask_xor(M a, M b) { return a ^ b; }
TESSERA_INLINE M mask_not(M a) { return ~a; }
/// Reads `width` bits, from bit `first` on.
TESSERA_INLINE M from_bits(uint32_t bits, int first) { return (splat(bits) & (I{1, 2, 4, 8} << first)) != 0; }
TESSERA_INLINE I select(M m, I a, I b) { return (a & as_unsigned(m)) | (b & ~as_unsigned(m)); }
TESSERA_INLINE F select(M m, F a, F b) { return as_float(select(m, as_int(a), as_int(b))); }

/// Shift counts are below 32.
TESSERA_INLINE I shift_left(I a, int n) { return a << n; }
TESSERA_INLINE I shift_left(I a, I n) { return a << n; }
TESSERA_INLINE I shift_right_signed(I a, int n) { return as_unsigned(as_signed(a) >> n); }
TESSERA_INLINE I shift_right_signed(I a, I n) { return as_unsigned(as_signed(a) >> as_signed(n)); }
TESSERA_INLINE I shift_right_unsigned(I a, int n) { return a >> n; }
TESSERA_INLINE I shift_right_unsigned(I a, I n) { return a >> n; }
TESSERA_INLINE I min_signed(I a, I b) { return as_unsigned(as_signed(a) < as_signed(b) ? as_signed(a) : as_signed(b)); }
TESSERA_INLINE I max_signed(I a, I b) { return as_unsigned(as_signed(b) < as_signed(a) ? as_signed(a) : as_signed(b)); }
TESSERA_INLINE I min_unsigned(I a, I b) { return a < b ? a : b; }
TESSERA_INLINE I max_unsigned(I a, I b) { return b < a ? a : b; }

/// Both give `b` when either is NaN and when the two are equal.
TESSERA_INLINE F min(F a, F b) { return select(less(a, b), a, b); }
TESSERA_INLINE F max(F a, F b) { return select(less(b, a), a, b); }
TESSERA_INLINE F to_float(I a) { return __builtin_convertvector(as_signed(a), F); }

/// The same 16 bytes in every quad.
TESSERA_INLINE I repeat_quad(const void* from) { return load(from); }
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

template <class Element, int Scale>
TESSERA_INLINE Element read_at(const void* base, uint32_t index) {
    Element element;
    std::memcpy(&element, static_cast<const char*>(base) + size_t{index} * Scale, sizeof element);
    return element;
}
/// Lane k is the word at base + index[k] * Scale bytes. Indices are below 2^31.
template <int Scale>
TESSERA_INLINE I gather(const void* base, const uint32_t* index) {
    const auto word = [&](int k) { return read_at<uint32_t, Scale>(base, index[k]); };
    return I{word(0), word(1), word(2), word(3)};
}
/// Like gather, with the word that follows each in `second`.
template <int Scale>
TESSERA_INLINE void gather_pairs(const void* base, const uint32_t* index, I& first, I& second) {
    using Pairs = uint64_t __attribute__((vector_size(16)));
    const auto pair = [&](int k) { return read_at<uint64_t, Scale>(base, index[k]); };
    const auto low = reinterpret_cast<I>(Pairs{pair(0), pair(1)}), high = reinterpret_cast<I>(Pairs{pair(2), pair(3)});
    first = __builtin_shufflevector(low, high, 0, 2, 4, 6);
    second = __builtin_shufflevector(low, high, 1, 3, 5, 7);
}

/// bytes.hpp says what the rest mean.
template <int A, int B, int C, int D>
TESSERA_INLINE I shuffle_bytes(I a) {
    const auto byte = [&](int i) { return i < 0 ? I{} : (a >> (8 * i)) & 0xFF; };
    return byte(A) | byte(B) << 8 | byte(C) << 16 | byte(D) << 24;
}
TESSERA_INLINE void transpose_bytes(I& a, I& b, I& c, I& d) {
    const auto exchange = [](I& first, I& second, int shift, uint32_t mask) {
        const I differences = ((first >> shift) ^ second) & mask;
        first ^= differences << shift;
        second ^= differences;
    };
    exchange(a, b, 8, 0x00FF00FF), exchange(c, d, 8, 0x00FF00FF);
    exchange(a, c, 16, 0x0000FFFF), exchange(b, d, 16, 0x0000FFFF);
}
TESSERA_INLINE void gather_transposed_bytes(const void* base, const uint32_t* upper, const uint32_t* lower, I& a, I& b,
                                            I& c, I& d) {
    gather_pairs<4>(base, upper, a, c);
    gather_pairs<4>(base, lower, b, d);
    transpose_bytes(a, b, c, d);
}
TESSERA_INLINE I pack_bytes(I a, I b, I c, I d) {
    const auto byte = [](I number) { return min_signed(max_signed(number, splat(0U)), splat(255U)); };
    return byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24;
}
TESSERA_INLINE I dot_bytes(I unsigned_bytes, I signed_bytes) {
    using Halves = int16_t __attribute__((vector_size(16)));
    const auto a = reinterpret_cast<Halves>(unsigned_bytes), b = reinterpret_cast<Halves>(signed_bytes);
    const Halves low = (a & 0xFF) * (reinterpret_cast<Halves>(signed_bytes << 8) >> 8),
                 high = ((a >> 8) & 0xFF) * (b >> 8);
    // Limiting one product to the room that the other leaves saturates the sum.
    const Halves least = INT16_MIN - (low < 0 ? low : 0), most = INT16_MAX - (low > 0 ? low : 0);
    const Halves raised = high < least ? least : high;
    return reinterpret_cast<I>(low + (raised > most ? most : raised));
}
TESSERA_INLINE I high_product(I a, I b) { return shift_right_signed(a, 16) * shift_right_signed(b, 16); }
TESSERA_INLINE I dot_halves(I a, I b) { return high_product(a << 16, b << 16) + high_product(a, b); }
using Bytes = uint8_t __attribute__((vector_size(16)));
TESSERA_INLINE Bytes as_bytes(I a) { return reinterpret_cast<Bytes>(a); }
TESSERA_INLINE I min_bytes(I a, I b) {
    return reinterpret_cast<I>(as_bytes(a) < as_bytes(b) ? as_bytes(a) : as_bytes(b));
}
TESSERA_INLINE I max_bytes(I a, I b) {
    return reinterpret_cast<I>(as_bytes(b) < as_bytes(a) ? as_bytes(a) : as_bytes(b));
}
TESSERA_INLINE I subtract_bytes(I a, I b) { return a - min_bytes(a, b); }
template <int Byte>
TESSERA_INLINE I spread_byte(I a) {
    return ((a >> (8 * Byte)) & 0xFF) * 0x01010101;
}
TESSERA_INLINE I load_bytes(const uint8_t* from) { return I{from[0], from[1], from[2], from[3]}; }
TESSERA_INLINE I multiply_halves(I a, I b) {
    const I low = (high_product(a << 16, b << 16) + 0x4000) >> 15, high = (high_product(a, b) + 0x4000) << 1;
    return (low & 0xFFFF) | (high & 0xFFFF0000);
}
TESSERA_INLINE void halves_to_floats(I a, F& low, F& high) {
    const auto from_top_half = [](I word) {
        const I size = (word & 0x7FFF0000) >> 3, finite = as_int(as_float(size) * 0x1p112F);
        const I special = size | 0x7F800000 | (as_unsigned(as_signed(size) > 31 << 23) & 0x00400000);
        return as_float(select(as_signed(size) < 31 << 23, finite, special) | (word & 0x80000000));
    };
    low = from_top_half(a << 16), high = from_top_half(a);
}
/// The only NaN that it is given is the canonical one.
TESSERA_INLINE I floats_to_halves(F low, F high) {
    const auto half = [](I bits) {
        // Adding a power of two whose last place is the half's makes the hardware round there.
        const F size = min(splat(65536.0F), as_float(bits & 0x7FFFFFFF));
        const I power = max_unsigned(as_int(size) & 0x7F800000, splat(113U << 23)) + (13U << 23);
        const I finite = as_int(size + as_float(power)) - power + ((power - (126U << 23)) >> 13);
        return select(bits == 0x7FC00000, splat(0x7E00U), finite) | ((bits >> 16) & 0x8000);
    };
    return half(as_int(low)) | half(as_int(high)) << 16;
}
TESSERA_INLINE F load_half_float_quads(auto address) {
    const auto half = [from = address(0)](uint32_t k) { return read_at<uint16_t, 2>(from, k); };
    F low, unused;
    halves_to_floats(I{half(0), half(1), half(2), half(3)}, low, unused);
    return low;
}

}  // namespace tessera::inline TESSERA_TARGET::native
