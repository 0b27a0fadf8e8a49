// Float, Int, UInt and Bool: one value for each of a packet's 16 lanes, with the same bits on every instruction set.
//
// Arithmetic is IEEE 754 with denormals, rounded to nearest and never fused unless written as fma(). Integers wrap.
// CPUs differ in which NaN they produce, so every way to see a float's bits goes through canonical().
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <tessera/simd/register.hpp>
#include <tessera/simd/target.hpp>
#include <type_traits>

#include TESSERA_NATIVE_HEADER

// A packet is `part_count` machine registers. Unrolling early lets the compiler keep the parts out of memory.
#define TESSERA_EACH_PART(k) _Pragma("GCC unroll 4") for (int k = 0; (k) < part_count; ++(k))
#define TESSERA_RETURN_PARTS(Type, expression)          \
    Type result;                                        \
    TESSERA_EACH_PART(k) result.part[k] = (expression); \
    return result

namespace tessera::inline TESSERA_TARGET {

inline constexpr int part_count = lane_count / native::width;

// The parts below are `mutable` only because GCC 12 keeps a const local struct in memory unless it has such a member.

/// A condition for each lane. Choose with select(), and branch with any() or all().
struct Bool {
    mutable native::M part[part_count];

    Bool() = default;
    template <std::same_as<bool> T>
    TESSERA_INLINE Bool(T value) : Bool(from_bits(value ? all_lanes : 0)) {}

    TESSERA_INLINE static Bool from_bits(LaneBits bits) {
        TESSERA_RETURN_PARTS(Bool, native::from_bits(bits, k * native::width));
    }
    [[nodiscard]] TESSERA_INLINE LaneBits bits() const {
        LaneBits result = 0;
        TESSERA_EACH_PART(k) result |= native::to_bits(part[k]) << (k * native::width);
        return result;
    }
};

TESSERA_INLINE Bool operator&(const Bool& a, const Bool& b) {
    TESSERA_RETURN_PARTS(Bool, native::mask_and(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator|(const Bool& a, const Bool& b) {
    TESSERA_RETURN_PARTS(Bool, native::mask_or(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator^(const Bool& a, const Bool& b) {
    TESSERA_RETURN_PARTS(Bool, native::mask_xor(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator!(const Bool& a) { TESSERA_RETURN_PARTS(Bool, native::mask_not(a.part[k])); }
TESSERA_INLINE Bool operator&&(const Bool& a, const Bool& b) { return a & b; }
TESSERA_INLINE Bool operator||(const Bool& a, const Bool& b) { return a | b; }
TESSERA_INLINE Bool& operator&=(Bool& a, const Bool& b) { return a = a & b; }
TESSERA_INLINE Bool& operator|=(Bool& a, const Bool& b) { return a = a | b; }
TESSERA_INLINE bool any(const Bool& a) {
    native::M some = a.part[0];
    TESSERA_EACH_PART(k) some = k == 0 ? some : native::mask_or(some, a.part[k]);
    return native::to_bits(some) != 0;
}
TESSERA_INLINE bool all(const Bool& a) {
    native::M every = a.part[0];
    TESSERA_EACH_PART(k) every = k == 0 ? every : native::mask_and(every, a.part[k]);
    return native::to_bits(every) == (1U << native::width) - 1;
}

struct Float;

/// A 32-bit integer for each lane: Int or UInt.
template <class T>
struct alignas(Register) Integer {
    using Scalar = T;
    static constexpr bool is_signed = std::is_signed_v<T>;
    mutable native::I part[part_count];

    Integer() = default;
    template <std::integral U>
    TESSERA_INLINE Integer(U value) {
        TESSERA_EACH_PART(k) part[k] = native::splat(static_cast<uint32_t>(value));
    }
    template <class U>
    TESSERA_INLINE explicit Integer(const Integer<U>& other) {
        TESSERA_EACH_PART(k) part[k] = other.part[k];
    }
    /// Rounds towards zero and saturates; NaN gives 0.
    TESSERA_INLINE explicit Integer(const Float& value);

    /// Reads 16 values, with any alignment.
    TESSERA_INLINE static Integer load(const void* from) {
        TESSERA_RETURN_PARTS(Integer, native::load(static_cast<const char*>(from) + k * sizeof(native::I)));
    }
    TESSERA_INLINE void store(void* to) const {
        TESSERA_EACH_PART(k) native::store(static_cast<char*>(to) + k * sizeof(native::I), part[k]);
    }
    /// 0, 1, ... 15.
    TESSERA_INLINE static Integer lane_index() {
        static constexpr Register indices{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
        return load(&indices);
    }
    TESSERA_INLINE T operator[](int lane) const {
        T values[lane_count];
        store(values);
        return values[lane];
    }

    TESSERA_INLINE friend Integer operator+(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] + b.part[k]);
    }
    TESSERA_INLINE friend Integer operator-(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] - b.part[k]);
    }
    TESSERA_INLINE friend Integer operator*(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] * b.part[k]);
    }
    TESSERA_INLINE friend Integer operator&(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] & b.part[k]);
    }
    TESSERA_INLINE friend Integer operator|(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] | b.part[k]);
    }
    TESSERA_INLINE friend Integer operator^(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, a.part[k] ^ b.part[k]);
    }
    TESSERA_INLINE friend Integer operator-(const Integer& a) { return 0 - a; }
    TESSERA_INLINE friend Integer operator~(const Integer& a) { return a ^ -1; }

