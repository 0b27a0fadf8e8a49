#include "view/state/camera_rig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace tessera::viewer {
namespace {

Navigator first_navigator(const scene::Figure& figure, const Options& options) {
    const scene::Bounds bounds = figure.bounds();
    return {scene::frame(figure, options.camera, options.aspect()),
            options.camera.view_up.value_or(options.camera.stage[1]),
            bounds.empty() ? 0 : glm::distance(bounds.low, bounds.high)};
}

/// With as many digits as bring back the same numbers. Adding zero drops the sign of -0.
std::string triple(const glm::dvec3& v) { return fmt::format("{},{},{}", v.x + 0.0, v.y + 0.0, v.z + 0.0); }

}  // namespace

CameraRig::CameraRig(const scene::Figure& figure, const Options& options)
    : figure_(figure),
      first_(options.camera),
      choice_(first_),
      up_option_(options.up),
      size_{options.width, options.height},
      navigator_(first_navigator(figure, options)) {
    for (uint32_t index = 0; index < figure.model().cameras.size(); ++index) {
        if (std::ranges::count(figure.model().nodes, std::optional(index), &scene::Node::camera) > 0) {
            file_cameras_.push_back(index);
        }
    }
}

bool CameraRig::move(const std::function<bool(Navigator&)>& make) {
    const bool moved = make(navigator_);
    if (moved) choice_.reset();
    return moved;
}

void CameraRig::resize(Extent size) {
    if (std::exchange(size_, size) != size) aim();
}

void CameraRig::reset() {
    choice_ = first_;
    aim();
}

std::optional<size_t> CameraRig::file_camera() const {
    if (!choice_ || !choice_->index) return std::nullopt;
    return size_t(std::ranges::find(file_cameras_, *choice_->index) - file_cameras_.begin());
}

void CameraRig::use_file_camera(std::optional<size_t> place) {
    choice_ = first_;
    choice_->index = place ? std::optional(file_cameras_[*place]) : std::nullopt;
    aim();
}

void CameraRig::use_next_camera() {
    if (file_cameras_.empty()) return;
    const size_t next = file_camera() ? *file_camera() + 1 : 0;
    use_file_camera(next < file_cameras_.size() ? std::optional(next) : std::nullopt);
}

void CameraRig::follow_pose() {
    if (file_camera()) aim();
}

std::string CameraRig::render_options() const {
    std::string text = fmt::format("--resolution={},{}", size_.width, size_.height);
    if (up_option_) text += " --up=" + triple(*up_option_);
    if (file_camera()) return text + fmt::format(" --camera-index={}", *choice_->index);

    text += fmt::format(" --camera-position={} --camera-focal-point={} --camera-view-angle={}",
                        triple(camera().position), triple(camera().focal_point), camera().view_angle);
    if (first_.view_up) text += " --camera-view-up=" + triple(camera().view_up);
    if (camera().orthographic) text += " --camera-orthographic";
    return text;
}

void CameraRig::aim() {
    if (!choice_) return;
    try {
        navigator_.place(scene::frame(figure_, *choice_, double(size_.width) / size_.height));
    } catch (const Error&) {
        // In this pose the choice gives no direction, as when a clip scales a camera's node to nothing. The camera
        // waits where it is for a pose that does.
        return;
    }
}

}  // namespace tessera::viewer
