#pragma once

#include "pipeline/vulkan/objects/image.hpp"

namespace tessera::vulkan {

/// Its members are indices of attachments, or VK_ATTACHMENT_UNUSED.
struct Subpass {
    [[nodiscard]] bool writes(uint32_t attachment) const {
        return attachment == depth || std::ranges::count(colors, attachment) > 0;
    }
    [[nodiscard]] bool refers_to(uint32_t attachment) const {
        return writes(attachment) ||
               std::ranges::count(inputs, attachment) + std::ranges::count(resolves, attachment) > 0;
    }
    /// Whether it has an input attachment that it can write as well.
    [[nodiscard]] bool feeds_back() const;

    std::vector<uint32_t> colors;
    std::vector<uint32_t> resolves;  ///< Beside `colors`, or empty if there are none.
    std::vector<uint32_t> inputs;
    uint32_t depth = VK_ATTACHMENT_UNUSED;
    uint32_t view_mask = 0;
    uint32_t samples = 0;  ///< 0 if it writes no attachment.

    /// A tile gives a fragment its own pixel of a colour or of depth. Anything else is read from memory.
    bool inputs_in_tile = true;
    uint32_t depth_in_tile = VK_ATTACHMENT_UNUSED;  ///< `depth`, or else such an input.
};

struct RenderPass {
    explicit RenderPass(const VkRenderPassCreateInfo& info);

    /// Undefined for VK_ATTACHMENT_UNUSED.
    [[nodiscard]] Format format(uint32_t attachment) const;

    std::vector<VkAttachmentDescription> attachments;
    std::vector<Subpass> subpasses;
    std::vector<executor::Subpass> tile_subpasses;  ///< For a pass whose colours are numbered as `attachments`.

private:
    [[nodiscard]] Subpass read_subpass(const VkSubpassDescription& description) const;
    void place_inputs(Subpass& subpass) const;
};

struct Framebuffer {
    explicit Framebuffer(const VkFramebufferCreateInfo& info);

    std::vector<VkImageView> attachments;
    VkExtent2D size;
    uint32_t layers;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkRenderPass, RenderPass);
TESSERA_HANDLE(VkFramebuffer, Framebuffer);
