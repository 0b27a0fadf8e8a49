#pragma once

#include "pipeline/vulkan/objects/fixed_state.hpp"
#include "pipeline/vulkan/objects/layouts.hpp"
#include "pipeline/vulkan/objects/shaders.hpp"

namespace tessera::vulkan {

/// Where one of a shader's resources comes from.
struct ResourceSource {
    enum Kind : uint8_t { Buffer, DynamicBuffer, Image, Sampler, PushConstants };

    Kind kind{};
    uint32_t set = 0;
    uint32_t descriptor = 0;
    uint32_t dynamic_offset = 0;  ///< An index into the set's.
    uint32_t min_size = 0;
};

/// A pipeline's stages, compiled and linked.
struct Executable {
    executor::Program program;
    ShaderFunction compute_function = nullptr;
    std::vector<ResourceSource> resources;                   ///< Those of all its stages.
    std::array<uint32_t, stage_count + 1> first_resource{};  ///< By stage.
    uint32_t push_constant_bytes = 0;
    Uses uses = 0;
    std::vector<std::shared_ptr<const void>> code;
};

class Pipeline {
public:
    Pipeline(Device& device, const VkGraphicsPipelineCreateInfo& info, PipelineCache* cache);
    Pipeline(Device& device, const VkComputePipelineCreateInfo& info, PipelineCache* cache);

    /// It reads the fixed part of each buffer without checking.
    [[nodiscard]] const Executable& usual() const { return usual_; }
    /// For buffers that are shorter than that. It is compiled when it is first needed, by any thread.
    [[nodiscard]] const Executable& checked();

    const FixedState state;

private:
    [[nodiscard]] Executable build(PipelineCache* cache) const;
    [[nodiscard]] ResourceSource source_of(const ShaderResource& resource) const;
    [[nodiscard]] executor::Program link(const Stages& stages) const;

    Device& device_;
    PipelineLayout layout_;
    StageSources sources_;
    spirv::Variant variant_;
    Executable usual_;
    std::mutex mutex_;
    std::unique_ptr<Executable> checked_;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkPipeline, Pipeline);
