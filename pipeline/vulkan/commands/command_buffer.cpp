// Command buffers and their pools.
#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

struct CommandPool {
    explicit CommandPool(const VkAllocationCallbacks* callbacks) : buffers(callbacks) {}

    executor::ScratchPool scratch;
    Pool<VkCommandBuffer> buffers;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkCommandPool, CommandPool);

namespace tessera::vulkan {

void CommandBuffer::begin(const VkCommandBufferBeginInfo& info) {
    reset();
    recording_.emplace(scratch_);
    open_ = true;
    if (level_ == VK_COMMAND_BUFFER_LEVEL_SECONDARY &&
        (info.flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT)) {
        recording_->begin_pass({info.pInheritanceInfo->renderPass}, info.pInheritanceInfo->subpass);
    }
}

VkResult CommandBuffer::end() {
    if (failure == VK_SUCCESS && recording().in_pass() && level_ == VK_COMMAND_BUFFER_LEVEL_PRIMARY) {
        refuse("a command buffer ends within a render pass");
    }
    open_ = false;
    return failure;
}

void CommandBuffer::reset() {
    recording_.reset();
    open_ = false;
    failure = VK_SUCCESS;
}

Recording& CommandBuffer::recorded() {
    if (!recording_ || open_ || failure != VK_SUCCESS) {
        refuse("a command buffer is to run, but vkEndCommandBuffer has not succeeded for it");
    }
    return *recording_;
}

VkResult create_command_pool(VkDevice device, const VkCommandPoolCreateInfo*, const VkAllocationCallbacks* given,
                             VkCommandPool* pool) {
    return device->create(given, pool, device->callbacks(given));
}

void destroy_command_pool(VkDevice, VkCommandPool pool, const VkAllocationCallbacks*) { destroy_object(pool); }

VkResult reset_command_pool(VkDevice, VkCommandPool pool, VkCommandPoolResetFlags flags) {
    for (VkCommandBuffer commands : pool->buffers.members()) commands->reset();
    if ((flags & VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT) != 0) pool->scratch.release();
    return VK_SUCCESS;
}

void trim_command_pool(VkDevice, VkCommandPool pool, VkCommandPoolTrimFlags) { pool->scratch.release(); }

VkResult allocate_command_buffers(VkDevice, const VkCommandBufferAllocateInfo* info, VkCommandBuffer* buffers) {
    CommandPool& pool = *info->commandPool;
    pool.buffers.allocate({buffers, info->commandBufferCount}, pool.scratch, [&](size_t) { return info->level; });
    return VK_SUCCESS;
}

void free_command_buffers(VkDevice, VkCommandPool pool, uint32_t count, const VkCommandBuffer* buffers) {
    pool->buffers.free({buffers, count});
}

VkResult begin_command_buffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    commands->begin(*info);
    return VK_SUCCESS;
}

VkResult end_command_buffer(VkCommandBuffer commands) { return commands->end(); }

VkResult reset_command_buffer(VkCommandBuffer commands, VkCommandBufferResetFlags) {
    commands->reset();
    return VK_SUCCESS;
}

void cmd_execute_commands(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer* secondaries) {
    for (VkCommandBuffer secondary : std::span(secondaries, count)) {
        commands->recording().add_secondary(secondary->recorded());
    }
}

}  // namespace tessera::vulkan
