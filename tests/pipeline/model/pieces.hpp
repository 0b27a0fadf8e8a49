// The model's geometry stages: from a draw to triangles in window coordinates.
#pragma once

#include "tests/pipeline/model/oracle.hpp"
#include "tests/support/fixture.hpp"

namespace tessera::test {

/// A triangle, or half of a line's rectangle or of a point's square.
struct Piece {
    Triangle window{};
    std::array<Vertex, 3> corners{};
    std::array<glm::dvec2, 3> point_coords{};
    Vertex provoking{};
    uint32_t id = 0;
    bool front_facing = true;
    bool takes_depth_bias = false;
    /// A triangle that needs clipping is left whole and is not snapped. Each of these has a value for each corner, and
    /// the part to draw is where none is negative when interpolated. For other pieces it is empty.
    std::vector<glm::dvec3> limits{};
};

void for_each_piece(const Draw& draw, const Viewport& viewport, const std::function<void(const Piece&)>& visit);

inline bool is(const Shader& a, const Shader& b) { return a.functions == b.functions; }

}  // namespace tessera::test
