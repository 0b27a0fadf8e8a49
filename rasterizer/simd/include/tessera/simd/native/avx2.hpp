// One AVX2 register: xsimd, with intrinsics for what it lacks. portable.hpp says what each operation means.
#pragma once

#include <immintrin.h>

#include <array>
#include <tessera/simd/native/x86_common.hpp>
#include <tessera/simd/target.hpp>
#include <xsimd/xsimd.hpp>

namespace tessera::inline TESSERA_TARGET::native {
using Arch = xsimd::avx2;
}

#include <tessera/simd/native/xsimd_common.hpp>

namespace tessera::inline TESSERA_TARGET::native {

using M = __m256;

TESSERA_INLINE I as_int(F a) { return _mm256_castps_si256(a); }
TESSERA_INLINE F as_float(I a) { return _mm256_castsi256_ps(a); }

TESSERA_INLINE M less(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
TESSERA_INLINE M less_equal(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
TESSERA_INLINE M equal(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
TESSERA_INLINE M not_equal(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_NEQ_UQ); }
TESSERA_INLINE M less(I a, I b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }
TESSERA_INLINE M less_unsigned(I a, I b) { return less(a ^ splat(0x80000000U), b ^ splat(0x80000000U)); }
TESSERA_INLINE M equal(I a, I b) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)); }
TESSERA_INLINE M mask_and(M a, M b) { return _mm256_and_ps(a, b); }
TESSERA_INLINE M mask_or(M a, M b) { return _mm256_or_ps(a, b); }
TESSERA_INLINE M mask_xor(M a, M b) { return _mm256_xor_ps(a, b); }
TESSERA_INLINE M mask_not(M a) { return _mm256_xor_ps(a, as_float(splat(~0U))); }
TESSERA_INLINE uint32_t to_bits(M a) { return uint32_t(_mm256_movemask_ps(a)); }
TESSERA_INLINE M from_bits(uint32_t bits, int first) {
    const int bit = 1 << first;
    const I lane_bit = _mm256_setr_epi32(bit, bit << 1, bit << 2, bit << 3, bit << 4, bit << 5, bit << 6, bit << 7);
    return equal(splat(bits) & lane_bit, lane_bit);
}
TESSERA_INLINE F select(M m, F a, F b) { return _mm256_blendv_ps(b, a, m); }
TESSERA_INLINE I select(M m, I a, I b) { return as_int(select(m, as_float(a), as_float(b))); }

TESSERA_INLINE I shift_right_unsigned(I a, int n) { return _mm256_srli_epi32(a, n); }
TESSERA_INLINE I shift_right_unsigned(I a, I n) { return _mm256_srlv_epi32(a, n); }
TESSERA_INLINE I min_unsigned(I a, I b) { return _mm256_min_epu32(a, b); }
TESSERA_INLINE I max_unsigned(I a, I b) { return _mm256_max_epu32(a, b); }

// xsimd's versions differ in the order in which they hand these their operands, which decides the NaN case.
TESSERA_INLINE F min(F a, F b) { return _mm256_min_ps(a, b); }
TESSERA_INLINE F max(F a, F b) { return _mm256_max_ps(a, b); }
TESSERA_INLINE F fma(F a, F b, F c) { return _mm256_fmadd_ps(a, b, c); }
TESSERA_INLINE I truncate_to_int(F a) { return _mm256_cvttps_epi32(a); }
TESSERA_INLINE I round_to_int(F a) { return _mm256_cvtps_epi32(a); }

TESSERA_INLINE void stream(void* to, I a) { _mm256_stream_si256(static_cast<__m256i*>(to), a); }
TESSERA_INLINE I repeat_quad(const void* from) { return _mm256_broadcastsi128_si256(load_quad(from)); }
TESSERA_INLINE I load_quads(auto address) { return load_two_quads(address(0), address(1)); }
TESSERA_INLINE void store_quads(auto address, I a) {
    store_quad(address(0), _mm256_castsi256_si128(a));
    store_quad(address(1), _mm256_extracti128_si256(a, 1));
}
// Masked stores are microcoded on AMD before Zen 4.
TESSERA_INLINE void merge_quads(auto address, M m, I a) {
    const __m256i mask = _mm256_castps_si256(m);
    void* const low = address(0);
    void* const high = address(1);
    store_quad(low, _mm_blendv_epi8(load_quad(low), _mm256_castsi256_si128(a), _mm256_castsi256_si128(mask)));
    store_quad(high,
               _mm_blendv_epi8(load_quad(high), _mm256_extracti128_si256(a, 1), _mm256_extracti128_si256(mask, 1)));
}
TESSERA_INLINE I load_split(const uint32_t* low, const uint32_t* high, int first) {
    return load(first == 0 ? low : high);
}
TESSERA_INLINE void store_split(uint32_t* low, uint32_t* high, int first, I a) { store(first == 0 ? low : high, a); }

