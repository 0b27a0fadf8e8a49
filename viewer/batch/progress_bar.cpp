#include "batch/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "report.hpp"

namespace tessera::viewer {

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(double share, std::string_view label) {
    constexpr size_t width = 24;
    constexpr auto interval = std::chrono::milliseconds(100);
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || (visible_ && now - shown_ < interval)) return;

    const double spent = std::chrono::duration<double>(now - start_).count();
    const auto left = share > 0 ? int64_t(spent * (1 - share) / share) : 0;
    const std::string time = spent > 1 && share > 0 ? fmt::format(" {}:{:02} left", left / 60, left % 60) : "";
    // Wrapping is off meanwhile, since a line that wraps cannot be drawn over.
    const std::string line =
        fmt::format("\r\x1B[K\x1B[?7l[{:{}}] {:3}%{}  {}\x1B[?7h", std::string(size_t(share * width), '#'), width,
                    int(share * 100), time, printable(label));
    std::fputs(line.c_str(), stderr);
    visible_ = true;
    shown_ = now;
}

void ProgressBar::clear() {
    if (visible_) std::fputs("\r\x1B[K", stderr);
    visible_ = false;
}

}  // namespace tessera::viewer
