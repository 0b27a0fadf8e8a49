// Turns a Pipeline into Vulkan's.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/frames/vulkan/device.hpp"

namespace tessera::bench::vulkan {

/// Where a pipeline is used.
struct PipelineSetting {
    VkPipelineLayout layout;
    VkRenderPass pass;
    uint32_t subpass;
};

/// What a Draw holds is dynamic state. Throws Unsupported if the device lacks a feature that the pipeline needs.
VkPipeline make_pipeline(LogicalDevice& device, const Pipeline& pipeline, const PipelineSetting& setting);

}  // namespace tessera::bench::vulkan