template <int A, int B, int C, int D>
TESSERA_INLINE I shuffle_quads(I a) {
    return _mm256_shuffle_epi32(a, _MM_SHUFFLE(D, C, B, A));
}
TESSERA_INLINE void transpose_quads(I& a, I& b, I& c, I& d) {
    const __m256i ab_low = _mm256_unpacklo_epi32(a, b), ab_high = _mm256_unpackhi_epi32(a, b);
    const __m256i cd_low = _mm256_unpacklo_epi32(c, d), cd_high = _mm256_unpackhi_epi32(c, d);
    a = _mm256_unpacklo_epi64(ab_low, cd_low);
    b = _mm256_unpackhi_epi64(ab_low, cd_low);
    c = _mm256_unpacklo_epi64(ab_high, cd_high);
    d = _mm256_unpackhi_epi64(ab_high, cd_high);
}
TESSERA_INLINE void unzip_pairs(I& a, I& b) {
    const __m256i low = _mm256_permute2x128_si256(a, b, 0x20), high = _mm256_permute2x128_si256(a, b, 0x31);
    a = _mm256_unpacklo_epi64(low, high);
    b = _mm256_unpackhi_epi64(low, high);
}
TESSERA_INLINE void zip_pairs(I& a, I& b) {
    const __m256i low = _mm256_unpacklo_epi64(a, b), high = _mm256_unpackhi_epi64(a, b);
    a = _mm256_permute2x128_si256(low, high, 0x20);
    b = _mm256_permute2x128_si256(low, high, 0x31);
}

template <int Scale>
TESSERA_INLINE I gather(const void* base, const uint32_t* index) {
    return gather_eight<Scale>(base, index);
}
template <int Scale>
TESSERA_INLINE void gather_pairs(const void* base, const uint32_t* index, I& first, I& second) {
    const __m256 even = gather_four_pairs<Scale>(base, index), odd = gather_four_pairs<Scale>(base, index + 2);
    first = as_int(_mm256_shuffle_ps(even, odd, _MM_SHUFFLE(2, 0, 2, 0)));
    second = as_int(_mm256_shuffle_ps(even, odd, _MM_SHUFFLE(3, 1, 3, 1)));
}
TESSERA_INLINE I lookup(const uint32_t* table, I index) {
    const I low = _mm256_permutevar8x32_epi32(load(table), index);
    const I high = _mm256_permutevar8x32_epi32(load(table + 8), index);
    return select(less(index, splat(8U)), low, high);
}

/// For each set of eight bits, the positions of its ones, a byte each.
inline constexpr std::array<uint64_t, 256> bit_positions = [] {
    std::array<uint64_t, 256> table{};
    for (unsigned bits = 0; bits < 256; ++bits) {
        for (unsigned k = 8; k-- > 0;) {
            if (((bits >> k) & 1) != 0) table[bits] = (table[bits] << 8) | k;
        }
    }
    return table;
}();
TESSERA_INLINE void compress(uint32_t* to, I a, uint32_t bits) {
    store(to, _mm256_permutevar8x32_epi32(a, _mm256_cvtepu8_epi32(_mm_loadu_si64(&bit_positions[bits & 0xFF]))));
}
TESSERA_INLINE int32_t reduce_max(I a) {
    a = max_signed(a, _mm256_permute2x128_si256(a, a, 1));
    a = max_signed(a, shuffle_quads<2, 3, 0, 1>(a));
    return _mm256_cvtsi256_si32(max_signed(a, shuffle_quads<1, 0, 3, 2>(a)));
}

