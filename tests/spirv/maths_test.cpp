// GLSL's functions, against doubles and the bounds in the Vulkan specification's "Precision and Operation of SPIR-V
// Instructions".
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>
#include <numbers>

#include "tests/spirv/kernel.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {
namespace {

double ulp(double exact) { return std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23); }

struct Bound {
    const char* expression;  ///< Of `a`.
    float low, high;
    double (*exact)(double a);
    double (*error)(double a, double exact);
};

template <int Count>
double ulps(double /*a*/, double exact) {
    return Count * ulp(exact);
}
template <int Exponent>
double absolute(double /*a*/, double /*exact*/) {
    return std::ldexp(1.0, Exponent);
}
double of_exp(double a, double exact) { return (3 + 2 * std::abs(a)) * ulp(exact); }
double of_log(double a, double exact) { return a >= 0.5 && a <= 2 ? 0x1p-21 : 3 * ulp(exact); }
double of_two_exps(double a, double /*exact*/) { return of_exp(a, std::cosh(a)) * 2; }
double of_pow(double /*a*/, double exact) { return (4 + 8 * std::abs(std::log2(exact))) * ulp(exact); }
constexpr float half_turn = std::numbers::pi_v<float>;

const Bound bounds[] = {
    {"7.3 / a", 1e-9F, 1e9F, [](double a) { return 7.3F / a; }, ulps<1>},
    {"(vec3(7.3, 1, 2) / a).x", 1e-9F, 1e9F, [](double a) { return 7.3F / a; }, ulps<2>},
    {"inversesqrt(a)", 0, 1e4F, [](double a) { return 1 / std::sqrt(a); }, ulps<2>},
    {"sqrt(a)", 0, 1e4F, std::sqrt, ulps<1>},
    {"exp(a)", -80, 80, std::exp, of_exp},
    {"exp2(a)", -120, 120, std::exp2, of_exp},
    {"log(a)", 0, 30, std::log, of_log},
    {"log2(a)", 0, 30, std::log2, of_log},
    {"pow(a, 2.2)", 0, 30, [](double a) { return std::pow(a, 2.2F); }, of_pow},
    {"pow(a, 5)", 0, 30, [](double a) { return std::pow(a, 5); }, ulps<4>},
    {"sin(a)", -half_turn, half_turn, std::sin, absolute<-11>},
    {"cos(a)", -half_turn, half_turn, std::cos, absolute<-11>},
    {"tan(a)", -1.5F, 1.5F, std::tan, absolute<-11>},
    {"asin(a)", -1, 1, std::asin, ulps<4096>},
    {"acos(a)", -1, 1, std::acos, ulps<4096>},
    {"atan(a)", -50, 50, std::atan, ulps<4096>},
    {"atan(a, -2)", -50, 50, [](double a) { return std::atan2(a, -2); }, ulps<4096>},
    {"sinh(a)", -20, 20, std::sinh, of_two_exps},
    {"cosh(a)", -20, 20, std::cosh, of_two_exps},
    {"tanh(a)", -20, 20, std::tanh, absolute<-20>},
    {"asinh(a)", -99, 99, std::asinh, absolute<-19>},
    {"acosh(a)", 1, 99, std::acosh, absolute<-19>},
    {"atanh(a)", -0.99F, 0.99F, std::atanh, absolute<-19>},
    {"degrees(radians(a))", -999, 999, [](double a) { return a; }, ulps<3>},
    {"floor(a) + 8 * ceil(a) + 64 * trunc(a)", -9, 9,
     [](double a) { return std::floor(a) + 8 * std::ceil(a) + 64 * std::trunc(a); }, ulps<0>},
    {"roundEven(floor(a) / 2)", -9, 9, [](double a) { return std::nearbyint(std::floor(a) / 2); }, ulps<0>},
    {"fract(a)", -9, 9, [](double a) { return a - std::floor(a); }, absolute<-24>},
    {"mod(a, -4)", -9, 9, [](double a) { return a + 4 * std::floor(a / -4); }, absolute<-22>},
    {"sign(a) + step(3, abs(a)) * 4", -9, 9, [](double a) { return (a < 0 ? -1 : 1) + (std::abs(a) < 3 ? 0.0 : 4.0); },
     ulps<0>},
    {"clamp(a, -2, 3) + min(a, 0) + max(a, 5)", -9, 9,
     [](double a) { return std::clamp(a, -2.0, 3.0) + std::min(a, 0.0) + std::max(a, 5.0); }, absolute<-19>},
    {"mix(2, 10, a)", 0, 1, [](double a) { return 2 + 8 * a; }, ulps<2>},
    {"smoothstep(1, 5, a)", 0, 6, [](double a) { return glm::smoothstep(1.0, 5.0, a); }, absolute<-21>},
    {"fma(a, a, -1)", 0.99F, 1.01F, [](double a) { return a * a - 1; }, ulps<1>},
    {"ldexp(a, -130) * 1e30", 99, 999, [](double a) { return std::ldexp(a, -130) * 1e30F; }, ulps<1>},
    {"length(vec3(a, 1, 2)) + distance(a, 1)", 2, 9, [](double a) { return std::sqrt(a * a + 5) + a - 1; }, ulps<3>},
    {"normalize(vec2(a, 3)).x", -9, 9, [](double a) { return a / std::hypot(a, 3); }, ulps<4>},
    {"cross(vec3(a, 1, 2), vec3(3, 4, a)).y", 3, 9, [](double a) { return 6 - a * a; }, ulps<4>},
    {"reflect(vec2(a, 1), vec2(1, 0)).x + faceforward(2, a, 1)", -9, 9, [](double a) { return -a + (a < 0 ? 2 : -2); },
     ulps<1>},
    {"refract(vec2(0.6, -0.8), vec2(0, 1), a).y", 0.5F, 1.5F, [](double a) { return -std::sqrt(1 - 0.36 * a * a); },
     absolute<-20>},
    {"determinant(mat3(a, 1, 0, 2, a, 0, 5, 6, 2))", 2, 9, [](double a) { return 2 * (a * a - 2); }, ulps<4>},
    {"inverse(mat4(a) + outerProduct(vec4(1, 0, 0, 0), vec4(0, 0, 0, 3)))[3][0]", 1, 9,
     [](double a) { return -3 / (a * a); }, ulps<8>},
    {"(vec3(1, 2, a) * transpose(mat3x2(1, 2, 3, 4, 5, 6))).y", 0, 9, [](double a) { return 10 + 6 * a; }, ulps<2>},
    {"(mat3x2(1, 2, 3, 4, 5, 6) * mat2x3(0, 0, 0, 1, 2, a))[1][0]", 0, 9, [](double a) { return 7 + 5 * a; }, ulps<2>},
};

