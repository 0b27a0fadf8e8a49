// Consecutive parts share an executor pass, and so keep their attachments in the tiles, unless one of them needs
// another's results in memory. Between two passes, whatever is still wanted is stored and loaded again.
#include "pipeline/vulkan/commands/pass_plan.hpp"

#include <bit>

#include "pipeline/executor/transfer/clear.hpp"

namespace tessera::vulkan {

namespace {

/// What a pass does to one aspect of an attachment.
struct AspectPlan {
    VkAttachmentLoadOp load;
    VkAttachmentStoreOp store;
    executor::ClearValue clear;
    bool accessed;
    bool written;
};

bool can_share_tiles(const Subpass& earlier, const Subpass& later) {
    const bool one_depth = earlier.depth_in_tile == later.depth_in_tile ||
                           std::max(earlier.depth_in_tile, later.depth_in_tile) == VK_ATTACHMENT_UNUSED;
    const auto is_in_tile = [&](uint32_t target) {
        return target != VK_ATTACHMENT_UNUSED && earlier.refers_to(target);
    };
    return one_depth && earlier.view_mask == later.view_mask && earlier.samples == later.samples &&
           later.samples != 0 && earlier.resolves.empty() && std::ranges::none_of(later.resolves, is_in_tile);
}

class Planner {
public:
    Planner(const PassInstance& instance, std::vector<Command>& commands)
        : instance_(instance),
          pass_(*instance.pass),
          views_(instance.framebuffer->attachments),
          commands_(commands),
          views_begun_(pass_.attachments.size()) {}

    void plan(std::span<Part> parts) {
        while (!parts.empty()) {
            const std::span<Part> group = parts.first(count_joinable(parts));
            parts = parts.subspan(group.size());
            subpasses_ = std::span(pass_.subpasses).first(group.back().subpass + 1).subspan(group.front().subpass);
            later_ = std::span(pass_.subpasses).subspan(parts.empty() ? pass_.subpasses.size() : parts[0].subpass);
            for (Part& part : group) std::ranges::move(part.before, std::back_inserter(commands_));
            add_each_view(join(group));
            for (Part& part : group) std::ranges::move(part.after, std::back_inserter(commands_));
        }
    }

private:
    /// Whether it can share anything with another subpass through memory.
    [[nodiscard]] bool is_exposed(const Part& part) const {
        const auto is_attached = [&](const std::byte* texels) {
            return std::ranges::any_of(views_, [&](VkImageView view) {
                const std::span<std::byte> bytes = view->image.memory.bytes;
                return size_t(texels - bytes.data()) < bytes.size();
            });
        };
        return (part.uses & WritesMemory) != 0 || std::ranges::any_of(part.images, is_attached) ||
               std::ranges::any_of(pass_.attachments, [](const VkAttachmentDescription& attachment) {
                   return (attachment.flags & VK_ATTACHMENT_DESCRIPTION_MAY_ALIAS_BIT) != 0;
               });
    }

    [[nodiscard]] size_t count_joinable(std::span<const Part> parts) const {
        bool exposed = false;
        size_t count = 0;
        for (const Part& part : parts) {
            exposed = exposed || is_exposed(part);
            const auto earlier = std::span(pass_.subpasses).first(part.subpass).subspan(parts[0].subpass);
            const auto fits = [&](const Subpass& other) {
                return !exposed && can_share_tiles(other, pass_.subpasses[part.subpass]);
            };
            if (count > 0 && (part.follows_barrier || !std::ranges::all_of(earlier, fits))) break;
            ++count;
        }
        return count;
    }

    [[nodiscard]] PassCommand join(std::span<Part> group) const {
        PassCommand command{{.area = instance_.area, .subpasses = pass_.tile_subpasses}};
        std::vector<executor::Draw>& draws = command.pass.draws;
        for (Part& part : group) {
            for (size_t i = 0; !command.captures.empty() && i < part.draws.size(); ++i) {
                if (int32_t& target = part.draws[i].stream_target; target >= 0) {
                    target += int32_t(command.captures.size());
                }
            }
            if (draws.empty()) {
                draws.swap(part.draws);
            } else {
                draws.insert(draws.end(), part.draws.begin(), part.draws.end());
            }
            command.captures.insert(command.captures.end(), part.captures.begin(), part.captures.end());
            command.uses |= part.uses;
        }
        const Subpass& first = subpasses_.front();
        command.pass.layers = first.view_mask != 0 ? 1 : instance_.framebuffer->layers;
        command.pass.samples = first.samples;
        for (size_t i = 0; first.samples == 0 && i < draws.size(); ++i) {
            command.pass.samples = std::max(command.pass.samples, draws[i].state->multisample.count);
        }
        // A buffer can lie in the same memory as a linear image.
        command.uses |=
            use_if(std::ranges::any_of(views_, [](VkImageView view) { return view->image.linear; }), WritesMemory);
        return command;
    }

