#include "view/state/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace tessera::viewer {

Navigator::Navigator(const scene::Camera& camera, const glm::dvec3& up, double size)
    : camera_(camera), up_(glm::normalize(up)), size_(size > 0 ? size : 1), speed_(size_ / crossing_time) {}

bool Navigator::drag(Button button, const glm::dvec2& shift) {
    if (shift == glm::dvec2(0)) return false;
    release();
    if (button != Button::Left) {
        camera_.pan(shift);
    } else if (flying_) {
        // A drag across the picture turns by what the picture spans, so that a long lens is as easy to aim.
        turn_head(shift * camera_.view_angle * 2.0);
    } else {
        camera_.orbit(-shift.x * degrees_per_height, -shift.y * degrees_per_height);
    }
    return true;
}

bool Navigator::scroll(double steps) {
    if (flying_) speed_ = std::clamp(speed_ * std::pow(speed_per_step, steps), size_ * 1e-6, size_ * 100);
    if (flying_ || steps == 0) return false;
    release();
    camera_.dolly(std::pow(distance_per_step, steps));
    return true;
}

bool Navigator::set_lens(double view_angle, bool orthographic) {
    release();
    camera_.view_angle = view_angle;
    camera_.orthographic = orthographic;
    return true;
}

bool Navigator::fly(const glm::dvec3& velocity, double seconds) {
    if (!flying_ || velocity * seconds == glm::dvec3(0)) return false;
    release();
    // Without perspective, going forwards would change nothing.
    camera_.orthographic = false;
    const glm::dmat3 axes = camera_.axes();
    const glm::dvec3 move = (axes[0] * velocity.x + up_ * velocity.y - axes[2] * velocity.z) * speed_ * seconds;
    camera_.position += move;
    camera_.focal_point += move;
    return true;
}

void Navigator::release() {
    const scene::Camera free;
    camera_.view_up = up_;
    camera_.near_limit = free.near_limit;
    camera_.far_limit = free.far_limit;
}

/// Looking around is the focal point's orbit about the camera.
void Navigator::turn_head(const glm::dvec2& degrees) {
    std::swap(camera_.position, camera_.focal_point);
    camera_.orbit(-degrees.x, degrees.y);
    std::swap(camera_.position, camera_.focal_point);
}

}  // namespace tessera::viewer
