// The loads and stores that AVX2 and AVX-512 both build on.
#pragma once

#include <immintrin.h>

#include <array>
#include <bit>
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

/// Eight bytes from each.
TESSERA_INLINE __m128i load_two_pairs(const void* low, const void* high) {
    return _mm_castps_si128(_mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(low)), static_cast<const __m64*>(high)));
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
    const auto pair = [&](int k) { return static_cast<const char*>(base) + size_t{index[k]} * Scale; };
    return _mm256_castsi256_ps(_mm256_set_m128i(load_two_pairs(pair(4), pair(5)), load_two_pairs(pair(0), pair(1))));
}

/// Transposes a quad's 4x4 bytes. If it holds two pairs of words, each half then has one byte of one pair's words.
TESSERA_INLINE __m128i bytes_of_pairs() { return _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15); }
/// One word of the pattern for shuffle_bytes(), for the quad's word `Word`.
template <int Word, int... Bytes>
inline constexpr int byte_pattern = std::bit_cast<int>(std::array{uint8_t(Bytes < 0 ? 0x80 : Bytes + 4 * Word)...});
/// Shuffles a quad into its low halves, then its high halves.
TESSERA_INLINE __m128i halves_apart() { return _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15); }

}  // namespace tessera::inline TESSERA_TARGET::native
