// The steps of bin_mesh(), in their order. They work on a mesh's vertices and on the scratch's primitives.
#pragma once

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

/// The planes that a vertex is outside of, a bit each.
namespace outcode {
inline constexpr int clip_shift = 0;  ///< The low and high side of x, y and z, then the clip distances.
inline constexpr int clip_distance_shift = 6;
inline constexpr int clip_planes = clip_distance_shift + limits::clip_and_cull_distances;
inline constexpr uint32_t behind_eye = 1U << clip_planes;
inline constexpr uint32_t not_finite = behind_eye << 1;
inline constexpr int view_shift = clip_planes + 2;  ///< The sides of the viewport.
inline constexpr int cull_distance_shift = view_shift + 4;
inline constexpr uint32_t cull_distances = ~0U << cull_distance_shift;

/// A primitive with such a vertex cannot go straight to binning.
inline constexpr uint32_t needs_clipper = (1U << view_shift) - 1;
/// A primitive with such a vertex may be cut, or dropped.
inline constexpr uint32_t not_plain = needs_clipper | cull_distances;
/// A smaller w is taken as none: its reciprocal could overflow.
inline constexpr float smallest_w = 1e-30F;
}  // namespace outcode

struct OutcodeSummary {
    uint32_t any = 0;
    uint32_t all = 0;
};

/// Finds the outcodes and screen positions of the vertices from `first` on, which is a multiple of 16.
OutcodeSummary project_vertices(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch, uint32_t first);

/// Turns the mesh's corners into scratch.primitives.
void list_primitives(ProvokingVertex provoking_vertex, Mesh& mesh, GeometryScratch& scratch);

/// A quick test, which rules out nearly all the triangles of a solid mesh.
bool may_hold_rectangles(std::span<const raster::Primitive> triangles, const raster::VertexRecord* positions);

/// Replaces each even triangle and the next with one primitive, if they form an upright rectangle at one depth.
void join_rectangles(const Program& program, const Mesh& mesh, OutcodeSummary outcodes, GeometryScratch& scratch);

/// Culls the triangles, and replaces the others with their edges or corners.
void apply_polygon_mode(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch);

/// Puts each point's size into its primitive.
void size_points(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch);

/// Drops the primitives that are wholly outside, and replaces those that cross a plane with their pieces. New vertices
/// are added from the next multiple of 16.
void clip_primitives(const PreparedState& state, Mesh& mesh, GeometryScratch& scratch);

/// Appends each vertex's position and the varyings that the fragment shader reads.
void export_vertices(const Program& program, const Mesh& mesh, const GeometryScratch& scratch,
                     ScratchArray<raster::VertexRecord>& records);

}  // namespace tessera::inline TESSERA_TARGET
