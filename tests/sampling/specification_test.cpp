// The samplers against the specification's formulas, on seeded cases.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/sampling/cases.hpp"
#include "tests/sampling/reference.hpp"

namespace tessera::test {
namespace {

/// Each axis's weight is rounded by up to 1/512, and the level's by that plus 0.004 from the logarithm; an error in a
/// weight counts by the difference between texels. Without filtering, only the conversion to float is left.
double tolerance(const TestImage& image, const Call& call) {
    if (result_type(image) != ScalarType::Float) return 0;
    const Encoding encoding = image.format().encoding;
    const double conversion = encoding == Encoding::Srgb ? 3.5e-4 : 1e-6;
    if (call.op == SampleOp::Fetch || call.op == SampleOp::Gather) return conversion;
    const bool is_unit = call.reference || encoding == Encoding::Unorm || encoding == Encoding::Srgb;
    const double range = is_unit ? 1 : (encoding == Encoding::Float ? 4 : 2);
    const double level_error = image.view().levels > 1 ? 1.0 / 512 + 0.004 : 0;
    return conversion + range * (image.coordinate_count() / 512.0 + level_error + 1e-4);
}

double as_number(uint32_t bits, ScalarType type) {
    if (type == ScalarType::Float) return as_float(bits);
    return type == ScalarType::Uint ? double(bits) : double(int32_t(bits));
}

/// Returns how many lanes had one right answer.
int check_call(const TestImage& image, const Call& call) {
    const Result result = run(image, call);
    int checked = 0;
    for (int lane = 0; lane < lane_count; ++lane) {
        const auto expected = sample_by_specification(image, call, lane);
        if (!expected) continue;
        ++checked;
        for (int c = 0; c < 4; ++c) {
            const double actual = as_number(result[lane][c], result_type(image)), wanted = (*expected)[c];
            INFO("lane ", lane, ", component ", c, ": ", actual, " for ", wanted);
            REQUIRE(std::abs(actual - wanted) <= tolerance(image, call));
        }
    }
    return checked;
}

TEST_CASE("every dimension, format, sampler state and operation follows the specification") {
    constexpr int images = 1500, calls = 12;
    int checked = 0;
    for (uint32_t seed = 0; seed < images; ++seed) {
        Random random(seed);
        const TestImage image(random_shape(random));
        image.fill_with_moderate_noise(random);
        for (int i = 0; i < calls; ++i) {
            const Call call = random_call(image, random);
            INFO("seed ", seed, ", call ", i, ", ", image.format().name, ", dimension ", int(image.view().dimension),
                 ", operation ", int(call.op));
            checked += check_call(image, call);
        }
    }
    CHECK(checked > images * calls * lane_count * 0.98);
}

TEST_CASE("the widest image is addressed to a fraction of a texel") {
    Random random(1);
    const TestImage image({.width = 16384, .height = 2});
    image.fill_with_noise(random);
    for (int i = 0; i < 200; ++i) {
        Call call = random_call(image, random);
        call.sampler.mag_filter = call.sampler.min_filter = Filter::Linear;
        // Multiples of 2^-22 stay exact when whole periods are taken off.
        call.coords[0] = float_lanes([&](int) { return std::ldexp(random.between(-(1 << 23), 1 << 23), -22); });
        CHECK(check_call(image, call) > 0);
    }
}

}  // namespace
}  // namespace tessera::test
