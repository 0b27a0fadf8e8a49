// One AVX-512 register, which holds a whole packet: xsimd, with intrinsics for what it lacks. portable.hpp says what
// each operation means.
#pragma once

// GCC 12 warns about the deliberately undefined operands inside its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

#include <tessera/simd/native/x86_common.hpp>
#include <tessera/simd/target.hpp>
#include <xsimd/xsimd.hpp>

namespace tessera::inline TESSERA_TARGET::native {
using Arch = xsimd::avx512bw;
}

#include <tessera/simd/native/xsimd_common.hpp>

namespace tessera::inline TESSERA_TARGET::native {

using M = __mmask16;

TESSERA_INLINE I as_int(F a) { return _mm512_castps_si512(a); }
TESSERA_INLINE F as_float(I a) { return _mm512_castsi512_ps(a); }

TESSERA_INLINE M less(F a, F b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
TESSERA_INLINE M less_equal(F a, F b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
TESSERA_INLINE M equal(F a, F b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
TESSERA_INLINE M not_equal(F a, F b) { return _mm512_cmp_ps_mask(a, b, _CMP_NEQ_UQ); }
TESSERA_INLINE M less(I a, I b) { return _mm512_cmplt_epi32_mask(a, b); }
TESSERA_INLINE M less_unsigned(I a, I b) { return _mm512_cmplt_epu32_mask(a, b); }
TESSERA_INLINE M equal(I a, I b) { return _mm512_cmpeq_epi32_mask(a, b); }
// Plain operators, unlike the mask intrinsics, let the compiler fold constants and merge an `and` into a comparison.
TESSERA_INLINE M mask_and(M a, M b) { return M(a & b); }
TESSERA_INLINE M mask_or(M a, M b) { return M(a | b); }
TESSERA_INLINE M mask_xor(M a, M b) { return M(a ^ b); }
TESSERA_INLINE M mask_not(M a) { return M(~a); }
TESSERA_INLINE uint32_t to_bits(M a) { return a; }
TESSERA_INLINE M from_bits(uint32_t bits, int /*first*/) { return M(bits); }
TESSERA_INLINE F select(M m, F a, F b) { return _mm512_mask_blend_ps(m, b, a); }
TESSERA_INLINE I select(M m, I a, I b) { return _mm512_mask_blend_epi32(m, b, a); }

TESSERA_INLINE I shift_right_unsigned(I a, int n) { return _mm512_srli_epi32(a, unsigned(n)); }
TESSERA_INLINE I shift_right_unsigned(I a, I n) { return _mm512_srlv_epi32(a, n); }
TESSERA_INLINE I min_unsigned(I a, I b) { return _mm512_min_epu32(a, b); }
TESSERA_INLINE I max_unsigned(I a, I b) { return _mm512_max_epu32(a, b); }

TESSERA_INLINE F min(F a, F b) { return _mm512_min_ps(a, b); }
TESSERA_INLINE F max(F a, F b) { return _mm512_max_ps(a, b); }
// xsimd 8 rounds the product first on this architecture.
TESSERA_INLINE F fma(F a, F b, F c) { return _mm512_fmadd_ps(a, b, c); }
TESSERA_INLINE I truncate_to_int(F a) { return _mm512_cvttps_epi32(a); }
TESSERA_INLINE I round_to_int(F a) { return _mm512_cvtps_epi32(a); }

TESSERA_INLINE I join(__m256i low, __m256i high) { return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1); }
TESSERA_INLINE F join(__m256 low, __m256 high) { return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1); }
template <int Quad>
TESSERA_INLINE __m128i quad(I a) {
    return Quad == 0 ? _mm512_castsi512_si128(a) : _mm512_extracti32x4_epi32(a, Quad);
}

TESSERA_INLINE void stream(void* to, I a) { _mm512_stream_si512(static_cast<__m512i*>(to), a); }
TESSERA_INLINE I repeat_quad(const void* from) { return _mm512_broadcast_i32x4(load_quad(from)); }
TESSERA_INLINE I load_quads(auto address) {
    return join(load_two_quads(address(0), address(1)), load_two_quads(address(2), address(3)));
}
TESSERA_INLINE void store_quads(auto address, I a) {
    store_quad(address(0), quad<0>(a));
    store_quad(address(1), quad<1>(a));
    store_quad(address(2), quad<2>(a));
    store_quad(address(3), quad<3>(a));
}
// Whole quads are stored because a load cannot take its data from a masked store that is still in flight.
TESSERA_INLINE void merge_quads(auto address, M m, I a) {
    const auto merge = [](void* to, M own, __m128i words) {
        store_quad(to, _mm_mask_blend_epi32(__mmask8(own), load_quad(to), words));
    };
    merge(address(0), m, quad<0>(a));
    merge(address(1), _kshiftri_mask16(m, 4), quad<1>(a));
    merge(address(2), _kshiftri_mask16(m, 8), quad<2>(a));
    merge(address(3), _kshiftri_mask16(m, 12), quad<3>(a));
}
TESSERA_INLINE I load_split(const uint32_t* low, const uint32_t* high, int /*first*/) {
    return join(_mm256_loadu_epi32(low), _mm256_loadu_epi32(high));
}
TESSERA_INLINE void store_split(uint32_t* low, uint32_t* high, int /*first*/, I a) {
    _mm256_storeu_epi32(low, _mm512_castsi512_si256(a));
    _mm256_storeu_epi32(high, _mm512_extracti64x4_epi64(a, 1));
}

template <int A, int B, int C, int D>
TESSERA_INLINE I shuffle_quads(I a) {
    return _mm512_shuffle_epi32(a, _MM_PERM_ENUM(_MM_SHUFFLE(D, C, B, A)));
}
TESSERA_INLINE void transpose_quads(I& a, I& b, I& c, I& d) {
    const __m512i ab_low = _mm512_unpacklo_epi32(a, b), ab_high = _mm512_unpackhi_epi32(a, b);
    const __m512i cd_low = _mm512_unpacklo_epi32(c, d), cd_high = _mm512_unpackhi_epi32(c, d);
    a = _mm512_unpacklo_epi64(ab_low, cd_low);
    b = _mm512_unpackhi_epi64(ab_low, cd_low);
    c = _mm512_unpacklo_epi64(ab_high, cd_high);
    d = _mm512_unpackhi_epi64(ab_high, cd_high);
}
TESSERA_INLINE void unzip_pairs(I& a, I& b) {
    const __m512i even = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), b);
    b = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), b);
    a = even;
}
TESSERA_INLINE void zip_pairs(I& a, I& b) {
    const __m512i low = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), b);
    b = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), b);
    a = low;
}

