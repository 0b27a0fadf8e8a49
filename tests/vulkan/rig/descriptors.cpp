#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {

Descriptor uniform(const Buffer& buffer, VkDeviceSize offset, VkDeviceSize range) {
    return {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, {buffer.handle, offset, range}};
}

Descriptor storage(const Buffer& buffer, VkDeviceSize offset, VkDeviceSize range) {
    return {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {buffer.handle, offset, range}};
}

Descriptor dynamic(Descriptor buffer) {
    const bool is_uniform = buffer.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    buffer.type = is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    return buffer;
}

Descriptor storage(const Image& image) {
    return {.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = {nullptr, image.view, VK_IMAGE_LAYOUT_GENERAL}};
}

Descriptor input(const Image& image) {
    return {.type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, .image = {nullptr, image.view, VK_IMAGE_LAYOUT_GENERAL}};
}

Descriptor sampled(const Image& image, VkSampler sampler) {
    return {.type = sampler != nullptr ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
            .image = {sampler, image.view, VK_IMAGE_LAYOUT_GENERAL}};
}

Descriptor Gpu::texel_buffer(VkDescriptorType type, const Buffer& buffer, VkFormat format, VkDeviceSize offset,
                             VkDeviceSize range) {
    return {
        .type = type,
        .texels = create<VkBufferView>({.buffer = buffer.handle, .format = format, .offset = offset, .range = range})};
}

/// Its pool has just enough room.
Set Gpu::empty_set(const std::vector<VkDescriptorSetLayoutBinding>& bindings) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const VkDescriptorSetLayoutBinding& binding : bindings) {
        if (binding.descriptorCount > 0) sizes.push_back({binding.descriptorType, binding.descriptorCount});
    }
    if (sizes.empty()) sizes.push_back({VK_DESCRIPTOR_TYPE_SAMPLER, 1});
    Set made{.layout =
                 create<VkDescriptorSetLayout>({.bindingCount = count_of(bindings), .pBindings = bindings.data()})};
    const VkDescriptorSetAllocateInfo info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
        create<VkDescriptorPool>({.maxSets = 1, .poolSizeCount = count_of(sizes), .pPoolSizes = sizes.data()}), 1,
        &made.layout};
    must(vkAllocateDescriptorSets(device, &info, &made.handle));
    return made;
}

Set Gpu::set(const std::vector<Descriptor>& descriptors) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const Descriptor& descriptor : descriptors) {
        const bool is_input = descriptor.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
        bindings.push_back({count_of(bindings), descriptor.type, 1,
                            VkFlags(is_input ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_ALL)});
    }
    const Set made = empty_set(bindings);
    for (uint32_t i = 0; i < descriptors.size(); ++i) update(made, i, 0, {descriptors[i]});
    return made;
}

void Gpu::update(const Set& set, uint32_t binding, uint32_t element, const std::vector<Descriptor>& descriptors) const {
    std::vector<VkDescriptorImageInfo> images;
    std::vector<VkDescriptorBufferInfo> buffers;
    std::vector<VkBufferView> texels;
    for (const Descriptor& descriptor : descriptors) {
        images.push_back(descriptor.image);
        buffers.push_back(descriptor.buffer);
        texels.push_back(descriptor.texels);
    }
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     nullptr,
                                     set.handle,
                                     binding,
                                     element,
                                     count_of(descriptors),
                                     descriptors[0].type,
                                     images.data(),
                                     buffers.data(),
                                     texels.data()};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
}

VkPipelineLayout Gpu::layout(const std::vector<Set>& sets) {
    std::vector<VkDescriptorSetLayout> layouts(sets.size());
    std::ranges::transform(sets, layouts.begin(), &Set::layout);
    const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, 128};
    return create<VkPipelineLayout>({.setLayoutCount = count_of(layouts),
                                     .pSetLayouts = layouts.data(),
                                     .pushConstantRangeCount = 1,
                                     .pPushConstantRanges = &range});
}

}  // namespace tessera::test
