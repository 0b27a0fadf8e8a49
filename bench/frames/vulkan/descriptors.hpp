// Gives each draw one descriptor set. Draws share it if they differ only in the offsets of their uniform blocks.
#pragma once

#include <map>

#include "bench/frames/vulkan/resources.hpp"

namespace tessera::bench::vulkan {

struct Bindings {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkDescriptorSet set = VK_NULL_HANDLE;  ///< Null if there is nothing to bind.
    std::vector<uint32_t> offsets{};

    bool operator==(const Bindings&) const = default;
};

class Descriptors {
public:
    Descriptors(LogicalDevice& device, Resources& resources) : device_(device), resources_(resources) {}

    /// `inputs` are the subpass's.
    Bindings bindings(const Draw& draw, const std::vector<VkImageView>& inputs);

private:
    struct Contents {
        std::vector<std::pair<BufferId, uint32_t>> blocks;  ///< With their sizes.
        std::vector<SampledTexture> textures;
        std::vector<VkImageView> inputs;

        auto operator<=>(const Contents&) const = default;
    };
    struct Layout {
        VkDescriptorSetLayout set = VK_NULL_HANDLE;
        VkPipelineLayout pipeline = VK_NULL_HANDLE;
        std::vector<VkDescriptorPoolSize> sizes{};
    };

    const Layout& layout_for(const Contents& contents);
    VkDescriptorSet allocate_set(const Layout& layout);
    void fill(VkDescriptorSet set, const Contents& contents);

    LogicalDevice& device_;
    Resources& resources_;
    std::map<std::array<uint32_t, 3>, Layout> layouts_;
    std::map<Contents, VkDescriptorSet> sets_;
};

}  // namespace tessera::bench::vulkan
