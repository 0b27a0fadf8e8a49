#include "pipeline/vulkan/commands/recording.hpp"

#include <ranges>

namespace tessera::vulkan {

Recording::~Recording() {
    // The next recording takes lists from the back, and will probably want them in the same order.
    for (auto& command : std::views::reverse(commands_)) {
        if (auto* const pass = std::get_if<PassCommand>(&command)) recycle(pass->pass.draws);
    }
    for (Part& left : parts_) recycle(left.draws);
    pool_.give_back(std::move(scratch_));
}

void Recording::recycle(std::vector<executor::Draw>& list) noexcept {
    constexpr size_t most_lists = 64;
    try {
        if (list.capacity() > 0 && scratch_.draw_lists.size() < most_lists) {
            scratch_.draw_lists.push_back(std::move(list));
        }
    } catch (const std::bad_alloc&) {
        list = {};
    }
}

void Recording::add(Task task) {
    if (in_pass()) {
        part().after.push_back(std::move(task));
    } else {
        commands_.emplace_back(std::move(task));
    }
}

void Recording::add_secondary(Recording& secondary) {
    if (!in_pass()) return add([&secondary](Engine& engine) { secondary.run(engine); });
    const uint32_t subpass = part().subpass;
    for (const Part& theirs : secondary.parts_) {
        start_part(subpass, false);
        part() = theirs;
        part().subpass = subpass;
    }
}

void Recording::begin_pass(PassInstance instance, uint32_t subpass) {
    if (in_pass()) refuse("a render pass begins within another");
    instance_ = std::move(instance);
    start_subpass(subpass);
}

void Recording::next_subpass() { start_subpass(part().subpass + 1); }

void Recording::end_pass() {
    if (const uint32_t last = part().subpass; last + 1 != pass().subpasses.size() || instance_.framebuffer == nullptr) {
        refuse("a render pass ends before its last subpass, or in a secondary command buffer");
    }
    plan_passes(instance_, parts_, commands_);
    for (Part& planned : parts_) recycle(planned.draws);
    parts_.clear();
}

void Recording::start_subpass(uint32_t subpass) {
    if (subpass >= instance_.pass->subpasses.size()) {
        refuse("subpass {} begins, but the render pass has {}", subpass, instance_.pass->subpasses.size());
    }
    start_part(subpass, false);
    // Its inputs are read from memory, so their load operations have to get there first.
    if (instance_.framebuffer != nullptr && instance_.pass->subpasses[subpass].feeds_back()) start_part_after_barrier();
}

void Recording::start_part(uint32_t subpass, bool follows_barrier) {
    parts_.push_back({subpass, follows_barrier, scratch_.take_draw_list()});
    draws.enter_part(instance_.pass->subpasses.size() > 1);
}

bool Recording::has_captured() const {
    return instance_.framebuffer == nullptr ||
           std::ranges::any_of(parts_, [](const Part& each) { return !each.before.empty(); });
}

}  // namespace tessera::vulkan
