// Which seeds a random test runs.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace tessera::test {

struct Seeds {
    uint32_t first = 0;
    uint32_t count = 0;
};

/// TESSERA_SEED names one seed, or the first of TESSERA_TEST_SEEDS.
inline Seeds chosen_seeds(uint32_t usual_count) {
    const char *first = std::getenv("TESSERA_SEED"), *count = std::getenv("TESSERA_TEST_SEEDS");
    Seeds seeds = first != nullptr ? Seeds{uint32_t(std::stoul(first)), 1} : Seeds{0, usual_count};
    if (count != nullptr) seeds.count = uint32_t(std::stoul(count));
    return seeds;
}

}  // namespace tessera::test
