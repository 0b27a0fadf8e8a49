#include "pipeline/vulkan/objects/layouts.hpp"

#include "pipeline/vulkan/device/properties.hpp"

namespace tessera::vulkan {

SetLayout::SetLayout(const VkDescriptorSetLayoutCreateInfo& info) {
    for (const VkDescriptorSetLayoutBinding& binding : std::span(info.pBindings, info.bindingCount)) {
        Slot& added = slots.emplace_back(Slot{binding.binding, binding.descriptorType, binding.descriptorCount});
        if (holds_sampler(added.type) && binding.pImmutableSamplers != nullptr) {
            added.immutable_samplers.assign(binding.pImmutableSamplers, binding.pImmutableSamplers + added.count);
        }
    }
    std::ranges::sort(slots, {}, &Slot::binding);
    for (Slot& each : slots) {
        each.first = std::exchange(descriptor_count, descriptor_count + each.count);
        each.first_dynamic = std::exchange(dynamic_count, dynamic_count + (is_dynamic(each.type) ? each.count : 0));
    }
}

const SetLayout::Slot& SetLayout::slot(uint32_t binding) const {
    const auto found = std::ranges::lower_bound(slots, binding, {}, &Slot::binding);
    if (found == slots.end() || found->binding != binding) {
        refuse("binding {} is used, but the descriptor set's layout lacks it", binding);
    }
    return *found;
}

PipelineLayout::PipelineLayout(const VkPipelineLayoutCreateInfo& info) {
    if (info.setLayoutCount > most_descriptor_sets) {
        refuse("a pipeline layout has {} sets, but the limit is {}", info.setLayoutCount, most_descriptor_sets);
    }
    for (VkDescriptorSetLayout set : std::span(info.pSetLayouts, info.setLayoutCount)) sets.push_back(set->shared);
}

VkResult create_descriptor_set_layout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* info,
                                      const VkAllocationCallbacks* callbacks, VkDescriptorSetLayout* layout) {
    return device->create(callbacks, layout, *info);
}

void destroy_descriptor_set_layout(VkDevice, VkDescriptorSetLayout layout, const VkAllocationCallbacks*) {
    destroy_object(layout);
}

void get_descriptor_set_layout_support(VkDevice, const VkDescriptorSetLayoutCreateInfo* info,
                                       VkDescriptorSetLayoutSupport* support) {
    uint64_t descriptors = 0;
    for (const auto& binding : std::span(info->pBindings, info->bindingCount)) descriptors += binding.descriptorCount;
    support->supported = descriptors <= most_set_descriptors;
}

VkResult create_pipeline_layout(VkDevice device, const VkPipelineLayoutCreateInfo* info,
                                const VkAllocationCallbacks* callbacks, VkPipelineLayout* layout) {
    return device->create(callbacks, layout, *info);
}

void destroy_pipeline_layout(VkDevice, VkPipelineLayout layout, const VkAllocationCallbacks*) {
    destroy_object(layout);
}

}  // namespace tessera::vulkan
