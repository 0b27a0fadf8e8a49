// Decodes sRGB in 16-bit integers, two codes at a time, which takes half the operations that floats do.
#pragma once

#include <tessera/simd/bytes.hpp>

namespace tessera::inline TESSERA_TARGET::sampling {

/// What 255 decodes to. At this scale a step on the curve's straight toe is a whole number, 9.
inline constexpr int srgb_white = 29668;

/// The light, from 0 to srgb_white, of bytes `Byte` and `Byte` + 2, a half each. It is within 0.05 of a code of the
/// standard's curve.
template <int Byte>
TESSERA_INLINE UInt srgb_light(const UInt& codes) {
    constexpr uint32_t each_half = 0x00010001, each_byte = 0x01010101, chosen_bytes = each_half << (8 * Byte);
    // The toe, plus a polynomial in the distance past its end. No half goes negative, so none borrows from the other.
    const UInt x = dot_bytes(subtract_bytes(codes, 10 * each_byte), 127 * chosen_bytes);
    UInt curve = 10726 * each_half - multiply_halves(x, 3517 * each_half);
    curve = 20317 * each_half - multiply_halves(x, curve);
    curve = 17725 * each_half + multiply_halves(x, curve);
    return dot_bytes(codes, 9 * chosen_bytes) + multiply_halves(x, multiply_halves(x, curve));
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
