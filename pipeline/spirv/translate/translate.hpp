// From a SPIR-V module to an object file with one ShaderFunction.
#pragma once

#include <tessera/compiler.hpp>

#include "pipeline/spirv/variant.hpp"

namespace tessera::spirv {

struct Translation {
    std::span<const uint32_t> words;
    const ShaderSource& source;  ///< For its stage, entry point, constants and patch points.
    Isa isa;
    /// Depth runs from -w to w in clip space, and gl_FragCoord.y, dFdy and gl_PointCoord go by y in clip space. A
    /// private variable called gl_DepthRange gets the viewport's.
    bool webgl = false;
    Variant variant{};
};

struct ObjectCode {
    CompiledShader shader;  ///< Without its functions.
    std::vector<uint8_t> object;
};

/// Validates the module first. Throws ShaderError, with a message that does not name the source. The thread must have
/// the default floating-point modes.
ObjectCode translate(const Translation& translation);

}  // namespace tessera::spirv
