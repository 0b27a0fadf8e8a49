#include "pipeline/vulkan/device/queue.hpp"

#include <cstdio>

#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

/// A timeout too long for the clock is none.
std::optional<std::chrono::steady_clock::time_point> deadline_after(uint64_t nanoseconds) {
    if (nanoseconds > INT64_MAX / 2) return std::nullopt;
    return std::chrono::steady_clock::now() + std::chrono::nanoseconds(nanoseconds);
}

}  // namespace

class Queue::TaskJob final : public executor::Job {
public:
    TaskJob(Queue& queue, Task task) : queue_(queue), task_(std::move(task)) {}

    void run() noexcept override {
        try {
            if (!queue_.lost_) task_(queue_.engine_);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "Tessera: the device is lost, since its work failed: %s\n", error.what());
            queue_.lost_ = true;
        }
    }

private:
    Queue& queue_;
    Task task_;
};

Ticket Queue::submit(Task task) {
    // What is submitted lies in the program's own objects, so the program bounds it.
    scheduler_.make_room(0);
    return scheduler_.push(std::make_unique<TaskJob>(*this, std::move(task)), 0);
}

void Queue::signal_after(Fence* fence, Ticket ticket) {
    if (fence == nullptr) return;
    const std::scoped_lock lock(mutex_);
    fence->ticket = ticket;
    fence_submitted_.notify_all();
}

VkResult Queue::wait_until(Ticket ticket, Deadline deadline) {
    if (!deadline) scheduler_.wait_for(ticket);
    return !deadline || scheduler_.wait_until(ticket, *deadline) ? status() : VK_TIMEOUT;
}

VkResult Queue::wait(Ticket ticket, uint64_t timeout) { return wait_until(ticket, deadline_after(timeout)); }

VkResult Queue::wait(std::span<const VkFence> fences, bool for_all, uint64_t timeout) {
    const Deadline deadline = deadline_after(timeout);
    Ticket decisive = 0;
    const auto is_submitted = [&] {
        const auto [first, last] = std::ranges::minmax(fences, {}, [](VkFence fence) { return fence->ticket.load(); });
        decisive = (for_all ? last : first)->ticket;
        return decisive != Fence::unsubmitted;
    };
    // Another thread may be about to submit them.
    std::unique_lock lock(mutex_);
    if (!deadline) fence_submitted_.wait(lock, is_submitted);
    if (deadline && !fence_submitted_.wait_until(lock, *deadline, is_submitted)) return VK_TIMEOUT;
    lock.unlock();
    return wait_until(decisive, deadline);
}

VkResult Queue::wait_idle() {
    scheduler_.wait_for_all();
    return status();
}

VkResult Queue::wait_idle_or(const std::function<bool()>& enough) {
    scheduler_.wait_for_all_or(enough);
    return status();
}

VkResult queue_submit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    std::vector<Recording*> recordings;
    for (const VkSubmitInfo& submit : std::span(submits, count)) {
        for (VkCommandBuffer buffer : std::span(submit.pCommandBuffers, submit.commandBufferCount)) {
            recordings.push_back(&buffer->recorded());
        }
    }
    queue->signal_after(fence, queue->submit([recordings = std::move(recordings)](Engine& engine) {
        for (Recording* recording : recordings) recording->run(engine);
    }));
    return queue->status();
}

VkResult queue_wait_idle(VkQueue queue) { return queue->wait_idle(); }

VkResult queue_bind_sparse(VkQueue, uint32_t, const VkBindSparseInfo*, VkFence) {
    refuse("vkQueueBindSparse: sparse resources are not supported");
}

}  // namespace tessera::vulkan
