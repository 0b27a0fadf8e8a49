// Prints results as a table or as JSON.
#pragma once

#include <span>
#include <string_view>

#include "bench/options.hpp"
#include "bench/result.hpp"
#include "bench/startup.hpp"

namespace tessera::bench {

// The table comes a row at a time, because a run is long. `isa` is Tessera's instruction set.
void print_table_head(const Options& options, std::string_view isa);
void print_table_row(const Options& options, const Result& result);
void print_table_foot(std::span<const Result> results);

void print_json(const Options& options, std::string_view isa, std::span<const Result> results);

/// As a table or as JSON, whichever the options choose.
void print_startup(const Options& options, std::string_view isa, std::span<const StartupResult> results);

}  // namespace tessera::bench
