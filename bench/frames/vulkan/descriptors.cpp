#include "bench/frames/vulkan/descriptors.hpp"

#include "bench/frames/vulkan/spirv.hpp"

namespace tessera::bench::vulkan {

namespace {

struct DescriptorKind {
    VkDescriptorType type;
    uint32_t first_binding;
    VkShaderStageFlags stages;
};

constexpr DescriptorKind block_kind{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 0, VK_SHADER_STAGE_ALL_GRAPHICS};
constexpr DescriptorKind texture_kind{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, first_texture_binding,
                                      VK_SHADER_STAGE_ALL_GRAPHICS};
constexpr DescriptorKind input_kind{VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, first_texture_binding + first_input_binding,
                                    VK_SHADER_STAGE_FRAGMENT_BIT};

}  // namespace

Bindings Descriptors::bindings(const Draw& draw, const std::vector<VkImageView>& inputs) {
    Contents contents{{}, draw.textures, inputs};
    std::vector<uint32_t> offsets;
    for (const UniformBlock& block : draw.uniforms) {
        contents.blocks.emplace_back(block.buffer, block.size);
        offsets.push_back(block.offset);
    }
    const Layout& layout = layout_for(contents);
    VkDescriptorSet& set = sets_[contents];
    if (set == VK_NULL_HANDLE && !layout.sizes.empty()) {
        set = allocate_set(layout);
        fill(set, contents);
    }
    return {layout.pipeline, set, offsets};
}

const Descriptors::Layout& Descriptors::layout_for(const Contents& contents) {
    const std::array counts{count(contents.blocks), count(contents.textures), count(contents.inputs)};
    Layout& layout = layouts_[counts];
    if (layout.set != VK_NULL_HANDLE) return layout;
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (size_t index = 0; const DescriptorKind& kind : {block_kind, texture_kind, input_kind}) {
        const uint32_t amount = counts.at(index++);
        for (uint32_t i = 0; i < amount; ++i) slots.push_back({kind.first_binding + i, kind.type, 1, kind.stages});
        if (amount > 0) layout.sizes.push_back({kind.type, amount});
    }
    layout.set =
        device_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                       {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count(slots), slots.data()});
    layout.pipeline = device_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                     {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &layout.set});
    return layout;
}

/// From a pool of its own, so that nothing has to be counted beforehand.
VkDescriptorSet Descriptors::allocate_set(const Layout& layout) {
    VkDescriptorPool pool = device_.create(
        vkCreateDescriptorPool, vkDestroyDescriptorPool,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, count(layout.sizes), layout.sizes.data()});
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                           &layout.set};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(device_.handle(), &info, &set), "making a descriptor set");
    return set;
}

void Descriptors::fill(VkDescriptorSet set, const Contents& contents) {
    const auto write = [&](const DescriptorKind& kind, uint32_t index, const VkDescriptorImageInfo& image,
                           const VkDescriptorBufferInfo& buffer) {
        const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                          .dstSet = set,
                                          .dstBinding = kind.first_binding + index,
                                          .descriptorCount = 1,
                                          .descriptorType = kind.type,
                                          .pImageInfo = &image,
                                          .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(device_.handle(), 1, &update, 0, nullptr);
    };
    for (uint32_t i = 0; const auto& [buffer, size] : contents.blocks) {
        write(block_kind, i++, {}, {resources_.buffer(buffer), 0, size});
    }
    for (uint32_t i = 0; const auto& [texture, sampler, aspect] : contents.textures) {
        write(texture_kind, i++, {resources_.sampler(sampler), resources_.whole_view(texture, aspect), image_layout},
              {});
    }
    for (uint32_t i = 0; VkImageView view : contents.inputs) {
        write(input_kind, i++, {VK_NULL_HANDLE, view, image_layout}, {});
    }
}

}  // namespace tessera::bench::vulkan
