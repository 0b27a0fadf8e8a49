#include "scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/angle.hpp"

namespace tessera::scene {

glm::dmat3 Camera::axes() const {
    const glm::dvec3 back = glm::normalize(position - focal_point);
    const glm::dvec3 level = glm::cross(glm::normalize(view_up), back);
    const glm::dvec3 right = glm::length(level) < 1e-9 ? stage_on(view_up)[0] : glm::normalize(level);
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

void Camera::turn(double azimuth) {
    // Whole quarter turns are exact, so that side views are true ones.
    const double quarters = std::round(azimuth / 90);
    glm::dvec2 around = glm::normalize(on_unit_circle(azimuth - 90 * quarters));
    for (int64_t i = 0; i < (int64_t(quarters) & 3); ++i) around = {-around.y, around.x};

    const glm::dvec3 up = glm::normalize(view_up);
    const glm::dvec3 offset = position - focal_point;
    const glm::dvec3 level = offset - up * glm::dot(offset, up);
    position += level * (around.x - 1) + glm::cross(up, level) * around.y;
}

void Camera::orbit(double azimuth, double elevation, double highest) {
    if (elevation != 0) {
        const glm::dvec3 up = glm::normalize(view_up);
        const glm::dvec3 front = glm::cross(axes()[0], up);
        const glm::dvec3 offset = position - focal_point;
        const double above = angle_of({glm::dot(axes()[2], front), glm::dot(axes()[2], up)});
        const glm::dvec2 rise = glm::normalize(on_unit_circle(std::clamp(above + elevation, -highest, highest)));
        position = focal_point + (front * rise.x + up * rise.y) * glm::length(offset);
    }
    turn(azimuth);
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

glm::dmat3 stage_on(const glm::dvec3& up) {
    const glm::dvec3 unit = glm::normalize(up);
    const glm::dvec3 front =
        glm::normalize(glm::cross(std::abs(unit.x) > 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0), unit));
    return {glm::cross(unit, front), unit, front};
}

}  // namespace tessera::scene
