#include "rasterizer/activity_clock.hpp"

#include <utility>

namespace tessera::raster {

void ActivityClock::book(Activity next) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::milli> spent = now - std::exchange(since_, now);
    profile_.milliseconds[size_t(std::exchange(activity_, next))] += spent.count();
}

void ActivityClock::stop(PassProfile& total) {
    for (size_t activity = 0; activity < size_t(Activity::Idle); ++activity) {
        total.milliseconds[activity] += profile_.milliseconds[activity];
    }
    total.lanes_shaded += profile_.lanes_shaded;
    total.lanes_useful += profile_.lanes_useful;
    *this = {};
}

}  // namespace tessera::raster
