// Gives locations and bindings to what the source left without. `mapped` is the module's twin, as Generated has it.
#pragma once

#include "pipeline/spirv/glsl/module.hpp"
#include "pipeline/spirv/stage.hpp"

namespace tessera::glsl {

/// In order of declaration, around those that the source gives.
spirv::ChosenLocations choose_locations(Module& module, const Module& mapped, ShaderStage stage);

/// From a range that is the stage's own, and lies beyond every binding that GLSL can write.
void choose_bindings(Module& module, const Module& mapped, ShaderStage stage);

}  // namespace tessera::glsl
