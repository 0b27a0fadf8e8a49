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

}  // namespace tessera::scene
