// Seeded geometry. Nothing here calls libm, so the vertices have the same bits on every machine.
#pragma once

#include <glm/mat4x4.hpp>

#include "tests/support/fixture.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

/// A point of the subpixel grid, in pixels. A coarser `step` makes edges meet sample positions more often.
glm::vec2 grid_point(Random& random, glm::vec2 low, glm::vec2 high, float step = 1.0F / 256);
glm::vec4 random_color(Random& random, float alpha = 1);

struct Scatter {
    Pixels pixels{};
    int count = 20;    ///< Primitives.
    int corners = 3;   ///< Of each.
    float reach = 16;  ///< From a primitive's middle to its corners, in pixels, at most.
    float alpha = 1;
    bool level = false;  ///< Each primitive has one depth, a multiple of 1/16, and one w.
};
/// A list of primitives all over the viewport, with random colours, depths, w and uv at their corners.
Vertices scatter(Random& random, const Scatter& how);

/// A triangle list over (0, 0) to (1, 1), of `cells` squares a side. corner(u, v) is called once for each vertex.
Draw mesh(int cells, const std::function<Vertex(float, float)>& corner);

/// The point of the unit circle that is `turns` of the way round, counter-clockwise from (1, 0) with y up.
glm::vec2 on_circle(double turns);

/// From the world to clip space, for an eye that looks along -z with a view 90 degrees wide, turned by `yaw` and then
/// down by `pitch` (in turns). The near plane is at 0.125, and the far plane at `far`.
glm::mat4 camera(glm::vec3 eye, double yaw = 0, double pitch = 0, float far = 64);

/// A square of the plane y = 0, from -reach to reach. uv is x and z, times `uv_scale`.
Vertices floor_quad(const glm::mat4& view, float reach, float uv_scale = 1);

/// A ring around the origin, coloured by its normals. Its outside faces the front.
Draw torus(const glm::mat4& view, int cells, float alpha = 1);

/// Moves vertices to the nearest 16th of a pixel of a 128 pixel viewport, where floats and doubles snap alike.
Draw on_grid(Draw draw);

}  // namespace tessera::test
