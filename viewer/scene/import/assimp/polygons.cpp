#include "scene/import/assimp/polygons.hpp"

#include <fmt/core.h>

#include "scene/import/assimp/library.hpp"

namespace tessera::scene::assimp {
namespace {

bool is_convex(std::span<const uint32_t> polygon, const std::vector<glm::vec3>& positions) {
    const auto at = [&](size_t i) {
        return glm::dvec3(positions[polygon[i < polygon.size() ? i : i - polygon.size()]]);
    };
    glm::dvec3 facing(0);
    for (size_t i = 2; i < polygon.size(); ++i) facing += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    for (size_t i = 0; i < polygon.size(); ++i) {
        if (glm::dot(facing, glm::cross(at(i + 1) - at(i), at(i + 2) - at(i + 1))) < 0) return false;
    }
    return true;
}

/// Polygons in the form that Assimp reads fastest. Each corner is a vertex of its own.
std::string as_ply(const std::vector<std::span<const uint32_t>>& polygons, const std::vector<glm::vec3>& positions) {
    const auto append = [](std::string& bytes, const auto& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    };
    std::string vertices;
    std::string faces;
    uint32_t corners = 0;
    for (const std::span<const uint32_t> polygon : polygons) {
        append(faces, uint32_t(polygon.size()));
        for (const uint32_t vertex : polygon) {
            append(vertices, positions[vertex]);
            append(faces, corners++);
        }
    }
    return fmt::format(
        "ply\nformat binary_little_endian 1.0\n"
        "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
        "element face {}\nproperty list uint uint vertex_indices\n"
        "end_header\r\n{}{}",
        corners, polygons.size(), vertices, faces);
}

}  // namespace

void cut_polygons(Primitive& primitive, std::span<const uint32_t> sizes, Imported& imported) {
    if (primitive.indices.size() == 3 * sizes.size()) return;
    std::vector<uint32_t> triangles;
    triangles.reserve(3 * (primitive.indices.size() - 2 * sizes.size()));
    std::vector<std::span<const uint32_t>> concave;
    std::vector<uint32_t> concave_corners;
    std::span<const uint32_t> rest = primitive.indices;
    for (const uint32_t size : sizes) {
        const std::span<const uint32_t> polygon = rest.first(size);
        rest = rest.subspan(size);
        if (size == 3 || is_convex(polygon, primitive.positions)) {
            for (size_t i = 2; i < size; ++i) {
                triangles.insert(triangles.end(), {polygon[0], polygon[i - 1], polygon[i]});
            }
        } else {
            concave.push_back(polygon);
            concave_corners.insert(concave_corners.end(), polygon.begin(), polygon.end());
        }
    }
    if (!concave.empty()) {
        const Parsed parsed(as_ply(concave, primitive.positions), "ply", imported);
        for (const aiFace& face : std::span(parsed.meshes()[0]->mFaces, parsed.meshes()[0]->mNumFaces)) {
            for (const unsigned corner : std::span(face.mIndices, 3)) triangles.push_back(concave_corners[corner]);
        }
    }
    primitive.indices = std::move(triangles);
}

}  // namespace tessera::scene::assimp
