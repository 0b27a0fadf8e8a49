#include "maths.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace example {

namespace exact = tessera::exact;

namespace {

float random_fraction(uint32_t seed) {
    for (int round = 0; round < 3; ++round) seed = (seed ^ (seed >> 15)) * 0x9E3779B1U + 1;
    return float(seed >> 8) * 0x1p-24f;
}

}  // namespace

glm::mat4 translation(const glm::vec3& by) { return glm::translate(glm::mat4(1), by); }
glm::mat4 scaling(const glm::vec3& by) { return glm::scale(glm::mat4(1), by); }

glm::mat4 rotation(float angle, const glm::vec3& axis) {
    const glm::vec3 unit = glm::normalize(axis);
    const float cosine = exact::cos(angle), sine = exact::sin(angle);
    glm::mat3 matrix(1);
    for (int i = 0; i < 3; ++i) {
        matrix[i] = matrix[i] * cosine + glm::cross(unit, matrix[i]) * sine + unit * unit[i] * (1 - cosine);
    }
    return {matrix};
}

glm::vec3 direction(float yaw, float pitch) {
    return {exact::sin(yaw) * exact::cos(pitch), exact::sin(pitch), exact::cos(yaw) * exact::cos(pitch)};
}

glm::mat4 look_at(const glm::vec3& eye, const glm::vec3& target) { return glm::lookAtRH(eye, target, {0, 1, 0}); }

glm::mat4 perspective(float view_angle, float aspect, float near, float far) {
    const float top = near * exact::tan(view_angle / 2);
    return glm::frustumRH_ZO(-top * aspect, top * aspect, -top, top, near, far);
}

glm::mat4 orthographic(float half_side, float far) {
    return glm::orthoRH_ZO(-half_side, half_side, -half_side, half_side, 0.0f, far);
}

glm::mat4 inverted(const glm::mat4& matrix) { return glm::inverse(matrix); }

glm::vec4 random4(uint32_t seed) {
    return {random_fraction(4 * seed), random_fraction(4 * seed + 1), random_fraction(4 * seed + 2),
            random_fraction(4 * seed + 3)};
}

float noise(const glm::vec2& at) {
    const glm::ivec2 cell(glm::floor(at));
    const auto corner = [&](int x, int y) { return random_fraction(uint32_t(cell.x + x + 8191 * (cell.y + y))); };
    const glm::vec2 t = glm::smoothstep(0.0f, 1.0f, at - glm::vec2(cell));
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
}

}  // namespace example