template <int... Bytes>
TESSERA_INLINE I shuffle_bytes(I a) {
    constexpr int w0 = byte_pattern<0, Bytes...>, w1 = byte_pattern<1, Bytes...>, w2 = byte_pattern<2, Bytes...>,
                  w3 = byte_pattern<3, Bytes...>;
    return _mm256_shuffle_epi8(a, _mm256_setr_epi32(w0, w1, w2, w3, w0, w1, w2, w3));
}
/// From pairs of words in two rows: `a` and `b` have each quad's lanes 0 and 1, and `c` and `d` its lanes 2 and 3.
TESSERA_INLINE void transpose_paired_bytes(I& a, I& b, I& c, I& d) {
    const auto sorted = [](I pairs) {
        return _mm256_shuffle_epi8(pairs, _mm256_broadcastsi128_si256(bytes_of_pairs()));
    };
    const __m256i ab_low = _mm256_unpacklo_epi8(sorted(a), sorted(b)),
                  ab_high = _mm256_unpackhi_epi8(sorted(a), sorted(b));
    const __m256i cd_low = _mm256_unpacklo_epi8(sorted(c), sorted(d)),
                  cd_high = _mm256_unpackhi_epi8(sorted(c), sorted(d));
    a = _mm256_unpacklo_epi64(ab_low, cd_low), b = _mm256_unpackhi_epi64(ab_low, cd_low);
    c = _mm256_unpacklo_epi64(ab_high, cd_high), d = _mm256_unpackhi_epi64(ab_high, cd_high);
}
TESSERA_INLINE void transpose_bytes(I& a, I& b, I& c, I& d) {
    const I upper = _mm256_unpackhi_epi32(a, c), lower = _mm256_unpackhi_epi32(b, d);
    a = _mm256_unpacklo_epi32(a, c), b = _mm256_unpacklo_epi32(b, d), c = upper, d = lower;
    transpose_paired_bytes(a, b, c, d);
}
TESSERA_INLINE void gather_transposed_bytes(const void* base, const uint32_t* upper, const uint32_t* lower, I& a, I& b,
                                            I& c, I& d) {
    const auto pairs = [&](const uint32_t* index) { return as_int(gather_four_pairs<4>(base, index)); };
    a = pairs(upper), b = pairs(lower), c = pairs(upper + 2), d = pairs(lower + 2);
    transpose_paired_bytes(a, b, c, d);
}
TESSERA_INLINE I pack_bytes(I a, I b, I c, I d) {
    const __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(bytes_of_pairs()));
}
TESSERA_INLINE I dot_bytes(I unsigned_bytes, I signed_bytes) {
    return _mm256_maddubs_epi16(unsigned_bytes, signed_bytes);
}
TESSERA_INLINE I dot_halves(I a, I b) { return _mm256_madd_epi16(a, b); }
TESSERA_INLINE I subtract_bytes(I a, I b) { return _mm256_subs_epu8(a, b); }
TESSERA_INLINE I min_bytes(I a, I b) { return _mm256_min_epu8(a, b); }
TESSERA_INLINE I max_bytes(I a, I b) { return _mm256_max_epu8(a, b); }
TESSERA_INLINE I lookup_bytes(const uint8_t* table, I indices) {
    return _mm256_shuffle_epi8(repeat_quad(table), indices);
}
template <int Byte>
TESSERA_INLINE I spread_byte(I a) {
    constexpr int32_t first = Byte * 0x01010101, step = 0x04040404;
    return _mm256_shuffle_epi8(a, _mm256_setr_epi32(first, first + step, first + 2 * step, first + 3 * step, first,
                                                    first + step, first + 2 * step, first + 3 * step));
}
TESSERA_INLINE I load_bytes(const uint8_t* from) { return _mm256_cvtepu8_epi32(_mm_loadu_si64(from)); }
TESSERA_INLINE I multiply_halves(I a, I b) { return _mm256_mulhrs_epi16(a, b); }
TESSERA_INLINE void halves_to_floats(I a, F& low, F& high) {
    const __m256i in_quads = _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(halves_apart()));
    const __m256i apart = _mm256_permute4x64_epi64(in_quads, _MM_SHUFFLE(3, 1, 2, 0));
    low = _mm256_cvtph_ps(_mm256_castsi256_si128(apart));
    high = _mm256_cvtph_ps(_mm256_extracti128_si256(apart, 1));
}
TESSERA_INLINE I floats_to_halves(F low, F high) {
    const __m128i first = _mm256_cvtps_ph(low, _MM_FROUND_TO_NEAREST_INT),
                  second = _mm256_cvtps_ph(high, _MM_FROUND_TO_NEAREST_INT);
    return _mm256_set_m128i(_mm_unpackhi_epi16(first, second), _mm_unpacklo_epi16(first, second));
}
TESSERA_INLINE F load_half_float_quads(auto address) { return _mm256_cvtph_ps(load_two_pairs(address(0), address(1))); }

}  // namespace tessera::inline TESSERA_TARGET::native
