#include "tests/differential/glsl/expressions.hpp"

#include <algorithm>
#include <utility>

namespace tessera::test {

namespace {

// clang-format off
constexpr std::string_view uniform_leaves[]{"@n", "k0", "k1", "knobs.@x", "knobs.@x"};
constexpr std::string_view varying_leaves[]{"u0", "u1", "u2", "g0", "v0.@x", "item.a", "item.b.y", "lane", "noise"};
constexpr std::string_view assignables[]{"u0", "u1", "u2", "g0", "v0.@x", "item.a", "item.b.y", "@a", "@a", "@a"};

constexpr std::string_view fixed_elements[]{
    "few[@u & 3u]", "many[@u % 80u]", "short_list[@u % 3u].@x", "long_list[@u % 40u][@u & 3u]",
    "records[@u % 3u].words[@u & 1u].@x", "records[@u % 3u].tag"};
constexpr std::string_view variable_elements[]{
    "small[@u % 5u]", "small[@k % 5u]", "small[3]", "item.c[@u % 3u]", "items[@u % 3u].c[@u % 3u]", "items[@k % 3u].a",
    "items[@u % 3u].b[@u & 1u]", "v0[@u & 3u]"};
constexpr std::string_view large_elements[]{"large[@u % 70u]", "large[@k % 70u]", "large[@u & 3u]"};

// No uint is negated, since SPIRV-Tools 2023.1 folds -(a / b) to a / -b even for those.
constexpr std::string_view integer_operations[]{
    "@u + @u", "@u + @u", "@u - @u", "@u * (@u | 1u)", "@u * @u", "@u ^ @u", "@u ^ @u", "@u & @u", "@u | @u", "~@u", "-@i",
    "@u << (@u & 31u)", "@u >> (@u & 31u)", "@i >> (@u & 31u)", "@u / (@u | 1u)", "@u % ((@u & 1023u) + 1u)", "@u / 7u",
    "@i / int((@u & 255u) + 1u)", "(@i >> 1) / -int((@u & 255u) + 1u)", "@i / 8", "int(@u >> 1) % int((@u & 63u) + 1u)",
    "min(@u, @u)", "max(@u, @u)", "min(@i, @i)", "max(@i, @i)", "clamp(@i, -1000, int(@u >> 1))", "abs(@i >> 1)", "sign(@i)",
    "bitCount(@u)", "findLSB(@u)", "findMSB(@u)", "findMSB(@i)", "bitfieldReverse(@u)",
    "bitfieldExtract(@u, int(@u & 15u), int(@u % 17u))", "bitfieldExtract(@i, int(@u & 15u), int(@u % 17u))",
    "bitfieldInsert(@u, @u, int(@u & 15u), int(@u % 17u))", "@b ? @u : @u", "@b ? @u : @u", "@b", "@U.@x",
    // Mesa 22.3 ignores a swizzle of a uniform that is then indexed.
    "(~@U)[@u & 3u]",
    // Nothing in these is rounded, but for the conversions, which must round to nearest.
    "int(floor(eighths(@u)))", "int(ceil(eighths(@u)))", "int(trunc(eighths(@u)))", "int(roundEven(eighths(@u)))",
    "int(eighths(@u) * eighths(@u))", "fract(eighths(@u)) * 8", "int(sign(eighths(@u)) + step(eighths(@u), eighths(@u)))",
    "floatBitsToUint(ldexp(eighths(@u | 1u), int(@u & 15u) - 8))", "packHalf2x16(vec2(eighths(@u), eighths(@u)))",
    "packUnorm4x8(unpackUnorm4x8(@u).@z)", "packSnorm2x16(unpackSnorm2x16(@u).yx)", "floatBitsToUint(float(@i >> 7))"};

constexpr std::string_view uniform_vector_leaves[]{"knobs.@z", "uvec4(k0, @n, k1, @n)"};
constexpr std::string_view varying_vector_leaves[]{"v0", "v0.@z", "uvec4(item.b, u1, noise)"};
constexpr std::string_view vector_operations[]{
    "@U + @U", "@U * @u", "@U ^ @U.@z", "@U >> (@U & 31u)", "min(@U, @U)", "max(ivec4(@U), @i)", "@u, @U.zy, @u",
    "mix(@U, @U, lessThan(@U, @U))", "@b ? @U : @U", "long_list[@u % 40u]", "bitCount(@U)", "@U / (@U | 1u)"};

constexpr std::string_view condition_leaves[]{
    "(@u & 1u) == 0u", "(@u & 6u) != 0u", "@u % 3u == 0u", "@u < @u", "@i >= @i", "(@k & 2u) == 0u", "@k > @k"};
constexpr std::string_view conditions[]{
    "@b && @b", "@b || @b", "@b ^^ @b", "!@b", "@b == @b", "@b ? @b : @b", "any(equal(@U & 3u, @U & 3u))",
    "all(greaterThan(@U | 0xC0000000u, @U))", "(@U & 1u) != (@U & 1u)", "eighths(@u) < eighths(@u)"};

constexpr std::string_view exact_reals[]{"eighths(@u) * 0.0625", "eighths(noise >> (@n & 15u)) * 0.0625", "turn[@u & 3u].@x"};
constexpr std::string_view real_variables[]{"f0", "f1", "w0.@x", "item.f", "items[@u % 3u].f", "w0[@u & 3u]"};

/// For arguments within -1..1, the result's size is at most `bound`, and its error at most `gain` times theirs plus
/// `error`.
struct RealOperation {
    std::string_view pattern;
    double bound;
    double gain;
    double error = 0x1p-18;
};
constexpr double rough = 0x1p-11;

constexpr RealOperation real_operations[]{
    {"@f + @f", 2, 2}, {"@f - @f", 2, 2}, {"@f * @f", 1, 2}, {"@f / (2 + @f)", 1, 2}, {"fma(@f, @f, @f)", 2, 3},
    {"abs(@f)", 1, 1}, {"min(@f, @f)", 1, 1}, {"max(@f, -@f)", 1, 1}, {"clamp(@f, -0.25, 0.5)", 1, 1},
    {"mix(@f, @f, abs(@f))", 1, 3}, {"smoothstep(-0.5, 1.0, @f)", 1, 1}, {"@b ? @f : @f", 1, 1},
    {"sqrt(@f + 1.25)", 1.5, 1}, {"inversesqrt(@f + 2)", 1, 0.5}, {"pow(@f * 0.5 + 1, @f)", 2, 4},
    {"exp(@f) - 1", 2, 3}, {"exp2(@f) - 1", 1, 1.5}, {"log(@f + 1.5)", 1, 2}, {"log2(@f + 1.5)", 2, 3},
    {"sin(3 * @f)", 1, 3, rough}, {"cos(3 * @f)", 1, 3, rough}, {"tan(@f * 0.5)", 1, 1, 2 * rough},
    {"asin(@f * 0.75)", 1, 1.2, rough}, {"acos(@f * 0.75) - 1.5", 1, 1.2, 3 * rough}, {"atan(@f)", 1, 1, rough},
    {"atan(@f, @f + 2)", 1, 1.2, rough}, {"sinh(@f)", 2, 1.6}, {"cosh(@f) - 1", 1, 1.2}, {"tanh(@f)", 1, 1},
    {"asinh(@f)", 1, 1}, {"atanh(@f * 0.5)", 1, 1}, {"radians(@f * 50)", 1, 1}, {"dot(@F.xy, @F.zw)", 2, 4},
    {"length(@F)", 2, 2}, {"distance(@F.xyz, @F.xyz)", 4, 4}, {"determinant(mat2(@F))", 2, 4},
    {"inverse(mat2(4) + mat2(@F))[@u & 1u].x", 1, 1}, {"@F.@x", 1, 1}};

constexpr RealOperation real_vector_operations[]{
    {"@f, @f, @F.yx", 1, 1}, {"@F * @f", 1, 2}, {"@F + @F.@z", 2, 2}, {"turn * @F", 4, 4}, {"@F * turn", 4, 4},
    {"transpose(turn)[@u & 3u]", 1, 0}, {"cross(@F.xyz, @F.xyz), @f", 2, 4}, {"normalize(vec4(@F.xyz, 2))", 1, 1},
    {"reflect(@F, vec4(0.5))", 2, 2}, {"mix(@F, @F, lessThan(@U, @U))", 1, 1}, {"sin(@F)", 1, 1, rough},
    {"(outerProduct(@F.xy, @F.xy) * mat2(@F))[@u & 1u], @F.zw", 2, 6}, {"refract(vec4(0, 0, 0.6, -0.8), vec4(0, 0, 0, 1), @f)", 2, 2}};
// clang-format on

std::string call(std::string_view function, const std::string& arguments) {
    return std::string(function) + "(" + arguments + ")";
}

}  // namespace

std::string Expressions::expand(std::string_view pattern, int depth) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
        text += pattern[i] == '@' ? placeholder(pattern[++i], depth) : std::string(1, pattern[i]);
    }
    return text;
}

