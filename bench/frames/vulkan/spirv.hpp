// Compiles a pipeline's GLSL to SPIR-V with glslang.
#pragma once

#include <map>
#include <vector>

#include "bench/frames/glsl.hpp"

namespace tessera::bench::vulkan {

/// OpenGL numbers blocks and textures apart. In the one descriptor set here, the textures come after the blocks.
inline constexpr uint32_t first_texture_binding = max_uniform_blocks;

/// For one thread at a time. It compiles each text once in a process. Throws std::runtime_error with the compiler's
/// first complaint.
std::map<GlslStage, std::vector<uint32_t>> compile_to_spirv(const Pipeline& pipeline);

}  // namespace tessera::bench::vulkan
