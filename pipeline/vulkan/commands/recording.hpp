// What a command buffer holds: commands, all that they point into, and the state that the next ones will take.
#pragma once

#include "pipeline/vulkan/commands/draws.hpp"

namespace tessera::vulkan {

class Recording {
    executor::ScratchPool& pool_;
    executor::Scratch scratch_;

public:
    explicit Recording(executor::ScratchPool& pool) : pool_(pool), scratch_(pool.take()), draws(scratch_.arena) {}
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    [[nodiscard]] executor::Arena& arena() { return scratch_.arena; }
    /// Makes an object that stays where it is for as long as the commands do.
    template <class T>
    T& keep(const auto&... arguments) {
        return *new (arena().allocate<T>(1)) T{arguments...};
    }
    [[nodiscard]] Bindings& bindings(VkPipelineBindPoint point) {
        return point == VK_PIPELINE_BIND_POINT_COMPUTE ? compute_ : draws.bindings;
    }

    /// Within a render pass, it runs once the draws so far have, and maybe after later ones.
    void add(Task task);
    executor::Draw& add_draw(bool indexed) { return draws.add_draw(part(), indexed); }
    void add_secondary(Recording& secondary);

    void begin_pass(PassInstance instance, uint32_t subpass);
    void next_subpass();
    void end_pass();
    void start_part_after_barrier() { start_part(part().subpass, true); }

    [[nodiscard]] bool in_pass() const { return !parts_.empty(); }
    /// These two refuse outside a render pass.
    [[nodiscard]] Part& part() {
        if (!in_pass()) refuse("a command that belongs in a render pass is recorded outside one");
        return parts_.back();
    }
    [[nodiscard]] const Subpass& subpass() {
        const uint32_t index = part().subpass;
        return pass().subpasses[index];
    }
    [[nodiscard]] const RenderPass& pass() const { return *instance_.pass; }
    /// Whether this render pass has had transform feedback so far, or may have in its primary command buffer.
    [[nodiscard]] bool has_captured() const;

    void run(Engine& engine) { run_commands(engine, commands_); }

    DrawRecorder draws;

private:
    void start_subpass(uint32_t subpass);
    void start_part(uint32_t subpass, bool follows_barrier);
    void recycle(std::vector<executor::Draw>& list) noexcept;

    Bindings compute_;
    std::vector<Command> commands_;
    PassInstance instance_;
    std::vector<Part> parts_;  ///< Of the render pass that is being recorded.
};

}  // namespace tessera::vulkan
