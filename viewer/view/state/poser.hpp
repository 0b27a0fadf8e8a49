// The pose that the user has chosen: a moment of a clip, and morph weights over that.
#pragma once

#include <map>

#include "options/options.hpp"
#include "scene/pose.hpp"
#include "view/state/playback.hpp"

namespace tessera::viewer {

class Poser {
public:
    /// Starts paused, in the pose that the options ask for, or throws Error. `model` must outlast it.
    Poser(const scene::Model& model, const Options& options);

    /// Nothing if the model has none.
    [[nodiscard]] std::optional<size_t> clip() const { return clip_; }
    void set_clip(size_t index);
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] const Playback& playback() const { return playback_; }

    /// Every name, with its weight in pose(). Where meshes differ in that, it is the first one's.
    [[nodiscard]] const std::vector<Morph>& morphs() const { return morphs_; }
    /// Holds the weight there, whatever the clip does.
    void set_morph(const std::string& name, float weight);
    [[nodiscard]] bool holds_morphs() const { return !held_.empty(); }
    void release_morphs();

    /// Brings pose() and morphs() up to date, and gives whether they may have changed.
    bool update();
    [[nodiscard]] const scene::Pose& pose() const { return pose_; }

private:
    /// Where one of the morphs' weight is in a pose.
    struct Place {
        size_t node;
        size_t target;
    };

    void list_morphs();

    const scene::Model& model_;
    std::optional<size_t> clip_;
    Playback playback_;
    std::map<std::string, float> held_;
    std::vector<Morph> morphs_;
    std::vector<Place> places_;

    scene::Pose pose_;
    std::optional<double> posed_time_;
    bool stale_ = true;
};

}  // namespace tessera::viewer
