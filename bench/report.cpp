#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace tessera::bench {

namespace {

using Json = nlohmann::ordered_json;

/// How many times faster Tessera is than the fastest peer. A wrong picture has no speed.
std::optional<double> ratio(const Result& result) {
    if (result.timings.size() < 2 || !result.fault.empty()) return std::nullopt;
    const Timing fastest = std::ranges::min(std::span(result.timings).subspan(1), {}, &Timing::wall_ms);
    return fastest.wall_ms / result.timings.front().wall_ms;
}

std::optional<double> geometric_mean(std::span<const Result> results) {
    double sum_of_logs = 0;
    for (const Result& result : results) {
        const std::optional<double> own = ratio(result);
        if (!own) return std::nullopt;
        sum_of_logs += std::log(*own);
    }
    return std::exp(sum_of_logs / double(results.size()));
}

Json to_json(const Result& result, const Backends& backends) {
    Json json{{"name", result.workload}, {"tessera_ms", nullptr}, {"peers_ms", Json::object()}};
    for (size_t i = 0; i < result.timings.size(); ++i) {
        const std::string name = backends[i]->name();
        (i == 0 ? json["tessera_ms"] : json["peers_ms"][name]) = result.timings[i].wall_ms;
        json["cpu_ms"][name] = result.timings[i].cpu_ms;
    }
    if (const auto own = ratio(result)) json["ratio"] = *own;
    if (backends.size() > 1) json["picture_difference"] = result.difference;
    if (!result.fault.empty()) json["fault"] = result.fault;
    return json;
}

}  // namespace

void print_table_head(const Options& options, const Backends& backends) {
    for (const auto& backend : backends) fmt::print("{:10}{}\n", backend->name(), backend->description());
    fmt::print("{} thread{}, {}x{}, seed {}\n\n{:12}", options.threads, options.threads == 1 ? "" : "s",
               options.resolution.width, options.resolution.height, options.seed, "workload");
    if (options.rounds > 0) {
        for (const auto& backend : backends) fmt::print("{:>13}{:>9}", backend->name() + " ms", "CPU ms");
        if (backends.size() > 1) fmt::print("{:>9}", "ratio");
    }
    fmt::print("{}\n", backends.size() > 1 ? "  difference" : "");
}

void print_table_row(const Result& result, const Backends& backends) {
    fmt::print("{:12}", result.workload);
    for (const Timing& timing : result.timings) fmt::print("{:13.3f}{:9.2f}", timing.wall_ms, timing.cpu_ms);
    if (result.timings.size() > 1) {
        const std::optional<double> own = ratio(result);
        fmt::print("{:>9}", own ? fmt::format("{:.2f}x", *own) : "-");
    }
    if (backends.size() > 1) fmt::print("{:12.2f}", result.difference);
    fmt::print("{}\n", result.fault.empty() ? "" : "  WRONG");
    std::fflush(stdout);
}

void print_table_foot(std::span<const Result> results) {
    if (const auto mean = geometric_mean(results)) fmt::print("\ngeometric mean {:.2f}x\n", *mean);
}

void print_json(const Options& options, const Backends& backends, std::span<const Result> results) {
    Json json{{"workloads", Json::array()},
              {"threads", options.threads},
              {"resolution", {options.resolution.width, options.resolution.height}},
              {"seed", options.seed}};
    for (const Result& result : results) json["workloads"].push_back(to_json(result, backends));
    for (const auto& backend : backends) json["renderers"][backend->name()] = backend->description();
    if (const auto mean = geometric_mean(results)) json["geometric_mean"] = *mean;
    fmt::print("{}\n", json.dump(2));
}

}  // namespace tessera::bench
