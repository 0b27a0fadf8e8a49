#include "bench/workloads/meshes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "bench/workloads/random.hpp"

namespace tessera::bench {

namespace {

/// Bands of a few cells, as a vertex-cache optimiser would leave them.
std::vector<uint32_t> grid_indices(glm::uvec2 cells) {
    constexpr uint32_t band_width = 7;
    const uint32_t next_u = cells.y + 1;
    std::vector<uint32_t> indices;
    indices.reserve(size_t{6} * cells.x * cells.y);
    for (uint32_t band = 0; band < cells.y; band += band_width) {
        for (uint32_t u = 0; u < cells.x; ++u) {
            for (uint32_t v = band; v < std::min(band + band_width, cells.y); ++v) {
                const uint32_t a = u * next_u + v;
                indices.insert(indices.end(), {a, a + next_u, a + 1, a + 1, a + next_u, a + next_u + 1});
            }
        }
    }
    return indices;
}

/// The surface point(u, v) over the unit square. It is evaluated one cell beyond the edges too, for the normals.
Mesh grid(glm::uvec2 cells, glm::vec2 texture_repeats, auto point) {
    const glm::vec2 step = 1.0F / glm::vec2(cells);
    const size_t pitch = cells.y + 3;
    std::vector<glm::vec3> points;
    points.reserve(pitch * (cells.x + 3));
    for (int u = -1; u <= int(cells.x) + 1; ++u) {
        for (int v = -1; v <= int(cells.y) + 1; ++v) points.push_back(point(float(u) * step.x, float(v) * step.y));
    }

    Mesh mesh{{}, grid_indices(cells)};
    mesh.vertices.reserve(points.size());
    for (uint32_t u = 0; u <= cells.x; ++u) {
        for (uint32_t v = 0; v <= cells.y; ++v) {
            const size_t at = (u + 1) * pitch + v + 1;
            const glm::vec3 normal = cross(points[at + pitch] - points[at - pitch], points[at + 1] - points[at - 1]);
            mesh.vertices.push_back({points[at], normalize(normal), glm::vec2(u, v) * step * texture_repeats});
        }
    }
    return mesh;
}

glm::vec3 around_y(float turns, float radius, float y) {
    return {radius * std::cos(tau * turns), y, radius * std::sin(tau * turns)};
}

}  // namespace

void add_quad(Mesh& mesh, const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
    for (const uint32_t index : quad_indices) mesh.indices.push_back(uint32_t(mesh.vertices.size()) + index);
    for (const glm::vec2& corner : quad_corners) {
        mesh.vertices.push_back(
            {centre + corner.x * right + corner.y * up, normalize(cross(right, up)), corner * 0.5F + 0.5F});
    }
}

void smooth_normals(Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.vertices.size());
    for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return glm::dvec3(mesh.vertices[mesh.indices[i + k]].position); };
        const glm::dvec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t k = 0; k < 3; ++k) sums[mesh.indices[i + k]] += normal;
    }
    for (size_t i = 0; i < sums.size(); ++i) {
        mesh.vertices[i].normal = length(sums[i]) > 0 ? normalize(sums[i]) : glm::dvec3(0, 1, 0);
    }
}

Mesh sphere(uint32_t rings, float bumps) {
    return grid({2 * rings, rings}, {2, 1}, [bumps](float u, float v) {
        // Stopping short of the poles keeps every triangle's area above zero.
        const float polar = tau / 2 * (0.002F + 0.996F * v);
        const float radius = 1 + bumps * std::sin(24 * tau * u) * std::sin(20 * polar) * std::sin(polar);
        return radius * around_y(u, std::sin(polar), std::cos(polar));
    });
}

Mesh torus(uint32_t cells_around, uint32_t cells_across) {
    return grid({cells_around, cells_across}, {4, 1}, [](float u, float v) {
        constexpr float tube = 0.35F;
        return around_y(u, 1 + tube * std::cos(tau * v), -tube * std::sin(tau * v));
    });
}

Mesh column(uint32_t cells_around, uint32_t cells_up) {
    return grid({cells_around, cells_up}, {2, 3},
                [](float u, float v) { return around_y(-u, 0.5F - 0.1F * v, column_height * v); });
}

Mesh ground(float half_size, uint32_t cells, float texture_repeats) {
    return grid(glm::uvec2(cells), glm::vec2(texture_repeats),
                [half_size](float u, float v) { return half_size * glm::vec3(2 * u - 1, 0, 1 - 2 * v); });
}

Mesh cube() {
    constexpr std::array<glm::vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Mesh mesh;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const glm::vec3 right = axes.at((axis + 1) % axes.size());
        for (const glm::vec3& outward : {axes.at(axis), -axes.at(axis)}) {
            add_quad(mesh, outward, right, cross(outward, right));
        }
    }
    return mesh;
}

}  // namespace tessera::bench
