// The bytes and 16-bit halves of each lane's word, for arithmetic on packed texels. Byte 0 and half 0 are the lowest.
#pragma once

#include <array>
#include <tessera/simd/lanes.hpp>

namespace tessera::inline TESSERA_TARGET {

/// The word's bytes A, B, C and D, where -1 stands for zero.
template <int A, int B, int C, int D>
TESSERA_INLINE UInt shuffle_bytes(const UInt& a) {
    TESSERA_RETURN_PARTS(UInt, (native::shuffle_bytes<A, B, C, D>(a.part[k])));
}
/// For an `i` that becomes a constant when a loop is unrolled.
TESSERA_INLINE UInt byte_at(const UInt& a, int i) {
    switch (i) {
        case 0: return a & 0xFF;
        case 1: return shuffle_bytes<1, -1, -1, -1>(a);
        case 2: return shuffle_bytes<2, -1, -1, -1>(a);
        default: return a >> 24;
    }
}

/// Byte i of result j is byte j of word i.
TESSERA_INLINE std::array<UInt, 4> transpose_bytes(UInt a, UInt b, UInt c, UInt d) {
    TESSERA_EACH_PART(k) native::transpose_bytes(a.part[k], b.part[k], c.part[k], d.part[k]);
    return {a, b, c, d};
}

/// transpose_bytes() of base[upper], base[lower], base[upper + 1] and base[lower + 1], for `base` an array of words.
TESSERA_INLINE std::array<UInt, 4> gather_transposed_bytes(const void* base, const uint32_t* upper,
                                                           const uint32_t* lower) {
    UInt a, b, c, d;
    TESSERA_EACH_PART(k) {
        native::gather_transposed_bytes(base, upper + k * native::width, lower + k * native::width, a.part[k],
                                        b.part[k], c.part[k], d.part[k]);
    }
    return {a, b, c, d};
}

/// In each half, the dot product of two unsigned bytes with two signed bytes, saturated to a signed half.
TESSERA_INLINE UInt dot_bytes(const UInt& unsigned_bytes, const UInt& signed_bytes) {
    TESSERA_RETURN_PARTS(UInt, native::dot_bytes(unsigned_bytes.part[k], signed_bytes.part[k]));
}

/// The dot product of two signed halves with two others.
TESSERA_INLINE Int dot_halves(const UInt& a, const UInt& b) {
    TESSERA_RETURN_PARTS(Int, native::dot_halves(a.part[k], b.part[k]));
}

/// Byte i is number i, clamped to 0..255.
TESSERA_INLINE UInt pack_bytes(const Int& a, const Int& b, const Int& c, const Int& d) {
    TESSERA_RETURN_PARTS(UInt, native::pack_bytes(a.part[k], b.part[k], c.part[k], d.part[k]));
}

/// In each byte, a - b, or 0 where that would be negative.
TESSERA_INLINE UInt subtract_bytes(const UInt& a, const UInt& b) {
    TESSERA_RETURN_PARTS(UInt, native::subtract_bytes(a.part[k], b.part[k]));
}

/// In each byte, the smaller or the larger of two unsigned numbers.
TESSERA_INLINE UInt min_bytes(const UInt& a, const UInt& b) {
    TESSERA_RETURN_PARTS(UInt, native::min_bytes(a.part[k], b.part[k]));
}
TESSERA_INLINE UInt max_bytes(const UInt& a, const UInt& b) {
    TESSERA_RETURN_PARTS(UInt, native::max_bytes(a.part[k], b.part[k]));
}

/// In each byte, the table's entry at an index below 16.
TESSERA_INLINE UInt lookup_bytes(const std::array<uint8_t, 16>& table, const UInt& indices) {
    TESSERA_RETURN_PARTS(UInt, native::lookup_bytes(table.data(), indices.part[k]));
}

/// Each word's byte `Byte` in all four of its bytes.
template <int Byte>
TESSERA_INLINE UInt spread_byte(const UInt& a) {
    TESSERA_RETURN_PARTS(UInt, native::spread_byte<Byte>(a.part[k]));
}

/// Reads 16 bytes, one for each lane.
TESSERA_INLINE UInt load_bytes(const uint8_t* from) {
    TESSERA_RETURN_PARTS(UInt, native::load_bytes(from + k * size_t{native::width}));
}

/// In each half, the product of two signed numbers with 15 fractional bits: (a * b + 2^14) >> 15, wrapped.
TESSERA_INLINE UInt multiply_halves(const UInt& a, const UInt& b) {
    TESSERA_RETURN_PARTS(UInt, native::multiply_halves(a.part[k], b.part[k]));
}

/// Both halves, read as 16-bit floats. A NaN keeps its sign and payload, and becomes quiet.
TESSERA_INLINE std::array<Float, 2> halves_to_floats(const UInt& a) {
    Float low, high;
    TESSERA_EACH_PART(k) native::halves_to_floats(a.part[k], low.part[k], high.part[k]);
    return {low, high};
}

/// The inverse. It rounds to nearest even and overflows to infinity, and every NaN becomes 0x7E00.
TESSERA_INLINE UInt floats_to_halves(const Float& low, const Float& high) {
    const Float first = canonical(low), second = canonical(high);
    TESSERA_RETURN_PARTS(UInt, native::floats_to_halves(first.part[k], second.part[k]));
}

/// Quad q is the four 16-bit floats at address(q).
TESSERA_INLINE Float load_half_float_quads(auto address) {
    TESSERA_RETURN_PARTS(Float,
                         native::load_half_float_quads([&](int q) { return address(k * native::width / 4 + q); }));
}

}  // namespace tessera::inline TESSERA_TARGET
