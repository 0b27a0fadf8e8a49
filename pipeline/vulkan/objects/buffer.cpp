#include "pipeline/vulkan/objects/buffer.hpp"

#include "pipeline/vulkan/device/formats.hpp"
#include "pipeline/vulkan/device/properties.hpp"

namespace tessera::vulkan {

DeviceMemory::DeviceMemory(VkDeviceSize size) {
    std::optional<executor::Memory> memory = size <= heap_size() ? executor::Memory::allocate(size) : std::nullopt;
    if (!memory) throw Failure{VK_ERROR_OUT_OF_DEVICE_MEMORY};
    memory_ = std::move(*memory);
}

std::span<std::byte> DeviceMemory::place(VkDeviceSize offset, VkDeviceSize size) const {
    const std::span<std::byte> range = range_in(bytes(), offset, size);
    if (range.size() < size)
        refuse("a resource of {} bytes is bound at offset {} of memory that has {}", size, offset, bytes().size());
    return range;
}

std::byte* Buffer::at(VkDeviceSize offset, VkDeviceSize length) const {
    if (range(offset, length).size() < length)
        refuse("a command uses {} bytes at offset {} of a buffer that has {} bound", length, offset, bytes.size());
    return bytes.data() + offset;
}

BufferView::BufferView(const Device& device, const VkBufferViewCreateInfo& info) : sampled(device.blank_image) {
    const Format format = format_of(info.format);
    const std::span<std::byte> bytes = info.buffer->range(info.offset, info.range);
    if (bytes.size() < format_info(format).bytes) return;
    sampled.texels = bytes.data();
    sampled.format = format;
    sampled.dimension = ViewDimension::D1;
    sampled.width = sampled.row_pitch = uint32_t(bytes.size() / format_info(format).bytes);
    device.kernels.prepare_sampling(sampled);
}

void describe_needs(VkDeviceSize size, VkMemoryRequirements& needs) {
    needs = {.size = size, .alignment = executor::Memory::alignment, .memoryTypeBits = 1};
}

void describe_needs(VkDeviceSize size, VkMemoryRequirements2& needs) {
    describe_needs(size, needs.memoryRequirements);
    if (auto* const dedicated =
            find_in_chain<VkMemoryDedicatedRequirements>(needs.pNext, VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS))
        dedicated->prefersDedicatedAllocation = dedicated->requiresDedicatedAllocation = VK_FALSE;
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

VkResult create_buffer(VkDevice device, const VkBufferCreateInfo* info, const VkAllocationCallbacks* callbacks,
                       VkBuffer* buffer) {
    if (info->size > limits::buffer_size) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return device->create(callbacks, buffer, info->size);
}

void destroy_buffer(VkDevice, VkBuffer buffer, const VkAllocationCallbacks*) { destroy_object(buffer); }

void get_buffer_memory_requirements(VkDevice, VkBuffer buffer, VkMemoryRequirements* needs) {
    describe_needs(buffer->size, *needs);
}

void get_buffer_memory_requirements2(VkDevice, const VkBufferMemoryRequirementsInfo2* info,
                                     VkMemoryRequirements2* needs) {
    describe_needs(info->buffer->size, *needs);
}

VkResult bind_buffer_memory(VkDevice, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    buffer->bytes = memory->place(offset, buffer->size);
    return VK_SUCCESS;
}

VkResult bind_buffer_memory2(VkDevice device, uint32_t count, const VkBindBufferMemoryInfo* infos) {
    for (const VkBindBufferMemoryInfo& info : std::span(infos, count))
        bind_buffer_memory(device, info.buffer, info.memory, info.memoryOffset);
    return VK_SUCCESS;
}

VkResult create_buffer_view(VkDevice device, const VkBufferViewCreateInfo* info, const VkAllocationCallbacks* callbacks,
                            VkBufferView* view) {
    return device->create(callbacks, view, *device, *info);
}

void destroy_buffer_view(VkDevice, VkBufferView view, const VkAllocationCallbacks*) { destroy_object(view); }

}  // namespace tessera::vulkan
