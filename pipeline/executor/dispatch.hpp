// Runs compute shaders.
#pragma once

#include <array>
#include <tessera/core/shader_interface.hpp>

#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

struct Dispatch {
    ShaderFunction function = nullptr;
    const Binding* bindings = nullptr;  ///< One for each of the shader's resources.
    std::array<uint32_t, 3> count{};    ///< Of workgroups.
    /// If given, the counts are read from here when the dispatch starts.
    const std::byte* indirect = nullptr;
    std::array<uint32_t, 3> base{};  ///< Added to each workgroup's id.
};

/// Returns when every workgroup has run, and throws what the shader threw. A count beyond limits::workgroups runs none.
void run_dispatch(Workers& workers, const Dispatch& dispatch);

}  // namespace tessera::executor
