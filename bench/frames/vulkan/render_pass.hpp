// Turns a Pass's attachments and subpasses into a Vulkan render pass and its framebuffer.
#pragma once

#include "bench/frames/vulkan/resources.hpp"

namespace tessera::bench::vulkan {

struct Target {
    VkRenderPass pass = VK_NULL_HANDLE;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    std::vector<VkClearValue> clears{};
    std::vector<VkImageView> views{};  ///< The colours in their order, then depth, then the resolve targets.
};

Target make_target(LogicalDevice& device, Resources& resources, const Frame& frame, const Pass& pass);

}  // namespace tessera::bench::vulkan
