#include "pipeline/vulkan/objects/render_pass.hpp"

#include "pipeline/vulkan/device/formats.hpp"

namespace tessera::vulkan {

namespace {

constexpr bool is_used(uint32_t attachment) { return attachment != VK_ATTACHMENT_UNUSED; }

std::vector<uint32_t> attachments_in(const VkAttachmentReference* references, uint32_t count) {
    std::vector<uint32_t> indices;
    for (uint32_t i = 0; references != nullptr && i < count; ++i) indices.push_back(references[i].attachment);
    // So a list is empty if it uses none.
    while (!indices.empty() && !is_used(indices.back())) indices.pop_back();
    return indices;
}

executor::Subpass tile_subpass_of(const Subpass& subpass) {
    constexpr uint32_t absent = executor::Subpass::depth_input - 1;
    executor::Subpass in_tile{.colors = subpass.colors};
    if (!subpass.inputs_in_tile) return in_tile;
    for (const uint32_t input : subpass.inputs) {
        in_tile.inputs.push_back(!is_used(input)                  ? absent
                                 : input == subpass.depth_in_tile ? executor::Subpass::depth_input
                                                                  : input);
    }
    return in_tile;
}

}  // namespace

bool Subpass::feeds_back() const {
    return std::ranges::any_of(inputs, [&](uint32_t input) { return is_used(input) && writes(input); });
}

/// The dependencies are not read: commands/pass_plan.cpp finds the real ones from what the draws use.
RenderPass::RenderPass(const VkRenderPassCreateInfo& info)
    : attachments(info.pAttachments, info.pAttachments + info.attachmentCount) {
    const auto* const multiview = find_in_chain<const VkRenderPassMultiviewCreateInfo>(
        info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
    for (uint32_t index = 0; index < info.subpassCount; ++index) {
        Subpass& subpass = subpasses.emplace_back(read_subpass(info.pSubpasses[index]));
        if (multiview != nullptr && index < multiview->subpassCount) subpass.view_mask = multiview->pViewMasks[index];
        place_inputs(subpass);
        tile_subpasses.push_back(tile_subpass_of(subpass));
    }
}

Format RenderPass::format(uint32_t attachment) const {
    return is_used(attachment) ? format_of(attachments.at(attachment).format) : Format::Undefined;
}

Subpass RenderPass::read_subpass(const VkSubpassDescription& description) const {
    Subpass subpass{.colors = attachments_in(description.pColorAttachments, description.colorAttachmentCount),
                    .resolves = attachments_in(description.pResolveAttachments, description.colorAttachmentCount),
                    .inputs = attachments_in(description.pInputAttachments, description.inputAttachmentCount)};
    if (!subpass.resolves.empty()) subpass.resolves.resize(subpass.colors.size(), VK_ATTACHMENT_UNUSED);
    if (description.pDepthStencilAttachment != nullptr) subpass.depth = description.pDepthStencilAttachment->attachment;
    for (uint32_t index = 0; index < attachments.size(); ++index) {
        if (!subpass.writes(index)) continue;
        if (subpass.samples != 0 && subpass.samples != attachments[index].samples) {
            refuse("a subpass writes attachments of {} and of {} samples", subpass.samples,
                   int(attachments[index].samples));
        }
        subpass.samples = attachments[index].samples;
    }
    return subpass;
}

void RenderPass::place_inputs(Subpass& subpass) const {
    uint32_t depth = subpass.depth;
    subpass.inputs_in_tile = !subpass.feeds_back();
    for (const uint32_t input : subpass.inputs) {
        if (!is_used(input)) continue;
        const FormatInfo& info = format_info(format(input));
        subpass.inputs_in_tile &= subpass.samples == 1 && attachments[input].samples == 1 && !info.stencil &&
                                  !(info.depth && is_used(std::exchange(depth, input)));
    }
    subpass.depth_in_tile = subpass.inputs_in_tile ? depth : subpass.depth;
}

Framebuffer::Framebuffer(const VkFramebufferCreateInfo& info)
    : attachments(info.pAttachments, info.pAttachments + info.attachmentCount),
      size{info.width, info.height},
      layers(info.layers) {
    for (uint32_t index = 0; index < attachments.size(); ++index) {
        const auto uses = [&](const Subpass& subpass) { return subpass.refers_to(index); };
        const Surface last = attachments[index]->surface(layers - 1);
        if (std::ranges::any_of(info.renderPass->subpasses, uses) &&
            (last.width < size.width || last.height < size.height)) {
            refuse("attachment {} is smaller than its framebuffer of {}x{}x{}", index, size.width, size.height, layers);
        }
    }
}

VkResult create_render_pass(VkDevice device, const VkRenderPassCreateInfo* info, const VkAllocationCallbacks* callbacks,
                            VkRenderPass* pass) {
    return device->create(callbacks, pass, *info);
}

void destroy_render_pass(VkDevice, VkRenderPass pass, const VkAllocationCallbacks*) { destroy_object(pass); }

/// Any area works, and one of whole tiles is quickest. Programs that widen their areas to this would lose by that.
void get_render_area_granularity(VkDevice, VkRenderPass, VkExtent2D* granularity) { *granularity = {1, 1}; }

VkResult create_framebuffer(VkDevice device, const VkFramebufferCreateInfo* info,
                            const VkAllocationCallbacks* callbacks, VkFramebuffer* framebuffer) {
    return device->create(callbacks, framebuffer, *info);
}

void destroy_framebuffer(VkDevice, VkFramebuffer framebuffer, const VkAllocationCallbacks*) {
    destroy_object(framebuffer);
}

}  // namespace tessera::vulkan
