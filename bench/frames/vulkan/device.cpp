#include "bench/frames/vulkan/device.hpp"

#include <fmt/core.h>

#include <ranges>

#include "bench/frames/backend.hpp"

namespace tessera::bench::vulkan {

void check(VkResult result, std::string_view activity) {
    if (result < VK_SUCCESS) throw std::runtime_error(fmt::format("Vulkan error {} while {}", int(result), activity));
}

void require(bool present, std::string_view feature) {
    if (!present) throw Unsupported(fmt::format("lacks {}", feature));
}

LogicalDevice::LogicalDevice(Adapter adapter) : adapter_(std::move(adapter)) {
    vkGetPhysicalDeviceFeatures(physical(), &features_);
    features_.robustBufferAccess = VK_FALSE;  // The one feature that costs time just by being on.
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features_};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical(), &info, nullptr, &device), "opening the device");
    device_.reset(device, [](VkDevice done) { vkDestroyDevice(done, nullptr); });
    vkGetDeviceQueue(device, 0, 0, &queue_);

    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = create(vkCreateCommandPool, vkDestroyCommandPool,
                              {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                               .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT}),
        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &commands, &commands_), "making a command buffer");
}

LogicalDevice::~LogicalDevice() {
    for (const auto& destroy : std::views::reverse(destroyers_)) destroy();
}

VkDeviceMemory LogicalDevice::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physical(), &memory);
    const auto suits = [&](uint32_t type) {
        return ((needs.memoryTypeBits >> type) & 1U) != 0 &&
               (memory.memoryTypes[type].propertyFlags & properties) == properties;
    };
    uint32_t type = 0;
    while (type < memory.memoryTypeCount && !suits(type)) ++type;
    require(type < memory.memoryTypeCount, "a suitable type of memory");
    return create(vkAllocateMemory, vkFreeMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
}

HostBuffer LogicalDevice::create_buffer(size_t size) {
    constexpr VkBufferUsageFlags any_use = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    VkBuffer buffer = create(vkCreateBuffer, vkDestroyBuffer,
                             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = any_use});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(handle(), buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(handle(), buffer, memory, 0), "binding a buffer's memory");
    void* bytes = nullptr;
    check(vkMapMemory(handle(), memory, 0, VK_WHOLE_SIZE, 0, &bytes), "mapping a buffer");
    return {buffer, static_cast<uint8_t*>(bytes), size};
}

void LogicalDevice::run(const std::function<void(VkCommandBuffer)>& record) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &begin), "recording");
    record(commands_);
    check(vkEndCommandBuffer(commands_), "recording");
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &submission, VK_NULL_HANDLE), "submitting");
    check(vkQueueWaitIdle(queue_), "waiting for the queue");
}

void full_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
}

}  // namespace tessera::bench::vulkan
