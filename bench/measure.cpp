#include "bench/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "bench/canvas_rows.hpp"
#include "bench/pictures.hpp"
#include "bench/remote.hpp"
#include "bench/subjects.hpp"

namespace tessera::bench {

namespace {

using Outcome = PeerResult::Outcome;

void keep_best(std::optional<Timing>& best, const Timing& timing) {
    if (!best || timing.wall_ms < best->wall_ms) best = timing;
}

/// A peer on one workload. Once it has failed, it sits out.
class Rival {
public:
    Rival(const Options& options, const Peer& peer, const std::string& workload)
        : remote_(options, peer, workload), result_{peer.name} {}

    [[nodiscard]] const PeerResult& result() const { return result_; }

    void await_start() {
        attempt([&] { remote_.await_start(); });
    }
    void take_turn() {
        attempt([&] { keep_best(result_.timing, remote_.take_turn()); });
    }
    /// Gives its own picture, if it has one.
    std::optional<Image> compare_with(const Image& ours, Match match) {
        std::optional<Image> picture;
        attempt([&] { picture = remote_.picture(ours); });
        if (!picture) return picture;
        result_.difference = mean_difference(ours, *picture, match);
        if (is_blank(*picture)) {
            sit_out(Outcome::Differs, "draws a blank picture");
        } else if (result_.difference > allowed_difference) {
            sit_out(Outcome::Differs, fmt::format("differs by {:.2f} levels on average, where {:.2f} are allowed",
                                                  *result_.difference, allowed_difference));
        }
        return picture;
    }

private:
    void attempt(const std::function<void()>& step) {
        try {
            if (result_.outcome == Outcome::Agrees) step();
        } catch (const Unsupported& error) {
            sit_out(Outcome::Lacks, error.what());
        } catch (const std::runtime_error& error) {
            sit_out(Outcome::Failed, fmt::format("failed: {}", error.what()));
            result_.timing.reset();
        }
    }
    void sit_out(Outcome outcome, std::string remark) {
        result_.outcome = outcome;
        result_.remark = std::move(remark);
    }

    RemotePeer remote_;
    PeerResult result_;
};

/// Readies a workload on any device.
using Loader = std::function<Subject(const Device&)>;

Breakdown profile(const Loader& load_on, const Options& options) {
    const Subject subject = load_on(Device({.threads = options.threads, .tuning = {.profile = true}}));
    std::vector<ProfiledFrame> frames;
    time_turn(subject.render, options.seconds,
              [&](double milliseconds) { frames.push_back({milliseconds, subject.statistics()}); });
    return break_down(std::move(frames), options.threads);
}

Result contest(const std::string& workload, const Device& device, const Loader& load_on, std::list<Rival>& rivals,
               Match match, const Options& options) {
    Result result{workload};
    const Subject tessera = load_on(device);
    const Subject one_thread = options.speedup ? load_on(Device({.threads = 1})) : Subject();
    std::ranges::for_each(rivals, &Rival::await_start);
    for (unsigned round = 0; round < options.rounds; ++round) {
        keep_best(result.timing, time_turn(tessera.render, options.seconds));
        if (options.speedup) keep_best(result.one_thread, time_turn(one_thread.render, options.seconds));
        std::ranges::for_each(rivals, &Rival::take_turn);
    }
    if (options.breakdown) result.breakdown = profile(load_on, options);

    const auto save = [&](std::string_view renderer, const Image& picture) {
        if (!options.pictures.empty()) {
            write_png(options.pictures / fmt::format("{}-{}.png", workload, renderer), picture);
        }
    };
    const Image ours = tessera.picture();
    result.blank = is_blank(ours);
    save("tessera", ours);
    for (Rival& rival : rivals) {
        if (const auto theirs = rival.compare_with(ours, match)) save(rival.result().name, *theirs);
        if (rival.result().name == driver_name) {
            result.driver = rival.result();
        } else {
            result.peers.push_back(rival.result());
        }
    }
    return result;
}

}  // namespace

void probe_peers(Options& options) {
    if (options.driver) options.driver->description = RemotePeer(options, *options.driver, "").await_start();
    for (Peer& peer : options.peers) {
        try {
            if (peer.absence.empty()) peer.description = RemotePeer(options, peer, "").await_start();
        } catch (const std::runtime_error& error) {
            peer.absence = error.what();
        }
    }
    if (options.peers.empty() || std::ranges::any_of(options.peers, &std::string::empty, &Peer::absence)) return;
    const Peer& first = options.peers.front();
    throw std::runtime_error(
        fmt::format("there is no peer to compare with; {} is absent: {}", first.name, first.absence));
}

Result measure(const std::string& workload, const Device& device, const Options& options) {
    std::list<Rival> rivals;
    if (is_canvas_row(workload)) {
        const Loader load_on = [&](const Device& chosen) { return load_canvas_row(workload, chosen, options.recipe); };
        return contest(workload, device, load_on, rivals, Match::InPlace, options);
    }
    if (options.driver) rivals.emplace_back(options, *options.driver, workload);
    for (const Peer& peer : options.peers) {
        if (peer.absence.empty()) rivals.emplace_back(options, peer, workload);
    }
    std::vector<std::string> warnings;
    const Frame frame = build_frame(workload, options, warnings);
    const Loader load_on = [&](const Device& chosen) { return load(*own_backend(chosen, options), frame); };
    Result result = contest(workload, device, load_on, rivals, match_for(frame), options);
    result.warnings = std::move(warnings);
    return result;
}

}  // namespace tessera::bench
