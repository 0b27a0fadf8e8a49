// Draws a run's ratios as a bar chart.
#pragma once

#include <span>
#include <string>

#include "bench/options.hpp"
#include "bench/result.hpp"

namespace tessera::bench {

/// An SVG file's text, with a bar for each result that has a ratio, the highest first. Throws std::runtime_error if
/// the run has no geometric mean.
std::string chart_svg(const Options& options, std::span<const Result> results);

}  // namespace tessera::bench