template <int Scale>
TESSERA_INLINE I gather(const void* base, const uint32_t* index) {
    return join(gather_eight<Scale>(base, index), gather_eight<Scale>(base, index + 8));
}
template <int Scale>
TESSERA_INLINE void gather_pairs(const void* base, const uint32_t* index, I& first, I& second) {
    const F even = join(gather_four_pairs<Scale>(base, index), gather_four_pairs<Scale>(base, index + 8));
    const F odd = join(gather_four_pairs<Scale>(base, index + 2), gather_four_pairs<Scale>(base, index + 10));
    first = as_int(_mm512_shuffle_ps(even, odd, _MM_SHUFFLE(2, 0, 2, 0)));
    second = as_int(_mm512_shuffle_ps(even, odd, _MM_SHUFFLE(3, 1, 3, 1)));
}
TESSERA_INLINE I lookup(const uint32_t* table, I index) { return _mm512_permutexvar_epi32(index, load(table)); }

// On Zen 4, compressing straight to memory is microcoded, and the zeroing form waits for its destination.
TESSERA_INLINE void compress(uint32_t* to, I a, uint32_t bits) { store(to, _mm512_mask_compress_epi32(a, M(bits), a)); }
TESSERA_INLINE int32_t reduce_max(I a) { return _mm512_reduce_max_epi32(a); }

