// The draw behind clears and blits: one rectangle that fills its viewport.
#pragma once

#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/program.hpp"

namespace tessera::executor {

/// `fragment` writes four registers, which go to each colour target that the state has a format for.
Program link_rectangle(ShaderFunction fragment, std::vector<ShaderVariable> inputs);

/// Writes nothing yet. A rectangle's depth is its viewport's.
DrawState rectangle_state(const Program& program, const Rect& rect);

/// `binding` is the fragment function's only one.
Draw rectangle_draw(const DrawState& state, const Binding& binding, uint32_t first_layer, uint32_t layers);

}  // namespace tessera::executor
