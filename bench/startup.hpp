// How long each renderer takes to its first picture, in a new process.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/options.hpp"

namespace tessera::bench {

/// The best of the rounds. There are no times if there is a remark.
struct Startup {
    std::string renderer;
    std::optional<double> cold_ms{};  ///< With an empty shader cache.
    std::optional<double> warm_ms{};  ///< With what the cold run left there.
    std::string remark{};             ///< What follows its name in a sentence on why it was left out.
};

struct StartupResult {
    std::string workload;
    std::vector<Startup> renderers{};  ///< Tessera, and then each peer that is not absent.
};

/// Throws if Tessera fails.
StartupResult measure_startup(const std::string& workload, const Options& options);

}  // namespace tessera::bench
