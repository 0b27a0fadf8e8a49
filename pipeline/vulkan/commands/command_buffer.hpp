#pragma once

#include "pipeline/vulkan/commands/recording.hpp"

namespace tessera::vulkan {

class CommandBuffer : public Dispatchable {
public:
    CommandBuffer(executor::ScratchPool& scratch, VkCommandBufferLevel level) : scratch_(scratch), level_(level) {}

    void begin(const VkCommandBufferBeginInfo& info);
    VkResult end();
    void reset();

    [[nodiscard]] Recording& recording() {
        if (!open_) refuse("a command is recorded outside vkBeginCommandBuffer and vkEndCommandBuffer");
        return *recording_;
    }
    /// Refuses unless it was recorded to its end without an error.
    [[nodiscard]] Recording& recorded();

    /// Commands return nothing, so the error of one waits here for the end.
    VkResult failure = VK_SUCCESS;

private:
    executor::ScratchPool& scratch_;
    VkCommandBufferLevel level_;
    std::optional<Recording> recording_;
    bool open_ = false;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkCommandBuffer, CommandBuffer);
