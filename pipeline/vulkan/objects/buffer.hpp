// Buffers, and their views as texels.
#pragma once

#include "pipeline/vulkan/objects/memory.hpp"

namespace tessera::vulkan {

struct Buffer {
    explicit Buffer(VkDeviceSize its_size) : size(its_size) {}

    [[nodiscard]] std::span<std::byte> range(VkDeviceSize offset, VkDeviceSize length = VK_WHOLE_SIZE) const {
        return range_in(bytes, offset, length);
    }
    /// Refuses a range that does not lie within it.
    [[nodiscard]] std::byte* at(VkDeviceSize offset, VkDeviceSize length) const;

    VkDeviceSize size;
    std::span<std::byte> bytes;  ///< Empty until it is bound.
};

/// Shaders see it as a 1D texture.
struct BufferView {
    BufferView(const Device& device, const VkBufferViewCreateInfo& info);

    SampledImage sampled;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkBuffer, Buffer);
TESSERA_HANDLE(VkBufferView, BufferView);
