#include "pipeline/vulkan/objects/buffer.hpp"

#include <tessera/core/limits.hpp>

#include "pipeline/vulkan/device/formats.hpp"

namespace tessera::vulkan {

std::byte* Buffer::at(VkDeviceSize offset, VkDeviceSize length) const {
    if (range(offset, length).size() < length) {
        refuse("a command uses {} bytes at offset {} of a buffer that has {} bound", length, offset, bytes.size());
    }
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
    for (const VkBindBufferMemoryInfo& info : std::span(infos, count)) {
        bind_buffer_memory(device, info.buffer, info.memory, info.memoryOffset);
    }
    return VK_SUCCESS;
}

VkResult create_buffer_view(VkDevice device, const VkBufferViewCreateInfo* info, const VkAllocationCallbacks* callbacks,
                            VkBufferView* view) {
    return device->create(callbacks, view, *device, *info);
}

void destroy_buffer_view(VkDevice, VkBufferView view, const VkAllocationCallbacks*) { destroy_object(view); }

}  // namespace tessera::vulkan
