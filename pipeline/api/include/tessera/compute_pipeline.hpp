// A compute shader, checked once and then immutable.
#pragma once

#include <cstdint>
#include <string>
#include <tessera/core/shader_interface.hpp>
#include <tessera/resources.hpp>

namespace tessera {

namespace detail {
struct ComputePipelineObject;
}  // namespace detail

struct ComputePipelineDescriptor {
    Shader shader{};  ///< From compile_shader().
    std::string label{};
};

class ComputePipeline : public detail::Handle<detail::ComputePipelineObject> {
public:
    [[nodiscard]] const std::string& label() const;
};

/// What dispatch_indirect() reads: the number of workgroups along each axis.
struct DispatchArguments {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;
};

}  // namespace tessera
