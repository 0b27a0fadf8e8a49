#include "pipeline/vulkan/objects/memory.hpp"

#include "pipeline/vulkan/device/properties.hpp"

namespace tessera::vulkan {

DeviceMemory::DeviceMemory(VkDeviceSize size) {
    std::optional<executor::Memory> memory = size <= heap_size() ? executor::Memory::allocate(size) : std::nullopt;
    if (!memory) throw Failure{VK_ERROR_OUT_OF_DEVICE_MEMORY};
    memory_ = std::move(*memory);
}

std::span<std::byte> DeviceMemory::place(VkDeviceSize offset, VkDeviceSize size) const {
    const std::span<std::byte> range = range_in(bytes(), offset, size);
    if (range.size() < size) {
        refuse("a resource of {} bytes is bound at offset {} of memory that has {}", size, offset, bytes().size());
    }
    return range;
}

void describe_needs(VkDeviceSize size, VkMemoryRequirements& needs) {
    needs = {.size = size, .alignment = executor::Memory::alignment, .memoryTypeBits = 1};
}

void describe_needs(VkDeviceSize size, VkMemoryRequirements2& needs) {
    describe_needs(size, needs.memoryRequirements);
    if (auto* const dedicated = find_in_chain<VkMemoryDedicatedRequirements>(
            needs.pNext, VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS)) {
        dedicated->prefersDedicatedAllocation = dedicated->requiresDedicatedAllocation = VK_FALSE;
    }
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                         VkDeviceMemory* memory) {
    return device->create(callbacks, memory, info->allocationSize);
}

void free_memory(VkDevice, VkDeviceMemory memory, const VkAllocationCallbacks*) { destroy_object(memory); }

// All memory is the host's own: always mapped, coherent and committed.

VkResult map_memory(VkDevice, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize, VkMemoryMapFlags, void** data) {
    *data = memory->bytes().data() + offset;
    return VK_SUCCESS;
}

void unmap_memory(VkDevice, VkDeviceMemory) {}

VkResult flush_mapped_memory_ranges(VkDevice, uint32_t, const VkMappedMemoryRange*) { return VK_SUCCESS; }

VkResult invalidate_mapped_memory_ranges(VkDevice, uint32_t, const VkMappedMemoryRange*) { return VK_SUCCESS; }

void get_device_memory_commitment(VkDevice, VkDeviceMemory memory, VkDeviceSize* size) {
    *size = memory->bytes().size();
}

}  // namespace tessera::vulkan