    /// As in WGSL, dividing by zero, or the lowest Int by -1, gives the dividend and a remainder of zero.
    friend Integer operator/(const Integer& a, const Integer& b) {
        const Bool overflows = (a == INT32_MIN) & (b == -1) & is_signed;
        T quotients[lane_count], divisors[lane_count];
        a.store(quotients);
        select((b == 0) | overflows, 1, b).store(divisors);
        for (int lane = 0; lane < lane_count; ++lane) quotients[lane] /= divisors[lane];
        return load(quotients);
    }
    TESSERA_INLINE friend Integer operator%(const Integer& a, const Integer& b) {
        return select(b == 0, 0, a - a / b * b);
    }

    /// Shift counts are taken modulo 32.
    TESSERA_INLINE friend Integer operator<<(const Integer& a, int n) {
        TESSERA_RETURN_PARTS(Integer, native::shift_left(a.part[k], n & 31));
    }
    TESSERA_INLINE friend Integer operator>>(const Integer& a, int n) {
        TESSERA_RETURN_PARTS(Integer, shift_right(a.part[k], n & 31));
    }
    TESSERA_INLINE friend Integer operator<<(const Integer& a, const Integer& n) {
        TESSERA_RETURN_PARTS(Integer, native::shift_left(a.part[k], (n & 31).part[k]));
    }
    TESSERA_INLINE friend Integer operator>>(const Integer& a, const Integer& n) {
        TESSERA_RETURN_PARTS(Integer, shift_right(a.part[k], (n & 31).part[k]));
    }

