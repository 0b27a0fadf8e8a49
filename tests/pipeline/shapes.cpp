#include "tests/pipeline/shapes.hpp"

#include <glm/common.hpp>
#include <numbers>

namespace tessera::test {

glm::vec2 grid_point(Random& random, glm::vec2 low, glm::vec2 high, float step) {
    glm::vec2 point;
    for (int axis = 0; axis < 2; ++axis) {
        point[axis] = float(random.between(int(low[axis] / step), int(high[axis] / step))) * step;
    }
    return point;
}

glm::vec4 random_color(Random& random, float alpha) {
    return {random.real(0, 1), random.real(0, 1), random.real(0, 1), alpha};
}

Vertices scatter(Random& random, const Scatter& how) {
    Vertices vertices;
    for (int i = 0; i < how.count; ++i) {
        const glm::vec2 middle = grid_point(random, {0, 0}, {how.pixels.width, how.pixels.height});
        const float level = float(random.between(1, 15)) / 16;
        for (int k = 0; k < how.corners; ++k) {
            const glm::vec2 at = middle + grid_point(random, glm::vec2(-how.reach), glm::vec2(how.reach));
            const float depth = how.level ? level : random.real(0.01F, 0.99F);
            const float w = how.level ? 1 : random.real(0.5F, 4);
            vertices.push_back(
                {how.pixels(at.x, at.y, depth, w), random_color(random, how.alpha), random_color(random)});
        }
    }
    return vertices;
}

Draw mesh(int cells, const std::function<Vertex(float, float)>& corner) {
    Draw draw;
    const auto across = uint32_t(cells + 1);
    for (uint32_t i = 0; i < across * across; ++i) {
        const uint32_t column = i % across, row = i / across;
        draw.vertices.push_back(corner(float(column) / float(cells), float(row) / float(cells)));
        if (column > 0 && row > 0) {
            draw.indices.insert(draw.indices.end(), {i - across - 1, i - 1, i, i - across - 1, i, i - across});
        }
    }
    return draw;
}

glm::vec2 on_circle(double turns) {
    // The power series of e^(i * angle).
    const double angle = (turns - glm::round(turns)) * 2 * std::numbers::pi;
    glm::dvec2 sum(0), term(1, 0);
    for (int n = 1; n < 30; ++n) {
        sum += term;
        term = glm::dvec2(-term.y, term.x) * (angle / n);
    }
    return sum;
}

glm::mat4 camera(glm::vec3 eye, double yaw, double pitch, float far) {
    constexpr float near_plane = 0.125F;
    const glm::vec2 y = on_circle(yaw), p = on_circle(pitch);
    const float depth_scale = far / (near_plane - far);
    glm::mat4 move(1);
    move[3] = glm::vec4(-eye, 1);
    const glm::mat4 turn{{y.x, 0, y.y, 0}, {0, 1, 0, 0}, {-y.y, 0, y.x, 0}, {0, 0, 0, 1}};
    const glm::mat4 tilt{{1, 0, 0, 0}, {0, p.x, p.y, 0}, {0, -p.y, p.x, 0}, {0, 0, 0, 1}};
    const glm::mat4 project{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, depth_scale, -1}, {0, 0, depth_scale * near_plane, 0}};
    return project * tilt * turn * move;
}

Vertices floor_quad(const glm::mat4& view, float reach, float uv_scale) {
    const auto corner = [&](float x, float z) {
        return Vertex{view * glm::vec4(x * reach, 0, z * reach, 1),
                      {(x + 1) / 2, (z + 1) / 2, 0.5F, 1},
                      glm::vec4(x, z, 0, 0) * reach * uv_scale};
    };
    return quad(corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1));
}

Draw torus(const glm::mat4& view, int cells, float alpha) {
    return mesh(cells, [&](float u, float v) {
        const glm::vec2 ring = on_circle(u), tube = on_circle(v);
        const glm::vec3 normal(ring.x * tube.x, tube.y, ring.y * tube.x);
        const glm::vec3 position = glm::vec3(ring.x, 0, ring.y) + normal * 0.45F;
        return Vertex{view * glm::vec4(position, 1), {normal * 0.5F + 0.5F, alpha}, {u, v, 0, 0}};
    });
}

Draw on_grid(Draw draw) {
    for (Vertex& vertex : draw.vertices) {
        glm::vec4& p = vertex.position;
        p = {glm::round(glm::vec2(p) / p.w * 1024.0F) / 1024.0F * p.w, p.z, p.w};
    }
    return draw;
}

}  // namespace tessera::test
