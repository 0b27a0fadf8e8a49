// Finds the builds of a shader for each instruction set.
#pragma once

#include <tessera/core/shader_interface.hpp>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::reflection {

/// Fills shader.functions and shader.compiled_for with the builds of Entry::run.
template <class Entry>
void find_variants(Shader& shader) {
    shader.functions.fill(&Entry::run);
    shader.compiled_for.fill(Isa::TESSERA_TARGET_ISA);
}

}  // namespace tessera::inline TESSERA_TARGET::reflection
