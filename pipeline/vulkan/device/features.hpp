#pragma once

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

/// Throws if the device would have a feature that the driver lacks.
void check_features(const VkDeviceCreateInfo& info);

}  // namespace tessera::vulkan
