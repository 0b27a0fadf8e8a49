// Sutherland and Hodgman's clipper, in clip space and in doubles. The guard band keeps all but a few primitives out.
#include <glm/geometric.hpp>

#include "pipeline/executor/geometry/clip_space.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using raster::Fate;
using raster::Primitive;
using raster::Shape;

struct ClipVertex {
    glm::dvec4 position;
    glm::dvec3 weights;  ///< Of the primitive's own vertices.
    std::array<double, limits::clip_and_cull_distances> distances;
};

/// Each plane adds a corner at most.
constexpr size_t most_corners = 3 + outcode::clip_planes;

struct Polygon {
    std::array<ClipVertex, most_corners> corners;
    size_t count = 0;

    /// Rounding can make a polygon cross a plane more than twice; what would not fit then has no area to speak of.
    void add(const ClipVertex& corner) {
        if (count < most_corners) corners[count++] = corner;
    }
    [[nodiscard]] std::span<const ClipVertex> span() const { return {corners.data(), count}; }

    /// Tiles interpolate in floats from a triangle's first corner, and lose bits if that is far out in the guard band.
    void start_nearest_the_middle() {
        const std::span all(corners.data(), count);
        const auto remoteness = [](const ClipVertex& corner) {
            return std::max(std::abs(corner.position.x), std::abs(corner.position.y)) / corner.position.w;
        };
        std::ranges::rotate(all, std::ranges::min_element(all, {}, remoteness));
    }
};

class Clipper {
public:
    Clipper(const PreparedState& state, Mesh& mesh, GeometryScratch& scratch)
        : state_(state),
          program_(*state.program),
          mesh_(mesh),
          scratch_(scratch),
          corner_count_(state.raster.shape == Shape::Line ? 2 : 3) {}

    /// Adds what is left of a line or triangle to the rewritten primitives, and returns whether anything was.
    bool clip(const Primitive& primitive, uint32_t planes) {
        Polygon polygons[2];
        Polygon *polygon = &polygons[0], *spare = &polygons[1];
        for (size_t k = 0; k < corner_count_; ++k) polygon->add(own_corner(primitive, int(k)));
        for (int plane = 0; plane < outcode::clip_planes; ++plane) {
            if (((planes >> plane) & 1) == 0) continue;
            cut(*polygon, plane, *spare);
            std::swap(polygon, spare);
            if (polygon->count < corner_count_) return false;
        }
        // Inside the guard band only the eye itself has no w, and a primitive through the eye is seen edge on.
        if (std::ranges::any_of(polygon->span(),
                                [](const ClipVertex& corner) { return corner.position.w < outcode::smallest_w; })) {
            return false;
        }

        if (corner_count_ == 3) polygon->start_nearest_the_middle();
        const uint32_t first = mesh_.vertex_count;
        for (const ClipVertex& corner : polygon->span()) add_vertex(primitive, corner);
        if (corner_count_ == 2) {
            scratch_.rewritten.push_back({{first, first + 1, primitive.vertex[2]}, primitive.origin});
        }
        for (uint32_t k = 2; k < polygon->count; ++k) {
            scratch_.rewritten.push_back({{first, first + k - 1, first + k}, primitive.origin});
        }
        return true;
    }

private:
    [[nodiscard]] ClipVertex own_corner(const Primitive& primitive, int k) const {
        ClipVertex corner{clip_position(mesh_, program_, primitive.vertex[k]), glm::dvec3(0), {}};
        corner.weights[k] = 1;
        for (size_t i = 0; i < program_.clip_distances.size(); ++i) {
            corner.distances[i] =
                std::clamp(output_value(mesh_, primitive.vertex[k], program_.clip_distances[i]), -1e38, 1e38);
        }
        return corner;
    }

    /// Negative outside.
    [[nodiscard]] double distance(const ClipVertex& vertex, int plane) const {
        if (plane >= outcode::clip_distance_shift) return vertex.distances[plane - outcode::clip_distance_shift];
        const executor::Interval interval = state_.clip[plane / 2];
        const double along = vertex.position[plane / 2], w = vertex.position.w;
        return plane % 2 == 0 ? along - interval.low * w : interval.high * w - along;
    }

    /// Always going from the inside out gives two primitives the same point on an edge that they share.
    [[nodiscard]] ClipVertex crossing(const ClipVertex& inside, const ClipVertex& outside, int plane) const {
        const double in = distance(inside, plane), t = in / (in - distance(outside, plane));
        const auto between = [t](const auto& a, const auto& b) { return a + (b - a) * t; };
        ClipVertex vertex{between(inside.position, outside.position), between(inside.weights, outside.weights), {}};
        for (size_t i = 0; i < program_.clip_distances.size(); ++i) {
            vertex.distances[i] = between(inside.distances[i], outside.distances[i]);
        }
        return vertex;
    }

