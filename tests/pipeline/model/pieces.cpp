// Follows "Primitive Topologies", "Primitive Clipping" and "Rasterization" in the Vulkan specification.
#include "tests/pipeline/model/pieces.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tessera::test {

namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

/// Coverage is exact for triangles within this range of pixels.
constexpr double guard_band_low = -7168, guard_band_high = 23552;

struct Primitive {
    std::vector<uint32_t> corners;
    uint32_t first, last;  ///< The vertices that can provoke.
};

/// The primitive that the newest element of `run` completes.
std::optional<Primitive> completed(Topology topology, const std::vector<uint32_t>& run) {
    const size_t n = run.size();
    const uint32_t c = run[n - 1], b = n > 1 ? run[n - 2] : 0, a = n > 2 ? run[n - 3] : 0;
    using enum Topology;
    if (topology == PointList) return Primitive{{c}, c, c};
    if ((topology == LineList && n % 2 == 0) || (topology == LineStrip && n > 1)) return Primitive{{b, c}, b, c};
    if (topology == TriangleList && n % 3 == 0) return Primitive{{a, b, c}, a, c};
    if (topology == TriangleStrip && n > 2) return n % 2 == 1 ? Primitive{{a, b, c}, a, c} : Primitive{{a, c, b}, a, c};
    if (topology == TriangleFan && n > 2) return Primitive{{b, c, run[0]}, b, c};
    return std::nullopt;
}

std::vector<Primitive> assemble(const Draw& draw) {
    const Topology topology = draw.primitive.topology;
    const bool restarts = draw.primitive.primitive_restart && topology != Topology::PointList &&
                          topology != Topology::LineList && topology != Topology::TriangleList;
    std::vector<Primitive> primitives;
    std::vector<uint32_t> run;
    for (uint32_t i = 0; i < (draw.indices.empty() ? draw.vertices.size() : draw.indices.size()); ++i) {
        run.push_back(draw.indices.empty() ? i : draw.indices[i]);
        if (restarts && run.back() == ~0U) {
            run.clear();
        } else if (const auto primitive = completed(topology, run)) {
            primitives.push_back(*primitive);
        }
    }
    return primitives;
}

class Geometry {
public:
    Geometry(const Draw& draw, const Viewport& viewport, const std::function<void(const Piece&)>& visit)
        : draw_(draw), state_(draw.primitive), viewport_(viewport), visit_(visit) {}

    void add(const Primitive& primitive, uint32_t id, uint32_t instance) const {
        Vertices corners;
        for (const uint32_t index : primitive.corners) corners.push_back(shade(index, instance));
        if (std::ranges::all_of(corners, [](const Vertex& corner) { return corner.cull_distance < 0; })) return;
        const uint32_t provoking = state_.provoking_vertex == ProvokingVertex::First ? primitive.first : primitive.last;
        const Piece piece{.provoking = shade(provoking, instance), .id = id};
        if (corners.size() == 1) point(piece, corners[0]);
        if (corners.size() == 2) line(piece, corners[0], corners[1]);
        if (corners.size() == 3) polygon(piece, {corners[0], corners[1], corners[2]});
    }

private:
    [[nodiscard]] Vertex shade(uint32_t index, uint32_t instance) const {
        Vertex vertex = draw_.vertices.at(index);
        if (!sized_) vertex.point_size = 1;
        if (!clipped_) vertex.clip_distance = vertex.cull_distance = 1;
        if (instanced_) {
            const auto columns = uint32_t(draw_.parameters.z);
            const glm::vec2 move = glm::vec2(instance % columns, instance / columns) * glm::vec2(draw_.parameters);
            vertex.position += glm::vec4(move * vertex.position.w, 0, 0);
            vertex.uv.z = float(index);
            vertex.uv.w = float(instance);
        }
        return vertex;
    }

    [[nodiscard]] dvec4 clip_position(const Vertex& vertex) const {
        dvec4 position = vertex.position;
        if (state_.depth_range == DepthRange::NegativeOneToOne) position.z = (position.z + position.w) / 2;
        return position;
    }
    [[nodiscard]] dvec4 window(const Vertex& vertex) const { return to_window(clip_position(vertex), viewport_); }

    /// To the near plane, the far plane and the shader's own: negative outside.
    [[nodiscard]] dvec3 distances(const Vertex& vertex) const {
        const dvec4 p = clip_position(vertex);
        return {state_.depth_clamp ? dvec2(p.w) : dvec2(p.z, p.w - p.z), vertex.clip_distance};
    }
    [[nodiscard]] bool is_cut_away(const Vertex& vertex) const {
        const dvec3 to_planes = distances(vertex);
        return std::min({to_planes.x, to_planes.y, to_planes.z}) < 0 || vertex.position.w <= 0;
    }
    [[nodiscard]] bool needs_clipping(const Vertex& vertex) const {
        const dvec2 at = dvec2(window(vertex)) / double(vertex.position.w);
        return is_cut_away(vertex) || std::min(at.x, at.y) < guard_band_low || std::max(at.x, at.y) > guard_band_high;
    }

