// One AArch64 NEON register. portable.hpp says what each operation means.
//
// xsimd is not used here: in version 8 its float division and square root on NEON are refined estimates, not exact.
#pragma once

#include <arm_neon.h>

#include <array>
#include <tessera/simd/native/compiler_vectors.hpp>

namespace tessera::inline TESSERA_TARGET::native {

TESSERA_INLINE uint32_t to_bits(M a) { return vaddvq_u32(as_unsigned(a) & I{1, 2, 4, 8}); }

TESSERA_INLINE F sqrt(F a) { return vsqrtq_f32(a); }
TESSERA_INLINE F fma(F a, F b, F c) { return vfmaq_f32(c, a, b); }
TESSERA_INLINE F round(F a) { return vrndnq_f32(a); }
TESSERA_INLINE F floor(F a) { return vrndmq_f32(a); }
TESSERA_INLINE I truncate_to_int(F a) { return as_unsigned(vcvtq_s32_f32(a)); }
TESSERA_INLINE I round_to_int(F a) { return as_unsigned(vcvtnq_s32_f32(a)); }

/// The positions of word w's four bytes are w * word_step + first_word.
inline constexpr uint32_t first_word = 0x03020100, word_step = 0x04040404;

TESSERA_INLINE I lookup(const uint32_t* table, I index) {
    const uint8x16x4_t bytes = vld1q_u8_x4(reinterpret_cast<const uint8_t*>(table));
    return vreinterpretq_u32_u8(vqtbl4q_u8(bytes, vreinterpretq_u8_u32(index * word_step + first_word)));
}
TESSERA_INLINE I lookup_bytes(const uint8_t* table, I indices) {
    return vreinterpretq_u32_u8(vqtbl1q_u8(vld1q_u8(table), vreinterpretq_u8_u32(indices)));
}

/// For each set of four bits, the positions of the bytes of the words that it names.
inline constexpr auto compressions = [] {
    std::array<std::array<uint32_t, width>, 1U << width> table{};
    for (uint32_t bits = 0; bits < table.size(); ++bits) {
        size_t count = 0;
        for (uint32_t k = 0; k < width; ++k) {
            if (((bits >> k) & 1) != 0) table[bits][count++] = k * word_step + first_word;
        }
    }
    return table;
}();
TESSERA_INLINE void compress(uint32_t* to, I a, uint32_t bits) {
    const uint8x16_t positions = vreinterpretq_u8_u32(load(&compressions[bits & 0xF]));
    store(to, vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), positions)));
}
TESSERA_INLINE int32_t reduce_max(I a) { return vmaxvq_s32(as_signed(a)); }

}  // namespace tessera::inline TESSERA_TARGET::native
