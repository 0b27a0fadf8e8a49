#include "tests/clients/presenter.hpp"

#include <algorithm>
#include <ranges>
#include <string>

namespace clients {

namespace {

VkBool32 on_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                      const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    FAIL_CHECK(std::string(data->pMessage));
    return VK_FALSE;
}

VkBufferImageCopy whole_image(VkExtent2D size) {
    return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {size.width, size.height, 1}};
}

void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace

std::vector<uint32_t> test_pattern(VkExtent2D size, uint32_t frame) {
    std::vector<uint32_t> pixels(size_t{size.width} * size.height);
    for (uint32_t i = 0; i < pixels.size(); ++i) pixels[i] = (i + 7919 * frame) * 2654435761u;
    return pixels;
}

Presenter::Presenter() {
    create_instance();
    uint32_t count = 1;
    REQUIRE_SUCCESS(vkEnumeratePhysicalDevices(instance, &count, &physical));
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    REQUIRE(std::string(properties.deviceName) == "Tessera");
    create_device();
}

Presenter::~Presenter() {
    vkDeviceWaitIdle(device);
    for (const auto& destroy : std::views::reverse(deferred_)) destroy();
}

void Presenter::create_instance() {
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const char* const extensions[]{"VK_EXT_debug_utils", "VK_EXT_headless_surface", "VK_KHR_get_surface_capabilities2",
                                   "VK_KHR_surface",     "VK_KHR_xcb_surface",      "VK_KHR_xlib_surface"};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = 1,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = std::size(extensions),
                                    .ppEnabledExtensionNames = extensions};
    REQUIRE_SUCCESS(vkCreateInstance(&info, nullptr, &instance));
    defer([this] { vkDestroyInstance(instance, nullptr); });

    const VkDebugUtilsMessengerCreateInfoEXT listening{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_complaint};
#define INSTANCE_COMMAND(name) reinterpret_cast<PFN_##name>(vkGetInstanceProcAddr(instance, #name))
    VkDebugUtilsMessengerEXT messenger = nullptr;
    REQUIRE_SUCCESS(INSTANCE_COMMAND(vkCreateDebugUtilsMessengerEXT)(instance, &listening, nullptr, &messenger));
    defer([=, this] { INSTANCE_COMMAND(vkDestroyDebugUtilsMessengerEXT)(instance, messenger, nullptr); });
#undef INSTANCE_COMMAND
}

void Presenter::create_device() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const char* const extensions[]{"VK_KHR_image_format_list", "VK_KHR_swapchain", "VK_KHR_swapchain_mutable_format"};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queues,
                                  .enabledExtensionCount = std::size(extensions),
                                  .ppEnabledExtensionNames = extensions};
    REQUIRE_SUCCESS(vkCreateDevice(physical, &info, nullptr, &device));
    defer([this] { vkDestroyDevice(device, nullptr); });
    vkGetDeviceQueue(device, 0, 0, &queue);

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    REQUIRE_SUCCESS(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    defer([this] { vkDestroyCommandPool(device, pool_, nullptr); });
}

VkSurfaceKHR Presenter::keep(VkSurfaceKHR surface) {
    defer([=, this] { vkDestroySurfaceKHR(instance, surface, nullptr); });
    return surface;
}

VkSwapchainKHR Presenter::create_swapchain(const VkSwapchainCreateInfoKHR& info) {
    VkSwapchainKHR swapchain = nullptr;
    REQUIRE_SUCCESS(vkCreateSwapchainKHR(device, &info, nullptr, &swapchain));
    defer([=, this] { vkDestroySwapchainKHR(device, swapchain, nullptr); });
    return swapchain;
}

VkSurfaceKHR Presenter::create_headless_surface() {
    const VkHeadlessSurfaceCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    VkSurfaceKHR surface = nullptr;
    REQUIRE_SUCCESS(vkCreateHeadlessSurfaceEXT(instance, &info, nullptr, &surface));
    return keep(surface);
}

VkFence Presenter::create_fence() {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = nullptr;
    REQUIRE_SUCCESS(vkCreateFence(device, &info, nullptr, &fence));
    defer([=, this] { vkDestroyFence(device, fence, nullptr); });
    return fence;
}

VkSemaphore Presenter::create_semaphore() {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = nullptr;
    REQUIRE_SUCCESS(vkCreateSemaphore(device, &info, nullptr, &semaphore));
    defer([=, this] { vkDestroySemaphore(device, semaphore, nullptr); });
    return semaphore;
}

