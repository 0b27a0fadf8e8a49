// The commands that begin and end render passes, and clear within them.
#include "pipeline/executor/transfer/clear.hpp"
#include "pipeline/vulkan/commands/command_buffer.hpp"
#include "pipeline/vulkan/device/formats.hpp"

namespace tessera::vulkan {

namespace {

Rect cut_to(const VkRect2D& rect, VkExtent2D size) {
    const auto cut = [](int64_t at, uint32_t end) { return uint32_t(std::clamp<int64_t>(at, 0, end)); };
    const uint32_t x = cut(rect.offset.x, size.width), y = cut(rect.offset.y, size.height);
    return {int32_t(x), int32_t(y), cut(int64_t{rect.offset.x} + rect.extent.width, size.width) - x,
            cut(int64_t{rect.offset.y} + rect.extent.height, size.height) - y};
}

/// Its format is Undefined if the subpass does not use that attachment.
executor::ClearTarget target_of(Recording& recording, const VkClearAttachment& clear) {
    const Subpass& subpass = recording.subpass();
    uint32_t attachment = subpass.depth;
    if ((clear.aspectMask & VK_IMAGE_ASPECT_COLOR_BIT) != 0) {
        const bool exists = clear.colorAttachment < subpass.colors.size();
        attachment = exists ? subpass.colors[clear.colorAttachment] : VK_ATTACHMENT_UNUSED;
    }
    return {recording.pass().format(attachment), clear.colorAttachment, aspect_of(clear.aspectMask),
            recording.part().subpass, subpass.samples};
}

}  // namespace

void cmd_begin_render_pass(VkCommandBuffer commands, const VkRenderPassBeginInfo* info, VkSubpassContents) {
    const size_t attachments = info->renderPass->attachments.size();
    if (info->framebuffer->attachments.size() != attachments) {
        refuse("a render pass of {} attachments begins with a framebuffer of {}", attachments,
               info->framebuffer->attachments.size());
    }
    PassInstance instance{info->renderPass, info->framebuffer, cut_to(info->renderArea, info->framebuffer->size)};
    if (info->pClearValues != nullptr) {
        instance.clear_values.assign(info->pClearValues, info->pClearValues + info->clearValueCount);
    }
    commands->recording().begin_pass(std::move(instance), 0);
}

void cmd_next_subpass(VkCommandBuffer commands, VkSubpassContents) { commands->recording().next_subpass(); }

void cmd_end_render_pass(VkCommandBuffer commands) { commands->recording().end_pass(); }

void cmd_clear_attachments(VkCommandBuffer commands, uint32_t count, const VkClearAttachment* clears,
                           uint32_t rect_count, const VkClearRect* rects) {
    Recording& recording = commands->recording();
    Part& part = recording.part();
    for (const VkClearAttachment& clear : std::span(clears, count)) {
        const executor::ClearTarget target = target_of(recording, clear);
        if (target.format == Format::Undefined) continue;
        part.uses |= use_if((clear.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT) != 0, TestsDepth | WritesDepth) |
                     use_if((clear.aspectMask & VK_IMAGE_ASPECT_STENCIL_BIT) != 0, TestsStencil | WritesStencil);
        for (const VkClearRect& rect : std::span(rects, rect_count)) {
            const auto& kept = recording.keep<executor::RectangleClear>(
                target, rect_of(rect.rect), std::bit_cast<executor::ClearValue>(clear.clearValue));
            part.draws.push_back(kept.draw(rect.baseArrayLayer, rect.layerCount));
        }
    }
}

}  // namespace tessera::vulkan
