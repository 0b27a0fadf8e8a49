#include "scene/render/triangle_order.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

namespace tessera::scene {
namespace {

constexpr int digit_bits = 8;
constexpr int key_bits = 3 * digit_bits;

struct Keyed {
    uint32_t key;
    uint32_t triangle;
};

/// A radix sort, since a glass or hair mesh can have a million triangles.
void sort_by_key(std::vector<Keyed>& items) {
    std::vector<Keyed> sorted(items.size());
    for (int shift = 0; shift < key_bits; shift += digit_bits) {
        const auto digit = [shift](const Keyed& item) { return uint8_t(item.key >> shift); };
        std::array<uint32_t, 1 << digit_bits> next{};
        for (const Keyed& item : items) ++next[digit(item)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const Keyed& item : items) sorted[next[digit(item)]++] = item;
        items.swap(sorted);
    }
}

/// How near each vertex is, from 0 to a third of the keys' range.
std::vector<uint32_t> nearness_of_vertices(const Part& part, const glm::dmat4& to_view) {
    constexpr double most = ((1 << key_bits) - 1) / 3.0;
    const glm::dmat4 transform = to_view * part.to_world;
    const glm::dvec3 towards_camera(transform[0].z, transform[1].z, transform[2].z);
    const double depth = glm::dot(glm::abs(towards_camera), part.bounds.high - part.bounds.low);
    const double middle = glm::dot(towards_camera, part.bounds.center());
    std::vector<uint32_t> nearness(part.positions.size());
    std::ranges::transform(part.positions, nearness.begin(), [&](const glm::dvec3& position) {
        const double share = (glm::dot(towards_camera, position) - middle) / depth + 0.5;
        return share > 0 ? uint32_t(std::min(share, 1.0) * most) : 0;
    });
    return nearness;
}

}  // namespace

std::vector<uint32_t> sorted_indices(const Part& part, const glm::dmat4& to_view) {
    const std::vector<uint32_t>& indices = part.primitive->indices;
    const std::vector<uint32_t> nearness = nearness_of_vertices(part, to_view);
    std::vector<Keyed> order(indices.size() / 3);
    for (uint32_t i = 0; i < order.size(); ++i) {
        order[i] = {nearness[indices[3 * i]] + nearness[indices[3 * i + 1]] + nearness[indices[3 * i + 2]], i};
    }
    sort_by_key(order);

    std::vector<uint32_t> sorted(indices.size());
    for (size_t i = 0; i < order.size(); ++i) std::copy_n(&indices[3 * order[i].triangle], 3, &sorted[3 * i]);
    return sorted;
}

}  // namespace tessera::scene
