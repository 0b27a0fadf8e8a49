#pragma once

#include "pipeline/vulkan/objects/layouts.hpp"

namespace tessera::vulkan {

/// In the form that shaders take.
struct Descriptor {
    Binding resource;  ///< A range of a buffer, or a SampledImage.
    const SamplerState* sampler = nullptr;
    size_t room = 0;  ///< From the range's start to the end of its buffer, for a dynamic offset to move in.
    bool immutable_sampler = false;
};

struct DescriptorSet {
    DescriptorSet(Device& device, std::shared_ptr<const SetLayout> its_layout);

    /// They run on through the following bindings. Refuses more than the set has.
    [[nodiscard]] std::span<Descriptor> range(uint32_t binding, uint32_t element, uint32_t count);

    std::shared_ptr<const SetLayout> layout;
    std::vector<Descriptor> descriptors;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDescriptorSet, DescriptorSet);