    void add_each_view(PassCommand command) {
        uint32_t views = std::max(subpasses_.front().view_mask, 1U);
        for (; !std::has_single_bit(views); views &= views - 1) add_view(command, std::countr_zero(views));
        add_view(std::move(command), std::countr_zero(views));
    }

    void add_view(PassCommand command, uint32_t view) {
        executor::RenderPass& pass = command.pass;
        pass.view_index = view;
        pass.colors.resize(pass_.attachments.size());
        for (uint32_t index = 0; index < pass_.attachments.size(); ++index) {
            const auto refers = [&](const Subpass& subpass) { return subpass.refers_to(index); };
            if (std::ranges::none_of(subpasses_, refers)) continue;
            format_info(pass_.format(index)).depth ? attach_depth(command, index) : attach_color(pass, index);
            views_begun_[index] |= 1U << view;
        }
        if (!pass.draws.empty() || pass.depth.present() || pass.stencil.present() ||
            std::ranges::any_of(pass.colors, &raster::Attachment::present)) {
            commands_.emplace_back(std::move(command));
        }
    }

    [[nodiscard]] bool is_tile_input(uint32_t index) const {
        return std::ranges::any_of(subpasses_, [&](const Subpass& subpass) {
            return subpass.inputs_in_tile && std::ranges::count(subpass.inputs, index) > 0;
        });
    }

    /// Null unless the attachment is resolved at the end of this pass.
    [[nodiscard]] VkImageView resolve_target(uint32_t index) const {
        const Subpass& last = subpasses_.back();
        const auto location = size_t(std::ranges::find(last.colors, index) - last.colors.begin());
        const bool resolved = later_.data() != &last && location < last.resolves.size() &&
                              last.resolves[location] != VK_ATTACHMENT_UNUSED;
        return resolved ? views_[last.resolves[location]] : nullptr;
    }

    [[nodiscard]] executor::ClearValue clear_value(uint32_t index) const {
        const bool given = index < instance_.clear_values.size();
        return given ? std::bit_cast<executor::ClearValue>(instance_.clear_values[index]) : executor::ClearValue{};
    }

    void attach_color(executor::RenderPass& pass, uint32_t index) const {
        const bool output = std::ranges::any_of(subpasses_, [&](const Subpass& each) { return each.writes(index); });
        if (!output && !is_tile_input(index)) return;
        const VkAttachmentDescription& given = pass_.attachments[index];
        const bool drawn = !pass.draws.empty();
        VkImageView target = resolve_target(index);
        pass.colors[index] =
            attach(index, pass.view_index,
                   {given.loadOp, given.storeOp, clear_value(index), drawn || target != nullptr, drawn && output});
        if (target != nullptr) pass.colors[index].resolve = target->surface(pass.view_index);
    }

    void attach_depth(PassCommand& command, uint32_t index) const {
        if (std::ranges::count(subpasses_, index, &Subpass::depth_in_tile) == 0) return;
        const VkAttachmentDescription& given = pass_.attachments[index];
        const executor::ClearValue clear = clear_value(index);
        const auto has = [&](Use use) { return (command.uses & use) != 0; };
        executor::RenderPass& pass = command.pass;
        pass.depth =
            attach(index, pass.view_index,
                   {given.loadOp, given.storeOp, clear, has(TestsDepth) || is_tile_input(index), has(WritesDepth)});
        if (!format_info(pass_.format(index)).stencil) return;
        pass.stencil =
            attach(index, pass.view_index,
                   {given.stencilLoadOp, given.stencilStoreOp, {clear[1]}, has(TestsStencil), has(WritesStencil)});
    }

    /// An aspect that would come out as it went in is left out.
    [[nodiscard]] raster::Attachment attach(uint32_t index, uint32_t view, const AspectPlan& plan) const {
        const bool first = (views_begun_[index] & 1U << view) == 0;
        const bool cleared = first && plan.load == VK_ATTACHMENT_LOAD_OP_CLEAR;
        const bool discarded = first && plan.load == VK_ATTACHMENT_LOAD_OP_DONT_CARE;
        const bool wanted = plan.store == VK_ATTACHMENT_STORE_OP_STORE ||
                            std::ranges::any_of(later_, [&](const Subpass& later) { return later.refers_to(index); });
        const bool store = wanted && (cleared || plan.written);
        if (!store && !plan.accessed) return {};
        return {.surface = views_[index]->surface(view),
                .load = !cleared && !discarded,
                .store = store,
                .clear = cleared ? plan.clear : executor::ClearValue{}};
    }

    const PassInstance& instance_;
    const RenderPass& pass_;
    std::span<const VkImageView> views_;
    std::vector<Command>& commands_;
    std::vector<uint32_t> views_begun_;   ///< By attachment, the views whose load operation has happened.
    std::span<const Subpass> subpasses_;  ///< Those of the current group.
    std::span<const Subpass> later_;      ///< Those that have parts after it.
};

}  // namespace

void plan_passes(const PassInstance& instance, std::span<Part> parts, std::vector<Command>& commands) {
    Planner(instance, commands).plan(parts);
}

}  // namespace tessera::vulkan