std::pair<VkBuffer, uint32_t*> Presenter::create_buffer(VkExtent2D size) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = sizeof(uint32_t) * size.width * size.height,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = nullptr;
    REQUIRE_SUCCESS(vkCreateBuffer(device, &info, nullptr, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size};
    VkDeviceMemory memory = nullptr;
    REQUIRE_SUCCESS(vkAllocateMemory(device, &allocation, nullptr, &memory));
    defer([=, this] {
        vkDestroyBuffer(device, buffer, nullptr);
        vkFreeMemory(device, memory, nullptr);
    });
    REQUIRE_SUCCESS(vkBindBufferMemory(device, buffer, memory, 0));
    void* mapped = nullptr;
    REQUIRE_SUCCESS(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return {buffer, static_cast<uint32_t*>(mapped)};
}

VkSurfaceCapabilitiesKHR Presenter::capabilities(VkSurfaceKHR surface) const {
    VkSurfaceCapabilitiesKHR found;
    REQUIRE_SUCCESS(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &found));
    return found;
}

VkSwapchainCreateInfoKHR Presenter::describe_swapchain(VkSurfaceKHR surface, VkExtent2D size) const {
    return {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
            .surface = surface,
            .minImageCount = capabilities(surface).minImageCount,
            .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
            .imageExtent = size,
            .imageArrayLayers = 1,
            .imageUsage =
                VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
            .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
            .compositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
            .presentMode = VK_PRESENT_MODE_FIFO_KHR};
}

std::vector<VkImage> Presenter::images(VkSwapchainKHR swapchain) const {
    uint32_t count = 0;
    REQUIRE_SUCCESS(vkGetSwapchainImagesKHR(device, swapchain, &count, nullptr));
    std::vector<VkImage> all(count);
    REQUIRE_SUCCESS(vkGetSwapchainImagesKHR(device, swapchain, &count, all.data()));
    return all;
}

VkResult Presenter::acquire(VkSwapchainKHR swapchain, uint32_t& index, uint64_t timeout) {
    const VkAcquireNextImageInfoKHR info{.sType = VK_STRUCTURE_TYPE_ACQUIRE_NEXT_IMAGE_INFO_KHR,
                                         .swapchain = swapchain,
                                         .timeout = timeout,
                                         .fence = create_fence(),
                                         .deviceMask = 1};
    const VkResult result = vkAcquireNextImage2KHR(device, &info, &index);
    CHECK(vkGetFenceStatus(device, info.fence) == (result == VK_SUCCESS ? VK_SUCCESS : VK_NOT_READY));
    return result;
}

void Presenter::submit(VkImage image, VkImageLayout from, const std::function<void(VkCommandBuffer)>& record,
                       VkSemaphore wait, VkSemaphore signal) {
    const VkCommandBufferAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    VkCommandBuffer commands = nullptr;
    REQUIRE_SUCCESS(vkAllocateCommandBuffers(device, &allocation, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    REQUIRE_SUCCESS(vkBeginCommandBuffer(commands, &begin));
    change_layout(commands, image, from, VK_IMAGE_LAYOUT_GENERAL);
    record(commands);
    change_layout(commands, image, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    REQUIRE_SUCCESS(vkEndCommandBuffer(commands));

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = wait != nullptr,
                            .pWaitSemaphores = &wait,
                            .pWaitDstStageMask = &stage,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands,
                            .signalSemaphoreCount = signal != nullptr,
                            .pSignalSemaphores = &signal};
    REQUIRE_SUCCESS(vkQueueSubmit(queue, 1, &info, nullptr));
}

void Presenter::fill(VkImage image, VkExtent2D size, uint32_t frame, VkSemaphore wait, VkSemaphore signal) {
    const auto staging = create_buffer(size);
    std::ranges::copy(test_pattern(size, frame), staging.second);
    const VkBufferImageCopy region = whole_image(size);
    const auto copy = [&](VkCommandBuffer commands) {
        vkCmdCopyBufferToImage(commands, staging.first, image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    };
    submit(image, VK_IMAGE_LAYOUT_UNDEFINED, copy, wait, signal);
}

std::vector<uint32_t> Presenter::read(VkImage image, VkExtent2D size) {
    const auto staging = create_buffer(size);
    const VkBufferImageCopy region = whole_image(size);
    submit(image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, [&](VkCommandBuffer commands) {
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, staging.first, 1, &region);
    });
    REQUIRE_SUCCESS(vkQueueWaitIdle(queue));
    return {staging.second, staging.second + size_t{size.width} * size.height};
}

VkResult Presenter::present(VkSwapchainKHR swapchain, uint32_t index, VkSemaphore wait) const {
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = wait != nullptr,
                                .pWaitSemaphores = &wait,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &index};
    return vkQueuePresentKHR(queue, &info);
}

uint32_t Presenter::show(VkSwapchainKHR swapchain, VkExtent2D size, uint32_t frame) {
    const std::vector<VkImage> all = images(swapchain);
    VkSemaphore acquired = create_semaphore(), filled = create_semaphore();
    uint32_t index = 0;
    REQUIRE_SUCCESS(vkAcquireNextImageKHR(device, swapchain, UINT64_MAX, acquired, nullptr, &index));
    fill(all.at(index), size, frame, acquired, filled);
    REQUIRE_SUCCESS(present(swapchain, index, filled));
    return index;
}

}  // namespace clients
