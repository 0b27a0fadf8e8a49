// Compiled stages that a program can save, and hand back in a later run.
#pragma once

#include "pipeline/vulkan/device/device.hpp"

namespace tessera::vulkan {

struct PipelineCache {
    /// Data from another build or driver is ignored, and damaged data is taken up to the damage.
    explicit PipelineCache(const VkPipelineCacheCreateInfo& info);

    spirv::MemoryCache entries;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkPipelineCache, PipelineCache);
