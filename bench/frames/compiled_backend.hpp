// Tessera with a Frame's GLSL in place of its C++ shaders. It needs the library tessera_bench_compiled, which exists
// only if the compiler is built.
#pragma once

#include <functional>

#include "bench/frames/backend.hpp"

namespace tessera::bench {

using SpirvRewrite = std::function<void(std::vector<uint32_t>& words)>;

/// It compiles the very SPIR-V that Vulkan drivers get, after `rewrite` if there is one.
std::unique_ptr<Backend> make_compiled_backend(const Device& device, const SpirvRewrite& rewrite = {});

}  // namespace tessera::bench
