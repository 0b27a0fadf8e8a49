// What a window shows beside its panel: a model or a demo. Positions are in the picture's pixels, from its top left.
#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <tessera/device.hpp>
#include <utility>

#include "view/state/frame_meter.hpp"
#include "view/state/input.hpp"
#include "view/state/schedule.hpp"

namespace tessera::viewer {

class Content {
public:
    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    virtual ~Content() = default;

    /// The file's, or the demo's.
    [[nodiscard]] virtual std::filesystem::path name() const = 0;
    /// It is called before any of the functions below, and whenever the size changes.
    virtual void resize(Extent size) = 0;

    virtual void drag(Button button, const glm::dvec2& shift) = 0;
    /// `steps` are the wheel's, away from the user.
    virtual void scroll(double steps, const glm::dvec2& pointer) = 0;
    /// Ignores the actions that mean nothing to it.
    virtual void perform(Action action) = 0;
    /// Takes a file that was dropped on the window. Throws Error, and then is as it was.
    virtual void open(const std::filesystem::path& path) = 0;

    /// Where the keys that are held would fly, until the next call: to the right, upwards and forwards.
    virtual void steer(const glm::dvec3& /*velocity*/) {}
    /// Whether time changes the picture.
    [[nodiscard]] virtual bool moving() const { return false; }
    virtual void advance(double /*seconds*/) {}

    /// Whether the picture has changed since the last call.
    bool take_change() { return std::exchange(changed_, false); }
    [[nodiscard]] virtual bool has_drafts() const { return false; }
    /// Fills `target`, waits for it, and gives the time of each step. `recent` is how long whole frames have taken.
    virtual FrameTimes draw(const Texture& target, Quality quality, const FrameTimes& recent) = 0;
    /// What `tessera render` would write.
    virtual Image screenshot() = 0;
    /// The options that make `tessera render` look from the present camera. Empty if there are none for that.
    [[nodiscard]] virtual std::string camera_options() const { return {}; }

protected:
    void change() { changed_ = true; }

private:
    bool changed_ = false;
};

}  // namespace tessera::viewer
