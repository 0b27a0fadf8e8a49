// Fences, semaphores and events.
#include <thread>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr uint64_t millisecond = 1'000'000, forever = UINT64_MAX;

/// The layer's model of the queue does not follow work that waits for the host, or waits on other threads.
struct Gated : Gpu {
    Gated() : Gpu({.validate = false}) {}
    ~Gated() { vkSetEvent(device, gate); }

    /// It fills `result` once the gate is set.
    VkCommandBuffer held_work() {
        return record([&] {
            vkCmdWaitEvents(cmd, 1, &gate, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, nullptr, 0,
                            nullptr, 0, nullptr);
            vkCmdFillBuffer(cmd, result.handle, 0, 4, 7);
            barrier();
        });
    }
    [[nodiscard]] VkResult wait(const std::vector<VkFence>& fences, bool for_all, uint64_t timeout) const {
        return vkWaitForFences(device, count_of(fences), fences.data(), for_all, timeout);
    }

    VkEvent gate = create<VkEvent>();
    Buffer result = buffer(Words{0});
};

GPU_TEST("a fence starts as it is told, and is signalled by a submission of nothing") {
    const std::array fences{create<VkFence>({.flags = VK_FENCE_CREATE_SIGNALED_BIT}), create<VkFence>()};
    CHECK(vkGetFenceStatus(device, fences[0]) == VK_SUCCESS);
    CHECK(vkGetFenceStatus(device, fences[1]) == VK_NOT_READY);
    CHECK(vkWaitForFences(device, 2, fences.data(), VK_FALSE, 0) == VK_SUCCESS);
    CHECK(vkWaitForFences(device, 2, fences.data(), VK_TRUE, millisecond) == VK_TIMEOUT);
    must(vkQueueSubmit(queue, 0, nullptr, fences[1]));
    CHECK(vkWaitForFences(device, 2, fences.data(), VK_TRUE, forever - 1) == VK_SUCCESS);
    must(vkResetFences(device, 2, fences.data()));
    CHECK(vkWaitForFences(device, 2, fences.data(), VK_FALSE, 0) == VK_TIMEOUT);
}

TEST_CASE_FIXTURE(Gated, "work waits for the host's event, and fences for all the work before them") {
    VkFence before = create<VkFence>(), held = create<VkFence>(), after = create<VkFence>();
    submit({record([] {})}, before);
    submit({held_work()}, held);
    submit({}, after);
    CHECK(wait({held, before, after}, false, forever) == VK_SUCCESS);
    CHECK(wait({before, held}, true, millisecond) == VK_TIMEOUT);
    CHECK(wait({held, after}, false, 0) == VK_TIMEOUT);
    CHECK(vkGetFenceStatus(device, after) == VK_NOT_READY);
    CHECK(result.contents() == Words{0});
    must(vkSetEvent(device, gate));
    CHECK(wait({after}, true, forever) == VK_SUCCESS);
    CHECK(vkGetFenceStatus(device, held) == VK_SUCCESS);
    CHECK(result.contents() == Words{7});
}

