#include "bench/pictures.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace tessera::bench {

namespace {

constexpr size_t channels = 4;

/// Beyond an edge, the nearest pixel on it.
glm::ivec4 pixel(const Image& picture, glm::ivec2 at) {
    at = clamp(at, glm::ivec2(0), glm::ivec2(picture.width, picture.height) - 1);
    const uint8_t* bytes = &picture.bytes.at((size_t(at.y) * picture.width + at.x) * channels);
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

glm::ivec4 least_difference(const glm::ivec4& color, const Image& other, glm::ivec2 at, Match match) {
    const auto total = [](const glm::ivec4& difference) {
        return difference.r + difference.g + difference.b + difference.a;
    };
    glm::ivec4 least = abs(color - pixel(other, at));
    if (match == Match::InPlace) return least;
    for (const glm::ivec2 step : std::array<glm::ivec2, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}) {
        least = std::ranges::min(least, abs(color - pixel(other, at + step)), {}, total);
    }
    return least;
}

/// How much of `picture` is missing from `other`.
double one_way_difference(const Image& picture, const Image& other, Match match) {
    glm::dvec4 sum(0);
    for (int y = 0; y < int(picture.height); ++y) {
        for (int x = 0; x < int(picture.width); ++x) {
            sum += glm::dvec4(least_difference(pixel(picture, {x, y}), other, {x, y}, match));
        }
    }
    return std::max((sum.r + sum.g + sum.b) / 3, sum.a) / (double(picture.width) * picture.height);
}

}  // namespace

Match match_for(const Frame& frame) {
    const auto draws_lines = [](const Pipeline& pipeline) {
        const PrimitiveState& state = pipeline.primitive;
        return state.topology == Topology::LineList || state.topology == Topology::LineStrip ||
               state.polygon_mode == PolygonMode::Line;
    };
    return std::ranges::any_of(frame.pipelines, draws_lines) ? Match::WithinOnePixel : Match::InPlace;
}

double mean_difference(const Image& a, const Image& b, Match match) {
    const double forwards = one_way_difference(a, b, match);
    return match == Match::InPlace ? forwards : std::max(forwards, one_way_difference(b, a, match));
}

bool is_blank(const Image& picture) {
    return std::equal(picture.bytes.begin() + channels, picture.bytes.end(), picture.bytes.begin());
}

}  // namespace tessera::bench
