// The command line of tessera-bench.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/model.hpp"
#include "bench/peers.hpp"
#include "bench/workloads/workloads.hpp"

namespace tessera::bench {

/// Marks the command line of a peer's process.
inline constexpr const char* serve_flag = "--serve-parent";

struct Options {
    std::vector<std::string> command_line{};
    std::vector<std::string> workloads{};
    Recipe recipe{};
    ModelChoice model{};   ///< None if its file is empty.
    unsigned threads = 0;  ///< 0 leaves the choice to the device.
    std::vector<Peer> peers{};
    std::optional<Peer> driver{};
    double seconds = 0.5;  ///< For each renderer in each round.
    unsigned rounds = 3;   ///< With 0, the pictures are checked and nothing is timed.
    bool glsl = false;     ///< Tessera compiles the GLSL that its peers get, and leaves the C++ shaders aside.
    bool startup = false;  ///< Times the first frames of new processes instead.
    bool breakdown = false;
    bool speedup = false;
    bool json = false;
    std::filesystem::path pictures{};  ///< Empty if none are to be saved.
    std::filesystem::path chart{};     ///< Likewise.
    bool serve = false;
};

/// The file's name, whose extension tells it from every workload's. Empty if there is no model.
inline std::string model_row(const Options& options) { return options.model.file.filename(); }

/// Such as "2 threads, 1920x1080, seed 1".
inline std::string describe_run(const Options& options) {
    const auto& [size, seed, scale] = options.recipe;
    return fmt::format("{} thread{}, {}x{}, seed {}{}{}", options.threads, options.threads == 1 ? "" : "s", size.width,
                       size.height, seed, scale == 1 ? "" : fmt::format(", scale {}", scale),
                       options.glsl ? ", GLSL shaders" : "");
}

/// Gives nothing if it has printed the help. Throws std::runtime_error, with one line, for a bad option.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace tessera::bench
