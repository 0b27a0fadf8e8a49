// Which moment of which clip is shown.
#pragma once

#include <cstddef>
#include <optional>

namespace tessera::viewer {

class Playback {
public:
    /// Of the clip, if there is one.
    [[nodiscard]] double duration() const { return duration_; }
    /// In seconds, or nothing for the rest pose.
    [[nodiscard]] std::optional<double> time() const { return time_; }
    [[nodiscard]] bool playing() const { return playing_; }

    /// Goes to the start of another clip, and plays on if it was playing.
    void start_clip(double duration);
    /// Plays or pauses. A clip that takes no time is only shown.
    void toggle();
    /// Pauses at this time, or at the end of the clip that is nearest to it.
    void scrub(double seconds);
    /// Pauses, and goes to the rest pose.
    void stop();
    /// Lets time pass. The clip starts again when it ends.
    void advance(double seconds);

private:
    double duration_ = 0;
    std::optional<double> time_;
    bool playing_ = false;
};

}  // namespace tessera::viewer
