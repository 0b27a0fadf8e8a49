// A target for the lane types whose operations add code to Code::current(). So the library's own maths, run while
// translating, leaves the instructions that it would have executed. portable.hpp says what each operation means.
#pragma once

#include "pipeline/spirv/translate/code.hpp"

namespace tessera::inline TESSERA_TARGET::native {

using translator::Code;
using translator::Word;

inline constexpr int width = lane_count;

struct F {
    Word word;
};
struct I {
    Word word;
};
struct M {
    Word word;
};

template <class T>
T binary(LLVMOpcode op, T a, T b) {
    return {Code::current().binary(op, a.word, b.word)};
}
inline M compare(auto predicate, auto a, auto b) { return {Code::current().compare(predicate, a.word, b.word)}; }
template <class T>
T select(M m, T a, T b) {
    return {Code::current().select(m.word, a.word, b.word)};
}

inline I as_int(F a) { return {Code::current().cast(LLVMBitCast, a.word, Code::current().int32)}; }
inline F as_float(I a) { return {Code::current().cast(LLVMBitCast, a.word, Code::current().float32)}; }
inline I splat(uint32_t value) { return {Code::current().integer(value)}; }
inline F splat(float value) { return as_float(splat(std::bit_cast<uint32_t>(value))); }

inline F operator+(F a, F b) { return binary(LLVMFAdd, a, b); }
inline F operator-(F a, F b) { return binary(LLVMFSub, a, b); }
inline F operator*(F a, F b) { return binary(LLVMFMul, a, b); }
inline F operator/(F a, F b) { return binary(LLVMFDiv, a, b); }
inline I operator+(I a, I b) { return binary(LLVMAdd, a, b); }
inline I operator-(I a, I b) { return binary(LLVMSub, a, b); }
inline I operator*(I a, I b) { return binary(LLVMMul, a, b); }
inline I operator&(I a, I b) { return binary(LLVMAnd, a, b); }
inline I operator|(I a, I b) { return binary(LLVMOr, a, b); }
inline I operator^(I a, I b) { return binary(LLVMXor, a, b); }

inline I shift_left(I a, I n) { return binary(LLVMShl, a, n); }
inline I shift_right_signed(I a, I n) { return binary(LLVMAShr, a, n); }
inline I shift_right_unsigned(I a, I n) { return binary(LLVMLShr, a, n); }
inline I shift_left(I a, int n) { return shift_left(a, splat(uint32_t(n))); }
inline I shift_right_signed(I a, int n) { return shift_right_signed(a, splat(uint32_t(n))); }
inline I shift_right_unsigned(I a, int n) { return shift_right_unsigned(a, splat(uint32_t(n))); }

inline M less(F a, F b) { return compare(LLVMRealOLT, a, b); }
inline M less_equal(F a, F b) { return compare(LLVMRealOLE, a, b); }
inline M equal(F a, F b) { return compare(LLVMRealOEQ, a, b); }
inline M not_equal(F a, F b) { return compare(LLVMRealUNE, a, b); }
inline M less(I a, I b) { return compare(LLVMIntSLT, a, b); }
inline M less_unsigned(I a, I b) { return compare(LLVMIntULT, a, b); }
inline M equal(I a, I b) { return compare(LLVMIntEQ, a, b); }

inline M from_bits(uint32_t bits, int /*first*/) { return {Code::current().from_bits(splat(bits).word)}; }
inline M mask_and(M a, M b) { return binary(LLVMAnd, a, b); }
inline M mask_or(M a, M b) { return binary(LLVMOr, a, b); }
inline M mask_xor(M a, M b) { return binary(LLVMXor, a, b); }
inline M mask_not(M a) { return mask_xor(a, from_bits(all_lanes, 0)); }

inline F min(F a, F b) { return select(less(a, b), a, b); }
inline F max(F a, F b) { return select(less(b, a), a, b); }
inline I min_signed(I a, I b) { return select(less(a, b), a, b); }
inline I max_signed(I a, I b) { return select(less(b, a), a, b); }
inline I min_unsigned(I a, I b) { return select(less_unsigned(a, b), a, b); }
inline I max_unsigned(I a, I b) { return select(less_unsigned(b, a), a, b); }

inline F fma(F a, F b, F c) { return {Code::current().intrinsic("llvm.fma", {a.word, b.word, c.word})}; }
inline F sqrt(F a) { return {Code::current().intrinsic("llvm.sqrt", {a.word})}; }
inline F floor(F a) { return {Code::current().intrinsic("llvm.floor", {a.word})}; }
inline F round(F a) { return {Code::current().intrinsic("llvm.roundeven", {a.word})}; }
inline F to_float(I a) { return {Code::current().cast(LLVMSIToFP, a.word, Code::current().float32)}; }
inline I truncate_to_int(F a) { return {Code::current().cast(LLVMFPToSI, a.word, Code::current().int32)}; }
inline I round_to_int(F a) { return truncate_to_int(round(a)); }

// The lanes have no values yet, so whatever would look at them fails to link.
uint32_t to_bits(M a);
I load(const void* from);
void store(void* to, I a);

}  // namespace tessera::inline TESSERA_TARGET::native
