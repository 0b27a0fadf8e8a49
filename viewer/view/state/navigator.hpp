// Turns the mouse and the keys into moves of a camera.
#pragma once

#include "scene/camera.hpp"
#include "view/state/input.hpp"

namespace tessera::viewer {

class Navigator {
public:
    static constexpr double degrees_per_height = 180;
    static constexpr double distance_per_step = 0.88;
    static constexpr double speed_per_step = 1.25;
    /// How long it takes, in seconds, to fly from one corner of the scene to the other.
    static constexpr double crossing_time = 4;

    /// `up` is what the camera turns about, and `size` the length of the scene's diagonal.
    Navigator(const scene::Camera& camera, const glm::dvec3& up, double size);

    [[nodiscard]] const scene::Camera& camera() const { return camera_; }
    /// The camera stays as it is given until it is moved. Then it is levelled, and loses its near and far limits.
    void place(const scene::Camera& camera) { camera_ = camera; }

    [[nodiscard]] bool flying() const { return flying_; }
    void set_flying(bool flying) { flying_ = flying; }
    /// In the scene's units a second.
    [[nodiscard]] double speed() const { return speed_; }

    // Each of these gives whether the camera has moved.

    /// `shift` is to the right and upwards, in heights of the picture.
    bool drag(Button button, const glm::dvec2& shift);
    /// Zooms or, in flight, changes the speed.
    bool scroll(double steps);
    bool set_lens(double view_angle, bool orthographic);
    /// By `seconds` at the speed times `velocity`, which is to the right, upwards and forwards.
    bool fly(const glm::dvec3& velocity, double seconds);

private:
    void release();
    void turn_head(const glm::dvec2& degrees);

    scene::Camera camera_;
    glm::dvec3 up_;
    double size_;
    double speed_;
    bool flying_ = false;
};

}  // namespace tessera::viewer
