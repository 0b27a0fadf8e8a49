#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace tessera::bench {

namespace {

using Json = nlohmann::ordered_json;

struct Cell {
    std::string heading;
    std::string text;
};

std::string figure(std::optional<double> value, int decimals, std::string_view unit = "") {
    return value ? fmt::format("{:.{}f}{}", *value, decimals, unit) : "-";
}

/// In brackets if it does not count.
std::string peer_time(const Result& result, const std::string& name) {
    const auto peer = std::ranges::find(result.peers, name, &PeerResult::name);
    if (peer == result.peers.end() || !peer->timing) return "-";
    const std::string time = figure(peer->timing->wall_ms, 3);
    return peer->outcome == PeerResult::Outcome::Agrees ? time : "(" + time + ")";
}

std::string percent(std::optional<double> share) { return share ? figure(100 * *share, 1, "%") : "-"; }

void add_breakdown(const Result& result, std::vector<Cell>& cells) {
    const Breakdown breakdown = result.breakdown.value_or(Breakdown{});
    for (size_t i = 0; i < activity_count; ++i) {
        cells.push_back({std::string(activity_names[i]), percent(breakdown.shares[i])});
    }
    cells.push_back({"lanes", percent(breakdown.useful_lanes)});
    cells.push_back({"serial", percent(serial_share(result))});
}

/// The same columns for every result of a run.
std::vector<Cell> cells_of(const Options& options, const Result& result) {
    std::vector<Cell> cells;
    if (options.rounds > 0) {
        const Timing timing = result.timing.value_or(Timing{});
        cells = {{"tessera ms", figure(timing.wall_ms, 3)}, {"CPU ms", figure(timing.cpu_ms, 2)}};
        const Result driven = through_driver(result);
        if (options.driver) cells.push_back({"driver ms", driven.timing ? figure(driven.timing->wall_ms, 3) : "-"});
        for (const Peer& peer : options.peers) {
            if (peer.absence.empty()) cells.push_back({peer.name + " ms", peer_time(result, peer.name)});
        }
        if (!options.peers.empty()) cells.push_back({"ratio", figure(ratio(result), 2, "x")});
        if (!options.peers.empty() && options.driver) cells.push_back({"driver ratio", figure(ratio(driven), 2, "x")});
    }
    if (!options.peers.empty()) cells.push_back({"difference", figure(least_difference(result), 2)});
    if (options.speedup) {
        cells.push_back({"1 thread ms", figure(result.one_thread.value_or(Timing{}).wall_ms, 3)});
        cells.push_back({"speed-up", figure(speedup(result), 2, "x")});
    }
    if (options.breakdown) add_breakdown(result, cells);
    return cells;
}

void print_cells(const Options& options, const std::string& workload, const std::vector<Cell>& cells,
                 std::string Cell::* part) {
    size_t name_width = 12;
    for (const std::string& name : options.workloads) name_width = std::max(name_width, name.size());
    fmt::print("{:{}}", workload, name_width);
    for (const Cell& cell : cells) {
        fmt::print(" {:>{}}", cell.*part, std::max<size_t>(cell.heading.size() + 1, 8));
    }
}

void print_line(const Options& options, const Result& result, std::string Cell::* part) {
    print_cells(options, result.workload, cells_of(options, result), part);
    fmt::print("{}\n", fault_of(result).empty() ? "" : "  WRONG");
    std::fflush(stdout);
}

std::optional<double> driver_mean(std::span<const Result> results) {
    std::vector<Result> driven(results.size());
    std::ranges::transform(results, driven.begin(), through_driver);
    return geometric_mean(driven);
}

void add_driver(const Result& result, Json& json) {
    const PeerResult& driver = *result.driver;
    if (driver.timing) {
        json["driver_ms"] = driver.timing->wall_ms;
        json["cpu_ms"][driver.name] = driver.timing->cpu_ms;
    }
    if (const auto own = ratio(through_driver(result))) json["driver_ratio"] = *own;
    if (driver.difference) json["driver_difference"] = *driver.difference;
    if (!driver.remark.empty()) json["left_out"][driver.name] = driver.remark;
}

Json to_json(const Result& result) {
    Json json{{"name", result.workload}, {"tessera_ms", nullptr}, {"peers_ms", Json::object()}};
    if (result.timing) {
        json["tessera_ms"] = result.timing->wall_ms;
        json["cpu_ms"]["tessera"] = result.timing->cpu_ms;
    }
    for (const PeerResult& peer : result.peers) {
        if (peer.timing) {
            json["peers_ms"][peer.name] = peer.timing->wall_ms;
            json["cpu_ms"][peer.name] = peer.timing->cpu_ms;
        }
        if (peer.difference) json["picture_differences"][peer.name] = *peer.difference;
        if (!peer.remark.empty()) json["left_out"][peer.name] = peer.remark;
    }
    if (const auto own = ratio(result)) {
        json["ratio"] = *own;
        json["fastest_peer"] = fastest_peer(result)->name;
    }
    if (result.driver) add_driver(result, json);
    if (const auto gain = speedup(result)) {
        json["one_thread_ms"] = result.one_thread->wall_ms;
        json["speedup"] = *gain;
    }
    if (const auto serial = serial_share(result)) {
        Json& shares = json["breakdown"];
        for (size_t i = 0; i < activity_count; ++i) {
            shares[std::string(activity_names[i])] = result.breakdown->shares[i];
        }
        shares["useful_lanes"] = result.breakdown->useful_lanes;
        shares["serial"] = *serial;
    }
    if (const std::string fault = fault_of(result); !fault.empty()) json["fault"] = fault;
    return json;
}

Json to_json(const StartupResult& result) {
    Json json{{"name", result.workload}};
    for (const Startup& startup : result.renderers) {
        if (startup.remark.empty()) {
            json["startup_ms"][startup.renderer] = {{"cold", *startup.cold_ms}, {"warm", *startup.warm_ms}};
        } else {
            json["left_out"][startup.renderer] = startup.remark;
        }
    }
    return json;
}

/// What every report has, with a list for its workloads.
Json run_json(const Options& options, std::string_view isa) {
    const auto& [size, seed, scale] = options.recipe;
    Json json{{"workloads", Json::array()},
              {"threads", options.threads},
              {"resolution", {size.width, size.height}},
              {"seed", seed},
              {"scale", scale},
              {"shaders", options.glsl ? "glsl" : "cpp"}};
    json["renderers"]["tessera"] = isa;
    if (options.driver) json["renderers"][options.driver->name] = options.driver->description;
    for (const Peer& peer : options.peers) {
        const bool present = peer.absence.empty();
        json[present ? "renderers" : "absent"][peer.name] = present ? peer.description : peer.absence;
    }
    return json;
}

void print_indented(const Json& json) { fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace)); }

