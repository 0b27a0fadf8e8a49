// Lets Tessera and its peers take turns on a workload, and compares their pictures.
#pragma once

#include <tessera/device.hpp>

#include "bench/options.hpp"
#include "bench/result.hpp"

namespace tessera::bench {

/// Loads each peer once, to fill in its description or its absence. Throws if there are peers and all are absent.
void probe_peers(Options& options);

/// It has an entry for each peer that is not absent, except in the rows of the canvas.
Result measure(const std::string& workload, const Device& device, const Options& options);

}  // namespace tessera::bench
