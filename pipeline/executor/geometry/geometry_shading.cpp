// Each lane of a geometry shader is one invocation on one primitive. Its k-th vertices form a packet of the new mesh
// just where it wrote them, so nothing is compacted: the lanes that emitted fewer are merely never named.
#include "pipeline/executor/geometry/stage_inputs.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The mesh is handed on when it has this many vertices.
constexpr uint32_t enough_vertices = 1024;

class InvocationRun {
public:
    InvocationRun(const PreparedDraw& draw, const Mesh& input, GeometryScratch& scratch)
        : draw_(draw), stage_(draw.state->program->geometry), input_(input), mesh_(scratch.emitted) {}

    /// Runs up to 16 invocations, counting those of all the input's primitives in order.
    void run(uint32_t first, uint32_t count, Register* inputs) const {
        Register primitives, invocations;
        uint32_t primitive = first / stage_.invocations, invocation = first % stage_.invocations;
        for (uint32_t lane = 0; lane < lane_count; ++lane) {
            primitives.lane[lane] = primitive, invocations.lane[lane] = invocation;
            if (lane + 1 < count && ++invocation == stage_.invocations) invocation = 0, ++primitive;
        }
        gather_primitives(stage_, input_, UInt::load(&primitives), inputs);
        if (stage_.invocation_index >= 0) inputs[stage_.invocation_index] = invocations;

        Register* const outputs = mesh_.vertices.room_for(stage_.output_registers);
        for (uint32_t slot = 0; slot < stage_.output_vertices; ++slot) {
            UInt(uint32_t(Emitted::None)).store(marks(outputs, slot));
        }
        LaneBits live = first_lanes(count);
        stage_.function({draw_.command->bindings[size_t(ShaderStage::Geometry)], inputs, outputs, &live, 1,
                         &draw_.state->raster.constants});

        const size_t first_corner = mesh_.corners.size();
        uint32_t slots = list_primitives(outputs, 0, primitives.lane[0]);
        if (lanes_agree(outputs, live) && !draw_.state->program->reads_primitive_ids()) {
            const size_t each = mesh_.corners.size() - first_corner;
            uint32_t* const corners = mesh_.corners.room_for(each * count + lane_count) - each;
            repeat(corners, each, each * count, 1);
            mesh_.corners.end_at(corners + each * count);
        } else {
            for (uint32_t lane = 1; lane < count; ++lane) {
                slots = std::max(slots, list_primitives(outputs, lane, primitives.lane[lane]));
            }
        }
        mesh_.hold_vertices(mesh_.vertex_count + slots * lane_count, stage_.output_stride);
    }

private:
    [[nodiscard]] Register* marks(Register* outputs, uint32_t slot) const {
        return outputs + size_t{slot} * stage_.output_stride + stage_.emitted;
    }

    /// Whether they all emitted the same strips.
    [[nodiscard]] bool lanes_agree(Register* outputs, LaneBits lanes) const {
        for (uint32_t slot = 0; slot < stage_.output_vertices; ++slot) {
            const Register* const own = marks(outputs, slot);
            if (((UInt::load(own) != own->lane[0]).bits() & lanes) != 0) return false;
            if (Emitted(own->lane[0]) == Emitted::None) break;
        }
        return true;
    }

    /// Returns how many vertices the lane emitted.
    uint32_t list_primitives(Register* outputs, uint32_t lane, uint32_t input_primitive) const {
        const uint32_t first_vertex = mesh_.vertex_count + lane, each = mesh_.corners_each;
        const ProvokingVertex provoking = draw_.state->primitive.provoking_vertex;
        uint32_t* const first = mesh_.corners.room_for(size_t{stage_.output_vertices} * each);
        uint32_t* out = first;
        const auto write = [&](auto... slots) { ((*out++ = first_vertex + slots * lane_count), ...); };
        uint32_t slot = 0;
        for (uint32_t start = 0; slot < stage_.output_vertices; ++slot) {
            const auto mark = Emitted(marks(outputs, slot)->lane[lane]);
            if (mark == Emitted::None) break;
            if (mark == Emitted::StartsStrip) start = slot;
            if (slot + 1 - start >= each) unroll_strip(stage_.topology, provoking, start, slot, write);
        }
        mesh_.corners.end_at(out);
        if (draw_.state->program->reads_primitive_ids()) {
            const size_t added = (out - first) / each;
            mesh_.ids.end_at(std::fill_n(mesh_.ids.room_for(added), added, input_.ids[input_primitive]));
        }
        return slot;
    }

    const PreparedDraw& draw_;
    const executor::GeometryStage& stage_;
    const Mesh& input_;
    Mesh& mesh_;
};

}  // namespace

void shade_primitives(const PreparedDraw& draw, const MeshPart& input, GeometryScratch& scratch,
                      const NextStage& next) {
    const executor::GeometryStage& stage = draw.state->program->geometry;
    const uint32_t begin = input.first * stage.invocations, end = input.end * stage.invocations;
    if (draw.command->counters != nullptr) {
        raster::add_shared(draw.command->counters->geometry_invocations, end - begin);
    }

    Mesh& mesh = scratch.emitted;
    mesh.start(stage.output_stride, vertices_per_primitive(stage.topology));
    Register* const inputs = blank_inputs(stage, scratch);
    const InvocationRun invocations(draw, input.mesh, scratch);
    for (uint32_t first = begin; first < end; first += lane_count) {
        invocations.run(first, std::min<uint32_t>(end - first, lane_count), inputs);
        if (mesh.vertex_count < enough_vertices && first + lane_count < end) continue;
        if (mesh.corners.size() > 0) next({mesh, 0, mesh.primitive_count()});
        mesh.clear();
    }
}

}  // namespace tessera::inline TESSERA_TARGET
