// GLSL.std.450. What the lane types have is their own code; the rest follows the specification's formulas.
#include <spirv/unified1/GLSL.std.450.h>

#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

using RealLanes = const Float&;
using Unary = Float (*)(RealLanes);
using Binary = Float (*)(RealLanes, RealLanes);
using Ternary = Float (*)(RealLanes, RealLanes, RealLanes);

/// Null for a function that is not one of these.
Unary unary_function(GLSLstd450 function) {
    switch (function) {
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return round;
        case GLSLstd450Trunc: return trunc;
        case GLSLstd450FAbs: return abs;
        case GLSLstd450FSign: return sign;
        case GLSLstd450Floor: return floor;
        case GLSLstd450Ceil: return ceil;
        case GLSLstd450Fract: return fract;
        case GLSLstd450Radians: return radians;
        case GLSLstd450Degrees: return degrees;
        case GLSLstd450Sin: return sin;
        case GLSLstd450Cos: return cos;
        case GLSLstd450Tan: return tan;
        case GLSLstd450Asin: return asin;
        case GLSLstd450Acos: return acos;
        case GLSLstd450Atan: return atan;
        case GLSLstd450Sinh: return [](RealLanes a) { return (exp(a) - exp(-a)) * 0.5F; };
        case GLSLstd450Cosh: return [](RealLanes a) { return (exp(a) + exp(-a)) * 0.5F; };
        case GLSLstd450Tanh: return tanh;
        case GLSLstd450Asinh:
            return [](RealLanes a) { return elementary::times_sign(log(abs(a) + sqrt(fma(a, a, 1.0F))), a); };
        case GLSLstd450Acosh: return [](RealLanes a) { return log(a + sqrt(fma(a, a, -1.0F))); };
        case GLSLstd450Atanh: return [](RealLanes a) { return log((1.0F + a) / (1.0F - a)) * 0.5F; };
        case GLSLstd450Exp: return exp;
        case GLSLstd450Log: return log;
        case GLSLstd450Exp2: return exp2;
        case GLSLstd450Log2: return log2;
        case GLSLstd450Sqrt: return sqrt;
        case GLSLstd450InverseSqrt: return inverse_sqrt;
        default: return nullptr;
    }
}

/// A small whole exponent multiplies, as an integer does in C++ shaders.
Float power(RealLanes base, RealLanes exponent) {
    constexpr float most_multiplied = 128;
    const float known = std::bit_cast<float>(Code::current().known(word_of(exponent)).value_or(0));
    const bool whole = known >= 1 && known <= most_multiplied && known == float(int(known));
    return whole ? pow(base, int(known)) : pow(base, exponent);
}

Float min_of_numbers(RealLanes a, RealLanes b) { return select(is_nan(b), a, min(a, b)); }
Float max_of_numbers(RealLanes a, RealLanes b) { return select(is_nan(b), a, max(a, b)); }

/// In two steps, since the whole factor may be beyond a float's range where the result is not.
Float scaled(RealLanes a, const Int& exponent) {
    const Int bounded = clamp(exponent, -252, 254), half = bounded >> 1;
    const auto two_to = [](const Int& e) { return Float::from_bits(UInt(e + 127) << 23); };
    return a * two_to(half) * two_to(bounded - half);
}

// As for log2(), a denormal counts as zero.
Bool is_tiny(RealLanes a) { return abs(a) < 0x1p-126F; }
Int exponent_of(RealLanes a) { return select(is_tiny(a), 0, Int((a.raw_bits() >> 23) & 0xFF) - 126); }
Float significand_of(RealLanes a) {
    return select(is_tiny(a) | !is_finite(a), select(is_tiny(a), a * 0.0F, a),
                  Float::from_bits((a.raw_bits() & 0x807FFFFFU) | 0x3F000000U));
}
Float fraction_of(RealLanes a) {
    return elementary::times_sign(abs(select(abs(a) == elementary::infinity, 0.0F, a - trunc(a))), a);
}

