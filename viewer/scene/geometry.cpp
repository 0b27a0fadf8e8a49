#include "scene/geometry.hpp"

#include <algorithm>
#include <cstring>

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

/// For indices that are few for their range.
Selection renumber_by_sorting(std::vector<uint32_t>& indices) {
    Selection used{.scattered = indices};
    std::ranges::sort(used.scattered);
    used.scattered.erase(std::ranges::unique(used.scattered).begin(), used.scattered.end());
    used.first = used.scattered.front();
    used.count = used.scattered.size();
    for (uint32_t& index : indices) index = uint32_t(*used.find(index));
    return used;
}

Selection renumber_by_marking(std::vector<uint32_t>& indices, uint32_t lowest, size_t range) {
    std::vector<uint8_t> marks(range);
    uint8_t* const mark = marks.data();
    for (const uint32_t index : indices) mark[index - lowest] = 1;
    if (std::memchr(mark, 0, range) == nullptr) {
        if (lowest != 0) std::ranges::for_each(indices, [&](uint32_t& index) { index -= lowest; });
        return {.first = lowest, .count = range};
    }
    Selection used{.first = lowest};
    std::vector<uint32_t> numbers(range);
    for (size_t i = 0; i < range; ++i) {
        numbers[i] = uint32_t(used.scattered.size());
        if (marks[i] != 0) used.scattered.push_back(uint32_t(lowest + i));
    }
    used.count = used.scattered.size();
    for (uint32_t& index : indices) index = numbers[index - lowest];
    return used;
}

template <class T>
void keep_only(const Selection& used, std::vector<T>& attribute) {
    if (attribute.empty()) return;
    for (size_t i = 0; i < used.count; ++i) attribute[i] = attribute[used[i]];
    attribute.resize(used.count);
}

template <class T>
void keep_only(const Selection& used, std::vector<std::vector<T>>& sets) {
    for (std::vector<T>& attribute : sets) keep_only(used, attribute);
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

std::optional<size_t> Selection::find(size_t element) const {
    if (element < first) return std::nullopt;
    const size_t i =
        scattered.empty() ? element - first : std::ranges::lower_bound(scattered, element) - scattered.begin();
    return i < count && (*this)[i] == element ? std::optional(i) : std::nullopt;
}

Selection renumber_vertices(std::vector<uint32_t>& indices) {
    if (indices.empty()) return {};
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (const uint32_t index : indices) {
        lowest = std::min(lowest, index);
        highest = std::max(highest, index);
    }
    const size_t range = size_t{highest} - lowest + 1;
    return range > 16 * indices.size() ? renumber_by_sorting(indices) : renumber_by_marking(indices, lowest, range);
}

void drop_unused_vertices(Primitive& primitive) {
    if (primitive.positions.empty()) return;
    const Selection used = renumber_by_marking(primitive.indices, 0, primitive.positions.size());
    if (used.count == primitive.positions.size()) return;
    const auto keep = [&](auto&... attributes) { (keep_only(used, attributes), ...); };
    keep(primitive.positions, primitive.normals, primitive.tangents, primitive.uvs, primitive.colors,
         primitive.influences);
    for (MorphTarget& target : primitive.targets) {
        keep(target.positions, target.normals, target.tangents, target.uvs, target.colors);
    }
}

}  // namespace tessera::scene
