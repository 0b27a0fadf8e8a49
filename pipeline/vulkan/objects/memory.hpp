// The memory that buffers and images are bound to.
#pragma once

#include "pipeline/executor/transfer/memory.hpp"
#include "pipeline/vulkan/device/device.hpp"

namespace tessera::vulkan {

/// As much of the range as lies within the bytes. VK_WHOLE_SIZE takes the rest.
inline std::span<std::byte> range_in(std::span<std::byte> bytes, VkDeviceSize offset, VkDeviceSize size) {
    const std::span<std::byte> rest = bytes.subspan(std::min<size_t>(offset, bytes.size()));
    return rest.first(std::min<size_t>(size, rest.size()));
}

class DeviceMemory {
public:
    explicit DeviceMemory(VkDeviceSize size);

    /// Refuses a range that does not lie within it.
    [[nodiscard]] std::span<std::byte> place(VkDeviceSize offset, VkDeviceSize size) const;
    [[nodiscard]] std::span<std::byte> bytes() const { return memory_.bytes(); }

private:
    executor::Memory memory_;
};

/// For a resource of this many bytes.
void describe_needs(VkDeviceSize size, VkMemoryRequirements& needs);
void describe_needs(VkDeviceSize size, VkMemoryRequirements2& needs);

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDeviceMemory, DeviceMemory);
