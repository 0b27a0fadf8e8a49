#pragma once

#include <tessera/core/state.hpp>

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

/// Undefined for one that the driver lacks.
Format find_format(VkFormat format);
/// Refuses one that the driver lacks.
Format format_of(VkFormat format);

Aspect aspect_of(VkImageAspectFlags aspects);

}  // namespace tessera::vulkan
