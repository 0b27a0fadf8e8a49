// When the picture is drawn, and how well. Times are in seconds, on any steady clock.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace tessera::viewer {

enum class Quality : uint8_t { Draft, Final };

class Schedule {
public:
    /// If a final picture takes longer than this, drafts are shown while it changes.
    static constexpr double fluid_frame = 0.017;
    /// How long the picture rests before it has settled.
    static constexpr double settling = 0.15;

    /// `interval` is the least time from the start of one picture to that of the next: the display shows no more.
    Schedule(double interval, bool has_drafts) : interval_(interval), has_drafts_(has_drafts) {}

    /// The picture no longer shows what it should.
    void invalidate() { stale_ = true; }
    /// The same, for a picture whose cost is not known. It is drawn in full, to find out.
    void start_over();

    [[nodiscard]] bool stale() const { return stale_; }
    /// What to draw now, if anything.
    [[nodiscard]] std::optional<Quality> due(double now) const;
    void drawn(Quality quality, double start, double end);
    /// Whether the last picture is final, and has been there for a while.
    [[nodiscard]] bool settled(double now) const;
    /// How long it is until a picture is due, or else until the last one has settled.
    [[nodiscard]] double wait(double now) const;

private:
    double interval_;
    bool has_drafts_;
    bool stale_ = true;
    bool cold_ = true;
    Quality shown_ = Quality::Final;
    double final_cost_ = 0;
    double last_start_ = -std::numeric_limits<double>::infinity();
    double last_end_ = last_start_;
};

}  // namespace tessera::viewer
