#pragma once

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

inline constexpr uint32_t most_descriptor_sets = 8;
inline constexpr uint32_t most_set_descriptors = 1 << 16;
inline constexpr VkSampleCountFlags sample_counts = VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT;

const VkPhysicalDeviceProperties& device_properties();

/// The machine's memory, in bytes.
VkDeviceSize heap_size();

}  // namespace tessera::vulkan
