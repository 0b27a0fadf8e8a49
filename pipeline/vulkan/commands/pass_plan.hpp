// Turns a render pass of Vulkan's into as few of the executor's as will give the same result.
#pragma once

#include "pipeline/vulkan/commands/playback.hpp"

namespace tessera::vulkan {

/// Draws of one subpass, from one command buffer, with no barrier between them.
struct Part {
    uint32_t subpass = 0;
    bool follows_barrier = false;
    std::vector<executor::Draw> draws{};
    Uses uses = 0;
    std::vector<Capture*> captures{};  ///< By Draw::stream_target.
    /// The memory of the images that its shaders read. It is listed only if the render pass has several subpasses.
    std::vector<const std::byte*> images{};
    std::vector<Task> before{};
    std::vector<Task> after{};
};

struct PassInstance {
    const RenderPass* pass = nullptr;
    const Framebuffer* framebuffer = nullptr;  ///< Null in a secondary command buffer.
    Rect area{};
    std::vector<VkClearValue> clear_values{};
};

/// Appends to `commands`. Every subpass has at least one part. It takes the lists of draws that it can use as they are.
void plan_passes(const PassInstance& instance, std::span<Part> parts, std::vector<Command>& commands);

}  // namespace tessera::vulkan
