#include "tests/pipeline/model/oracle.hpp"

#include <algorithm>
#include <cmath>

namespace tessera::test {

namespace {

/// In 256ths of a pixel.
using Fixed = glm::vec<2, int64_t>;

Fixed to_fixed(const glm::dvec4& p) { return {std::llrint(p.x / p.w * 256), std::llrint(p.y / p.w * 256)}; }

/// Positive if p is to the right of someone who walks from a to b in the picture.
int64_t edge(Fixed a, Fixed b, Fixed p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

/// In a clockwise triangle, left edges run up and the top edge runs right.
bool inside(Fixed a, Fixed b, Fixed p) {
    const bool top_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    return edge(a, b, p) > 0 || (edge(a, b, p) == 0 && top_left);
}

}  // namespace

glm::dvec4 to_window(const glm::dvec4& clip, const Viewport& v) {
    return {v.x * clip.w + (clip.w + clip.x) * v.width / 2, v.y * clip.w + (clip.w - clip.y) * v.height / 2,
            v.min_depth * clip.w + clip.z * (double(v.max_depth) - v.min_depth), clip.w};
}

glm::dvec4 snapped(const glm::dvec4& corner) {
    return {glm::dvec2(to_fixed(corner)) / 256.0 * corner.w, corner.z, corner.w};
}

glm::dvec2 sample_position(int samples, int sample) {
    constexpr glm::dvec2 standard[] = {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    return samples == 1 ? glm::dvec2(0.5) : standard[sample];
}

void rasterize(const Triangle& triangle, const Rect& area, int samples,
               const std::function<void(int, int, int)>& visit) {
    Fixed a = to_fixed(triangle[0]), b = to_fixed(triangle[1]);
    const Fixed c = to_fixed(triangle[2]);
    if (edge(a, b, c) == 0) return;
    if (edge(a, b, c) < 0) std::swap(a, b);

    const auto [left, right] = std::minmax({a.x >> 8, b.x >> 8, c.x >> 8});
    const auto [top, bottom] = std::minmax({a.y >> 8, b.y >> 8, c.y >> 8});
    for (int64_t y = std::max<int64_t>(top, area.y); y <= bottom && y < area.y + int64_t{area.height}; ++y) {
        for (int64_t x = std::max<int64_t>(left, area.x); x <= right && x < area.x + int64_t{area.width}; ++x) {
            for (int sample = 0; sample < samples; ++sample) {
                const Fixed p = Fixed(x * 256, y * 256) + Fixed(sample_position(samples, sample) * 256.0);
                if (inside(a, b, p) && inside(b, c, p) && inside(c, a, p)) visit(int(x), int(y), sample);
            }
        }
    }
}

glm::dvec3 weights_at(const Triangle& triangle, glm::dvec2 point) {
    glm::dvec3 areas(0);
    double total = 0;
    for (int k = 0; k < 3; ++k) {
        const glm::dvec4 &next = triangle[(k + 1) % 3], &last = triangle[(k + 2) % 3];
        const glm::dvec2 u = glm::dvec2(next) - point * next.w, v = glm::dvec2(last) - point * last.w;
        areas[k] = u.x * v.y - u.y * v.x;
        total += areas[k] * triangle[k].w;
    }
    return areas / total;
}

}  // namespace tessera::test
