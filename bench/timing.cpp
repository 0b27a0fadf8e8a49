#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

namespace tessera::bench {

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Long enough for a renderer's idle threads to stop spinning.
constexpr Milliseconds pause_between_turns{50};
constexpr size_t fewest_frames = 3;

Timing time_one_turn(Player& player, Milliseconds duration) {
    player.render();  // Wakes its threads and refills the caches.

    std::vector<double> frames;
    const std::clock_t cpu_start = std::clock();
    for (const auto start = Clock::now(); frames.size() < fewest_frames || Clock::now() - start < duration;) {
        const auto before = Clock::now();
        player.render();
        frames.push_back(Milliseconds(Clock::now() - before).count());
    }
    const double cpu_ms = 1000 * double(std::clock() - cpu_start) / CLOCKS_PER_SEC;

    std::ranges::sort(frames);
    const double median = (frames[(frames.size() - 1) / 2] + frames[frames.size() / 2]) / 2;
    return {median, cpu_ms / double(frames.size())};
}

}  // namespace

std::vector<Timing> time_in_turns(std::span<const std::unique_ptr<Player>> players, unsigned rounds, double seconds) {
    std::vector<Timing> best;
    for (unsigned round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < players.size(); ++i) {
            if (players.size() > 1) std::this_thread::sleep_for(pause_between_turns);
            const Timing timing = time_one_turn(*players[i], std::chrono::duration<double>(seconds));
            if (round == 0) best.push_back(timing);
            if (timing.wall_ms < best[i].wall_ms) best[i] = timing;
        }
    }
    return best;
}

}  // namespace tessera::bench
