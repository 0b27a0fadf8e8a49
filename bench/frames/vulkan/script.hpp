// Turns a Frame into the Vulkan calls that record it.
#pragma once

#include <functional>
#include <vector>

#include "bench/frames/vulkan/resources.hpp"

namespace tessera::bench::vulkan {

using Script = std::vector<std::function<void(VkCommandBuffer)>>;

/// Within a subpass, no call sets what is set already.
Script write_script(LogicalDevice& device, Resources& resources, const Frame& frame);

}  // namespace tessera::bench::vulkan
