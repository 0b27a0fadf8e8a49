#include "bench/breakdown.hpp"

#include <algorithm>
#include <numeric>

namespace tessera::bench {

Breakdown break_down(std::vector<ProfiledFrame> frames, unsigned threads) {
    std::ranges::sort(frames, {}, &ProfiledFrame::milliseconds);
    frames.resize((frames.size() + 1) / 2);

    constexpr auto idle = size_t(Activity::Idle);
    PassProfile total;
    double milliseconds = 0, shared = 0;
    for (const ProfiledFrame& frame : frames) {
        milliseconds += frame.milliseconds;
        for (const PassStatistics& pass : frame.passes) {
            for (size_t i = 0; i < idle; ++i) total.milliseconds[i] += pass.profile.milliseconds[i];
            total.lanes_shaded += pass.profile.lanes_shaded;
            total.lanes_useful += pass.profile.lanes_useful;
            shared += pass.milliseconds - pass.profile.serial_milliseconds;
        }
    }

    Breakdown breakdown{.serial_ms = (milliseconds - shared) / double(frames.size())};
    for (size_t i = 0; i < idle; ++i) breakdown.shares[i] = total.milliseconds[i] / (milliseconds * threads);
    breakdown.shares[idle] = 1 - std::reduce(breakdown.shares.begin(), breakdown.shares.end());
    if (total.lanes_shaded > 0) breakdown.useful_lanes = double(total.lanes_useful) / double(total.lanes_shaded);
    return breakdown;
}

}  // namespace tessera::bench
