// Prints results as a table or as JSON.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bench/options.hpp"
#include "bench/timing.hpp"

namespace tessera::bench {

/// Tessera, then its peers.
using Backends = std::vector<std::unique_ptr<Backend>>;

struct Result {
    std::string workload;
    std::vector<Timing> timings{};  ///< By back end; empty if nothing was timed.
    double difference = 0;          ///< Between Tessera's picture and the least similar peer's.
    std::string fault{};            ///< What is wrong with the pictures, if anything.
};

// The table comes a row at a time, because a run is long.
void print_table_head(const Options& options, const Backends& backends);
void print_table_row(const Result& result, const Backends& backends);
void print_table_foot(std::span<const Result> results);

void print_json(const Options& options, const Backends& backends, std::span<const Result> results);

}  // namespace tessera::bench
