// Triangles drawn as their edges or corners. Facing and depth slope come from clip space, so that they are right for
// a triangle that crosses the eye's plane (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous
// Coordinates", 1997).
#include <glm/geometric.hpp>

#include "pipeline/executor/geometry/clip_space.hpp"
#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

struct HomogeneousTriangle {
    std::array<glm::dvec4, 3> corners;

    /// Component `c` of the three corners.
    [[nodiscard]] glm::dvec3 row(int c) const { return {corners[0][c], corners[1][c], corners[2][c]}; }
    [[nodiscard]] double determinant(int a, int b, int c) const { return glm::dot(row(a), glm::cross(row(b), row(c))); }
};

float bias_of(const PreparedState& state, const HomogeneousTriangle& triangle, double determinant) {
    const auto slope = [&](double along_ndc, int axis) {
        return float(along_ndc / determinant * state.scale[2] * subpixels / state.scale[axis]);
    };
    double largest = 0;
    for (const glm::dvec4& corner : triangle.corners) {
        largest = std::max(largest, std::min(corner.z / corner.w * state.scale[2] + state.offset[2], 1.0));
    }
    if (determinant == 0) return depth_bias(state.raster.depth, 0.0F, 0.0F, float(largest))[0];
    return depth_bias(state.raster.depth, slope(triangle.determinant(2, 1, 3), 0),
                      slope(triangle.determinant(0, 2, 3), 1), float(largest))[0];
}

}  // namespace

void apply_polygon_mode(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch) {
    Primitive* out = scratch.rewritten.start_with_room_for(3 * scratch.primitives.size());
    const bool mirrored = (state.scale[0] < 0) != (state.scale[1] < 0);
    for (const Primitive& primitive : scratch.primitives.span()) {
        const auto [a, b, c] = primitive.vertex;
        if (((scratch.outcodes[a] | scratch.outcodes[b] | scratch.outcodes[c]) & outcode::not_finite) != 0) continue;
        if ((scratch.outcodes[a] & scratch.outcodes[b] & scratch.outcodes[c] & outcode::cull_distances) != 0) {
            raise_fate(scratch, primitive, Fate::Outside);
            continue;
        }
        const auto position = [&](uint32_t vertex) { return clip_position(mesh, *state.program, vertex); };
        const HomogeneousTriangle triangle{{position(a), position(b), position(c)}};
        const double determinant = triangle.determinant(0, 1, 3);
        const bool clockwise = (determinant > 0) != mirrored;
        const bool back = determinant == 0 || clockwise != (state.primitive.front_face == FrontFace::Cw);
        if ((int(state.primitive.cull_mode) & int(back ? CullMode::Back : CullMode::Front)) != 0) {
            raise_fate(scratch, primitive, Fate::Culled);
            continue;
        }
        if (state.raster.depth.biased()) {
            scratch.extras[primitive.origin].depth_bias = bias_of(state, triangle, determinant);
        }

        // Assembly turned the triangle if its first vertex provokes; the edges go in the order that the draw gave.
        const int start = state.primitive.provoking_vertex == ProvokingVertex::First ? 2 : 0;
        const int to_end = state.raster.shape == Shape::Line ? 1 : 0;
        for (int k = start; k < start + 3; ++k) {
            *out++ = {{primitive.vertex[k % 3], primitive.vertex[(k + to_end) % 3], c},
                      primitive.origin | (back ? back_facing_bit : 0)};
        }
    }
    scratch.rewritten.end_at(out);
    std::swap(scratch.primitives, scratch.rewritten);
}

}  // namespace tessera::inline TESSERA_TARGET
