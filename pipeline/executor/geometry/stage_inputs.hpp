// Fills the inputs of the shaders that see whole patches and primitives.
#pragma once

#include <algorithm>
#include <tessera/simd/movement.hpp>

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

/// One packet of inputs. Those that nothing is wired to stay zero.
inline Register* blank_inputs(const executor::LinkedStage& stage, GeometryScratch& scratch) {
    Register* const inputs = scratch.inputs.start_with_room_for(stage.input_registers);
    std::fill_n(inputs, stage.input_registers, Register{});
    return inputs;
}

/// Gives each lane the vertices and the id of its primitive.
inline void gather_primitives(const executor::LinkedStage& stage, const Mesh& mesh, const UInt& primitives,
                              Register* inputs) {
    if (stage.primitive_id >= 0) gather<4>(mesh.ids.data(), spill(primitives).lane).store(inputs + stage.primitive_id);
    const Register first_corners = spill(primitives * mesh.corners_each);
    for (uint32_t k = 0; k < std::min(stage.input_vertices, mesh.corners_each); ++k, inputs += stage.input_stride) {
        const UInt vertices = gather<4>(mesh.corners.data() + k, first_corners.lane);
        const Register words = spill(mesh.first_word(vertices));
        // Points in order are a packet of the earlier stage's outputs as it stands.
        const bool in_order =
            words.lane[0] % lane_count == 0 && all(UInt::load(&words) == UInt::lane_index() + words.lane[0]);
        for (const executor::Wire wire : stage.wires) {
            const Register* const from = mesh.vertices.data() + wire.from;
            (in_order ? UInt::load(from + words.lane[0] / lane_count) : gather<4>(from, words.lane))
                .store(inputs + wire.to);
        }
    }
}

}  // namespace tessera::inline TESSERA_TARGET