    void cut(const Polygon& polygon, int plane, Polygon& kept) const {
        kept.count = 0;
        for (size_t k = 0; k < polygon.count; ++k) {
            const ClipVertex& from = polygon.corners[k];
            const bool from_inside = distance(from, plane) >= 0;
            if (from_inside) kept.add(from);
            if (corner_count_ == 2 && k == 1) break;
            const ClipVertex& to = polygon.corners[(k + 1) % polygon.count];
            if (from_inside != (distance(to, plane) >= 0)) {
                kept.add(from_inside ? crossing(from, to, plane) : crossing(to, from, plane));
            }
        }
    }

    /// Starting a packet fills it with zeros, so that its unused lanes are defined.
    uint32_t next_vertex() {
        const uint32_t vertex = mesh_.vertex_count;
        Register* const vertices = mesh_.hold_vertices(vertex + 1, mesh_.registers);
        if (vertex % lane_count == 0) {
            std::fill_n(vertices + size_t{vertex / lane_count} * mesh_.registers, mesh_.registers, Register{});
        }
        return vertex;
    }

    void add_vertex(const Primitive& primitive, const ClipVertex& corner) {
        const uint32_t vertex = next_vertex();
        const auto word = [&](uint32_t of, int output) -> uint32_t& { return mesh_.word(of, output); };
        const auto values = [&](int output) {
            const auto value = [&](int k) { return output_value(mesh_, primitive.vertex[k], output); };
            return glm::dvec3(value(0), value(1), corner_count_ == 3 ? value(2) : 0);
        };
        const glm::dvec3 screen_weights = corner.weights * values(program_.position + 3) / corner.position.w;
        for (size_t g = 0; g < program_.varying_sources.size(); ++g) {
            const Interpolation how = program_.fragment.varyings[g].interpolation;
            const glm::dvec3& weights = how == Interpolation::Linear ? screen_weights : corner.weights;
            for (const int output : program_.varying_sources[g]) {
                if (output < 0) continue;
                word(vertex, output) = how == Interpolation::Flat
                                           ? word(primitive.vertex[2], output)
                                           : std::bit_cast<uint32_t>(float(glm::dot(weights, values(output))));
            }
        }
        for (int c = 0; c < 4; ++c) {
            word(vertex, program_.position + c) = std::bit_cast<uint32_t>(float(corner.position[c]));
        }
    }

    const PreparedState& state_;
    const Program& program_;
    Mesh& mesh_;
    GeometryScratch& scratch_;
    size_t corner_count_;
};

}  // namespace

void clip_primitives(const PreparedState& state, Mesh& mesh, GeometryScratch& scratch) {
    // A vertex behind the eye can be inside a side of the guard band that the primitive still crosses.
    constexpr uint32_t guard_band = 0xFU << outcode::clip_shift;
    Clipper clipper(state, mesh, scratch);
    mesh.vertex_count = packets_for(mesh.vertex_count) * lane_count;
    scratch.rewritten.set_size(0);
    const uint32_t* const outcodes = scratch.outcodes.data();
    const int last = state.raster.shape == Shape::Triangle ? 2 : 1;
    // Cull distances drop whole triangles, not single edges or corners.
    const uint32_t rejecting = state.raster.from_polygon_mode ? ~outcode::cull_distances : ~0U;
    for (const Primitive& primitive : scratch.primitives.span()) {
        const uint32_t a = outcodes[primitive.vertex[0]], b = outcodes[primitive.vertex[1]],
                       c = outcodes[primitive.vertex[last]];
        const uint32_t any = a | b | c, all = a & b & c & rejecting;
        if ((any & outcode::not_finite) != 0) continue;
        if (all == 0 && (any & outcode::needs_clipper) == 0) {
            scratch.rewritten.push_back(primitive);
        } else if (all == 0 && clipper.clip(primitive, any | ((any & outcode::behind_eye) != 0 ? guard_band : 0))) {
            scratch.was_clipped[primitive.origin & raster::index_bits] = true;
        } else {
            raise_fate(scratch, primitive, Fate::Outside);
        }
    }
    std::swap(scratch.primitives, scratch.rewritten);
}

}  // namespace tessera::inline TESSERA_TARGET
