// The frames that tessera-bench times.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/frames/frame.hpp"

namespace tessera::bench {

struct Recipe {
    Extent size{1920, 1080};  ///< `thumbnail` keeps its own.
    uint64_t seed = 1;
    double scale = 1;  ///< Multiplies the counts of triangles, draws and instances.
};

std::vector<std::string> workload_names();

/// Throws std::invalid_argument for an unknown name.
Frame build_workload(std::string_view name, const Recipe& recipe);

}  // namespace tessera::bench
