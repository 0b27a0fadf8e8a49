// Stages that are compiled together, so that they fit each other.
#pragma once

#include <string_view>
#include <tessera/compiler.hpp>

namespace tessera {

/// The stages that it lacks are empty, as RenderPipelineDescriptor wants them.
struct Program {
    CompiledShader vertex, control, evaluation, geometry, fragment, compute;
    TessellationState tessellation_state;  ///< From what the two tessellation stages say.

    [[nodiscard]] Shaders shaders() const { return {vertex, fragment}; }
    [[nodiscard]] Tessellation tessellation() const { return {control, evaluation, tessellation_state}; }
    /// What the xfb_ qualifiers of the last stage before clipping say.
    [[nodiscard]] const std::vector<StreamOutputLayout>& stream_output() const {
        return (geometry ? geometry : evaluation ? evaluation : vertex).stream_output;
    }

    /// For VertexAttribute::location. A matrix or an array takes further locations after this one. Throws
    /// ValidationError if the vertex shader declares no such attribute.
    [[nodiscard]] uint32_t attribute(std::string_view name) const;
};

/// Compiles one source for each stage, in parallel. Varyings without a location are matched by name. Throws
/// ShaderError.
Program compile_program(const Device& device, const std::vector<ShaderSource>& sources);

}  // namespace tessera
