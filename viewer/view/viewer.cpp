#include "view/viewer.hpp"

#include <algorithm>
#include <cmath>

#include "report.hpp"
#include "view/state/screenshot.hpp"

namespace tessera::viewer {
namespace {

/// Waits end up to a millisecond late, and that must not cost a refresh.
double frame_interval(const Desktop& desktop) { return 1 / desktop.refresh_rate() - 0.001; }

uint32_t full_panel_width(const Desktop& desktop) {
    return uint32_t(std::lround(Viewer::panel_points * desktop.scale()));
}

}  // namespace

Viewer::Viewer(Device device, Desktop& desktop, Content& content, PanelBody body, std::filesystem::path folder)
    : device_(std::move(device)),
      desktop_(desktop),
      content_(content),
      body_(std::move(body)),
      folder_(std::move(folder)),
      sidebar_(device_),
      schedule_(frame_interval(desktop), content.has_drafts()),
      panel_wanted_(desktop.size().width >= 2 * full_panel_width(desktop)),
      clock_(desktop.now()) {
    fit_window();
}

std::string Viewer::title_of(const Content& content) { return printable(content.name().string()) + " - Tessera"; }

void Viewer::point(const glm::dvec2& position) {
    if (dragging_) content_.drag(*dragging_, position - pointer_);
    pointer_ = position;
    sidebar_.point(position);
}

void Viewer::leave() {
    if (!dragging_) sidebar_.point(std::nullopt);
}

void Viewer::press(Button button, bool down) {
    // The panel must see where the pointer was before it sees the button change, or a quick drag would miss a slider.
    lay_out();
    sidebar_.press(button, down);
    lay_out();
    if (down && !dragging_ && !sidebar_.has_pointer()) dragging_ = button;
    if (!down && dragging_ == button) dragging_.reset();
}

void Viewer::scroll(double steps) {
    sidebar_.scroll(steps);
    lay_out();
    if (!sidebar_.has_pointer()) content_.scroll(steps, pointer_ - glm::dvec2(panel_width_, 0));
}

void Viewer::steer(const glm::dvec3& velocity) {
    pass_time();
    content_.steer(velocity);
}

void Viewer::perform(Action action) {
    pass_time();
    switch (action) {
        case Action::Screenshot: attempt([&] { return take_screenshot(); }); break;
        case Action::CopyCamera: attempt([&] { return copy_camera(); }); break;
        case Action::TogglePanel: panel_wanted_ = !panel_wanted_; break;
        default: content_.perform(action); break;
    }
    fit_window();
}

void Viewer::open(const std::filesystem::path& path) {
    notice_ = {"Opening " + path.filename().string() + "…"};
    lay_out();
    show_panel();
    attempt([&] {
        content_.open(path);
        schedule_.start_over();
        return std::string();
    });
    clock_ = desktop_.now();
    desktop_.set_title(title_of(content_));
}

std::optional<double> Viewer::update() {
    const double now = desktop_.now();
    fit_window();
    if (schedule_.settled(now)) meter_.flush();
    lay_out();
    if (content_.take_change()) schedule_.invalidate();

    if (const std::optional<Quality> quality = schedule_.due(now)) {
        draw_frame(*quality);
    } else if (!schedule_.stale()) {
        show_panel();
    }
    if (content_.moving()) schedule_.invalidate();
    return schedule_.settled(now) ? std::nullopt : std::optional(schedule_.wait(desktop_.now()));
}

void Viewer::fit_window() {
    const Extent size = desktop_.size();
    const uint32_t panel_width = body_ && panel_wanted_ ? std::min(full_panel_width(desktop_), size.width / 2) : 0;
    if (size == window_size_ && panel_width == panel_width_) return;
    window_size_ = size;
    panel_width_ = panel_width;

    const Extent picture_size{size.width - panel_width, size.height};
    picture_ =
        panel_width == 0
            ? Texture()
            : device_.create_texture({.size = picture_size, .format = Format::Bgra8UnormSrgb, .label = "picture"});
    content_.resize(picture_size);
    schedule_.invalidate();
}

void Viewer::pass_time() {
    const double before = std::exchange(clock_, desktop_.now());
    if (content_.moving()) content_.advance(clock_ - before);
}

void Viewer::lay_out() {
    pass_time();
    sidebar_.lay_out({.window = window_size_,
                      .width = panel_width_,
                      .scale = float(desktop_.scale()),
                      .body = [&](Widgets& widgets) { body_(widgets, meter_.reading()); },
                      .footer = [&](Widgets& widgets) { lay_out_footer(widgets); }});
    if (const std::optional<Action> action = std::exchange(requested_, std::nullopt)) perform(*action);
}

void Viewer::lay_out_footer(Widgets& widgets) {
    if (!notice_.text.empty()) widgets.paragraph(notice_.text, notice_.tone);
    if (const std::optional<size_t> pressed = widgets.buttons({"Screenshot", "Copy camera"})) {
        requested_ = *pressed == 0 ? Action::Screenshot : Action::CopyCamera;
    }
}

void Viewer::draw_frame(Quality quality) {
    const double start = desktop_.now();
    FrameTimes times;
    double step_start = start;
    const auto end_step = [&] {
        const double before = std::exchange(step_start, desktop_.now());
        return (step_start - before) * 1000;
    };
    desktop_.present(device_, [&](const Texture& window) {
        times = content_.draw(picture_ ? picture_ : window, quality, meter_.reading());
        end_step();
        if (!picture_) return;
        compose(window);
        times.add("panel", end_step());
    });
    times.add("presentation", end_step());
    times.milliseconds = (step_start - start) * 1000;
    times.draft = quality == Quality::Draft;
    meter_.add(times, step_start);
    schedule_.drawn(quality, start, step_start);
}

/// Beside the picture that is already there.
void Viewer::show_panel() {
    if (picture_ && sidebar_.changed()) desktop_.present(device_, [&](const Texture& window) { compose(window); });
}

void Viewer::compose(const Texture& window) {
    // The window may have been resized since it was measured. An event will say so, and another frame will follow.
    if (window.size() != window_size_) return;
    CommandEncoder encoder = device_.create_command_encoder();
    encoder.copy_texture_to_texture({picture_}, {.texture = window, .origin = {panel_width_, 0}}, picture_.size());
    sidebar_.paint(encoder, window, panel_width_);
    device_.queue().submit(encoder.finish()).wait();
}

void Viewer::attempt(const std::function<std::string()>& work) {
    try {
        notice_ = {work()};
    } catch (const std::exception& error) {
        notice_ = {message_of(error), Tone::Error};
        desktop_.complain(notice_.text);
        panel_wanted_ = true;
    }
}

std::string Viewer::take_screenshot() {
    const std::string path = save_screenshot(content_.screenshot(), folder_, content_.name().stem().string()).string();
    desktop_.print(path);
    return "Saved " + path;
}

std::string Viewer::copy_camera() {
    const std::string options = content_.camera_options();
    if (options.empty()) return {};
    desktop_.copy(options);
    desktop_.print(options);
    return "Copied the options for tessera render";
}

}  // namespace tessera::viewer
