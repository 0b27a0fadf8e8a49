// A content and its panel in one window: hands each its input, and draws no more than has changed.
#pragma once

#include "view/desktop.hpp"
#include "view/gui/sidebar.hpp"
#include "view/state/content.hpp"

namespace tessera::viewer {

/// The panel's rows about a content, given how long frames take.
using PanelBody = std::function<void(Widgets&, const FrameTimes&)>;

/// Positions are in the window's pixels, from its top left.
class Viewer {
public:
    static constexpr double panel_points = 300;

    /// Without a `body` there is no panel. Screenshots go to `folder`.
    Viewer(Device device, Desktop& desktop, Content& content, PanelBody body, std::filesystem::path folder = {});

    static std::string title_of(const Content& content);

    void point(const glm::dvec2& position);
    /// The pointer has left the window.
    void leave();
    void press(Button button, bool down);
    void scroll(double steps);
    /// As Content::steer().
    void steer(const glm::dvec3& velocity);
    void perform(Action action);
    void open(const std::filesystem::path& path);

    /// Brings the window up to date. Gives the seconds until the next call is due, or nothing if only input can change
    /// the window.
    std::optional<double> update();

private:
    struct Notice {
        std::string text{};
        Tone tone = Tone::Dim;
    };

    void fit_window();
    void pass_time();
    void lay_out();
    void lay_out_footer(Widgets& widgets);
    void draw_frame(Quality quality);
    void show_panel();
    void compose(const Texture& window);
    /// Shows the notice that `work` gives, or what it throws.
    void attempt(const std::function<std::string()>& work);
    std::string take_screenshot();
    std::string copy_camera();

    Device device_;
    Desktop& desktop_;
    Content& content_;
    PanelBody body_;
    std::filesystem::path folder_;
    Sidebar sidebar_;
    Schedule schedule_;
    FrameMeter meter_;

    Extent window_size_{0, 0};
    bool panel_wanted_;
    uint32_t panel_width_ = 0;
    Texture picture_;  ///< The last one, kept while there is a panel that can change without it.

    glm::dvec2 pointer_{0};
    std::optional<Button> dragging_;
    std::optional<Action> requested_;  ///< By a button. It waits until Dear ImGui's frame has ended.
    double clock_;                     ///< The time that the content has been brought to.
    Notice notice_;
};

}  // namespace tessera::viewer
