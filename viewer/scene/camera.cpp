#include "scene/camera.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/angle.hpp"

namespace tessera::scene {

glm::dmat3 Camera::axes() const {
    const glm::dvec3 back = glm::normalize(position - focal_point);
    glm::dvec3 level = glm::cross(glm::normalize(view_up), back);
    if (glm::length(level) < 1e-9)
        level = glm::cross(back, glm::cross(glm::dvec3(view_up.y, view_up.z, view_up.x), back));
    const glm::dvec3 right = glm::normalize(level);
    return {right, glm::cross(back, right), back};
}

glm::dmat4 Camera::view() const {
    const glm::dmat3 rotation = glm::transpose(axes());
    glm::dmat4 result(rotation);
    result[3] = glm::dvec4(rotation * -position, 1);
    return result;
}

glm::dvec2 Camera::half_extent(double aspect) const {
    const glm::dvec2 edge = on_unit_circle(view_angle / 2);
    return glm::dvec2(aspect, 1) * (edge.y / edge.x) * (orthographic ? glm::distance(position, focal_point) : 1);
}

glm::dmat4 Camera::projection(double aspect, double near, double far) const {
    const glm::dvec2 half = half_extent(aspect);
    glm::dmat4 result(0);
    result[0][0] = 1 / half.x;
    result[1][1] = 1 / half.y;
    if (orthographic) {
        result[2][2] = 1 / (far - near);
        result[3][2] = far / (far - near);
        result[3][3] = 1;
    } else {
        result[2][2] = near / (far - near);
        result[3][2] = near * far / (far - near);
        result[2][3] = -1;
    }
    return result;
}

void Camera::orbit(double azimuth, double elevation) {
    constexpr double highest = 89.9;
    const glm::dmat3 frame = axes();
    const glm::dvec3& right = frame[0];
    const glm::dvec3& up = frame[1];
    const glm::dvec3& back = frame[2];
    const double around = angle_of({right.x, -right.z}) + azimuth;
    const double above = std::clamp(angle_of({up.y, back.y}) + elevation, -highest, highest);
    position = focal_point + direction_at(around, above) * glm::distance(position, focal_point);
}

void Camera::pan(const glm::dvec2& shift) {
    const double height = 2 * half_extent(1).y * (orthographic ? 1 : glm::distance(position, focal_point));
    const glm::dvec3 move = axes() * glm::dvec3(-shift * height, 0);
    position += move;
    focal_point += move;
}

void Camera::dolly(double factor) {
    const glm::dvec3 offset = (position - focal_point) * factor;
    const double distance = glm::length(offset);
    // Beyond these, rounding would lose the direction of view.
    const double nearest = std::max(1e-9 * glm::length(focal_point), 1e-60);
    if (distance > nearest && distance < 1e60) position = focal_point + offset;
}

}  // namespace tessera::scene
