// Frame times, held still for long enough to be read.
#pragma once

#include <string>
#include <vector>

namespace tessera::viewer {

struct FrameTimes {
    struct Step {
        std::string name{};
        double milliseconds = 0;

        bool operator==(const Step&) const = default;
    };

    double milliseconds = 0;  ///< From the start of the work until the display has the frame.
    std::vector<Step> steps{};
    bool draft = false;

    /// Steps of one name count as one.
    void add(const std::string& name, double step_milliseconds);
};

class FrameMeter {
public:
    /// The least time between two readings while frames keep coming, in seconds.
    static constexpr double period = 0.25;

    /// `now` is in seconds, on any steady clock.
    void add(const FrameTimes& frame, double now);
    /// Makes a reading of the frames since the last one, if there are any.
    void flush();
    /// The mean of some frames in a row, which are all drafts or all final.
    [[nodiscard]] const FrameTimes& reading() const { return reading_; }

private:
    FrameTimes reading_;
    FrameTimes sum_;
    int frames_ = 0;
    double next_reading_ = 0;
};

}  // namespace tessera::viewer
