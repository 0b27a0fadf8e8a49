// Runs a target on seeded random bytes.
#include <doctest/doctest.h>

#include <random>

#include "tests/fuzz/choices.hpp"
#include "tests/support/seeds.hpp"

namespace tessera::fuzz {
namespace {

TEST_CASE("random cases are accepted or refused, and do no harm") {
    const auto [first, count] = test::chosen_seeds(100);
    uint32_t accepted = 0;
    for (uint32_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        std::vector<uint8_t> bytes(16384);
        std::ranges::generate(bytes, std::mt19937(seed));
        Choices choices(bytes);
        CHECK_NOTHROW(accepted += run_case(choices));
    }
    // A target whose cases are nearly all refused, or none, tries only one side of the checks.
    MESSAGE(accepted, " of ", count, " were accepted");
    if (count < 100) return;
    CHECK(accepted >= count / 20);
    CHECK(accepted < count);
}

}  // namespace
}  // namespace tessera::fuzz
