// The frames that `render` makes of one model: a still, a turntable, a clip, or a turntable over a repeating clip.
#pragma once

#include "options/options.hpp"

namespace tessera::viewer {

class Sequence {
public:
    /// Frames the camera for them all, which poses the figure. Throws Error if the options do not suit the model.
    Sequence(scene::Figure& figure, const Options& options);

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    [[nodiscard]] std::optional<size_t> clip() const { return clip_; }
    /// In the clip; nothing for the rest pose.
    [[nodiscard]] std::optional<double> seconds(size_t frame) const;

    /// Poses the figure, and gives the frame's camera.
    scene::Camera show(scene::Figure& figure, size_t frame);

private:
    [[nodiscard]] size_t count_frames() const;
    void pose(scene::Figure& figure, size_t frame);

    const Options& options_;
    std::optional<size_t> clip_;
    double duration_ = 0;
    size_t size_ = 1;
    std::optional<double> posed_seconds_;
    scene::Camera camera_;
    std::vector<std::string> warnings_;
};

}  // namespace tessera::viewer
