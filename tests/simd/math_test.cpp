// The error bounds here are the ones that the headers state. The C library, in double precision, is the reference.
#include <algorithm>
#include <numbers>
#include <tessera/simd/scalar_math.hpp>

#include "tests/simd/checks.hpp"

namespace tessera::test {

namespace {

constexpr size_t samples = 1 << 15;
constexpr float smallest = std::numeric_limits<float>::min(), largest = std::numeric_limits<float>::max();
constexpr float pi = std::numbers::pi_v<float>;

/// The spacing of floats at `value`.
double ulp(double value) { return std::ldexp(1.0, std::max(std::ilogb(value), -126) - 23); }

/// Floats in low..high: half evenly spread, and half evenly spread in their bits, which reaches every exponent.
Columns sweep(float low, float high) {
    Column column = uniform_inputs(1, low, high, samples)[0];
    const uint64_t first = bits_of(std::max(low, 0.0F)), last = bits_of(high);
    for (uint64_t i = 0; i <= samples; ++i) {
        const float size = float_of(uint32_t(first + (last - first) * i / samples));
        column.push_back(bits_of(i % 2 == 1 && -size >= low ? -size : size));
    }
    return {column};
}

/// The error that is allowed for a first argument and its true result.
using Bound = std::function<double(double argument, double expected)>;
Bound ulps(double count, double more_per_unit = 0) {
    return
        [=](double argument, double expected) { return (count + more_per_unit * std::abs(argument)) * ulp(expected); };
}
Bound absolute(double error) {
    return [=](double /*argument*/, double /*expected*/) { return error; };
}

void check_error(std::string_view name, const Columns& inputs, double (*reference)(double), const Bound& bound) {
    check_results(name, inputs, [&](size_t /*output*/, size_t row, uint32_t bits) {
        const double argument = float_of(inputs[0][row]), expected = reference(argument);
        return std::abs(float_of(bits) - expected) <= bound(argument, expected);
    });
}

/// Rows of an argument and its exact result.
void check_values(std::string_view name, std::initializer_list<std::array<float, 2>> rows) {
    for (const auto& row : rows) {
        INFO(std::string(name), " of ", row[0]);
        CHECK(word_of(value_of(name, {row[0]})) == word_of(row[1]));
    }
    CHECK(std::isnan(value_of(name, {not_a_number})));
}

}  // namespace

TEST_CASE("rounding, signs and steps are exact") {
    check_exact<float>("ceil(Float)", [](float a) { return std::ceil(a); });
    check_exact<float>("trunc(Float)", [](float a) { return std::trunc(a); });
    check_exact<float>("fract(Float)", [](float a) { return std::min(a - std::floor(a), std::nextafter(1.0F, 0.0F)); });
    check_exact<float>("mod(Float)", [](float a, float b) { return a - b * std::floor(a / b); });
    check_exact<float>("sign(Float)", [](float a) { return float(int(a > 0) - int(a < 0)); });
    check_exact<float>("step(Float)", [](float edge, float a) { return a < edge ? 0.0F : 1.0F; });
    check_exact<float>("saturate(Float)", [](float a) { return a > 0 ? std::min(a, 1.0F) : 0.0F; });
}

TEST_CASE("mix and smoothstep follow GLSL's formulas") {
    const Columns in = uniform_inputs(3, 0, 1);
    check_results("mix(Float)", in, [&](size_t /*output*/, size_t row, uint32_t bits) {
        const double expected =
            std::lerp(double{float_of(in[0][row])}, double{float_of(in[1][row])}, double{float_of(in[2][row])});
        return std::abs(float_of(bits) - expected) <= 2 * ulp(expected);
    });
    CHECK(value_of("mix(Float)", {1e9F, 0.1F, 1}) == 0.1F);
    CHECK(value_of("mix(Float)", {0.1F, 1e9F, 0}) == 0.1F);
    CHECK(value_of("smoothstep(Float)", {2, 6, 1}) == 0);
    CHECK(value_of("smoothstep(Float)", {2, 6, 3}) == 5.0F / 32);
    CHECK(value_of("smoothstep(Float)", {2, 6, 7}) == 1);
    CHECK(value_of("smoothstep(Float)", {2, 2, 2}) == 0);
}

TEST_CASE("exponentials and logarithms are within their bounds") {
    check_error("inverse_sqrt(Float)", sweep(0x1p-149F, largest), [](double a) { return 1 / std::sqrt(a); }, ulps(1.5));
    check_error("exp2(Float)", sweep(-126, 127.99999F), std::exp2, ulps(3));
    check_error("exp(Float)", sweep(-87, 88), std::exp, ulps(3, 1.25));
    check_error("log2(Float)", sweep(0.5F, 2), std::log2, ulps(6));
    check_error("log(Float)", sweep(0.5F, 2), std::log, ulps(6));
    for (const Columns& outside : {sweep(smallest, 0.5F), sweep(2, 8), sweep(2, largest)}) {
        check_error("log2(Float)", outside, std::log2, ulps(2));
        check_error("log(Float)", outside, std::log, ulps(3));
    }
    check_error("log2(Float)", sweep(0.5F, 2), std::log2, absolute(0x1p-21));
    check_error("tanh(Float)", sweep(-12, 12), std::tanh, ulps(10));
}

TEST_CASE("powers of two are exact") {
    for (int exponent = -126; exponent <= 127; ++exponent) {
        const float power = std::ldexp(1.0F, exponent);
        CHECK(value_of("exp2(Float)", {float(exponent)}) == power);
        CHECK(value_of("log2(Float)", {power}) == float(exponent));
        CHECK(value_of("pow(Float)", {2, float(exponent)}) == power);
    }
}

TEST_CASE("pow is within its bound") {
    const Columns in{uniform_inputs(1, 0, 2, samples)[0], uniform_inputs(2, -4, 100, samples)[1]};
    check_results("pow(Float)", in, [&](size_t /*output*/, size_t row, uint32_t bits) {
        const double expected = std::pow(double{float_of(in[0][row])}, double{float_of(in[1][row])});
        if (expected < 2 * smallest) return float_of(bits) < 3 * smallest;
        return std::abs(float_of(bits) - expected) <= (3 + 5 * std::abs(std::log2(expected))) * ulp(expected);
    });
}

TEST_CASE("pow is defined at the edges") {
    for (const float exponent : {0x1p-149F, 0.5F, 32.0F, infinity}) {
        for (const float base : {0.0F, -0.0F, -1e-7F, 0x1p-149F}) CHECK(value_of("pow(Float)", {base, exponent}) == 0);
        CHECK(value_of("pow(Float)", {0, -exponent}) == infinity);
        CHECK(value_of("pow(Float)", {infinity, exponent}) == infinity);
        CHECK(std::isnan(value_of("pow(Float)", {not_a_number, exponent})));
    }
    for (const float base : {0.0F, 0.3F, infinity}) CHECK(value_of("pow(Float)", {base, 0}) == 1);
    CHECK(value_of("pow(Float)", {1, 1e30F}) == 1);
}

TEST_CASE("constant powers multiply") {
    CHECK(value_of("pow(Float, 0)", {-3}) == 1);
    CHECK(value_of("pow(Float, 5)", {-3}) == -243);
    CHECK(value_of("pow(Float, -2)", {-4}) == 1.0F / 16);
    check_error("pow(Float, 32)", sweep(0.1F, 2), [](double a) { return std::pow(a, 32); }, ulps(32));
}

TEST_CASE("trigonometric functions are within their bounds") {
    for (const Columns& angles : {sweep(-pi, pi), sweep(-1e5F, 1e5F)}) {
        check_error("sin(Float)", angles, std::sin, absolute(2e-7));
        check_error("cos(Float)", angles, std::cos, absolute(2e-7));
    }
    for (const std::string_view name : {"sin(Float)", "cos(Float)"}) {
        check_error(name, sweep(-largest, largest), [](double /*angle*/) { return 0.0; }, absolute(1));
    }
    check_error("tan(Float)", sweep(-100, 100), std::tan, ulps(8));
    check_error("asin(Float)", sweep(-1, 1), std::asin, ulps(5));
    check_error("acos(Float)", sweep(-1, 1), std::acos, ulps(5));
    check_error("atan(Float)", sweep(-4, 4), std::atan, ulps(16));
    check_error("radians(Float)", sweep(-720, 720), [](double a) { return a * std::numbers::pi / 180; }, ulps(1));
    check_error("degrees(Float)", sweep(-7, 7), [](double a) { return a * 180 / std::numbers::pi; }, ulps(1));
}

TEST_CASE("atan2 is within its bound in every quadrant, for zeros and infinities too") {
    const Columns in = awkward_inputs(2);
    check_results("atan2(Float)", in, [&](size_t /*output*/, size_t row, uint32_t bits) {
        // Adding zero drops the sign of a zero x, which C's atan2 heeds.
        const double expected = std::atan2(double{float_of(in[0][row])}, float_of(in[1][row]) + 0.0);
        return std::isnan(expected) ? std::isnan(float_of(bits))
                                    : std::abs(float_of(bits) - expected) <= 16 * ulp(expected);
    });
}

TEST_CASE("special arguments give the stated results") {
    check_values("inverse_sqrt(Float)", {{0, infinity}, {4, 0.5F}, {infinity, 0}, {-1, not_a_number}});
    check_values("exp2(Float)", {{-infinity, 0}, {-126.5F, 0}, {-1e-30F, 1}, {128, infinity}, {infinity, infinity}});
    check_values("exp(Float)", {{-infinity, 0}, {0, 1}, {89, infinity}, {infinity, infinity}});
    for (const std::string_view name : {"log2(Float)", "log(Float)"}) {
        check_values(name, {{0, -infinity},
                            {-0.0F, -infinity},
                            {0x1p-149F, -infinity},
                            {1, 0},
                            {infinity, infinity},
                            {-1, not_a_number},
                            {-infinity, not_a_number}});
    }
    check_values("tanh(Float)", {{0, 0}, {100, 1}, {-infinity, -1}});
    check_values("sin(Float)", {{0, 0}, {0x1p-149F, 0x1p-149F}, {pi / 2, 1}, {-pi / 2, -1}, {infinity, not_a_number}});
    check_values("cos(Float)", {{0, 1}, {pi, -1}, {-pi, -1}, {2 * pi, 1}, {-infinity, not_a_number}});
    check_values("tan(Float)", {{0, 0}, {infinity, not_a_number}});
    check_values("asin(Float)", {{0, 0}, {1, pi / 2}, {1.01F, pi / 2}, {-infinity, -pi / 2}});
    check_values("acos(Float)", {{0, pi / 2}, {1, 0}, {1.01F, 0}, {-1, pi}, {-infinity, pi}});
    check_values("atan(Float)", {{0, 0}, {infinity, pi / 2}, {-infinity, -pi / 2}});
}

TEST_CASE("the functions on plain floats give the lanes' bits") {
    check_exact<float>("sin(Float)", exact::sin);
    check_exact<float>("cos(Float)", exact::cos);
    check_exact<float>("tan(Float)", exact::tan);
    check_exact<float>("asin(Float)", exact::asin);
    check_exact<float>("acos(Float)", exact::acos);
    check_exact<float>("atan2(Float)", exact::atan2);
    check_exact<float>("exp2(Float)", exact::exp2);
    check_exact<float>("log2(Float)", exact::log2);
    check_exact<float>("pow(Float)", exact::pow);
}

TEST_CASE("sRGB bytes decode as the standard says") {
    for (int byte = 0; byte < 256; ++byte) {
        const double encoded = byte / 255.0;
        const double linear = byte <= 10 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
        CHECK(std::abs(exact::linear_from_srgb_bytes()[byte] - linear) <= 2e-6 * linear);
    }
}

}  // namespace tessera::test
