#include "view/state/schedule.hpp"

#include <algorithm>
#include <utility>

namespace tessera::viewer {

void Schedule::start_over() {
    stale_ = true;
    cold_ = true;
    final_cost_ = 0;
}

std::optional<Quality> Schedule::due(double now) const {
    if (stale_) {
        if (now < last_start_ + interval_) return std::nullopt;
        return has_drafts_ && final_cost_ > fluid_frame ? Quality::Draft : Quality::Final;
    }
    if (shown_ == Quality::Draft && now >= last_end_ + settling) return Quality::Final;
    return std::nullopt;
}

void Schedule::drawn(Quality quality, double start, double end) {
    stale_ = false;
    shown_ = quality;
    last_start_ = start;
    last_end_ = end;
    // A first picture also pays for new memory. Taken at its word, it would have a quick model play in drafts.
    constexpr double cold_factor = 3;
    if (quality == Quality::Final) final_cost_ = (end - start) / (std::exchange(cold_, false) ? cold_factor : 1);
}

bool Schedule::settled(double now) const { return !stale_ && shown_ == Quality::Final && now >= last_end_ + settling; }

double Schedule::wait(double now) const {
    return std::max(0.0, (stale_ ? last_start_ + interval_ : last_end_ + settling) - now);
}

}  // namespace tessera::viewer
