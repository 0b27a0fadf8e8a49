// One stage, with what a program needs to link it to the next.
#pragma once

#include <tessera/compiler.hpp>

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

/// As compile_shaders().
std::vector<Stage> compile_stages(const Device& device, std::span<const ShaderSource> sources);

}  // namespace tessera::spirv
