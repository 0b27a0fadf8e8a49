// tessera-bench: docs/performance.md describes the method.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <tessera/replace_file.hpp>

#include "bench/chart.hpp"
#include "bench/measure.hpp"
#include "bench/remote.hpp"
#include "bench/report.hpp"

namespace tessera::bench {

namespace {

void complain(std::string_view message) { fmt::print(stderr, "tessera-bench: {}\n", message); }

/// Gives what `work` does, and puts the workload's name in its errors.
auto for_workload(const std::string& workload, auto work) {
    try {
        return work();
    } catch (const std::exception& error) {
        throw std::runtime_error(workload + ": " + error.what());
    }
}

std::vector<Result> measure_all(const Device& device, const Options& options) {
    std::vector<Result> results;
    for (const std::string& workload : options.workloads) {
        results.push_back(for_workload(workload, [&] { return measure(workload, device, options); }));
        for (const std::string& warning : results.back().warnings) {
            complain(fmt::format("{}: warning: {}", workload, warning));
        }
        if (!options.json) print_table_row(options, results.back());
    }
    return results;
}

std::vector<StartupResult> measure_startups(const Options& options) {
    std::vector<StartupResult> results;
    results.reserve(options.workloads.size());
    for (const std::string& workload : options.workloads) {
        results.push_back(for_workload(workload, [&] { return measure_startup(workload, options); }));
    }
    return results;
}

void make_picture_directory(const std::filesystem::path& path) {
    std::error_code error;
    if (!path.empty()) create_directories(path, error);
    if (error) {
        throw std::runtime_error(fmt::format("--pictures: cannot make '{}': {}", path.string(), error.message()));
    }
}

void save_chart(const Options& options, std::span<const Result> results) {
    const std::string svg = chart_svg(options, results);
    replace_file(options.chart, Bytes(svg.begin(), svg.end()));
}

/// Returns whether every picture was right.
bool run(Options options) {
    make_picture_directory(options.pictures);
    const Device device({.threads = options.threads});
    options.threads = device.threads();
    probe_peers(options);
    if (options.startup) {
        print_startup(options, isa_name(device.isa()), measure_startups(options));
        return true;
    }

    if (!options.json) print_table_head(options, isa_name(device.isa()));
    const std::vector<Result> results = measure_all(device, options);
    if (options.json) {
        print_json(options, isa_name(device.isa()), results);
    } else {
        print_table_foot(results);
    }
    std::fflush(stdout);
    for (const Result& result : results) {
        if (const std::string fault = fault_of(result); !fault.empty()) complain(result.workload + ": " + fault);
    }
    if (!options.chart.empty()) save_chart(options, results);
    return std::ranges::all_of(results, &std::string::empty, fault_of);
}

}  // namespace

}  // namespace tessera::bench

int main(int argc, char** argv) {
    using namespace tessera::bench;
    try {
        const std::optional<Options> options = parse_options(argc, argv);
        if (options && options->serve) serve_parent(*options);
        return !options || options->serve || run(*options) ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        complain(error.what());
        return EXIT_FAILURE;
    }
}
