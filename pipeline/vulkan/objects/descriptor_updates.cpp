// Writes and copies of descriptors, directly and through templates.
#include "pipeline/vulkan/objects/descriptor_set.hpp"
#include "pipeline/vulkan/objects/image.hpp"

namespace tessera::vulkan {

struct DescriptorUpdateTemplate {
    explicit DescriptorUpdateTemplate(const VkDescriptorUpdateTemplateCreateInfo& info)
        : entries(info.pDescriptorUpdateEntries, info.pDescriptorUpdateEntries + info.descriptorUpdateEntryCount) {}

    std::vector<VkDescriptorUpdateTemplateEntry> entries;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDescriptorUpdateTemplate, DescriptorUpdateTemplate);

namespace tessera::vulkan {

namespace {

constexpr bool holds_texels(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

/// A template's data need not be aligned.
template <class T>
T read_info(const std::byte* from) {
    T info;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer.
    std::memcpy(static_cast<void*>(&info), from, sizeof(T));
    return info;
}

void write_descriptor(Descriptor& descriptor, VkDescriptorType type, const std::byte* source) {
    if (holds_buffer(type)) {
        const auto info = read_info<VkDescriptorBufferInfo>(source);
        const std::span<std::byte> bytes = info.buffer->range(info.offset, info.range);
        descriptor = {.resource = {bytes.data(), bytes.size()}, .room = info.buffer->range(info.offset).size()};
    } else if (holds_texels(type)) {
        descriptor.resource.data = &read_info<VkBufferView>(source)->sampled;
    } else {
        const auto info = read_info<VkDescriptorImageInfo>(source);
        if (type != VK_DESCRIPTOR_TYPE_SAMPLER) descriptor.resource.data = &info.imageView->sampled;
        if (holds_sampler(type) && !descriptor.immutable_sampler) descriptor.sampler = &info.sampler->state;
    }
}

void write_descriptors(DescriptorSet& set, const VkDescriptorUpdateTemplateEntry& entry, const void* data) {
    const std::byte* source = static_cast<const std::byte*>(data) + entry.offset;
    for (Descriptor& descriptor : set.range(entry.dstBinding, entry.dstArrayElement, entry.descriptorCount)) {
        write_descriptor(descriptor, entry.descriptorType, std::exchange(source, source + entry.stride));
    }
}

void write_descriptors(const VkWriteDescriptorSet& write) {
    const auto from = [&](const auto* infos) {
        write_descriptors(*write.dstSet,
                          {write.dstBinding, write.dstArrayElement, write.descriptorCount, write.descriptorType, 0,
                           sizeof *infos},  // NOLINT(bugprone-sizeof-expression)
                          static_cast<const void*>(infos));
    };
    if (holds_buffer(write.descriptorType)) return from(write.pBufferInfo);
    holds_texels(write.descriptorType) ? from(write.pTexelBufferView) : from(write.pImageInfo);
}

void copy_descriptors(const VkCopyDescriptorSet& copy) {
    const std::span<Descriptor> from = copy.srcSet->range(copy.srcBinding, copy.srcArrayElement, copy.descriptorCount);
    const std::span<Descriptor> to = copy.dstSet->range(copy.dstBinding, copy.dstArrayElement, copy.descriptorCount);
    for (size_t i = 0; i < to.size(); ++i) {
        to[i].resource = from[i].resource;
        to[i].room = from[i].room;
        if (!to[i].immutable_sampler) to[i].sampler = from[i].sampler;
    }
}

}  // namespace

void update_descriptor_sets(VkDevice, uint32_t write_count, const VkWriteDescriptorSet* writes, uint32_t copy_count,
                            const VkCopyDescriptorSet* copies) {
    for (const VkWriteDescriptorSet& write : std::span(writes, write_count)) write_descriptors(write);
    for (const VkCopyDescriptorSet& copy : std::span(copies, copy_count)) copy_descriptors(copy);
}

VkResult create_descriptor_update_template(VkDevice device, const VkDescriptorUpdateTemplateCreateInfo* info,
                                           const VkAllocationCallbacks* callbacks, VkDescriptorUpdateTemplate* made) {
    return device->create(callbacks, made, *info);
}

void destroy_descriptor_update_template(VkDevice, VkDescriptorUpdateTemplate handle, const VkAllocationCallbacks*) {
    destroy_object(handle);
}

void update_descriptor_set_with_template(VkDevice, VkDescriptorSet set, VkDescriptorUpdateTemplate pattern,
                                         const void* data) {
    for (const VkDescriptorUpdateTemplateEntry& entry : pattern->entries) write_descriptors(*set, entry, data);
}

}  // namespace tessera::vulkan