std::string Expressions::placeholder(char letter, int depth) {
    const bool leaf = depth <= 0 || random_.one_in(3);
    switch (letter) {
        case 'u': return integer(leaf ? 0 : depth);
        case 'i': return call("int", integer(leaf ? 0 : depth));
        case 'k': return uniform_integer(leaf ? 0 : depth);
        case 'U':
            if (!leaf) return call("uvec4", expand(one_of(vector_operations), depth - 1));
            return expand(uniform_ || random_.one_in(4) ? one_of(uniform_vector_leaves) : one_of(varying_vector_leaves),
                          0);
        case 'b':
            if (!uniform_ && random_.one_in(10)) return "flag";
            return call("", expand(leaf ? one_of(condition_leaves) : one_of(conditions), depth - 1));
        case 'f':
        case 'F': return real(letter == 'F', leaf ? 0 : depth);
        case 'g':
        case 'G': return precise_real(letter == 'G', depth);
        case 'a': return element(depth);
        case 'v': return expand(one_of(assignables), depth);
        case 'n': return std::to_string(random_.one_in(2) ? random_.below(9) : random_.bits()) + "u";
        case 'x': return {"xyzw"[random_.below(4)]};
        default: return expand("@x@x@x@x", 0);
    }
}

std::string Expressions::integer(int depth) {
    if (depth > 0) {
        if (!uniform_ && random_.one_in(8)) return element(depth);
        if (random_.one_in(8)) return expand(one_of(fixed_elements), depth - 1);
        return call("uint", expand(one_of(integer_operations), depth - 1));
    }
    if (!counters.empty() && random_.one_in(5)) return counters[random_.below(counters.size())];
    return expand(uniform_ || random_.one_in(4) ? one_of(uniform_leaves) : one_of(varying_leaves), 0);
}

