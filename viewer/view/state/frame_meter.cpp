#include "view/state/frame_meter.hpp"

#include <algorithm>
#include <utility>

namespace tessera::viewer {

void FrameTimes::add(const std::string& name, double step_milliseconds) {
    auto step = std::ranges::find(steps, name, &Step::name);
    if (step == steps.end()) step = steps.insert(step, {name});
    step->milliseconds += step_milliseconds;
}

void FrameMeter::add(const FrameTimes& frame, double now) {
    if (frame.draft != sum_.draft) {
        sum_ = {.draft = frame.draft};
        frames_ = 0;
    }
    sum_.milliseconds += frame.milliseconds;
    for (const FrameTimes::Step& step : frame.steps) sum_.add(step.name, step.milliseconds);
    ++frames_;
    if (now < next_reading_) return;
    flush();
    next_reading_ = now + period;
}

void FrameMeter::flush() {
    if (frames_ == 0) return;
    reading_ = std::exchange(sum_, {});
    reading_.milliseconds /= frames_;
    for (FrameTimes::Step& step : reading_.steps) step.milliseconds /= frames_;
    frames_ = 0;
}

}  // namespace tessera::viewer
