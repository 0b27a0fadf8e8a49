#include "view/state/demo_view.hpp"

#include <cmath>

namespace tessera::viewer {

DemoView::DemoView(const Device& device, const std::string& name) : device_(device), name_(name), demo_(device, name) {}

void DemoView::resize(Extent size) {
    if (camera_ == demos::Demo::home(size_)) {
        camera_ = demos::Demo::home(size);
    } else {
        camera_.pan((glm::dvec2(size.width, size.height) - glm::dvec2(size_.width, size_.height)) / 2.0);
    }
    size_ = size;
}

void DemoView::drag(Button /*button*/, const glm::dvec2& shift) {
    camera_.pan(shift);
    change();
}

void DemoView::scroll(double steps, const glm::dvec2& pointer) {
    camera_.zoom(std::pow(zoom_per_step, steps), pointer);
    change();
}

void DemoView::perform(Action action) {
    if (action == Action::TogglePlaying) nonstop_ = !nonstop_;
    if (action == Action::ResetCamera) {
        camera_ = demos::Demo::home(size_);
        change();
    }
}

void DemoView::open(const std::filesystem::path& path) {
    throw Error(path.string() + ": a demo opens no files; `tessera view` without --demo does");
}

FrameTimes DemoView::draw(const Texture& target, Quality /*quality*/, const FrameTimes& recent) {
    const std::optional<double> rate =
        recent.milliseconds > 0 ? std::optional(1000 / recent.milliseconds) : std::nullopt;
    demo_.draw(target.create_view({.format = Format::Bgra8Unorm}), camera_, rate);
    device_.queue().wait_idle();
    return {};
}

Image DemoView::screenshot() {
    const Texture target = device_.create_texture({.size = size_, .format = demos::Demo::format});
    demo_.draw(target, camera_);
    return device_.read(target);
}

}  // namespace tessera::viewer
