// Shaders written straight against the shader interface, as a compiler's are.
#pragma once

#include <tessera/core/sampling.hpp>
#include <tessera/core/shader_interface.hpp>

#include "tests/api/rig.hpp"

namespace tessera::test {

inline Shader plain_shader(ShaderStage stage, ShaderFunction function, std::vector<ShaderResource> resources = {}) {
    Shader shader{.stage = stage, .resources = std::move(resources)};
    shader.functions.fill(function);
    shader.input_registers = stage == ShaderStage::Compute ? 1 : 0;
    return shader;
}

/// Calls Body(bindings, workgroup) for each workgroup.
template <auto Body>
Shader compute_shader(std::vector<ShaderResource> resources = {}) {
    const auto function = [](const ShaderBatch& batch) {
        for (size_t p = 0; p < batch.packets; ++p) {
            Workgroup group{};
            std::memcpy(&group, batch.inputs[p].lane, sizeof group);
            Body(batch.bindings, group);
        }
    };
    return plain_shader(ShaderStage::Compute, function, std::move(resources));
}

inline uint32_t* words_of(const Binding& binding) { return static_cast<uint32_t*>(binding.data); }
inline const SampledImage& image_of(const Binding& binding) { return *static_cast<const SampledImage*>(binding.data); }

struct ComputeRig : Rig {
    using RecordCompute = std::function<void(ComputePass&)>;

    /// Labelled "kernel".
    [[nodiscard]] ComputePipeline kernel(const Shader& shader) const {
        return device.create_compute_pipeline({shader, "kernel"});
    }
    /// Submits a pass labelled "work", whose group 0 has `entries`.
    Fence compute(const Shader& shader, const std::vector<BindGroupEntry>& entries, const RecordCompute& record) const {
        return encode([&](CommandEncoder& encoder) {
            encoder.compute_pass("work", [&](ComputePass& pass) {
                pass.set_pipeline(kernel(shader));
                pass.set_bind_group(0, device.create_bind_group({entries, "group"}));
                record(pass);
            });
        });
    }
    Fence compute_once(const Shader& shader, const std::vector<BindGroupEntry>& entries) const {
        return compute(shader, entries, [](ComputePass& pass) { pass.dispatch(1); });
    }
    [[nodiscard]] std::vector<uint32_t> words(const Buffer& buffer) const {
        return elements_of<uint32_t>(device.read(buffer));
    }
};

}  // namespace tessera::test
