#include "view/state/playback.hpp"

#include <algorithm>
#include <cmath>

namespace tessera::viewer {

void Playback::start_clip(double duration) {
    duration_ = duration;
    time_ = 0;
    playing_ = playing_ && duration > 0;
}

void Playback::toggle() {
    playing_ = !playing_ && duration_ > 0;
    time_ = time_.value_or(0);
}

void Playback::scrub(double seconds) {
    playing_ = false;
    time_ = std::clamp(seconds, 0.0, duration_);
}

void Playback::stop() {
    playing_ = false;
    time_.reset();
}

void Playback::advance(double seconds) {
    if (playing_) time_ = std::fmod(*time_ + seconds, duration_);
}

}  // namespace tessera::viewer
