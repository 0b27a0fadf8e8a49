#pragma once

#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/vulkan/objects/buffer.hpp"

namespace tessera::vulkan {

/// Both tilings, and all layouts, are the executor's one arrangement of rows.
struct Image {
    explicit Image(const VkImageCreateInfo& info);

    /// With the counts that VK_REMAINING_* stand for. For a volume, the layers are depths.
    [[nodiscard]] executor::Subresources subresources(const VkImageSubresourceRange& range) const;
    /// Refuses if it has none.
    [[nodiscard]] const executor::ImageMemory& bound_memory() const;

    executor::ImageMemory memory;  ///< Its bytes are empty until it is bound.
    bool linear;                   ///< A buffer may share its memory and make sense of it.
};

struct ImageView {
    ImageView(const Device& device, const VkImageViewCreateInfo& info);

    /// As an attachment, from one of its layers on.
    [[nodiscard]] Surface surface(uint32_t layer) const {
        return image.memory.surface(range.first_level, range.first_layer + layer, format);
    }

    const Image& image;
    Format format;
    executor::Subresources range;
    SampledImage sampled;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkImage, Image);
TESSERA_HANDLE(VkImageView, ImageView);
