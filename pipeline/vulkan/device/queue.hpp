// The device's one queue. It finishes each piece of work before it starts the next, which makes every barrier,
// semaphore and layout transition between them true without further ado.
#pragma once

#include <atomic>
#include <functional>

#include "pipeline/executor/executor.hpp"
#include "pipeline/executor/kernels.hpp"
#include "pipeline/executor/scheduler.hpp"
#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

/// What work runs on.
struct Engine {
    Engine(Isa isa, unsigned threads)
        : kernels(executor::kernels_for(isa)), workers(threads), executor(isa, workers, {}) {}

    const executor::Kernels& kernels;
    executor::Workers workers;
    executor::Executor executor;
};

using Task = std::function<void(Engine&)>;
using Ticket = executor::Scheduler::Ticket;

/// It is signalled once the work with this ticket has run.
struct Fence {
    static constexpr Ticket signalled = 0, unsubmitted = UINT64_MAX;

    explicit Fence(Ticket first) : ticket(first) {}

    std::atomic<Ticket> ticket;
};

class Queue : public Dispatchable {
public:
    Queue(Isa isa, unsigned threads) : engine_(isa, threads) {}

    [[nodiscard]] unsigned threads() const { return engine_.workers.count(); }

    /// If the task throws, the device is lost and nothing more runs.
    Ticket submit(Task task);
    /// Hands a fence, which may be null, to the work with that ticket.
    void signal_after(Fence* fence, Ticket ticket);

    /// Timeouts are in nanoseconds. These give VK_SUCCESS, VK_TIMEOUT or VK_ERROR_DEVICE_LOST.
    VkResult wait(Ticket ticket, uint64_t timeout = UINT64_MAX);
    VkResult wait(std::span<const VkFence> fences, bool for_all, uint64_t timeout);
    VkResult wait_idle();
    /// The same, but it leaves the work that comes after `enough` holds.
    VkResult wait_idle_or(const std::function<bool()>& enough);
    [[nodiscard]] VkResult status() const { return lost_ ? VK_ERROR_DEVICE_LOST : VK_SUCCESS; }

private:
    using Deadline = std::optional<std::chrono::steady_clock::time_point>;
    class TaskJob;

    VkResult wait_until(Ticket ticket, Deadline deadline);

    Engine engine_;
    std::atomic<bool> lost_ = false;
    std::mutex mutex_;
    std::condition_variable fence_submitted_;
    executor::Scheduler scheduler_;  ///< Last, because its destructor runs jobs that use the rest.
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkFence, Fence);
TESSERA_HANDLE(VkQueue, Queue);
