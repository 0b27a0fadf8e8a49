// A camera, and the moves that a mouse makes with it.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

namespace tessera::scene {

struct Camera {
    glm::dvec3 position{0, 0, 1};
    glm::dvec3 focal_point{0};  ///< Differs from the position.
    double view_angle = 40;     ///< Vertical, in degrees.

    glm::dvec3 view_up{0, 1, 0};
    /// Without perspective, everything has the size that it would have at the focal point.
    bool orthographic = false;
    /// Nothing nearer or farther is drawn. Within these, the depth range follows from what is in sight.
    double near_limit = 0;
    double far_limit = std::numeric_limits<double>::infinity();

    /// The camera's right, up and backward directions, as columns. Seen from straight above +Y, -Z is up.
    [[nodiscard]] glm::dmat3 axes() const;
    /// From the world to view space, where the camera is at the origin and looks along -Z.
    [[nodiscard]] glm::dmat4 view() const;
    /// Half the picture's width and height at a distance of 1, or if orthographic at any. `aspect` is width over
    /// height.
    [[nodiscard]] glm::dvec2 half_extent(double aspect) const;
    /// From view space to clip space with reversed depth: 1 at `near` and 0 at `far`. Floats are densest around 0,
    /// which makes the precision of a float depth buffer about even over all distances.
    [[nodiscard]] glm::dmat4 projection(double aspect, double near, double far) const;

    /// Circles the focal point to the right, around `view_up`. Angles are in degrees.
    void turn(double azimuth);
    /// Turns, and circles upwards too, but to no more than `highest` above or below the horizon.
    void orbit(double azimuth, double elevation, double highest = 89.9);
    /// Slides so that the focal point's surroundings move right and up by `shift`, in heights of the picture.
    void pan(const glm::dvec2& shift);
    /// Multiplies the distance to the focal point.
    void dolly(double factor);
};

/// The right, up and front directions, as columns, of a model with this up direction. Right is as near to +X as it can
/// be, or to +Y if up is about along X. So with +Z up, the front is -Y.
glm::dmat3 stage_on(const glm::dvec3& up);

}  // namespace tessera::scene
