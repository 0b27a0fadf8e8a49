#include "scene/geometry.hpp"

#include <glm/geometric.hpp>
#include <numeric>

namespace tessera::scene {
namespace {

std::vector<uint32_t> lines_of_strip(const std::vector<uint32_t>& strip) {
    std::vector<uint32_t> list;
    for (size_t i = 1; i < strip.size(); ++i) list.insert(list.end(), {strip[i - 1], strip[i]});
    return list;
}

std::vector<uint32_t> triangles_of_strip(const std::vector<uint32_t>& strip) {
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < strip.size(); ++i) {
        list.insert(list.end(), {strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]});
    }
    return list;
}

std::vector<uint32_t> triangles_of_fan(const std::vector<uint32_t>& fan) {
    std::vector<uint32_t> list;
    for (size_t i = 2; i < fan.size(); ++i) list.insert(list.end(), {fan[i - 1], fan[i], fan[0]});
    return list;
}

template <class T>
void unshare(std::vector<T>& attribute, const std::vector<uint32_t>& indices) {
    if (attribute.empty()) return;
    std::vector<T> own(indices.size());
    for (size_t i = 0; i < indices.size(); ++i) own[i] = attribute[indices[i]];
    attribute = std::move(own);
}

/// In double precision, where the cross product of any two float vectors neither overflows nor vanishes.
glm::vec3 plane_normal(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double length = glm::length(normal);
    return length > 0 ? normal / length : glm::dvec3(0);
}

}  // namespace

void convert_to_list(Primitive& primitive) {
    std::vector<uint32_t>& indices = primitive.indices;
    switch (primitive.topology) {
        case Topology::PointList: break;
        case Topology::LineList: indices.resize(indices.size() / 2 * 2); break;
        case Topology::TriangleList: indices.resize(indices.size() / 3 * 3); break;
        case Topology::LineStrip:
            indices = lines_of_strip(indices);
            primitive.topology = Topology::LineList;
            break;
        case Topology::TriangleStrip:
            indices = triangles_of_strip(indices);
            primitive.topology = Topology::TriangleList;
            break;
        case Topology::TriangleFan:
            indices = triangles_of_fan(indices);
            primitive.topology = Topology::TriangleList;
            break;
        default: break;  // No model format has adjacency or patches.
    }
}

void add_flat_normals(Primitive& primitive) {
    unshare(primitive.positions, primitive.indices);
    unshare(primitive.uvs, primitive.indices);
    unshare(primitive.colors, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);

    const std::vector<glm::vec3>& at = primitive.positions;
    primitive.normals.resize(at.size());
    for (size_t i = 0; i + 2 < at.size(); i += 3) {
        std::fill_n(&primitive.normals[i], 3, plane_normal(at[i], at[i + 1], at[i + 2]));
    }
}

}  // namespace tessera::scene
