// A frame's buffers, images and samplers on a Vulkan device, by the frame's indices.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/frames/vulkan/device.hpp"

namespace tessera::bench::vulkan {

/// Every image stays in this one, which costs a driver on the CPU nothing.
inline constexpr VkImageLayout image_layout = VK_IMAGE_LAYOUT_GENERAL;

class Resources {
public:
    Resources(LogicalDevice& device, const Frame& frame);

    [[nodiscard]] VkBuffer buffer(BufferId id) const { return buffers_.at(id).handle; }
    [[nodiscard]] VkSampler sampler(SamplerId id) const { return samplers_.at(id); }

    // Each call makes a new view.
    VkImageView whole_view(TextureId id, Aspect aspect);
    VkImageView attachment_view(const Slice& slice, uint32_t layers, Aspect aspect = Aspect::All);

    Image read(const Slice& slice, Aspect aspect);
    [[nodiscard]] Bytes read(BufferId id) const;

private:
    struct Texture {
        VkImage image;
        TextureData shape;  ///< Its levels are empty.
    };

    VkImageView view(const Texture& texture, VkImageViewType type, const VkImageSubresourceRange& range);

    LogicalDevice& device_;
    std::vector<HostBuffer> buffers_;
    std::vector<Texture> textures_;
    std::vector<VkSampler> samplers_;
};

}  // namespace tessera::bench::vulkan
