#include "bench/frames/vulkan/render_pass.hpp"

#include <algorithm>

#include "bench/frames/vulkan/enums.hpp"

namespace tessera::bench::vulkan {

namespace {

template <class Value>
VkAttachmentLoadOp load_op(const std::variant<Value, LoadOp>& load) {
    if (std::holds_alternative<Value>(load)) return VK_ATTACHMENT_LOAD_OP_CLEAR;
    return std::get<LoadOp>(load) == LoadOp::Load ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
}

VkAttachmentStoreOp store_op(StoreOp store) {
    return store == StoreOp::Store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
}

template <class Value>
Value clear_value(const std::variant<Value, LoadOp>& load) {
    return std::holds_alternative<Value>(load) ? std::get<Value>(load) : Value{};
}

VkClearColorValue clear_color(const Clear& value, Format format) {
    const auto [r, g, b, a] = value;
    switch (format_info(format).scalar_type()) {
        case ScalarType::Sint: return {.int32 = {int32_t(r), int32_t(g), int32_t(b), int32_t(a)}};
        case ScalarType::Uint: return {.uint32 = {uint32_t(r), uint32_t(g), uint32_t(b), uint32_t(a)}};
        default: return {.float32 = {float(r), float(g), float(b), float(a)}};
    }
}

class TargetBuilder {
public:
    TargetBuilder(Resources& resources, const Frame& frame, const Pass& pass)
        : resources_(resources), frame_(frame), pass_(pass) {
        for (const ColorTarget& color : pass.colors) add_color(color);
        if (pass.depth_stencil) add_depth_stencil(*pass.depth_stencil);
        for (uint32_t index = 0; index < pass.subpasses.size(); ++index) add_subpass(index);
    }

    Target finish(LogicalDevice& device) && {
        target_.pass = device.create(
            vkCreateRenderPass, vkDestroyRenderPass,
            {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, count(attachments_), attachments_.data(),
             count(subpasses_), subpasses_.data(), count(dependencies_), dependencies_.data()});
        const Rect bounds = bounds_of(frame_, pass_);
        target_.framebuffer =
            device.create(vkCreateFramebuffer, vkDestroyFramebuffer,
                          {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, target_.pass, count(target_.views),
                           target_.views.data(), bounds.width, bounds.height, pass_.layers});
        return std::move(target_);
    }

private:
    uint32_t add_attachment(const Slice& slice, VkAttachmentDescription description, const VkClearValue& clear) {
        const TextureData& texture = frame_.textures.at(slice.texture);
        description.format = to_vulkan(texture.format);
        description.samples = VkSampleCountFlagBits(texture.samples);
        description.initialLayout = description.finalLayout = image_layout;
        attachments_.push_back(description);
        target_.views.push_back(resources_.attachment_view(slice, pass_.layers));
        target_.clears.push_back(clear);
        return count(attachments_) - 1;
    }

    uint32_t add_color(const ColorTarget& color) {
        const Format format = frame_.textures.at(color.slice.texture).format;
        return add_attachment(color.slice, {.loadOp = load_op(color.load), .storeOp = store_op(color.store)},
                              {.color = clear_color(clear_value(color.load), format)});
    }

    void add_depth_stencil(const DepthStencilTarget& target) {
        add_attachment(
            target.slice,
            {.loadOp = load_op(target.depth_load),
             .storeOp = store_op(target.depth_store),
             .stencilLoadOp = load_op(target.stencil_load),
             .stencilStoreOp = store_op(target.stencil_store)},
            {.depthStencil = {clear_value(target.depth_load).depth, clear_value(target.stencil_load).value}});
    }

    /// A colour is resolved by the last subpass that draws to it.
    uint32_t add_resolve(uint32_t color, uint32_t subpass) {
        const auto draws_to_it = [&](const SubpassDraws& later) {
            return std::ranges::count(later.attachments.colors, color) > 0;
        };
        const std::optional<Slice>& resolve = pass_.colors.at(color).resolve;
        if (!resolve || std::any_of(pass_.subpasses.begin() + subpass + 1, pass_.subpasses.end(), draws_to_it)) {
            return VK_ATTACHMENT_UNUSED;
        }
        return add_color({*resolve, LoadOp::DontCare});
    }

    const VkAttachmentReference* refer_to(const std::vector<uint32_t>& attachments) {
        if (attachments.empty()) return nullptr;
        auto& list = references_.emplace_back();
        for (const uint32_t attachment : attachments) list.push_back({attachment, image_layout});
        return list.data();
    }

    void add_subpass(uint32_t index) {
        const Subpass& subpass = pass_.subpasses[index].attachments;
        require(std::ranges::count(subpass.inputs, Subpass::depth) == 0, "depth as an input, in this player");
        std::vector<uint32_t> resolves = subpass.colors;
        for (uint32_t& color : resolves) color = add_resolve(color, index);
        const bool resolving = std::ranges::count(resolves, VK_ATTACHMENT_UNUSED) < std::ssize(resolves);
        subpasses_.push_back(
            {.inputAttachmentCount = count(subpass.inputs),
             .pInputAttachments = refer_to(subpass.inputs),
             .colorAttachmentCount = count(subpass.colors),
             .pColorAttachments = refer_to(subpass.colors),
             .pResolveAttachments = resolving ? refer_to(resolves) : nullptr,
             .pDepthStencilAttachment = pass_.depth_stencil ? refer_to({count(pass_.colors)}) : nullptr});
        if (index == 0) return;
        dependencies_.push_back({index - 1, index, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                 VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                                 VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT, VK_DEPENDENCY_BY_REGION_BIT});
    }

    Resources& resources_;
    const Frame& frame_;
    const Pass& pass_;
    Target target_;
    std::vector<VkAttachmentDescription> attachments_;
    std::vector<std::vector<VkAttachmentReference>> references_;  ///< What `subpasses_` point into.
    std::vector<VkSubpassDescription> subpasses_;
    std::vector<VkSubpassDependency> dependencies_;
};

}  // namespace

Target make_target(LogicalDevice& device, Resources& resources, const Frame& frame, const Pass& pass) {
    return TargetBuilder(resources, frame, pass).finish(device);
}

}  // namespace tessera::bench::vulkan
