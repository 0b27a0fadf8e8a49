// Runs shaders on the executor, as the Vulkan driver does, for what the C++ API cannot reach.
#pragma once

#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/spirv/variant.hpp"
#include "tests/spirv/kernel.hpp"

namespace tessera::test {

Shader compile_variant(const ShaderSource& source, const spirv::Variant& variant = {});

inline Binding binding_of(std::span<uint32_t> words) { return {words.data(), words.size_bytes()}; }
inline Binding binding_of(SampledImage& image) { return {&image, sizeof image}; }

/// The words stay the caller's. Each is a texel of one 32-bit channel.
SampledImage image_of(Numbers& words, executor::ImageLayout layout, ViewDimension dimension);

/// Runs one workgroup. Each of the shader's resources gets the entry of its binding number, or a sampler `sampler`.
void dispatch_directly(const Shader& shader, const std::vector<Binding>& bindings, SamplerState sampler = {});

/// Three vertices, into a target of 2x2 pixels of one unsigned integer.
struct DirectDraw {
    std::vector<Shader> shaders;
    std::vector<Binding> bindings{};
    uint32_t samples = 1;
    uint32_t layers = 1;
    uint32_t view_index = 0;
    std::vector<float> attributes{};  ///< Four for each location, the same for all vertices.
};
/// By layer, sample, row and column.
Numbers draw_directly(const DirectDraw& draw);

}  // namespace tessera::test
