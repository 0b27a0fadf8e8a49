// One machine register, for any CPU.
//
// This file and compiler_vectors.hpp define what each operation means. The other targets give the same bits, except for
// which NaN results.
#pragma once

#include <tessera/simd/native/compiler_vectors.hpp>
#include <tessera/simd/native/emulated_fma.hpp>

namespace tessera::inline TESSERA_TARGET::native {

TESSERA_INLINE uint32_t to_bits(M a) { return uint32_t((a[0] & 1) | (a[1] & 2) | (a[2] & 4) | (a[3] & 8)); }

TESSERA_INLINE F sqrt(F a) {
    return F{__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]), __builtin_sqrtf(a[3])};
}
/// a * b + c, rounded once.
TESSERA_INLINE F fma(F a, F b, F c) { return emulated_fma(a, b, c); }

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
/// Lanes that are NaN or outside the signed range get a value that depends on the target.
TESSERA_INLINE I truncate_to_int(F a) {
    return as_unsigned(__builtin_convertvector(select((a >= -0x1p31F) & (a < 0x1p31F), a, F{}), M));
}
TESSERA_INLINE I round_to_int(F a) { return truncate_to_int(round(a)); }

/// Reads a table of 16 words at indices below 16.
TESSERA_INLINE I lookup(const uint32_t* table, I index) {
    return I{table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
/// In each byte, reads a table of 16 bytes at an index below 16.
TESSERA_INLINE I lookup_bytes(const uint8_t* table, I indices) {
    Bytes bytes = as_bytes(indices);
    for (size_t k = 0; k < sizeof bytes; ++k) bytes[k] = table[bytes[k]];
    return reinterpret_cast<I>(bytes);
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
