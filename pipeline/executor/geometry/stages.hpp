// The stages that make a segment's primitives, in their order.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <tessera/simd/lanes.hpp>

#include "pipeline/executor/geometry/scratch.hpp"

namespace tessera::inline TESSERA_TARGET {

using executor::GeometryScratch;
using executor::Mesh;
using executor::packets_for;
using executor::PreparedDraw;
using executor::PreparedState;
using executor::Program;
using executor::Segment;

/// Writes the indices of a list's corners, without base_vertex, and returns how many there are.
uint32_t read_list(const PreparedDraw& draw, const Segment& segment, uint32_t* corners);

/// Lists in scratch.vertex_indices the vertices that the corners of scratch.shaded name, and makes the corners count
/// those.
void number_vertices(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch);

/// Lists the primitives of scratch.shaded, and the vertices that they need, each once.
void assemble(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch);

/// Fetches those vertices' attributes and runs the vertex shader.
void shade_vertices(const PreparedDraw& draw, GeometryScratch& scratch);

/// Some consecutive primitives of a mesh.
struct MeshPart {
    Mesh& mesh;
    uint32_t first;
    uint32_t end;
};

/// The stages that amplify hand on a little at a time, in order, which keeps it in the cache and bounds their memory.
using NextStage = std::function<void(const MeshPart&)>;

/// Runs the control shader, the tessellator and the evaluation shader on the patches of scratch.shaded.
void tessellate(const PreparedDraw& draw, uint32_t slice, GeometryScratch& scratch, const NextStage& next);

/// Runs the geometry shader. It hands on whole meshes.
void shade_primitives(const PreparedDraw& draw, const MeshPart& input, GeometryScratch& scratch, const NextStage& next);

/// Takes the last stage's primitives through clipping and culling into scratch.draft. It may add vertices to the mesh.
void bin_mesh(const PreparedDraw& draw, uint32_t draw_index, Mesh& mesh, GeometryScratch& scratch);

/// Fills in the shared vertices from `first` up to `end`, or returns false if one of them needs the clipper.
bool shade_shared(const PreparedDraw& draw, const executor::SharedVertices& shared, uint32_t first, uint32_t end,
                  GeometryScratch& scratch);

/// Stands for all the stages if the draw has shared vertices. It returns false for a segment that needs more than
/// those.
bool bin_shared(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch);

/// Takes a chunk through all of them.
void process_chunk(std::span<const PreparedDraw> draws, std::span<const Segment> segments, GeometryScratch& scratch,
                   executor::BinMemory& memory, executor::ChunkOutput& output);

/// Extends the first `period` words to `total`, each `step` more than the one a period before it. It may write a packet
/// past those.
inline void repeat(uint32_t* words, size_t period, size_t total, uint32_t step) {
    for (size_t done = period; done < total; done *= 2, step *= 2) {
        // Lanes from `done` on carry what was there before, which the next round writes over.
        for (size_t i = 0; i < std::min(done, total - done); i += lane_count) {
            (UInt::load(words + i) + step).store(words + done + i);
        }
    }
}

/// Calls write() with the positions of the corners of the primitive that ends at `last`, in a strip or fan that began
/// at `start`. Each keeps the strip's winding, and its first or last corner provokes as Vulkan says.
TESSERA_INLINE void unroll_strip(Topology topology, ProvokingVertex provoking, uint32_t start, uint32_t last,
                                 auto write) {
    const bool first_provokes = provoking == ProvokingVertex::First;
    const uint32_t odd = (last - start) % 2;
    switch (topology) {
        case Topology::LineStrip: return write(last - 1, last);
        case Topology::LineStripAdjacency: return write(last - 3, last - 2, last - 1, last);
        case Topology::TriangleFan: return first_provokes ? write(last - 1, last, start) : write(start, last - 1, last);
        case Topology::TriangleStrip:
            return first_provokes ? write(last - 2, last - 1 + odd, last - odd)
                                  : write(last - 2 + odd, last - 1 - odd, last);
        default: return write(last);
    }
}

}  // namespace tessera::inline TESSERA_TARGET
