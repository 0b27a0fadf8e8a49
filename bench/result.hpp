// What was measured on one workload, and what follows from it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/breakdown.hpp"
#include "bench/timing.hpp"

namespace tessera::bench {

struct PeerResult {
    /// Only a peer that agrees is compared with.
    enum class Outcome : uint8_t { Agrees, Differs, Lacks, Failed };

    std::string name;
    Outcome outcome = Outcome::Agrees;
    std::string remark{};                ///< What follows its name in a sentence on why it does not agree.
    std::optional<Timing> timing{};      ///< Of its best turn.
    std::optional<double> difference{};  ///< Between its picture and Tessera's.
};

struct Result {
    std::string workload;
    std::optional<Timing> timing{};  ///< Of Tessera's best turn.
    bool blank = false;              ///< Tessera's picture is of one colour.
    std::vector<PeerResult> peers{};
    std::vector<std::string> warnings{};  ///< About a model.
    std::optional<Timing> one_thread{};   ///< Of Tessera's best turn on one thread.
    std::optional<Breakdown> breakdown{};
    std::optional<PeerResult> driver{};  ///< Tessera again, through Vulkan.
};

/// The same contest, with the driver's time in place of the C++ API's.
Result through_driver(Result result);

/// Why Tessera's picture cannot be taken as right. Empty if a peer agrees with it, or if none has the features to try.
/// The driver confirms nothing, but it must not disagree.
std::string fault_of(const Result& result);

/// Among those that agree and were timed; null if there is none, or if there is a fault.
const PeerResult* fastest_peer(const Result& result);
/// How many times faster Tessera is than that one.
std::optional<double> ratio(const Result& result);
/// From the most similar peer's picture.
std::optional<double> least_difference(const Result& result);

/// How many times faster Tessera is than itself on one thread.
std::optional<double> speedup(const Result& result);
/// Of a timed frame: profiling slows only the phases that threads share, and would make the rest look small.
std::optional<double> serial_share(const Result& result);

/// Of the ratios that there are. A fault anywhere leaves no mean.
std::optional<double> geometric_mean(std::span<const Result> results);

}  // namespace tessera::bench