std::optional<Words> function_of_floats(GLSLstd450 function, const Operands& in) {
    if (const Unary unary = unary_function(function)) return each(in, unary);
    switch (function) {
        case GLSLstd450Atan2: return each(in, Binary(atan2));
        case GLSLstd450Pow: return each(in, power);
        case GLSLstd450FMin: return each(in, Binary(min));
        case GLSLstd450FMax: return each(in, Binary(max));
        case GLSLstd450NMin: return each(in, min_of_numbers);
        case GLSLstd450NMax: return each(in, max_of_numbers);
        case GLSLstd450Step: return each(in, Binary(step));
        case GLSLstd450FClamp: return each(in, Ternary(clamp));
        case GLSLstd450NClamp: return each({each({in[0], in[1]}, max_of_numbers), in[2]}, min_of_numbers);
        case GLSLstd450FMix: return each(in, Ternary(mix));
        case GLSLstd450SmoothStep: return each(in, Ternary(smoothstep));
        case GLSLstd450Fma: return each(in, Ternary(fma));
        case GLSLstd450Ldexp: return each(in, scaled);
        case GLSLstd450Modf:
        case GLSLstd450ModfStruct: return joined(each({in[0]}, fraction_of), each({in[0]}, Unary(trunc)));
        case GLSLstd450Frexp:
        case GLSLstd450FrexpStruct: return joined(each({in[0]}, significand_of), each({in[0]}, exponent_of));
        default: return std::nullopt;
    }
}

UInt highest_bit(const UInt& a) { return 31 - leading_zeros(a); }

std::optional<Words> function_of_integers(GLSLstd450 function, const Operands& in) {
    using Signed = const Int&;
    using Unsigned = const UInt&;
    switch (function) {
        case GLSLstd450SAbs: return each(in, +[](Signed a) { return abs(a); });
        case GLSLstd450SSign: return each(in, +[](Signed a) { return clamp(a, -1, 1); });
        case GLSLstd450SMin: return each(in, +[](Signed a, Signed b) { return min(a, b); });
        case GLSLstd450UMin: return each(in, +[](Unsigned a, Unsigned b) { return min(a, b); });
        case GLSLstd450SMax: return each(in, +[](Signed a, Signed b) { return max(a, b); });
        case GLSLstd450UMax: return each(in, +[](Unsigned a, Unsigned b) { return max(a, b); });
        case GLSLstd450SClamp: return each(in, +[](Signed a, Signed low, Signed high) { return clamp(a, low, high); });
        case GLSLstd450UClamp:
            return each(in, +[](Unsigned a, Unsigned low, Unsigned high) { return clamp(a, low, high); });
        case GLSLstd450FindILsb: return each(in, +[](Unsigned a) { return select(a == 0, ~0U, trailing_zeros(a)); });
        case GLSLstd450FindUMsb: return each(in, highest_bit);
        case GLSLstd450FindSMsb: return each(in, +[](Signed a) { return highest_bit(UInt(a ^ (a >> 31))); });
        default: return std::nullopt;
    }
}

Words on_matrix(const Words& words, auto function) {
    return with_size(words.size() == 16  ? 4
                     : words.size() == 9 ? 3
                                         : 2,
                     [&](auto size) {
                         Mat<size> matrix;
                         for (int column = 0; column < size; ++column) {
                             matrix[column] = vector_of<size>(words, column * size);
                         }
                         return function(matrix);
                     });
}