TEST_CASE("functions of floats are within Vulkan's bounds") {
    constexpr size_t count = std::size(bounds), tries = 2000;
    std::string text =
        "void main() { uint i = gl_GlobalInvocationID.x; float a = uintBitsToFloat(data[i]), r; switch (i / " +
        std::to_string(tries) + ") {\n";
    Random random(1);
    Numbers inputs;
    for (size_t k = 0; k < count; ++k) {
        text += "case " + std::to_string(k) + ": r = " + bounds[k].expression + "; break;\n";
        for (size_t i = 0; i < tries; ++i) inputs.push_back(bits(random.real(bounds[k].low, bounds[k].high)));
    }
    const Numbers results =
        run({on_data(100, text + "} data[i] = floatBitsToUint(r); }"), inputs, {count * tries / 100, 1, 1}});
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Bound& bound = bounds[i / tries];
        const double a = real(inputs[i]), exact = bound.exact(a);
        INFO(std::string(bound.expression), " at ", a, " gives ", real(results[i]));
        REQUIRE(std::abs(real(results[i]) - exact) <= bound.error(a, exact));
    }
}

/// The expressions have `int a` and `uint u`, which are both `word`, and `int zero`. The compiler knows neither.
void check_exactly(uint32_t word, const std::vector<std::pair<std::string, uint32_t>>& cases) {
    for (const std::string index : {"0", "gl_LocalInvocationIndex"}) {
        std::string text = "void main() { uint u = data[" + index +
                           "], high, low; int a = int(u), zero = int(data[1]), e, f; float whole;\n";
        for (size_t i = 0; i < cases.size(); ++i) {
            text += "data[" + std::to_string(i) + "] = uint(" + cases[i].first + ");\n";
        }
        Numbers data(cases.size());
        data[0] = word;
        const Numbers results = run({on_data(1, text + "}"), data});
        for (size_t i = 0; i < cases.size(); ++i) {
            CHECK_MESSAGE(results[i] == cases[i].second, cases[i].first, " with data[", index, "]");
        }
    }
}

