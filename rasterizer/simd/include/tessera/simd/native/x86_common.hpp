// The loads and stores that AVX2 and AVX-512 both build on.
#pragma once

#include <immintrin.h>

#include <cstdint>
#include <cstring>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::native {

TESSERA_INLINE __m128i load_quad(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
TESSERA_INLINE void store_quad(void* to, __m128i a) { _mm_storeu_si128(static_cast<__m128i*>(to), a); }
TESSERA_INLINE void stream_quad(void* to, const void* from) {
    _mm_stream_si128(static_cast<__m128i*>(to), load_quad(from));
}
TESSERA_INLINE void finish_streaming() { _mm_sfence(); }
TESSERA_INLINE __m256i load_two_quads(const void* low, const void* high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load_quad(low)), load_quad(high), 1);
}

// Broadcast loads and blends beat the gather instructions on AMD, and on Intel since the Downfall microcode.
template <int Scale>
TESSERA_INLINE __m256i gather_eight(const void* base, const uint32_t* index) {
    const auto word = [&](int k) {
        return _mm256_broadcastd_epi32(_mm_loadu_si32(static_cast<const char*>(base) + size_t{index[k]} * Scale));
    };
    const auto two = [&](int k) { return _mm256_blend_epi32(word(k), word(k + 1), 0xAA); };
    return _mm256_blend_epi32(_mm256_blend_epi32(two(0), two(2), 0xCC), _mm256_blend_epi32(two(4), two(6), 0xCC), 0xF0);
}
/// The pairs of words at indices 0, 1, 4 and 5: the order in which a shuffle within quads can take them apart.
template <int Scale>
TESSERA_INLINE __m256 gather_four_pairs(const void* base, const uint32_t* index) {
    const auto two = [&](int k) {
        const auto pair = [&](int i) { return static_cast<const char*>(base) + size_t{index[i]} * Scale; };
        return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(pair(k))), reinterpret_cast<const __m64*>(pair(k + 1)));
    };
    return _mm256_insertf128_ps(_mm256_castps128_ps256(two(0)), two(4), 1);
}

/// Shuffles a quad that holds two pairs of words so that each half has the same byte of one pair's two words.
TESSERA_INLINE __m128i bytes_of_pairs() { return _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15); }
/// Shuffles a quad into its low halves, then its high halves.
TESSERA_INLINE __m128i halves_apart() { return _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15); }

}  // namespace tessera::inline TESSERA_TARGET::native