template <int... Bytes>
TESSERA_INLINE I shuffle_bytes(I a) {
    constexpr int w0 = byte_pattern<0, Bytes...>, w1 = byte_pattern<1, Bytes...>, w2 = byte_pattern<2, Bytes...>,
                  w3 = byte_pattern<3, Bytes...>;
    return _mm512_shuffle_epi8(a, _mm512_set4_epi32(w3, w2, w1, w0));
}
/// From pairs of words in two rows: `a` and `b` have each quad's lanes 0 and 1, and `c` and `d` its lanes 2 and 3.
TESSERA_INLINE void transpose_paired_bytes(I& a, I& b, I& c, I& d) {
    const auto sorted = [](I pairs) { return _mm512_shuffle_epi8(pairs, _mm512_broadcast_i32x4(bytes_of_pairs())); };
    const __m512i ab_low = _mm512_unpacklo_epi8(sorted(a), sorted(b)),
                  ab_high = _mm512_unpackhi_epi8(sorted(a), sorted(b));
    const __m512i cd_low = _mm512_unpacklo_epi8(sorted(c), sorted(d)),
                  cd_high = _mm512_unpackhi_epi8(sorted(c), sorted(d));
    a = _mm512_unpacklo_epi64(ab_low, cd_low), b = _mm512_unpackhi_epi64(ab_low, cd_low);
    c = _mm512_unpacklo_epi64(ab_high, cd_high), d = _mm512_unpackhi_epi64(ab_high, cd_high);
}
TESSERA_INLINE void transpose_bytes(I& a, I& b, I& c, I& d) {
    const I upper = _mm512_unpackhi_epi32(a, c), lower = _mm512_unpackhi_epi32(b, d);
    a = _mm512_unpacklo_epi32(a, c), b = _mm512_unpacklo_epi32(b, d), c = upper, d = lower;
    transpose_paired_bytes(a, b, c, d);
}
TESSERA_INLINE void gather_transposed_bytes(const void* base, const uint32_t* upper, const uint32_t* lower, I& a, I& b,
                                            I& c, I& d) {
    const auto pairs = [&](const uint32_t* index) {
        return as_int(join(gather_four_pairs<4>(base, index), gather_four_pairs<4>(base, index + 8)));
    };
    a = pairs(upper), b = pairs(lower), c = pairs(upper + 2), d = pairs(lower + 2);
    transpose_paired_bytes(a, b, c, d);
}
TESSERA_INLINE I pack_bytes(I a, I b, I c, I d) {
    const __m512i bytes = _mm512_packus_epi16(_mm512_packs_epi32(a, b), _mm512_packs_epi32(c, d));
    return _mm512_shuffle_epi8(bytes, _mm512_broadcast_i32x4(bytes_of_pairs()));
}
TESSERA_INLINE I dot_bytes(I unsigned_bytes, I signed_bytes) {
    return _mm512_maddubs_epi16(unsigned_bytes, signed_bytes);
}
TESSERA_INLINE I dot_halves(I a, I b) { return _mm512_madd_epi16(a, b); }
TESSERA_INLINE I subtract_bytes(I a, I b) { return _mm512_subs_epu8(a, b); }
TESSERA_INLINE I min_bytes(I a, I b) { return _mm512_min_epu8(a, b); }
TESSERA_INLINE I max_bytes(I a, I b) { return _mm512_max_epu8(a, b); }
TESSERA_INLINE I lookup_bytes(const uint8_t* table, I indices) {
    return _mm512_shuffle_epi8(repeat_quad(table), indices);
}
template <int Byte>
TESSERA_INLINE I spread_byte(I a) {
    constexpr int32_t first = Byte * 0x01010101, step = 0x04040404;
    return _mm512_shuffle_epi8(a, _mm512_set4_epi32(first + 3 * step, first + 2 * step, first + step, first));
}
TESSERA_INLINE I load_bytes(const uint8_t* from) { return _mm512_cvtepu8_epi32(load_quad(from)); }
TESSERA_INLINE I multiply_halves(I a, I b) { return _mm512_mulhrs_epi16(a, b); }
TESSERA_INLINE void halves_to_floats(I a, F& low, F& high) {
    low = _mm512_cvtph_ps(_mm512_cvtepi32_epi16(a));
    high = _mm512_cvtph_ps(_mm512_cvtepi32_epi16(_mm512_srli_epi32(a, 16)));
}
TESSERA_INLINE I floats_to_halves(F low, F high) {
    const auto half = [](F a) {
        return _mm512_cvtepu16_epi32(_mm512_maskz_cvtps_ph(0xFFFF, a, _MM_FROUND_TO_NEAREST_INT));
    };
    return _mm512_or_si512(half(low), _mm512_slli_epi32(half(high), 16));
}
TESSERA_INLINE F load_half_float_quads(auto address) {
    return _mm512_cvtph_ps(
        _mm256_set_m128i(load_two_pairs(address(2), address(3)), load_two_pairs(address(0), address(1))));
}

}  // namespace tessera::inline TESSERA_TARGET::native

#pragma GCC diagnostic pop
