// tessera-bench: docs/performance.md describes the method.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "bench/options.hpp"
#include "bench/pictures.hpp"
#include "bench/report.hpp"
#include "bench/timing.hpp"
#include "bench/workloads/workloads.hpp"

namespace tessera::bench {

namespace {

using Players = std::vector<std::unique_ptr<Player>>;

void complain(std::string_view message) { fmt::print(stderr, "tessera-bench: {}\n", message); }

void check_pictures(Result& result, const Backends& backends, std::span<const Image> pictures, Match match) {
    for (size_t i = 0; i < pictures.size(); ++i) {
        const double difference = i == 0 ? 0 : mean_difference(pictures.front(), pictures[i], match);
        result.difference = std::max(result.difference, difference);
        if (!result.fault.empty()) continue;
        if (is_blank(pictures[i])) {
            result.fault = fmt::format("{}'s picture is blank", backends[i]->name());
        } else if (difference > allowed_difference) {
            result.fault = fmt::format("the picture differs from {}'s by {:.2f} levels on average; {:.2f} are allowed",
                                       backends[i]->name(), difference, allowed_difference);
        }
    }
}

Result measure(const std::string& workload, const Backends& backends, const Options& options) {
    const Frame frame = build_workload(workload, options.resolution, options.seed);
    Players players;
    for (const auto& backend : backends) {
        players.push_back(backend->load(frame));
        players.back()->render();  // llvmpipe compiles its shaders in the first frame.
    }
    Result result{workload, time_in_turns(players, options.rounds, options.seconds)};

    std::vector<Image> pictures;
    for (size_t i = 0; i < players.size(); ++i) {
        pictures.push_back(players[i]->read(frame.output, Aspect::All));
        if (options.pictures.empty()) continue;
        write_png(options.pictures / fmt::format("{}-{}.png", workload, backends[i]->name()), pictures.back());
    }
    check_pictures(result, backends, pictures, match_for(frame));
    return result;
}

std::vector<Result> measure_all(const Backends& backends, const Options& options) {
    std::vector<Result> results;
    for (const std::string& workload : options.workloads) {
        try {
            results.push_back(measure(workload, backends, options));
        } catch (const std::exception& error) {
            throw std::runtime_error(workload + ": " + error.what());
        }
        if (!options.json) print_table_row(results.back(), backends);
    }
    return results;
}

void make_picture_directory(const std::filesystem::path& path) {
    std::error_code error;
    if (!path.empty()) create_directories(path, error);
    if (error)
        throw std::runtime_error(fmt::format("--pictures: cannot make '{}': {}", path.string(), error.message()));
}

/// Returns whether every picture was right.
bool run(Options options) {
    make_picture_directory(options.pictures);
    const Device device({.threads = options.threads});
    options.threads = device.threads();
    Backends backends;
    backends.push_back(make_tessera_backend(device));
    if (options.llvmpipe) backends.push_back(make_llvmpipe_backend(options.threads));

    if (!options.json) print_table_head(options, backends);
    const std::vector<Result> results = measure_all(backends, options);
    if (options.json) {
        print_json(options, backends, results);
    } else {
        print_table_foot(results);
    }
    for (const Result& result : results) {
        if (!result.fault.empty()) complain(result.workload + ": " + result.fault);
    }
    return std::ranges::all_of(results, &std::string::empty, &Result::fault);
}

}  // namespace

}  // namespace tessera::bench

int main(int argc, char** argv) {
    using namespace tessera::bench;
    try {
        const std::optional<Options> options = parse_options(argc, argv);
        return !options || run(*options) ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        complain(error.what());
        return EXIT_FAILURE;
    }
}
