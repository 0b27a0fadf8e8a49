#pragma once

#include <chrono>
#include <tessera/core/statistics.hpp>

namespace tessera::raster {

/// Books one thread's time to the activity that it is in. Until it is started, that costs a predictable branch.
class ActivityClock {
public:
    void start() { *this = {}, running_ = true; }
    void enter(Activity activity) {
        if (running_) [[unlikely]] {
            book(activity);
        }
    }
    void count_lanes(uint64_t shaded, uint64_t useful) {
        profile_.lanes_shaded += shaded;
        profile_.lanes_useful += useful;
    }
    [[nodiscard]] bool running() const { return running_; }
    /// Adds all but the idle time to `total`.
    void stop(PassProfile& total);

private:
    void book(Activity next);

    bool running_ = false;
    Activity activity_ = Activity::Idle;
    std::chrono::steady_clock::time_point since_{};
    PassProfile profile_{};
};

}  // namespace tessera::raster