std::optional<Words> function_of_vectors(GLSLstd450 function, const Operands& in) {
    switch (function) {
        case GLSLstd450Length:
            return in[0].size() == 1 ? each(in, Unary(abs))
                                     : on_vectors(in, [](const auto& v) { return length(v[0]); });
        case GLSLstd450Distance: return on_vectors(in, [](const auto& v) { return distance(v[0], v[1]); });
        case GLSLstd450Cross: return words_of(cross(vector_of<3>(in[0]), vector_of<3>(in[1])));
        case GLSLstd450Normalize: return on_vectors(in, [](const auto& v) { return normalize(v[0]); });
        case GLSLstd450FaceForward:
            return on_vectors(in, [](const auto& v) { return select(dot(v[2], v[1]) < 0.0F, v[0], -v[0]); });
        case GLSLstd450Reflect: return on_vectors(in, [](const auto& v) { return reflect(v[0], v[1]); });
        case GLSLstd450Refract: return on_vectors(in, [](const auto& v) { return refract(v[0], v[1], v[2].x); });
        case GLSLstd450Determinant: return on_matrix(in[0], [](const auto& matrix) { return determinant(matrix); });
        case GLSLstd450MatrixInverse: return on_matrix(in[0], [](const auto& matrix) { return inverse(matrix); });
        default: return std::nullopt;
    }
}

std::optional<Words> packing_function(Translator& t, GLSLstd450 function, const Operands& in) {
    switch (function) {
        case GLSLstd450PackSnorm4x8: return Words{pack(t, Format::Rgba8Snorm, in[0])};
        case GLSLstd450PackUnorm4x8: return Words{pack(t, Format::Rgba8Unorm, in[0])};
        case GLSLstd450PackSnorm2x16: return Words{pack(t, Format::Rg16Snorm, in[0])};
        case GLSLstd450PackUnorm2x16: return Words{pack(t, Format::Rg16Unorm, in[0])};
        case GLSLstd450PackHalf2x16: return Words{pack(t, Format::Rg16Float, in[0])};
        case GLSLstd450UnpackSnorm4x8: return unpack(t, Format::Rgba8Snorm, in[0][0]);
        case GLSLstd450UnpackUnorm4x8: return unpack(t, Format::Rgba8Unorm, in[0][0]);
        case GLSLstd450UnpackSnorm2x16: return unpack(t, Format::Rg16Snorm, in[0][0]);
        case GLSLstd450UnpackUnorm2x16: return unpack(t, Format::Rg16Unorm, in[0][0]);
        case GLSLstd450UnpackHalf2x16: return unpack(t, Format::Rg16Float, in[0][0]);
        default: return std::nullopt;
    }
}

Words convert(Translator& t, size_t function, Format format, const Words& from, Scalar scalar, size_t count) {
    put_registers(t, exchanged_values(t), from);
    t.fibers.call(function, {t.code.integer(uint32_t(format)), t.fibers.exchange()});
    return uniform_if(from, get_registers(t, exchanged_values(t), scalar, count));
}

}  // namespace

Words glsl_function(Translator& t, const Instruction& instruction) {
    const auto function = GLSLstd450(instruction[1]);
    if (function >= GLSLstd450InterpolateAtCentroid && function <= GLSLstd450InterpolateAtOffset) {
        return interpolate_at(t, instruction);
    }
    Operands in;
    for (const Id id : instruction.operands.subspan(2)) in.push_back(t.words(id));
    std::optional<Words> result = function_of_floats(function, in);
    if (!result) result = function_of_integers(function, in);
    if (!result) result = function_of_vectors(function, in);
    if (!result) result = packing_function(t, function, in);
    if (!result) refuse("it uses function " + std::to_string(function) + " of GLSL.std.450, which Tessera lacks");

    const size_t count = t.module.type(instruction.type).words;
    if (function == GLSLstd450Modf || function == GLSLstd450Frexp) {
        store(t, t.value(instruction[3]), part_of(*result, count, count));
    }
    return part_of(*result, 0, count);
}

Word pack(Translator& t, Format format, Words components) {
    components.resize(4, t.code.integer(0));
    return convert(t, offsetof(Runtime, pack), format, components, Scalar::Uint, 1)[0];
}

Words unpack(Translator& t, Format format, Word word) {
    return convert(t, offsetof(Runtime, unpack), format, {word}, Scalar::Float, 4);
}

}  // namespace tessera::translator
