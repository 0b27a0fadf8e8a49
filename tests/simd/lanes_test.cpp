#include <algorithm>
#include <random>

#include "tests/simd/checks.hpp"

namespace tessera::test {

namespace {

float plain_fma(float a, float b, float c) { return std::fma(a, b, c); }

/// What Float, Int and UInt all have.
template <class T>
void check_ordering(const std::string& type) {
    const auto min = [](T a, T b) { return a < b ? a : b; };
    const auto max = [](T a, T b) { return a > b ? a : b; };
    check_exact<T>(type + " <", std::less<T>());
    check_exact<T>(type + " <=", std::less_equal<T>());
    check_exact<T>(type + " >", std::greater<T>());
    check_exact<T>(type + " >=", std::greater_equal<T>());
    check_exact<T>(type + " ==", std::equal_to<T>());
    check_exact<T>(type + " !=", std::not_equal_to<T>());
    check_exact<T>("min(" + type + ")", min);
    check_exact<T>("max(" + type + ")", max);
    check_exact<T>("clamp(" + type + ")", [&](T a, T low, T high) { return min(max(a, low), high); });
    check_exact<T>("select(" + type + ")", [](T m, T a, T b) { return std::bit_cast<uint32_t>(m) % 2 == 1 ? a : b; });
}

template <class T>
void check_integers(const std::string& type) {
    check_ordering<T>(type);
    check_exact<uint32_t>(type + " +", std::plus<>());
    check_exact<uint32_t>(type + " -", std::minus<>());
    check_exact<uint32_t>(type + " *", std::multiplies<>());
    check_exact<uint32_t>(type + " &", std::bit_and<>());
    check_exact<uint32_t>(type + " |", std::bit_or<>());
    check_exact<uint32_t>(type + " ^", std::bit_xor<>());
    check_exact<uint32_t>("-(" + type + ")", std::negate<>());
    check_exact<uint32_t>("~(" + type + ")", std::bit_not<>());
    check_exact<T>("abs(" + type + ")", [](int64_t a) { return std::abs(a); });
    check_exact<T>(type + " /", [](int64_t a, int64_t b) { return b == 0 ? a : a / b; });
    check_exact<T>(type + " %", [](int64_t a, int64_t b) { return b == 0 ? 0 : a % b; });
    check_exact<T>(type + " <<", [](T a, T n) { return a << (n & 31); });
    check_exact<T>(type + " >>", [](T a, T n) { return a >> (n & 31); });
    check_packets(type + " shifts by one count", [](Packet in, size_t i) {
        return i < 16 ? in[i] << (in[16] % 32) : uint32_t(T(in[i - 16]) >> (in[16] % 32));
    });
    check_exact<T>("Float(" + type + ")", [](T a) { return float(a); });
    check_exact<float>(type + "(Float)", [](double a) {
        return std::isnan(a) ? 0
                             : T(std::clamp<double>(a, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    });
}

/// Triples whose product is a hair from half a unit in the addend's last place, so that rounding twice goes wrong.
Columns nearly_halfway_sums() {
    std::mt19937 random(3);
    const auto either_sign = [&](float a) { return bits_of(random() % 2 == 0 ? a : -a); };
    Columns inputs(3);
    for (uint32_t row = 0; row < 255 * 64; ++row) {
        const uint32_t exponent = row % 255;
        const uint32_t mantissa = row % 7 == 0 ? 0x7FFFFF : uint32_t(random()) & 0x7FFFFF;
        const int half_place = int(std::max(exponent, 1U)) - 151;
        const float hair = float(random() % 3) * 0x1p-23F;
        inputs[0].push_back(either_sign(std::ldexp(1 + hair, half_place / 2)));
        inputs[1].push_back(either_sign(std::ldexp(1 - hair, half_place - half_place / 2)));
        inputs[2].push_back(either_sign(float_of(exponent << 23 | mantissa)));
    }
    return inputs;
}

}  // namespace

TEST_CASE("Float arithmetic is IEEE 754") {
    check_ordering<float>("Float");
    check_exact<float>("Float +", std::plus<>());
    check_exact<float>("Float -", std::minus<>());
    check_exact<float>("Float *", std::multiplies<>());
    check_exact<float>("Float /", std::divides<>());
    check_exact<float>("-(Float)", std::negate<>());
    check_exact<float>("abs(Float)", [](float a) { return std::abs(a); });
    check_exact<float>("sqrt(Float)", [](float a) { return std::sqrt(a); });
    check_exact<float>("floor(Float)", [](float a) { return std::floor(a); });
    check_exact<float>("round(Float)", [](float a) { return std::nearbyint(a); });
    check_exact<float>("is_nan(Float)", [](float a) { return std::isnan(a); });
    check_exact<float>("is_finite(Float)", [](float a) { return std::isfinite(a); });
    check_exact<float>("float_bits(Float)", std::identity());
}

TEST_CASE("fma rounds once") {
    check_exact<float>("fma(Float)", plain_fma);
    check_exact<float>("fma(Float)", plain_fma, nearly_halfway_sums());

    SUBCASE("when the addend cancels the product") {
        Columns inputs = awkward_inputs(2);
        inputs.push_back(evaluate("-(Float)", evaluate("Float *", inputs))[0]);
        check_exact<float>("fma(Float)", plain_fma, inputs);
    }
}

TEST_CASE("floats in range truncate, or round to even") {
    const auto in_range = [](float a) { return std::isnan(a) ? -2e9F : std::clamp(a, -2e9F, 2e9F); };
    check_exact<float>("truncate_in_range", [&](float a) { return int32_t(in_range(a)); });
    check_exact<float>("round_in_range", [&](float a) { return std::lrint(in_range(a)); });
}

TEST_CASE("integers wrap, divide as in WGSL and convert with saturation") {
    check_integers<int32_t>("Int");
    check_integers<uint32_t>("UInt");
}

TEST_CASE("Bool follows the truth tables") {
    check_exact<uint32_t>("logic", [](uint32_t a, uint32_t b) { return std::array{8, 6, 14, 3}[a % 2 + 2 * (b % 2)]; });
}

TEST_CASE("every set of lanes converts to and from bits") {
    Column sets, lanes;
    for (uint32_t set = 0; set <= all_lanes; ++set) {
        for (int lane = 0; lane < lane_count; ++lane) {
            sets.push_back(set);
            lanes.push_back((set >> lane) & 1);
        }
    }
    check_results("from_bits", {sets}, [&](size_t /*output*/, size_t row, uint32_t bit) { return bit == lanes[row]; });
    check_results("bits, any, all", {lanes}, [&](size_t output, size_t row, uint32_t bits) {
        return bits == std::array{sets[row], word_of(sets[row] != 0), word_of(sets[row] == all_lanes)}[output];
    });
}

}  // namespace tessera::test