std::string Expressions::uniform_integer(int depth) {
    const bool before = std::exchange(uniform_, true);
    std::string text = integer(depth);
    uniform_ = before;
    return text;
}

std::string Expressions::element(int depth) {
    return expand(has_large_array && random_.one_in(2) ? one_of(large_elements) : one_of(variable_elements), depth - 1);
}

std::string Expressions::real(bool vector, int depth) {
    if (depth == 0 && random_.one_in(2)) {
        return vector ? expand("turn[@u & 3u]", 0) : call("", expand(one_of(exact_reals), 0));
    }
    if (depth == 0) {
        error_ = std::max(error_, float_error);
        return expand(vector ? "w0.@z" : one_of(real_variables), 0);
    }
    const auto operations = vector ? std::span<const RealOperation>(real_vector_operations) : real_operations;
    const RealOperation& operation = operations[random_.below(operations.size())];
    const double others = std::exchange(error_, 0);
    std::string text = call(vector ? "vec4" : "float", expand(operation.pattern, depth - 1));
    double error = operation.gain * error_ + operation.error;
    if (operation.bound > 1) {
        const int divisor = operation.bound > 2 ? 4 : 2;
        text = call("", text + " / " + std::to_string(divisor));
        error /= divisor;
    }
    error_ = std::max(others, error);
    return text;
}

/// Scaling down keeps errors from growing as loops feed values back.
std::string Expressions::precise_real(bool vector, int depth) {
    error_ = 0;
    const std::string text = real(vector, depth);
    int divisor = 1;
    while (error_ / divisor > float_error) divisor *= 2;
    return divisor == 1 ? text : text + " / " + std::to_string(divisor);
}

}  // namespace tessera::test