TEST_CASE("functions of integers are exact") {
    check_exactly(uint32_t(-1000), {{"a / 7", -142},
                                    {"a % 7", 1},
                                    {"u / 7", 613566613},
                                    {"u % 7", 5},
                                    {"a >> 3", -125},
                                    {"u >> 30", 3},
                                    {"abs(a) + sign(a)", 999},
                                    {"min(a, 5) + max(a, 5)", -995},
                                    {"min(u, 5u) + clamp(u, 1u, 9u)", 14},
                                    {"clamp(a, -3, 3)", -3},
                                    {"bitCount(u)", 24},
                                    {"findLSB(u)", 3},
                                    {"findMSB(a)", 9},
                                    {"findMSB(u)", 31},
                                    {"findLSB(zero) + findMSB(zero)", -2},
                                    {"bitfieldReverse(u)", 0x183FFFFF},
                                    {"bitfieldExtract(a, 2, 3)", -2},
                                    {"bitfieldExtract(u, 2, 3)", 6},
                                    {"bitfieldExtract(u, zero, 32)", -1000},
                                    {"bitfieldExtract(a, 5, zero)", 0},
                                    {"bitfieldInsert(u, 5u, 28, 4)", 0x5FFFFC18},
                                    {"bitfieldInsert(u, 5u, zero, 32)", 5},
                                    {"uaddCarry(u, 1001u, high) + high * 8", 9},
                                    {"usubBorrow(1u, u, high) + high", 1002},
                                    {"(umulExtended(u, 16u, high, low), high)", 15},
                                    {"(imulExtended(a, 16, e, f), e + f)", -16001},
                                    {"all(lessThan(ivec2(a, 1), ivec2(0, 2))) != any(equal(uvec2(u, 1), uvec2(0)))", 1},
                                    {"float(u) / 4", 1073741568}});
}

TEST_CASE("what GLSL leaves undefined is harmless, and as in C++ shaders") {
    check_exactly(0x80000000, {{"a / zero", 0x80000000},
                               {"a % zero", 0},
                               {"a / (zero - 1)", 0x80000000},
                               {"a % (zero - 1)", 0},
                               {"u / uint(zero)", 0x80000000},
                               {"1 << (zero + 33)", 2},
                               {"int(float(u) * 9)", INT32_MAX},
                               {"float(a)", 0},
                               {"int(float(zero) / zero)", 0},
                               {"isnan(float(zero) / zero) && isinf(1.0 / zero)", 1},
                               {"ivec3(4, 5, 6)[a]", 6}});
}

TEST_CASE("floats are packed and taken apart") {
    const glm::vec4 v(-0.3F, 0.7F, 2, 0.1F);
    const std::string vector = "vec4(uintBitsToFloat(u), 0.7, 2, 0.1)";
    check_exactly(bits(v.x), {{"packUnorm4x8(" + vector + ")", 0x1AFFB200},
                              {"packSnorm4x8(" + vector + ")", glm::packSnorm4x8(v)},
                              {"packUnorm2x16(" + vector + ".zw)", glm::packUnorm2x16({v.z, v.w})},
                              {"packSnorm2x16(" + vector + ".xy)", glm::packSnorm2x16(v)},
                              {"packHalf2x16(" + vector + ".xy)", glm::packHalf2x16(v)},
                              {"packUnorm4x8(unpackUnorm4x8(u))", bits(v.x)},
                              {"packSnorm4x8(unpackSnorm4x8(u))", bits(v.x)},
                              {"packUnorm2x16(unpackUnorm2x16(u))", bits(v.x)},
                              {"packSnorm2x16(unpackSnorm2x16(u))", bits(v.x)},
                              {"packHalf2x16(unpackHalf2x16(u))", bits(v.x)},
                              {"floatBitsToUint(frexp(uintBitsToFloat(u), e))", bits(2 * v.x)},
                              {"e", -1},
                              {"floatBitsToUint(modf(uintBitsToFloat(u) * 0 - 2.25, whole))", bits(-0.25F)},
                              {"int(whole)", -2}});
}

}  // namespace
}  // namespace tessera::test
