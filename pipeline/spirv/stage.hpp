// One stage, with what a program needs to link it to the next.
#pragma once

#include <functional>
#include <tessera/compiler.hpp>

#include "pipeline/spirv/cache/cache.hpp"
#include "pipeline/spirv/variant.hpp"

namespace tessera::spirv {

/// The locations that the compiler chose, because the source gave none.
struct ChosenLocations {
    std::vector<uint32_t> inputs, outputs;
};

struct Stage {
    CompiledShader shader;
    ChosenLocations chosen;
    std::string name{};  ///< The source's, for messages. The cache does not hold it.
};

/// What the source or its name says. SPIR-V need not say.
std::optional<ShaderStage> named_stage(const ShaderSource& source);

/// Takes the stage from the first of the caches that has it, or else compiles it, and gives it to those before.
Stage compile_stage(const ShaderSource& given, const Variant& variant, Isa isa, std::span<Cache* const> caches);

/// Calls compile(index) for each index, on up to `threads` threads. It throws what the lowest index threw.
void compile_together(unsigned threads, size_t count, const std::function<void(size_t)>& compile);

/// What two tessellation stages say together. Throws ShaderError if they disagree.
TessellationState merge_modes(const Stage& control, const Stage& evaluation);

/// As compile_shaders().
std::vector<Stage> compile_stages(const Device& device, std::span<const ShaderSource> sources);

}  // namespace tessera::spirv