void print_run(const Options& options, std::string_view isa) {
    size_t width = 7;
    for (const Peer& peer : options.peers) width = std::max(width, peer.name.size());
    fmt::print("{:{}}  {}\n", "tessera", width, isa);
    if (options.driver) fmt::print("{:{}}  {}\n", driver_name, width, options.driver->description);
    for (const Peer& peer : options.peers) {
        fmt::print("{:{}}  {}\n", peer.name, width,
                   peer.absence.empty() ? peer.description : "absent: " + peer.absence);
    }
    fmt::print("{}\n\n", describe_run(options));
}

void print_startup_table(const Options& options, std::span<const StartupResult> results) {
    std::string foot;
    for (const StartupResult& result : results) {
        std::vector<Cell> cells;
        for (const auto& [renderer, cold, warm, remark] : result.renderers) {
            cells.insert(cells.end(), {{renderer + " cold", figure(cold, 1)}, {renderer + " warm", figure(warm, 1)}});
            if (!remark.empty()) foot += fmt::format("{}: {} {}\n", result.workload, renderer, remark);
        }
        if (&result == results.data()) {
            print_cells(options, "start-up, ms", cells, &Cell::heading);
            fmt::print("\n");
        }
        print_cells(options, result.workload, cells, &Cell::text);
        fmt::print("\n");
    }
    if (!foot.empty()) fmt::print("\n{}", foot);
}

}  // namespace

void print_table_head(const Options& options, std::string_view isa) {
    print_run(options, isa);
    print_line(options, {"workload"}, &Cell::heading);
}

void print_table_row(const Options& options, const Result& result) { print_line(options, result, &Cell::text); }

void print_table_foot(std::span<const Result> results) {
    std::string foot;
    for (const Result& result : results) {
        const auto note = [&](const PeerResult& peer) {
            if (!peer.remark.empty()) foot += fmt::format("{}: {} {}\n", result.workload, peer.name, peer.remark);
        };
        if (result.driver) note(*result.driver);
        std::ranges::for_each(result.peers, note);
    }
    if (const auto mean = driver_mean(results)) foot += fmt::format("through the driver {:.2f}x\n", *mean);
    if (const auto mean = geometric_mean(results)) foot += fmt::format("geometric mean {:.2f}x\n", *mean);
    if (!foot.empty()) fmt::print("\n{}", foot);
}

void print_json(const Options& options, std::string_view isa, std::span<const Result> results) {
    Json json = run_json(options, isa);
    for (const Result& result : results) json["workloads"].push_back(to_json(result));
    if (const auto mean = geometric_mean(results)) json["geometric_mean"] = *mean;
    if (const auto mean = driver_mean(results)) json["driver_geometric_mean"] = *mean;
    print_indented(json);
}

void print_startup(const Options& options, std::string_view isa, std::span<const StartupResult> results) {
    if (!options.json) {
        print_run(options, isa);
        return print_startup_table(options, results);
    }
    Json json = run_json(options, isa);
    for (const StartupResult& result : results) json["workloads"].push_back(to_json(result));
    print_indented(json);
}

}  // namespace tessera::bench
