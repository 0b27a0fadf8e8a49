// The control shader runs once on a segment's patches, one in each lane. The evaluation shader's packets are filled
// with domain points across patches, so low levels waste no lanes.
#include "pipeline/executor/geometry/stage_inputs.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using executor::Tessellator;

class PatchRun {
public:
    PatchRun(const PreparedDraw& draw, uint32_t slice, GeometryScratch& scratch, const NextStage& next)
        : draw_(draw),
          program_(*draw.state->program),
          scratch_(scratch),
          mesh_(scratch.tessellated),
          next_(next),
          slice_first_(slice * (executor::most_tessellated / draw.state->slices)),
          slice_end_(slice_first_ + executor::most_tessellated / draw.state->slices) {}

    void run() {
        const uint32_t patches = scratch_.shaded.primitive_count();
        run_control_shader(patches);
        mesh_.start(program_.evaluation.output_registers, vertices_per_primitive(program_.evaluation.state));
        uint32_t dropped = 0;
        for (uint32_t patch = 0; patch < patches; ++patch) {
            if (scratch_.tessellator.tessellate(program_.evaluation.state, levels_of(patch))) {
                add_patch(patch);
            } else {
                ++dropped;
            }
            if (mesh_.primitive_count() >= executor::chunk_primitives) hand_on();
        }
        hand_on();
        if (DrawCounters* const counters = draw_.command->counters; counters != nullptr && slice_first_ == 0) {
            raster::add_shared(counters->patches, patches);
            raster::add_shared(counters->patches_dropped, dropped);
        }
    }

private:
    void run_control_shader(uint32_t patches) {
        const executor::ControlStage& stage = program_.control;
        const UInt own = min(UInt::lane_index(), patches - 1);
        Register* const inputs = blank_inputs(stage, scratch_);
        gather_primitives(stage, scratch_.shaded, own, inputs);
        if (program_.reads_primitive_ids()) patch_ids_ = spill(gather<4>(scratch_.shaded.ids.data(), spill(own).lane));
        LaneBits live = first_lanes(patches);
        stage.function({draw_.command->bindings[size_t(ShaderStage::TessControl)], inputs,
                        scratch_.patches.resize(stage.output_registers), &live, 1, &draw_.state->raster.constants});
    }

    [[nodiscard]] executor::PatchLevels levels_of(uint32_t patch) const {
        const auto level = [&](int first, int c) {
            return first < 0 ? 0 : std::bit_cast<float>(scratch_.patches[first + c].lane[patch]);
        };
        const int outer = program_.control.outer_levels, inner = program_.control.inner_levels;
        return {level(outer, 0), level(outer, 1), level(outer, 2), level(outer, 3), level(inner, 0), level(inner, 1)};
    }

    void add_patch(uint32_t patch) {
        const Tessellator& pattern = scratch_.tessellator;
        const auto primitives = uint32_t(pattern.corners().size() / mesh_.corners_each), first = made_;
        made_ += primitives;
        if (made_ <= slice_first_ || first >= slice_end_) return;
        if (mesh_.corners.size() == 0) mesh_first_ = first;

        const uint32_t base = mesh_.vertex_count;
        const size_t points = pattern.u().size(), padded = base + points + lane_count;
        std::memcpy(scratch_.domain_u.resize(padded) + base, pattern.u().data(), pattern.u().size_bytes());
        std::memcpy(scratch_.domain_v.resize(padded) + base, pattern.v().data(), pattern.v().size_bytes());
        uint32_t* const patches = scratch_.domain_patch.resize(padded + lane_count) + base;
        for (size_t i = 0; i < points + lane_count; i += lane_count) UInt(patch).store(patches + i);
        mesh_.vertex_count += uint32_t(points);

        const std::span<const uint32_t> own = pattern.corners();
        uint32_t* const corners = mesh_.corners.room_for(own.size() + lane_count);
        for (size_t i = 0; i < own.size(); i += lane_count) (UInt::load(&own[i]) + base).store(corners + i);
        mesh_.corners.end_at(corners + own.size());
        if (program_.reads_primitive_ids()) {
            mesh_.ids.end_at(std::fill_n(mesh_.ids.room_for(primitives), primitives, patch_ids_.lane[patch]));
        }
    }

    void hand_on() {
        if (mesh_.corners.size() == 0) return;
        run_evaluation_shader();
        next_({mesh_, std::max(slice_first_, mesh_first_) - mesh_first_,
               std::min(slice_end_ - mesh_first_, mesh_.primitive_count())});
        mesh_.clear();
    }

    void run_evaluation_shader() {
        const executor::EvaluationStage& stage = program_.evaluation;
        const uint32_t count = mesh_.vertex_count;
        UInt(scratch_.domain_u[count - 1]).store(&scratch_.domain_u[count]);
        UInt(scratch_.domain_v[count - 1]).store(&scratch_.domain_v[count]);
        Register* const inputs = blank_inputs(stage, scratch_);
        Register* outputs = mesh_.hold_vertices(count, stage.output_registers);
        UInt filled_for = ~0U;
        for (uint32_t first = 0; first < count; first += lane_count, outputs += stage.output_registers) {
            // Most packets lie in the same patch as the one before, whose inputs then stand.
            if (const UInt patches = UInt::load(&scratch_.domain_patch[first]); any(patches != filled_for)) {
                for (const executor::Wire wire : stage.wires) {
                    lookup(scratch_.patches[wire.from], patches).store(inputs + wire.to);
                }
                if (stage.primitive_id >= 0) lookup(patch_ids_, patches).store(inputs + stage.primitive_id);
                filled_for = patches;
            }
            if (stage.tess_coord >= 0) write_coordinates(first, inputs + stage.tess_coord);
            LaneBits live = first_lanes(count - first);
            stage.function({draw_.command->bindings[size_t(ShaderStage::TessEvaluation)], inputs, outputs, &live, 1,
                            &draw_.state->raster.constants});
        }
    }

    void write_coordinates(uint32_t first, Register* to) const {
        const Int u = Int::load(&scratch_.domain_u[first]), v = Int::load(&scratch_.domain_v[first]);
        const Int w = program_.evaluation.state.domain == Domain::Triangles ? Tessellator::unit - u - v : 0;
        for (const Int& coordinate : {u, v, w}) (Float(coordinate) * (1.0F / Tessellator::unit)).store(to++);
    }

    Register patch_ids_{};
    const PreparedDraw& draw_;
    const Program& program_;
    GeometryScratch& scratch_;
    Mesh& mesh_;
    const NextStage& next_;
    // These count the segment's tessellated primitives.
    uint32_t slice_first_, slice_end_;
    uint32_t made_ = 0;
    uint32_t mesh_first_ = 0;
};

}  // namespace

void tessellate(const PreparedDraw& draw, uint32_t slice, GeometryScratch& scratch, const NextStage& next) {
    PatchRun(draw, slice, scratch, next).run();
}

}  // namespace tessera::inline TESSERA_TARGET
