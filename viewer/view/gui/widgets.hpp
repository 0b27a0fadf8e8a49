// The rows that a panel is made of. Text is UTF-8 and is shown as it is, whatever it holds.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "view/gui/fonts.hpp"

namespace tessera::viewer {

enum class Tone : uint8_t { Plain, Dim, Warning, Error };

using Names = std::vector<std::string>;

/// A control is known by its label, which must be the only one of its kind in its section. It gives the new value in
/// the frame in which the user changes it, and otherwise nothing.
class Widgets {
public:
    explicit Widgets(Fonts& fonts) : fonts_(fonts) {}

    void title(const std::string& text);
    /// Rows under a heading that folds them away. `summary` stands at the heading's right.
    void section(const std::string& heading, const std::string& summary, bool starts_open,
                 const std::function<void()>& rows);
    /// Wraps at the panel's edge.
    void paragraph(const std::string& text, Tone tone = Tone::Plain);
    void reading(const std::string& label, const std::string& value);

    /// A list that drops down.
    std::optional<size_t> menu(const std::string& label, size_t chosen, const Names& names);
    /// A few choices side by side.
    std::optional<size_t> segments(const std::string& label, size_t chosen, const Names& names);
    /// The same, of Off and On.
    std::optional<bool> toggle(const std::string& label, bool on);
    std::optional<float> slider(const std::string& label, float value, float low, float high, const std::string& shown);
    /// The colour is in sRGB.
    std::optional<glm::vec3> color(const std::string& label, glm::vec3 value);
    /// Across the whole panel. Gives the one that was pressed.
    std::optional<size_t> buttons(const Names& names);

private:
    class Row;

    /// Draws text in the next row, from `left` and cut off at `right`, without taking up any room.
    void inscribe(const std::string& text, float left, float right, uint32_t color);
    std::optional<size_t> button_strip(const Names& names, std::optional<size_t> lit, float gap);
    std::optional<size_t> menu_entries(size_t chosen, const Names& names);

    Fonts& fonts_;
};

}  // namespace tessera::viewer
