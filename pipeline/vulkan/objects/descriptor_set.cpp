// Descriptor sets and their pools.
#include "pipeline/vulkan/objects/descriptor_set.hpp"

namespace tessera::vulkan {

/// Its sets lie on the heap, so it runs out of sets but never of descriptors.
struct DescriptorPool {
    DescriptorPool(const VkAllocationCallbacks* callbacks, uint32_t most) : sets(callbacks), most_sets(most) {}

    Pool<VkDescriptorSet> sets;
    uint32_t most_sets;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDescriptorPool, DescriptorPool);

namespace tessera::vulkan {

DescriptorSet::DescriptorSet(Device& device, std::shared_ptr<const SetLayout> its_layout)
    : layout(std::move(its_layout)), descriptors(layout->descriptor_count) {
    for (const SetLayout::Slot& slot : layout->slots) {
        const bool immutable = !slot.immutable_samplers.empty();
        for (uint32_t i = 0; i < slot.count && !holds_buffer(slot.type); ++i) {
            descriptors[slot.first + i] = {
                .resource = {&device.blank_image, sizeof(SampledImage)},
                .sampler = immutable ? &slot.immutable_samplers[i]->state : &device.blank_sampler,
                .immutable_sampler = immutable};
        }
    }
}

std::span<Descriptor> DescriptorSet::range(uint32_t binding, uint32_t element, uint32_t count) {
    const size_t first = size_t{layout->slot(binding).first} + element;
    if (first + count > descriptors.size()) {
        refuse("{} descriptors from element {} of binding {} run past the end of their set", count, element, binding);
    }
    return std::span(descriptors).subspan(first, count);
}

VkResult create_descriptor_pool(VkDevice device, const VkDescriptorPoolCreateInfo* info,
                                const VkAllocationCallbacks* given, VkDescriptorPool* pool) {
    return device->create(given, pool, device->callbacks(given), info->maxSets);
}

void destroy_descriptor_pool(VkDevice, VkDescriptorPool pool, const VkAllocationCallbacks*) { destroy_object(pool); }

VkResult reset_descriptor_pool(VkDevice, VkDescriptorPool pool, VkDescriptorPoolResetFlags) {
    pool->sets.clear();
    return VK_SUCCESS;
}

VkResult allocate_descriptor_sets(VkDevice device, const VkDescriptorSetAllocateInfo* info, VkDescriptorSet* sets) {
    DescriptorPool& pool = *info->descriptorPool;
    pool.sets.allocate({sets, info->descriptorSetCount}, *device, [&](size_t index) {
        if (pool.sets.members().size() == pool.most_sets) throw Failure{VK_ERROR_OUT_OF_POOL_MEMORY};
        return info->pSetLayouts[index]->shared;
    });
    return VK_SUCCESS;
}

VkResult free_descriptor_sets(VkDevice, VkDescriptorPool pool, uint32_t count, const VkDescriptorSet* sets) {
    pool->sets.free({sets, count});
    return VK_SUCCESS;
}

}  // namespace tessera::vulkan
