// Meshes made by formula. Their outsides are counter-clockwise.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace tessera::bench {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
};

inline constexpr std::array<glm::vec2, 4> quad_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
inline constexpr std::array<uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};
inline constexpr float column_height = 4;

/// Adds the rectangle that reaches `right` and `up` from its centre.
void add_quad(Mesh& mesh, const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

/// Gives each vertex the mean direction of its triangles, weighted by their areas.
void smooth_normals(Mesh& mesh);

// Grids have two triangles a cell, in an order that suits a vertex cache.

/// Radius 1, give or take `bumps`, in 2 * `rings` by `rings` cells.
Mesh sphere(uint32_t rings, float bumps = 0);
/// A ring of radius 1 around the y axis.
Mesh torus(uint32_t cells_around, uint32_t cells_across);
/// An open, tapering tube that stands on the origin.
Mesh column(uint32_t cells_around, uint32_t cells_up);
Mesh ground(float half_size, uint32_t cells, float texture_repeats);
/// From -1 to 1.
Mesh cube();

}  // namespace tessera::bench