TEST_CASE_FIXTURE(Gated, "many submissions queue up behind one that waits") {
    submit({held_work()});
    VkCommandBuffer nothing = record([] {}, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    for (int i = 0; i < 3000; ++i) submit({nothing});
    must(vkSetEvent(device, gate));
    must(vkDeviceWaitIdle(device));
    CHECK(result.contents() == Words{7});
}

TEST_CASE_FIXTURE(Gated, "threads wait for fences that are yet to be submitted") {
    VkFence fence = create<VkFence>(), never = create<VkFence>();
    std::vector<std::jthread> threads;
    for (const bool for_all : {true, false}) {
        threads.emplace_back([=, this] {
            CHECK(wait(for_all ? std::vector{fence} : std::vector{never, fence}, for_all, 100'000 * millisecond) ==
                  VK_SUCCESS);
            CHECK(result.contents() == Words{7});
        });
    }
    CHECK(wait({never}, true, millisecond) == VK_TIMEOUT);
    submit({held_work()}, fence);
    CHECK(wait({fence}, true, millisecond) == VK_TIMEOUT);
    must(vkSetEvent(device, gate));
}

TEST_CASE_FIXTURE(Gated, "a wait for a query's result does not wait for later submissions") {
    VkQueryPool stamps = create<VkQueryPool>({.queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 1});
    vkCmdResetQueryPool(cmd, stamps, 0, 1);
    finish();
    VkCommandBuffer stamping = record([&] { vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, stamps, 0); });
    VkCommandBuffer held = held_work();
    submit({stamping});
    submit({held});
    uint32_t stamp = 0;
    CHECK(vkGetQueryPoolResults(device, stamps, 0, 1, sizeof stamp, &stamp, sizeof stamp, VK_QUERY_RESULT_WAIT_BIT) ==
          VK_SUCCESS);
    CHECK(result.contents() == Words{0});
    must(vkSetEvent(device, gate));
    must(vkDeviceWaitIdle(device));
    CHECK(result.contents() == Words{7});
}

GPU_TEST("work runs with nobody waiting, so that polling ends") {
    VkFence fence = create<VkFence>();
    VkEvent event = create<VkEvent>();
    submit({record([&] { vkCmdSetEvent(cmd, event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT); })}, fence);
    while (vkGetEventStatus(device, event) == VK_EVENT_RESET) std::this_thread::yield();
    while (vkGetFenceStatus(device, fence) == VK_NOT_READY) std::this_thread::yield();
    CHECK(vkGetEventStatus(device, event) == VK_EVENT_SET);
}

GPU_TEST("semaphores order batches and submissions, and can be used again") {
    const Buffer words = buffer(Words{1, 0, 0, 0});
    const auto shift = [&](VkDeviceSize word) {
        return record([&] {
            const VkBufferCopy region{4 * word, 4 * word + 4, 4};
            vkCmdCopyBuffer(cmd, words.handle, words.handle, 1, &region);
        });
    };
    const std::array steps{shift(0), shift(1), shift(2)};
    VkSemaphore a = create<VkSemaphore>(), b = create<VkSemaphore>();
    const VkPipelineStageFlags at = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const std::array<VkSubmitInfo, 4> batches{
        {{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, steps.data(), 1, &a},
         {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &a, &at, 1, &steps[1], 1, &b},
         {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &b, &at, 0, nullptr, 1, &a},
         {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &a, &at, 1, &steps[2]}}};
    must(vkQueueSubmit(queue, 3, batches.data(), nullptr));
    must(vkQueueSubmit(queue, 1, &batches[3], nullptr));
    CHECK(read(words) == Words{1, 1, 1, 1});
}

GPU_TEST("commands set, wait for and reset events, when they run") {
    VkEvent first = create<VkEvent>(), second = create<VkEvent>();
    const Buffer tint = buffer(Floats(4));
    must(vkSetEvent(device, second));
    vkCmdUpdateBuffer(cmd, tint.handle, 0, sizeof green, &green);
    vkCmdSetEvent(cmd, first, VK_PIPELINE_STAGE_TRANSFER_BIT);
    vkCmdResetEvent(cmd, second, VK_PIPELINE_STAGE_TRANSFER_BIT);
    CHECK(vkGetEventStatus(device, first) == VK_EVENT_RESET);
    CHECK(vkGetEventStatus(device, second) == VK_EVENT_SET);
    const PipelineDesc desc{.fragment = paint("tint", "layout(binding = 0) uniform Tint { vec4 tint; };"),
                            .sets = {set({uniform(tint)})}};
    CHECK(picture_of(desc, [&](const Pipeline& made) {
              vkCmdWaitEvents(cmd, 1, &first, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0,
                              nullptr, 0, nullptr, 0, nullptr);
              draw(made);
          }) == all('g'));
    CHECK(vkGetEventStatus(device, first) == VK_EVENT_SET);
    CHECK(vkGetEventStatus(device, second) == VK_EVENT_RESET);
    must(vkResetEvent(device, first));
    CHECK(vkGetEventStatus(device, first) == VK_EVENT_RESET);
}

}  // namespace
}  // namespace tessera::test
