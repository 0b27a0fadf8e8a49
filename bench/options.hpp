// The command line of tessera-bench.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tessera/resources.hpp>
#include <vector>

namespace tessera::bench {

struct Options {
    std::vector<std::string> workloads{};
    uint64_t seed = 1;
    Extent resolution{1920, 1080};
    unsigned threads = 0;  ///< 0 leaves the choice to the device.
    bool llvmpipe = true;
    double seconds = 0.5;  ///< For each back end in each round.
    unsigned rounds = 3;   ///< With 0, the pictures are checked and nothing is timed.
    bool json = false;
    std::filesystem::path pictures{};  ///< Empty if none are to be saved.
};

/// Gives nothing if it has printed the help. Throws std::runtime_error, with one line, for a bad option.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace tessera::bench
