#include "batch/sequence.hpp"

#include <fmt/core.h>

#include <cmath>

#include "subject.hpp"

namespace tessera::viewer {
namespace {

/// A broken or hostile file can claim a clip that lasts for years.
constexpr double most_frames = 100'000;
/// Files hold times as floats, so a clip of 24 frames may end just short of a second.
constexpr double time_slack = 1e-6;

}  // namespace

Sequence::Sequence(scene::Figure& figure, const Options& options)
    : options_(options), clip_(chosen_clip(figure.model(), options)) {
    if (clip_) duration_ = figure.model().clips[*clip_].duration;
    if (!clip_ && (options.animation_time || options.frame_rate)) {
        warnings_.emplace_back("the model has no animation, so it is in its rest pose");
    } else if (options.animation_time > duration_ * (1 + time_slack)) {
        warnings_.push_back(fmt::format("the clip ends at {:g} s, before --animation-time", duration_));
    }
    size_ = count_frames();

    posed_seconds_ = seconds(0);
    if (posed_seconds_ || !options.morphs.empty()) figure.set_pose(chosen_pose(figure.model(), options, seconds(0)));
    const scene::Motion motion{.poses = clip_ && options.frame_rate ? size_ : 0,
                               .set_pose = [&](size_t frame) { pose(figure, frame); },
                               .turntable = options.turntable.has_value()};
    camera_ = scene::frame(figure, options.camera, options.aspect(), motion);
}

size_t Sequence::count_frames() const {
    if (options_.turntable) return *options_.turntable;
    if (!options_.frame_rate) return 1;
    const double length = std::max(duration_ * (1 + time_slack) - options_.animation_time.value_or(0), 0.0);
    const double count = std::floor(length * *options_.frame_rate) + 1;
    if (count <= most_frames) return size_t(count);
    throw Error(
        fmt::format("the clip lasts {:g} s, which is more than {} frames: lower --frame-rate", duration_, most_frames));
}

std::optional<double> Sequence::seconds(size_t frame) const {
    if (!clip_) return std::nullopt;
    if (!options_.frame_rate) return options_.animation_time;
    const double time = options_.animation_time.value_or(0) + double(frame) / *options_.frame_rate;
    return options_.turntable && duration_ > 0 ? std::fmod(time, duration_) : time;
}

void Sequence::pose(scene::Figure& figure, size_t frame) {
    if (seconds(frame) == posed_seconds_) return;
    posed_seconds_ = seconds(frame);
    figure.set_pose(chosen_pose(figure.model(), options_, posed_seconds_));
}

scene::Camera Sequence::show(scene::Figure& figure, size_t frame) {
    pose(figure, frame);
    if (options_.camera.index) return scene::frame(figure, options_.camera, options_.aspect());
    scene::Camera camera = camera_;
    if (options_.turntable) camera.turn(360.0 * double(frame) / double(size_));
    return camera;
}

}  // namespace tessera::viewer
