#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {

namespace {

constexpr VkPipelineStageFlags fragment_stages =
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
    VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr VkAccessFlags fragment_writes =
    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;
constexpr VkAccessFlags fragment_accesses = fragment_writes | VK_ACCESS_INPUT_ATTACHMENT_READ_BIT |
                                            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;

bool is_color(const Attachment& attachment) {
    return describe(attachment.image.format).aspects() == VK_IMAGE_ASPECT_COLOR_BIT;
}

Subpass writing_all(const std::vector<Attachment>& attachments) {
    Subpass subpass;
    for (uint32_t i = 0; i < attachments.size(); ++i) {
        if (is_color(attachments[i])) {
            subpass.colors.push_back(i);
        } else {
            subpass.depth = i;
        }
    }
    return subpass;
}

/// Holds what a VkSubpassDescription points to.
struct References {
    References(const Subpass& subpass, uint32_t attachments)
        : colors(to(subpass.colors)),
          depth(to({subpass.depth})),
          inputs(to(subpass.inputs)),
          resolves(to(subpass.resolves)),
          preserved(counting(attachments)) {
        for (const Words& used : {subpass.colors, Words{subpass.depth}, subpass.inputs, subpass.resolves}) {
            for (const uint32_t attachment : used) std::erase(preserved, attachment);
        }
    }

    static std::vector<VkAttachmentReference> to(const Words& attachments) {
        std::vector<VkAttachmentReference> references(attachments.size(), {0, VK_IMAGE_LAYOUT_GENERAL});
        for (size_t i = 0; i < attachments.size(); ++i) references[i].attachment = attachments[i];
        return references;
    }

    [[nodiscard]] VkSubpassDescription description() const {
        return {0,
                VK_PIPELINE_BIND_POINT_GRAPHICS,
                count_of(inputs),
                inputs.data(),
                count_of(colors),
                colors.data(),
                resolves.empty() ? nullptr : resolves.data(),
                depth.data(),
                count_of(preserved),
                preserved.data()};
    }

    std::vector<VkAttachmentReference> colors, depth, inputs, resolves;
    Words preserved;
};

std::vector<VkSubpassDependency> dependencies_of(const std::vector<Subpass>& subpasses) {
    std::vector<VkSubpassDependency> dependencies;
    for (uint32_t to = 0; to < subpasses.size(); ++to) {
        const Subpass& subpass = subpasses[to];
        const VkDependencyFlags local =
            VK_DEPENDENCY_BY_REGION_BIT | (subpass.views != 0 ? VK_DEPENDENCY_VIEW_LOCAL_BIT : 0);
        for (uint32_t from = 0; from < to + subpass.self_dependent; ++from) {
            if (subpass.by_region || from == to) {
                dependencies.push_back(
                    {from, to, fragment_stages, fragment_stages, fragment_writes, fragment_accesses, local});
            } else {
                dependencies.push_back({from, to, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                        VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT});
            }
        }
    }
    return dependencies;
}

}  // namespace

Pass Gpu::pass(PassDesc desc) {
    if (desc.subpasses.empty()) desc.subpasses = {writing_all(desc.attachments)};
    std::vector<VkAttachmentDescription> attachments;
    std::vector<VkImageView> views;
    for (const Attachment& each : desc.attachments) {
        attachments.push_back({0, each.image.format, each.image.samples, each.load, each.store,
                               each.stencil_load.value_or(each.load), each.stencil_store.value_or(each.store),
                               VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL});
        views.push_back(each.image.view);
    }
    std::vector<References> references;
    references.reserve(desc.subpasses.size());
    std::vector<VkSubpassDescription> subpasses;
    Words view_masks;
    for (const Subpass& subpass : desc.subpasses) {
        subpasses.push_back(references.emplace_back(subpass, count_of(attachments)).description());
        view_masks.push_back(subpass.views);
    }
    const std::vector<VkSubpassDependency> dependencies = dependencies_of(desc.subpasses);
    const VkRenderPassMultiviewCreateInfo multiview{VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr,
                                                    count_of(view_masks), view_masks.data()};
    VkRenderPass handle = create<VkRenderPass>({{},
                                                view_masks[0] != 0 ? &multiview : nullptr,
                                                0,
                                                count_of(attachments),
                                                attachments.data(),
                                                count_of(subpasses),
                                                subpasses.data(),
                                                count_of(dependencies),
                                                dependencies.data()});
    return {
        desc, handle,
        create<VkFramebuffer>(
            {{}, nullptr, 0, handle, count_of(views), views.data(), desc.size.width, desc.size.height, desc.layers})};
}

void Gpu::render(const Pass& pass, const std::function<void()>& commands, std::optional<VkRect2D> area,
                 VkSubpassContents contents) const {
    // There may be no values after that of the last attachment to be cleared.
    std::vector<VkClearValue> clears;
    for (size_t i = 0; i < pass.attachments.size(); ++i) {
        const Attachment& each = pass.attachments[i];
        if (each.load != VK_ATTACHMENT_LOAD_OP_CLEAR && each.stencil_load != VK_ATTACHMENT_LOAD_OP_CLEAR) continue;
        clears.resize(i);
        clears.push_back(each.clear.value_or(is_color(each) ? VkClearValue{} : clear_to(1, 0)));
    }
    const VkRenderPassBeginInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr,          pass.handle,  pass.framebuffer,
        area.value_or(VkRect2D{{}, pass.size}),   count_of(clears), clears.data()};
    barrier();
    vkCmdBeginRenderPass(cmd, &info, contents);
    if (commands) commands();
    vkCmdEndRenderPass(cmd);
    barrier();
}

void Gpu::barrier_in_pass(VkDependencyFlags more) const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, fragment_writes, fragment_accesses};
    vkCmdPipelineBarrier(cmd, fragment_stages, fragment_stages, VK_DEPENDENCY_BY_REGION_BIT | more, 1, &memory, 0,
                         nullptr, 0, nullptr);
}

}  // namespace tessera::test
