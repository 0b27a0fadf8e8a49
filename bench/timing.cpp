#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <vector>

namespace tessera::bench {

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Long enough for a renderer's idle threads to stop spinning.
constexpr Milliseconds pause_between_turns{50};
constexpr size_t fewest_frames = 3;

}  // namespace

Timing time_turn(const std::function<void()>& render, double seconds, const std::function<void(double)>& after_frame) {
    const std::chrono::duration<double> duration(seconds);
    std::this_thread::sleep_for(pause_between_turns);
    render();  // Wakes its threads and refills the caches.

    std::vector<double> frames;
    const std::clock_t cpu_start = std::clock();
    for (const auto start = Clock::now(); frames.size() < fewest_frames || Clock::now() - start < duration;) {
        const auto before = Clock::now();
        render();
        frames.push_back(Milliseconds(Clock::now() - before).count());
        if (after_frame) after_frame(frames.back());
    }
    const double cpu_ms = 1000 * double(std::clock() - cpu_start) / CLOCKS_PER_SEC;

    std::ranges::sort(frames);
    const double median = (frames[(frames.size() - 1) / 2] + frames[frames.size() / 2]) / 2;
    return {median, cpu_ms / double(frames.size())};
}

}  // namespace tessera::bench
