// Layouts of descriptor sets and of pipelines.
#pragma once

#include "pipeline/vulkan/objects/sampler.hpp"

namespace tessera::vulkan {

constexpr bool is_dynamic(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}
constexpr bool holds_buffer(VkDescriptorType type) {
    return is_dynamic(type) || type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}
constexpr bool holds_sampler(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

/// A set is one array of descriptors, with its bindings in order.
struct SetLayout {
    struct Slot {
        uint32_t binding = 0;
        VkDescriptorType type{};
        uint32_t count = 0;
        uint32_t first = 0;
        uint32_t first_dynamic = 0;  ///< Among the set's dynamic offsets.
        std::vector<VkSampler> immutable_samplers;
    };

    explicit SetLayout(const VkDescriptorSetLayoutCreateInfo& info);

    /// Refuses a binding that it lacks.
    [[nodiscard]] const Slot& slot(uint32_t binding) const;

    std::vector<Slot> slots;
    uint32_t descriptor_count = 0;
    uint32_t dynamic_count = 0;
};

/// Sets, pipelines and templates may outlive the handle.
struct DescriptorSetLayout {
    explicit DescriptorSetLayout(const VkDescriptorSetLayoutCreateInfo& info)
        : shared(std::make_shared<SetLayout>(info)) {}

    std::shared_ptr<const SetLayout> shared;
};

struct PipelineLayout {
    explicit PipelineLayout(const VkPipelineLayoutCreateInfo& info);

    std::vector<std::shared_ptr<const SetLayout>> sets;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDescriptorSetLayout, DescriptorSetLayout);
TESSERA_HANDLE(VkPipelineLayout, PipelineLayout);