    TESSERA_INLINE friend Bool operator==(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Bool, native::equal(a.part[k], b.part[k]));
    }
    TESSERA_INLINE friend Bool operator<(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(
            Bool, is_signed ? native::less(a.part[k], b.part[k]) : native::less_unsigned(a.part[k], b.part[k]));
    }
    TESSERA_INLINE friend Bool operator!=(const Integer& a, const Integer& b) { return !(a == b); }
    TESSERA_INLINE friend Bool operator>(const Integer& a, const Integer& b) { return b < a; }
    TESSERA_INLINE friend Bool operator<=(const Integer& a, const Integer& b) { return !(b < a); }
    TESSERA_INLINE friend Bool operator>=(const Integer& a, const Integer& b) { return !(a < b); }

    TESSERA_INLINE friend Integer select(const Bool& m, const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(Integer, native::select(m.part[k], a.part[k], b.part[k]));
    }
    TESSERA_INLINE friend Integer min(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(
            Integer, is_signed ? native::min_signed(a.part[k], b.part[k]) : native::min_unsigned(a.part[k], b.part[k]));
    }
    TESSERA_INLINE friend Integer max(const Integer& a, const Integer& b) {
        TESSERA_RETURN_PARTS(
            Integer, is_signed ? native::max_signed(a.part[k], b.part[k]) : native::max_unsigned(a.part[k], b.part[k]));
    }
    TESSERA_INLINE friend Integer clamp(const Integer& a, const Integer& low, const Integer& high) {
        return min(max(a, low), high);
    }
    TESSERA_INLINE friend Integer abs(const Integer& a) { return is_signed ? max(a, -a) : a; }

    TESSERA_INLINE Integer& operator+=(const Integer& b) { return *this = *this + b; }
    TESSERA_INLINE Integer& operator-=(const Integer& b) { return *this = *this - b; }
    TESSERA_INLINE Integer& operator*=(const Integer& b) { return *this = *this * b; }
    TESSERA_INLINE Integer& operator&=(const Integer& b) { return *this = *this & b; }
    TESSERA_INLINE Integer& operator|=(const Integer& b) { return *this = *this | b; }
    TESSERA_INLINE Integer& operator^=(const Integer& b) { return *this = *this ^ b; }

private:
    TESSERA_INLINE static native::I shift_right(native::I a, auto n) {
        return is_signed ? native::shift_right_signed(a, n) : native::shift_right_unsigned(a, n);
    }
};

using Int = Integer<int32_t>;
using UInt = Integer<uint32_t>;

/// A 32-bit float for each lane.
struct alignas(Register) Float {
    using Scalar = float;
    mutable native::F part[part_count];

    Float() = default;
    TESSERA_INLINE Float(float value) { TESSERA_EACH_PART(k) part[k] = native::splat(value); }
    TESSERA_INLINE explicit Float(const std::derived_from<Int> auto& value) {
        TESSERA_EACH_PART(k) part[k] = native::to_float(value.part[k]);
    }
    TESSERA_INLINE explicit Float(const std::derived_from<UInt> auto& value) : Float(from_unsigned(value)) {}

    TESSERA_INLINE static Float from_bits(const UInt& bits) {
        TESSERA_RETURN_PARTS(Float, native::as_float(bits.part[k]));
    }
    /// A NaN's bits depend on the CPU: use float_bits() where a NaN could reach a result.
    [[nodiscard]] TESSERA_INLINE UInt raw_bits() const { TESSERA_RETURN_PARTS(UInt, native::as_int(part[k])); }

    TESSERA_INLINE static Float load(const void* from) { return from_bits(UInt::load(from)); }
    TESSERA_INLINE void store(void* to) const { raw_bits().store(to); }
    TESSERA_INLINE float operator[](int lane) const { return std::bit_cast<float>(raw_bits()[lane]); }

private:
    TESSERA_INLINE static Float from_unsigned(const UInt& value);
};

TESSERA_INLINE Float operator+(const Float& a, const Float& b) { TESSERA_RETURN_PARTS(Float, a.part[k] + b.part[k]); }
TESSERA_INLINE Float operator-(const Float& a, const Float& b) { TESSERA_RETURN_PARTS(Float, a.part[k] - b.part[k]); }
TESSERA_INLINE Float operator*(const Float& a, const Float& b) { TESSERA_RETURN_PARTS(Float, a.part[k] * b.part[k]); }
TESSERA_INLINE Float operator/(const Float& a, const Float& b) { TESSERA_RETURN_PARTS(Float, a.part[k] / b.part[k]); }
TESSERA_INLINE Float operator-(const Float& a) { return Float::from_bits(a.raw_bits() ^ 0x80000000U); }
TESSERA_INLINE Float& operator+=(Float& a, const Float& b) { return a = a + b; }
TESSERA_INLINE Float& operator-=(Float& a, const Float& b) { return a = a - b; }
TESSERA_INLINE Float& operator*=(Float& a, const Float& b) { return a = a * b; }
TESSERA_INLINE Float& operator/=(Float& a, const Float& b) { return a = a / b; }