    /// Each of the four corners is one of the two ends, moved in pixels by `along` one way or the other and `across`.
    void rectangle(Piece piece, const std::array<Vertex, 2>& ends, dvec2 along, dvec2 across) const {
        for (const std::array<int, 3> half : {std::array{0, 1, 2}, std::array{3, 2, 1}}) {
            for (int k = 0; k < 3; ++k) {
                const int end = half[k] % 2, side = half[k] / 2;
                const dvec4 centre = snapped(window(ends[end]));
                const dvec2 move = along * (2.0 * end - 1) + across * (2.0 * side - 1);
                piece.window[k] = snapped(centre + dvec4(move * centre.w, 0, 0));
                piece.corners[k] = ends[end];
                piece.point_coords[k] = {end, side};
            }
            visit_(piece);
        }
    }

    void point(const Piece& piece, const Vertex& centre) const {
        const double reach = std::clamp(centre.point_size, 1.0F, limits::point_size) / 2;
        if (!is_cut_away(centre)) rectangle(piece, {centre, centre}, {reach, 0}, {0, reach});
    }

    void line(Piece piece, const Vertex& a, const Vertex& b) const {
        double start = 0, end = 1;
        for (int plane = 0; plane < 3; ++plane) {
            const double from = distances(a)[plane], to = distances(b)[plane];
            if (from < 0 && to < 0) return;
            if (from < 0) start = std::max(start, from / (from - to));
            if (to < 0) end = std::min(end, from / (from - to));
        }
        const auto at = [&](double t) {
            return Vertex{glm::mix(a.position, b.position, t), glm::mix(a.color, b.color, t), glm::mix(a.uv, b.uv, t)};
        };
        const auto pixel = [&](double t) { return dvec2(snapped(window(at(t)))) / double(at(t).position.w); };
        if (start >= end || pixel(start) == pixel(end)) return;
        const dvec2 direction = glm::normalize(pixel(end) - pixel(start));
        const dvec2 across = dvec2(-direction.y, direction.x) * (state_.line_width / 2.0);
        // Corners that are all but halfway between two subpixels may snap either way.
        const dvec2 from_tie = glm::abs(glm::fract(across * 256.0) - 0.5);
        if (std::min(from_tie.x, from_tie.y) < 1e-4 * state_.line_width) {
            piece.limits = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        }
        rectangle(piece, {at(start), at(end)}, {0, 0}, across);
    }

    void polygon(Piece piece, const std::array<Vertex, 3>& corners) const {
        const bool exact = std::ranges::none_of(corners, [&](const Vertex& corner) { return needs_clipping(corner); });
        for (int k = 0; k < 3; ++k) piece.window[k] = exact ? snapped(window(corners[k])) : window(corners[k]);
        const auto xyw = [&](int k) { return dvec3(piece.window[k].x, piece.window[k].y, piece.window[k].w); };
        const bool clockwise = glm::dot(xyw(0), glm::cross(xyw(1), xyw(2))) > 0;
        piece.front_facing = clockwise == (state_.front_face == FrontFace::Cw);
        const CullMode own = piece.front_facing ? CullMode::Front : CullMode::Back;
        if (state_.cull_mode == own || state_.cull_mode == CullMode::FrontAndBack) return;

        for (int k = 0; k < 3; ++k) {
            if (state_.polygon_mode == PolygonMode::Point) point(piece, corners[k]);
            if (state_.polygon_mode == PolygonMode::Line) line(piece, corners[k], corners[(k + 1) % 3]);
        }
        if (state_.polygon_mode != PolygonMode::Fill) return;
        for (int k = 0; k < 3 && !exact; ++k) {
            piece.limits.emplace_back(k == 0, k == 1, k == 2);
            piece.limits.emplace_back(distances(corners[0])[k], distances(corners[1])[k], distances(corners[2])[k]);
        }
        piece.corners = corners;
        piece.takes_depth_bias = true;
        visit_(piece);
    }

    const Draw& draw_;
    const PrimitiveState& state_;
    Viewport viewport_;
    const std::function<void(const Piece&)>& visit_;
    bool sized_ = is(draw_.vertex, shaders::place_sized());
    bool clipped_ = is(draw_.vertex, shaders::place_clipped());
    bool instanced_ = is(draw_.vertex, shaders::place_instanced());
};

}  // namespace

void for_each_piece(const Draw& draw, const Viewport& viewport, const std::function<void(const Piece&)>& visit) {
    const Geometry geometry(draw, viewport, visit);
    const std::vector<Primitive> primitives = assemble(draw);
    for (uint32_t instance = 0; instance < draw.instances; ++instance) {
        for (uint32_t id = 0; id < primitives.size(); ++id) geometry.add(primitives[id], id, instance);
    }
}

}  // namespace tessera::test
