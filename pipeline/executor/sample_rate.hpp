#pragma once

#include <algorithm>
#include <tessera/core/shader_interface.hpp>

namespace tessera::executor {

/// Whether a fragment shader has an input that differs between the samples of a pixel.
inline bool runs_for_each_sample(const Shader& shader) {
    return std::ranges::any_of(shader.inputs, [](const ShaderVariable& input) {
        using enum Semantic;
        return input.sampling == Sampling::Sample || input.semantic == SampleIndex ||
               input.semantic == SamplePosition || input.semantic == InputAttachment;
    });
}

}  // namespace tessera::executor
