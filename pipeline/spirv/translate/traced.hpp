// Float, Int, UInt and Bool, with all their maths, as words of code. See traced_native.hpp.
#pragma once

#define TESSERA_TARGET traced
#define TESSERA_NATIVE_HEADER "pipeline/spirv/translate/traced_native.hpp"

#include <tessera/simd/math.hpp>

namespace tessera::translator {

template <class T>
T as(Word word) {
    T lanes;
    lanes.part[0].word = word;
    return lanes;
}

Word word_of(const auto& lanes) { return lanes.part[0].word; }

/// One bit for each lane.
inline UInt bits_of(const Bool& condition) { return as<UInt>(Code::current().to_bits(word_of(condition))); }
inline Bool lanes_of(const UInt& bits) { return as<Bool>(Code::current().from_bits(word_of(bits))); }

/// The same in all lanes.
inline Bool in_any_lane(const Bool& condition) { return as<Bool>(Code::current().any(word_of(condition))); }

/// Each lane of a quad gets the quad's lane that `from` names.
template <class T>
T within_quads(const T& lanes, const std::array<uint32_t, 4>& from) {
    std::array<uint32_t, lane_count> sources{};
    for (uint32_t lane = 0; lane < lane_count; ++lane) sources[lane] = lane / 4 * 4 + from[lane % 4];
    return as<T>(Code::current().shuffle(word_of(lanes), sources));
}

inline Float across(const Float& a) { return within_quads(a, {1, 1, 3, 3}) - within_quads(a, {0, 0, 2, 2}); }
inline Float down(const Float& a) { return within_quads(a, {2, 3, 2, 3}) - within_quads(a, {0, 1, 0, 1}); }

inline Bool anywhere_in_quad(const Bool& condition) {
    const Bool in_row = condition | within_quads(condition, {1, 0, 3, 2});
    return in_row | within_quads(in_row, {2, 3, 0, 1});
}

inline UInt lane_numbers() {
    static constexpr Register numbers{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    return as<UInt>(Code::current().per_lane(numbers.lane));
}

inline UInt count_ones(const UInt& a) { return as<UInt>(Code::current().intrinsic("llvm.ctpop", {word_of(a)})); }

/// Each gives 32 for zero.
inline UInt leading_zeros(const UInt& a) {
    return as<UInt>(Code::current().intrinsic("llvm.ctlz", {word_of(a)}, Code::current().truth(false)));
}
inline UInt trailing_zeros(const UInt& a) {
    return as<UInt>(Code::current().intrinsic("llvm.cttz", {word_of(a)}, Code::current().truth(false)));
}

/// Division by zero and overflow give what they give on the lane types: the dividend, and no remainder.
template <class T>
Integer<T> divide(const Integer<T>& a, const Integer<T>& b, bool remainder = false) {
    constexpr bool is_signed = Integer<T>::is_signed;
    const Integer<T> safe = select((b == 0) | ((a == INT32_MIN) & (b == -1) & is_signed), 1, b);
    const LLVMOpcode op = is_signed ? (remainder ? LLVMSRem : LLVMSDiv) : (remainder ? LLVMURem : LLVMUDiv);
    return as<Integer<T>>(Code::current().binary(op, word_of(a), word_of(safe)));
}

}  // namespace tessera::translator