TESSERA_INLINE Bool operator<(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Bool, native::less(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator<=(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Bool, native::less_equal(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator==(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Bool, native::equal(a.part[k], b.part[k]));
}
TESSERA_INLINE Bool operator>(const Float& a, const Float& b) { return b < a; }
TESSERA_INLINE Bool operator>=(const Float& a, const Float& b) { return b <= a; }
TESSERA_INLINE Bool operator!=(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Bool, native::not_equal(a.part[k], b.part[k]));
}

/// `a` where `m` holds and `b` elsewhere.
TESSERA_INLINE Float select(const Bool& m, const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Float, native::select(m.part[k], a.part[k], b.part[k]));
}
/// a * b + c, rounded once.
TESSERA_INLINE Float fma(const Float& a, const Float& b, const Float& c) {
    TESSERA_RETURN_PARTS(Float, native::fma(a.part[k], b.part[k], c.part[k]));
}
/// Gives `b` when either is NaN and when the two are equal, as does max().
TESSERA_INLINE Float min(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Float, native::min(a.part[k], b.part[k]));
}
TESSERA_INLINE Float max(const Float& a, const Float& b) {
    TESSERA_RETURN_PARTS(Float, native::max(a.part[k], b.part[k]));
}
/// NaN gives `low`.
TESSERA_INLINE Float clamp(const Float& a, const Float& low, const Float& high) { return min(max(a, low), high); }
TESSERA_INLINE Float abs(const Float& a) { return Float::from_bits(a.raw_bits() & 0x7FFFFFFFU); }
TESSERA_INLINE Float sqrt(const Float& a) { TESSERA_RETURN_PARTS(Float, native::sqrt(a.part[k])); }
TESSERA_INLINE Float floor(const Float& a) { TESSERA_RETURN_PARTS(Float, native::floor(a.part[k])); }
/// Ties go to the even number.
TESSERA_INLINE Float round(const Float& a) { TESSERA_RETURN_PARTS(Float, native::round(a.part[k])); }

TESSERA_INLINE Bool is_nan(const Float& a) { TESSERA_RETURN_PARTS(Bool, native::not_equal(a.part[k], a.part[k])); }
TESSERA_INLINE Bool is_finite(const Float& a) { return abs(a) < __builtin_inff(); }
/// Replaces every NaN with the one whose bits are 0x7FC00000.
TESSERA_INLINE Float canonical(const Float& a) { return select(is_nan(a), Float::from_bits(0x7FC00000U), a); }
TESSERA_INLINE UInt float_bits(const Float& a) { return canonical(a).raw_bits(); }

/// Faster than Int(a), but lanes that are NaN or outside Int's range get a value that depends on the CPU.
TESSERA_INLINE Int truncate_in_range(const Float& a) { TESSERA_RETURN_PARTS(Int, native::truncate_to_int(a.part[k])); }
TESSERA_INLINE Int round_in_range(const Float& a) { TESSERA_RETURN_PARTS(Int, native::round_to_int(a.part[k])); }

// Both halves convert exactly, so the sum rounds once.
TESSERA_INLINE Float Float::from_unsigned(const UInt& value) {
    return Float(Int(value >> 16)) * 65536.0F + Float(Int(value & 0xFFFF));
}

template <class T>
TESSERA_INLINE Integer<T>::Integer(const Float& value) {
    const Bool beyond_int = value >= 0x1p31F;
    if constexpr (is_signed) {
        const Int within = truncate_in_range(max(value, -0x1p31F));
        *this = select(is_nan(value), 0, select(beyond_int, INT32_MAX, within));
    } else {
        const UInt low(truncate_in_range(select(beyond_int, value - 0x1p31F, max(value, 0.0F))));
        *this = select(value >= 0x1p32F, UINT32_MAX, select(beyond_int, low | 0x80000000U, low));
    }
}

}  // namespace tessera::inline TESSERA_TARGET
