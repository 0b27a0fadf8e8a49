#include "bench/result.hpp"

#include <algorithm>
#include <cmath>

namespace tessera::bench {

Result through_driver(Result result) {
    const bool agrees = result.driver && result.driver->outcome == PeerResult::Outcome::Agrees;
    result.timing = agrees ? result.driver->timing : std::nullopt;
    return result;
}

std::string fault_of(const Result& result) {
    if (result.blank) return "Tessera's picture is blank";
    if (result.driver && result.driver->outcome != PeerResult::Outcome::Agrees &&
        result.driver->outcome != PeerResult::Outcome::Lacks) {
        return "Tessera's driver " + result.driver->remark;
    }
    std::string remarks;
    for (const PeerResult& peer : result.peers) {
        if (peer.outcome == PeerResult::Outcome::Agrees) return "";
        if (peer.outcome == PeerResult::Outcome::Lacks) continue;
        remarks += (remarks.empty() ? "no peer confirms the picture: " : "; ") + peer.name + " " + peer.remark;
    }
    return remarks;
}

const PeerResult* fastest_peer(const Result& result) {
    const PeerResult* fastest = nullptr;
    for (const PeerResult& peer : result.peers) {
        if (result.blank || peer.outcome != PeerResult::Outcome::Agrees || !peer.timing) continue;
        if (fastest == nullptr || peer.timing->wall_ms < fastest->timing->wall_ms) fastest = &peer;
    }
    return fastest;
}

std::optional<double> ratio(const Result& result) {
    const PeerResult* peer = fastest_peer(result);
    if (peer == nullptr || !result.timing) return std::nullopt;
    return peer->timing->wall_ms / result.timing->wall_ms;
}

std::optional<double> least_difference(const Result& result) {
    std::optional<double> least;
    for (const PeerResult& peer : result.peers) {
        if (peer.difference) least = std::min(least.value_or(*peer.difference), *peer.difference);
    }
    return least;
}

std::optional<double> speedup(const Result& result) {
    if (!result.one_thread || !result.timing) return std::nullopt;
    return result.one_thread->wall_ms / result.timing->wall_ms;
}

std::optional<double> serial_share(const Result& result) {
    if (!result.breakdown || !result.timing) return std::nullopt;
    return std::min(result.breakdown->serial_ms / result.timing->wall_ms, 1.0);
}

std::optional<double> geometric_mean(std::span<const Result> results) {
    double sum_of_logs = 0;
    int count = 0;
    for (const Result& result : results) {
        if (!fault_of(result).empty()) return std::nullopt;
        if (const std::optional<double> own = ratio(result)) {
            sum_of_logs += std::log(*own);
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(std::exp(sum_of_logs / count));
}

}  // namespace tessera::bench
