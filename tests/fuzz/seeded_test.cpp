// Runs a target on seeded random bytes.
#include <doctest/doctest.h>

#include <cstdlib>
#include <random>
#include <string>

#include "tests/fuzz/choices.hpp"

namespace tessera::fuzz {
namespace {

uint32_t number_in(const char* variable, uint32_t otherwise) {
    const char* const text = std::getenv(variable);
    return text != nullptr ? std::stoul(text) : otherwise;
}

TEST_CASE("random cases are accepted or refused, and do no harm") {
    const uint32_t first = number_in("TESSERA_SEED", 0), count = number_in("TESSERA_TEST_SEEDS", 100);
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
