#include "bench/breakdown.hpp"

#include <doctest/doctest.h>

#include "bench/result.hpp"

namespace tessera::bench {

namespace {

TEST_CASE("a breakdown adds up the passes, and counts the time between them as serial and idle") {
    PassStatistics first{}, second{};
    first.milliseconds = 6;
    first.profile = {{4, 2, 0, 4, 0, 0, 2}, 1, 64, 16};
    second.milliseconds = 2;
    second.profile = {{0, 0, 1, 1, 1, 1, 0}, 0.5, 16, 4};
    const Breakdown breakdown = break_down({{90, {first}}, {10, {first, second}}}, 2);

    const std::array expected{0.2, 0.1, 0.05, 0.25, 0.05, 0.05, 0.3};
    for (size_t i = 0; i < activity_count; ++i) CHECK(breakdown.shares[i] == doctest::Approx(expected[i]));
    CHECK(breakdown.useful_lanes == 0.25);
    CHECK(breakdown.serial_ms == 3.5);
}

TEST_CASE("the serial share and the speed-up are against the timed frames") {
    Result result{"work", Timing{8}};
    CHECK_FALSE(serial_share(result));
    CHECK_FALSE(speedup(result));
    result.breakdown = Breakdown{.serial_ms = 2};
    result.one_thread = Timing{14};
    CHECK(serial_share(result) == 0.25);
    CHECK(speedup(result) == 1.75);
}

}  // namespace

}  // namespace tessera::bench
