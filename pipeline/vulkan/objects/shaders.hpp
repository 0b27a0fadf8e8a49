// Shader modules, and the stages of a pipeline as the compiler takes them.
#pragma once

#include "pipeline/spirv/stage.hpp"
#include "pipeline/vulkan/objects/pipeline_cache.hpp"

namespace tessera::vulkan {

using Words = std::shared_ptr<const std::vector<uint32_t>>;

struct ShaderModule {
    explicit ShaderModule(const VkShaderModuleCreateInfo& info);

    Words words;  ///< Pipelines may outlive the handle.
};

/// By ShaderStage.
using Stages = std::array<spirv::Stage, stage_count + 1>;

class StageSources {
public:
    StageSources(std::span<const VkPipelineShaderStageCreateInfo> stages, uint32_t patch_points);

    /// `cache` may be null. Throws ShaderError.
    [[nodiscard]] Stages compile(Device& device, const spirv::Variant& variant, PipelineCache* cache) const;

private:
    struct Source {
        ShaderSource without_words;
        Words words;
    };

    std::vector<Source> sources_;
    uint32_t patch_points_;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkShaderModule, ShaderModule);
