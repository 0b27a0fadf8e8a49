// Fences, semaphores, events and barriers.
#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

/// A wait must be submitted after its signal, and the queue keeps that order, so there is nothing to remember.
struct Semaphore {};

struct Event {
    void set(bool value) {
        signalled = value;
        signalled.notify_all();
    }

    std::atomic<bool> signalled = false;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkSemaphore, Semaphore);
TESSERA_HANDLE(VkEvent, Event);

namespace tessera::vulkan {

VkResult create_fence(VkDevice device, const VkFenceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                      VkFence* fence) {
    const bool signalled = (info->flags & VK_FENCE_CREATE_SIGNALED_BIT) != 0;
    return device->create(callbacks, fence, signalled ? Fence::signalled : Fence::unsubmitted);
}

void destroy_fence(VkDevice, VkFence fence, const VkAllocationCallbacks*) { destroy_object(fence); }

VkResult reset_fences(VkDevice, uint32_t count, const VkFence* fences) {
    for (VkFence fence : std::span(fences, count)) fence->ticket = Fence::unsubmitted;
    return VK_SUCCESS;
}

VkResult wait_for_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 for_all, uint64_t timeout) {
    return device->queue.wait({fences, count}, for_all, timeout);
}

VkResult get_fence_status(VkDevice device, VkFence fence) {
    const VkResult result = device->queue.wait({&fence, 1}, true, 0);
    return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

VkResult create_semaphore(VkDevice device, const VkSemaphoreCreateInfo*, const VkAllocationCallbacks* callbacks,
                          VkSemaphore* semaphore) {
    return device->create(callbacks, semaphore);
}

void destroy_semaphore(VkDevice, VkSemaphore semaphore, const VkAllocationCallbacks*) { destroy_object(semaphore); }

VkResult create_event(VkDevice device, const VkEventCreateInfo*, const VkAllocationCallbacks* callbacks,
                      VkEvent* event) {
    return device->create(callbacks, event);
}

void destroy_event(VkDevice, VkEvent event, const VkAllocationCallbacks*) { destroy_object(event); }

VkResult get_event_status(VkDevice, VkEvent event) { return event->signalled ? VK_EVENT_SET : VK_EVENT_RESET; }

VkResult set_event(VkDevice, VkEvent event) {
    event->set(true);
    return VK_SUCCESS;
}

VkResult reset_event(VkDevice, VkEvent event) {
    event->set(false);
    return VK_SUCCESS;
}

void cmd_set_event(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags) {
    commands->recording().add([=](Engine&) { event->set(true); });
}

void cmd_reset_event(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags) {
    commands->recording().add([=](Engine&) { event->set(false); });
}

/// Only the host can set an event that earlier commands have not, and not for a wait within a render pass.
void cmd_wait_events(VkCommandBuffer commands, uint32_t count, const VkEvent* events, VkPipelineStageFlags from,
                     VkPipelineStageFlags, uint32_t, const VkMemoryBarrier*, uint32_t, const VkBufferMemoryBarrier*,
                     uint32_t, const VkImageMemoryBarrier*) {
    if ((from & VK_PIPELINE_STAGE_HOST_BIT) == 0) return;
    for (VkEvent event : std::span(events, count)) {
        commands->recording().add([=](Engine&) { event->signalled.wait(false); });
    }
}

void cmd_pipeline_barrier(VkCommandBuffer commands, VkPipelineStageFlags, VkPipelineStageFlags, VkDependencyFlags,
                          uint32_t, const VkMemoryBarrier*, uint32_t, const VkBufferMemoryBarrier*, uint32_t,
                          const VkImageMemoryBarrier*) {
    if (Recording& recording = commands->recording(); recording.in_pass()) recording.start_part_after_barrier();
}

}  // namespace tessera::vulkan
