// Joins up the stages that a draw's pipeline has.
#include "pipeline/executor/geometry/stages.hpp"
#include "rasterizer/bin_writing.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// Keeps a line's middle two vertices, or a triangle's even three.
void drop_adjacency(Mesh& mesh) {
    const uint32_t count = mesh.primitive_count(), each = mesh.corners_each / 2;
    uint32_t* const corners = mesh.corners.data();
    for (size_t p = 0; p < count; ++p) {
        for (size_t k = 0; k < each; ++k) corners[p * each + k] = corners[2 * p * each + (each == 2 ? k + 1 : 2 * k)];
    }
    mesh.corners_each = each;
    mesh.corners.set_size(size_t{count} * each);
}

void capture(const Program& program, uint32_t draw_index, const Mesh& mesh, executor::ChunkOutput& output) {
    constexpr uint32_t canonical_nan = 0x7FC00000, infinity = 0x7F800000;
    output.captures.push_back(
        {draw_index, mesh.primitive_count(), mesh.corners_each, output.captured_words.size(), {}});
    uint32_t* out = output.captured_words.room_for(mesh.corners.size() * program.captured.size());
    for (const uint32_t vertex : mesh.corners.span()) {
        for (const executor::CapturedWord& captured : program.captured) {
            const uint32_t word = mesh.word(vertex, captured.output);
            *out++ = captured.is_float && (word & INT32_MAX) > infinity ? canonical_nan : word;
        }
    }
    output.captured_words.end_at(out);
}

struct SegmentJob {
    const PreparedDraw& draw;
    const Segment& segment;
    GeometryScratch& scratch;
    executor::ChunkOutput& output;

    void run() const {
        const Program& program = *draw.state->program;
        if ((draw.state->primitive.topology == Topology::PatchList) != bool(program.evaluation)) return;
        assemble(draw, segment, scratch);
        Mesh& mesh = scratch.shaded;
        if (mesh.corners.size() == 0) return;
        shade_vertices(draw, scratch);
        if (program.evaluation) {
            return tessellate(draw, segment.slice, scratch, [this](const MeshPart& part) { after_tessellation(part); });
        }
        if (!program.geometry && mesh.corners_each > 3) drop_adjacency(mesh);
        after_tessellation({mesh, 0, mesh.primitive_count()});
    }

    void after_tessellation(const MeshPart& part) const {
        if (!draw.state->program->geometry) return finish(part.mesh);
        shade_primitives(draw, part, scratch, [this](const MeshPart& emitted) { finish(emitted.mesh); });
    }

    void finish(Mesh& mesh) const {
        const Program& program = *draw.state->program;
        if (draw.command->counters != nullptr) {
            raster::add_shared(draw.command->counters->primitives, mesh.primitive_count());
        }
        if (draw.command->stream_target >= 0 && !program.captured.empty()) capture(program, segment.draw, mesh, output);
        if (draw.state->primitive.rasterizer_discard || program.position < 0) return;
        scratch.clock.enter(Activity::Setup);
        bin_mesh(draw, segment.draw, mesh, scratch);
        scratch.clock.enter(Activity::Vertices);
    }
};

}  // namespace

void process_chunk(std::span<const PreparedDraw> draws, std::span<const Segment> segments, GeometryScratch& scratch,
                   executor::BinMemory& memory, executor::ChunkOutput& output) {
    scratch.clock.enter(Activity::Setup);
    output.clear();
    scratch.draft.clear();
    // A draw with shared vertices has chunks of its own.
    const PreparedDraw& first = draws[segments.front().draw];
    const bool shared = first.shared != nullptr && std::ranges::all_of(segments, [&](const Segment& segment) {
                            return bin_shared(first, segment, scratch);
                        });
    if (!shared) {
        scratch.clock.enter(Activity::Vertices);
        scratch.draft.clear();
        for (const Segment& segment : segments) SegmentJob{draws[segment.draw], segment, scratch, output}.run();
        scratch.clock.enter(Activity::Setup);
    }
    output.bins = write_bins(scratch.draft, [&](size_t bytes) { return output.room_for_bins(bytes, memory); });
    scratch.clock.enter(Activity::Idle);
}

}  // namespace tessera::inline TESSERA_TARGET
