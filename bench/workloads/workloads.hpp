// The frames that tessera-bench times.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/frames/frame.hpp"

namespace tessera::bench {

std::vector<std::string> workload_names();

/// `thumbnail` keeps its own size. Throws std::invalid_argument for an unknown name.
Frame build_workload(std::string_view name, Extent size, uint64_t seed);

}  // namespace tessera::bench
