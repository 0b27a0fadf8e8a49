// A Dear ImGui panel down the left of a window. Positions and sizes are in pixels.
#pragma once

#include <functional>
#include <memory>

#include "view/gui/painter.hpp"
#include "view/gui/widgets.hpp"
#include "view/state/input.hpp"

struct ImGuiContext;
struct ImGuiIO;

namespace tessera::viewer {

struct SidebarLayout {
    Extent window{};
    uint32_t width = 0;                      ///< With 0, it is hidden.
    float scale = 1;                         ///< Pixels in a point.
    std::function<void(Widgets&)> body{};    ///< It scrolls.
    std::function<void(Widgets&)> footer{};  ///< It is always in sight.
};

/// Dear ImGui's state is global, so there is one at a time.
class Sidebar {
public:
    explicit Sidebar(const Device& device);

    /// Input takes effect in the next lay_out(), which has to come between two changes of a button.
    void point(const std::optional<glm::dvec2>& position);
    void press(Button button, bool down);
    void scroll(double steps);

    /// Runs the controls, as often as it takes for their looks to follow what they have changed. It draws nothing.
    void lay_out(const SidebarLayout& layout);
    /// Whether the pointer is on the panel, or busy with it.
    [[nodiscard]] bool has_pointer() const { return has_pointer_; }
    /// Whether it would look different from when it was last painted.
    [[nodiscard]] bool changed() const { return changed_; }
    /// Fills the leftmost `width` pixels. Popups may reach beyond them.
    void paint(CommandEncoder& encoder, const Texture& target, uint32_t width);

private:
    /// Gives whether it looks different from the frame before.
    bool run_frame(const SidebarLayout& layout);
    void place_windows(const SidebarLayout& layout);

    Fonts fonts_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    ImGuiIO& io_;
    GuiPainter painter_;
    GuiMesh mesh_;
    float footer_height_ = 0;
    bool has_pointer_ = false;
    bool changed_ = false;
};

}  // namespace tessera::viewer
