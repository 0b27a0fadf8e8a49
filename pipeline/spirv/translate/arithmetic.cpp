// SPIR-V's own arithmetic. Nothing is fused or reordered, except as C++ shaders' dot and matrix products are.
#include <numeric>

#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

using F = const Float&;
using I = const Int&;
using U = const UInt&;
using B = const Bool&;

/// Each column of `right` weighs the columns of `left`, in the order of Mat::combine().
Words product(const Words& left, const Words& right, size_t inner) {
    const size_t rows = left.size() / inner;
    Words result;
    for (size_t first = 0; first < right.size(); first += inner) {
        for (size_t row = 0; row < rows; ++row) {
            const auto column = [&](size_t k) { return as<Float>(left[k * rows + row]); };
            Float sum = column(inner - 1) * as<Float>(right[first + inner - 1]);
            for (size_t k = 0; k + 1 < inner; ++k) sum = fma(column(k), as<Float>(right[first + k]), sum);
            result.push_back(word_of(sum));
        }
    }
    return result;
}

/// Of a vector with each column.
Words dot_products(const Words& vector, const Words& columns) {
    Words result;
    for (size_t first = 0; first < columns.size(); first += vector.size()) {
        const Operands both{vector, part_of(columns, first, vector.size())};
        result.push_back(on_vectors(both, [](const auto& v) { return dot(v[0], v[1]); })[0]);
    }
    return result;
}

/// Within the specification's 2.5 ULP, one division serves a whole vector.
Words quotient(const Translator& t, const Instruction& instruction, const Operands& in) {
    const bool one_divisor = in[1].size() >= 3 && std::ranges::count(in[1], in[1][0]) == std::ssize(in[1]);
    if (!one_divisor || t.module.decorations(instruction.result).has(spv::DecorationNoContraction)) {
        return each(in, +[](F a, F b) { return a / b; });
    }
    return each({in[0], {word_of(1.0F / as<Float>(in[1][0]))}}, +[](F a, F b) { return a * b; });
}

Float along_clip_y(F a, B rows_run_down) {
    return select(rows_run_down, within_quads(a, {0, 1, 0, 1}) - within_quads(a, {2, 3, 2, 3}), down(a));
}

Words quantized(Translator& t, Words words) {
    for (Word& word : words) {
        const Float half = as<Float>(unpack(t, Format::Rg16Float, pack(t, Format::Rg16Float, {word}))[0]);
        word = word_of(select(abs(half) < 0x1p-14F, half * 0.0F, half));
    }
    return words;
}

std::optional<Words> on_floats(Translator& t, const Instruction& instruction, const Operands& in) {
    switch (instruction.op) {
        case spv::OpFNegate: return each(in, +[](F a) { return -a; });
        case spv::OpFAdd: return each(in, +[](F a, F b) { return a + b; });
        case spv::OpFSub: return each(in, +[](F a, F b) { return a - b; });
        case spv::OpFMul:
        case spv::OpVectorTimesScalar:
        case spv::OpMatrixTimesScalar: return each(in, +[](F a, F b) { return a * b; });
        case spv::OpFDiv: return quotient(t, instruction, in);
        case spv::OpFMod: return each(in, +[](F a, F b) { return mod(a, b); });
        case spv::OpFRem: return each(in, +[](F a, F b) { return a - b * trunc(a / b); });
        case spv::OpDot:
        case spv::OpVectorTimesMatrix: return dot_products(in[0], in[1]);
        case spv::OpMatrixTimesVector:
        case spv::OpMatrixTimesMatrix: return product(in[0], in[1], t.module.type_of(instruction[0]).count);
        case spv::OpOuterProduct: return product(in[0], in[1], 1);
        case spv::OpConvertFToU: return each(in, +[](F a) { return UInt(a); });
        case spv::OpConvertFToS: return each(in, +[](F a) { return Int(a); });
        case spv::OpConvertSToF: return each(in, +[](I a) { return Float(a); });
        case spv::OpConvertUToF: return each(in, +[](U a) { return Float(a); });
        case spv::OpQuantizeToF16: return quantized(t, in[0]);
        case spv::OpDPdx:
        case spv::OpDPdxFine:
        case spv::OpDPdxCoarse: return each(in, across);
        case spv::OpDPdy:
        case spv::OpDPdyFine:
        case spv::OpDPdyCoarse:
            return t.interface.webgl ? each({in[0], {word_of(t.rows_run_down())}}, along_clip_y) : each(in, down);
        case spv::OpFwidth:
        case spv::OpFwidthFine:
        case spv::OpFwidthCoarse: return each(in, +[](F a) { return abs(across(a)) + abs(down(a)); });
        default: return std::nullopt;
    }
}

template <class T>
T high_product(const T& a, const T& b) {
    Code& code = Code::current();
    const auto wide = [&](const T& factor) {
        return code.cast(T::is_signed ? LLVMSExt : LLVMZExt, word_of(factor), code.int64);
    };
    Word high = code.binary(LLVMLShr, code.binary(LLVMMul, wide(a), wide(b)), LLVMConstInt(code.int64, 32, 0));
    return as<T>(code.cast(LLVMTrunc, high, code.int32));
}

Int floored_remainder(I a, I b) {
    const Int rest = divide(a, b, true);
    return select((rest != 0) & ((rest ^ b) < 0), rest + b, rest);
}

UInt insert_field(U base, U field, U offset, U count) {
    const UInt mask = select(count < 32, (UInt(1) << count) - 1, ~0U) << offset;
    return (base & ~mask) | ((field << offset) & mask);
}

