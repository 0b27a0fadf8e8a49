// A line on standard error that shows how far a long job is. It appears on a terminal only.
#pragma once

#include <chrono>
#include <string_view>

namespace tessera::viewer {

class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// `share` is from 0 to 1.
    void show(double share, std::string_view label);
    /// Call it before printing anything else.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    bool visible_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_;
};

}  // namespace tessera::viewer