template <class T>
T extract_field(const T& base, const T& offset, const T& count) {
    return select(count == 0, 0, (base << (32 - offset - count)) >> (32 - count));
}

std::optional<Words> on_integers(spv::Op op, const Operands& in) {
    const auto sum = +[](U a, U b) { return a + b; }, difference = +[](U a, U b) { return a - b; },
               low_product = +[](U a, U b) { return a * b; };
    switch (op) {
        case spv::OpSNegate: return each(in, +[](U a) { return -a; });
        case spv::OpIAdd: return each(in, sum);
        case spv::OpISub: return each(in, difference);
        case spv::OpIMul: return each(in, low_product);
        case spv::OpUDiv: return each(in, +[](U a, U b) { return divide(a, b); });
        case spv::OpSDiv: return each(in, +[](I a, I b) { return divide(a, b); });
        case spv::OpUMod: return each(in, +[](U a, U b) { return divide(a, b, true); });
        case spv::OpSRem: return each(in, +[](I a, I b) { return divide(a, b, true); });
        case spv::OpSMod: return each(in, floored_remainder);
        case spv::OpIAddCarry:
            return joined(each(in, sum), each(in, +[](U a, U b) { return select(a + b < a, UInt(1), 0); }));
        case spv::OpISubBorrow:
            return joined(each(in, difference), each(in, +[](U a, U b) { return select(a < b, UInt(1), 0); }));
        case spv::OpUMulExtended: return joined(each(in, low_product), each(in, high_product<UInt>));
        case spv::OpSMulExtended: return joined(each(in, low_product), each(in, high_product<Int>));
        case spv::OpShiftRightLogical: return each(in, +[](U a, U b) { return a >> b; });
        case spv::OpShiftRightArithmetic: return each(in, +[](I a, I b) { return a >> b; });
        case spv::OpShiftLeftLogical: return each(in, +[](U a, U b) { return a << b; });
        case spv::OpBitwiseOr: return each(in, +[](U a, U b) { return a | b; });
        case spv::OpBitwiseXor: return each(in, +[](U a, U b) { return a ^ b; });
        case spv::OpBitwiseAnd: return each(in, +[](U a, U b) { return a & b; });
        case spv::OpNot: return each(in, +[](U a) { return ~a; });
        case spv::OpBitFieldInsert: return each(in, insert_field);
        case spv::OpBitFieldSExtract: return each(in, extract_field<Int>);
        case spv::OpBitFieldUExtract: return each(in, extract_field<UInt>);
        case spv::OpBitReverse:
            return each(in, +[](U a) { return as<UInt>(Code::current().intrinsic("llvm.bitreverse", {word_of(a)})); });
        case spv::OpBitCount: return each(in, count_ones);
        default: return std::nullopt;
    }
}

std::optional<Words> on_conditions(Code& code, spv::Op op, const Operands& in) {
    const auto fold = [&](LLVMOpcode how) {
        return Words{std::accumulate(in[0].begin() + 1, in[0].end(), in[0][0],
                                     [&](Word a, Word b) { return code.binary(how, a, b); })};
    };
    switch (op) {
        case spv::OpAny: return fold(LLVMOr);
        case spv::OpAll: return fold(LLVMAnd);
        case spv::OpIsNan: return each(in, is_nan);
        case spv::OpIsInf: return each(in, +[](F a) { return abs(a) == elementary::infinity; });
        case spv::OpLogicalEqual: return each(in, +[](B a, B b) { return !(a ^ b); });
        case spv::OpLogicalNotEqual: return each(in, +[](B a, B b) { return a ^ b; });
        case spv::OpLogicalOr: return each(in, +[](B a, B b) { return a | b; });
        case spv::OpLogicalAnd: return each(in, +[](B a, B b) { return a & b; });
        case spv::OpLogicalNot: return each(in, +[](B a) { return !a; });
        default: return std::nullopt;
    }
}

std::optional<Words> comparison(Code& code, spv::Op op, const Operands& in) {
    // In the order of the opcodes.
    static constexpr std::array of_integers{LLVMIntEQ,  LLVMIntNE,  LLVMIntUGT, LLVMIntSGT, LLVMIntUGE,
                                            LLVMIntSGE, LLVMIntULT, LLVMIntSLT, LLVMIntULE, LLVMIntSLE};
    static constexpr std::array of_floats{LLVMRealOEQ, LLVMRealUEQ, LLVMRealONE, LLVMRealUNE, LLVMRealOLT, LLVMRealULT,
                                          LLVMRealOGT, LLVMRealUGT, LLVMRealOLE, LLVMRealULE, LLVMRealOGE, LLVMRealUGE};
    if (op < spv::OpIEqual || op > spv::OpFUnordGreaterThanEqual) return std::nullopt;
    Words result(in[0].size());
    std::ranges::transform(in[0], in[1], result.begin(), [&](Word a, Word b) {
        return op < spv::OpFOrdEqual ? code.compare(of_integers.at(op - spv::OpIEqual), a, b)
                                     : code.compare(of_floats.at(op - spv::OpFOrdEqual), a, b);
    });
    return result;
}

}  // namespace

Words arithmetic(Translator& t, const Instruction& instruction, const Operands& in) {
    std::optional<Words> result = on_floats(t, instruction, in);
    if (!result) result = on_integers(instruction.op, in);
    if (!result) result = on_conditions(t.code, instruction.op, in);
    if (!result) result = comparison(t.code, instruction.op, in);
    if (!result) refuse("it uses " + name_of(instruction.op) + ", which Tessera lacks");
    return std::move(*result);
}

}  // namespace tessera::translator
