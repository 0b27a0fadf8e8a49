// A Vulkan device that fills swapchain images, under the Khronos validation layer. Any complaint fails the test.
#pragma once

#include <doctest/doctest.h>
#include <vulkan/vulkan_core.h>

#include <functional>
#include <vector>

#define REQUIRE_SUCCESS(call) REQUIRE((call) == VK_SUCCESS)

namespace clients {

/// In rows from the top. No two pixels are alike, and nor are two frames.
std::vector<uint32_t> test_pattern(VkExtent2D size, uint32_t frame);

class Presenter {
public:
    Presenter();
    ~Presenter();
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;

    /// These are destroyed with the device, the last first.
    void defer(std::function<void()> destroy) { deferred_.push_back(std::move(destroy)); }
    VkSurfaceKHR keep(VkSurfaceKHR surface);
    VkSwapchainKHR create_swapchain(const VkSwapchainCreateInfoKHR& info);
    VkSurfaceKHR create_headless_surface();
    VkFence create_fence();
    VkSemaphore create_semaphore();

    [[nodiscard]] VkSurfaceCapabilitiesKHR capabilities(VkSurfaceKHR surface) const;
    /// Two B8G8R8A8_UNORM images that copies can read and write.
    [[nodiscard]] VkSwapchainCreateInfoKHR describe_swapchain(VkSurfaceKHR surface, VkExtent2D size) const;
    [[nodiscard]] std::vector<VkImage> images(VkSwapchainKHR swapchain) const;

    /// Waits for the acquire's fence if it succeeds.
    VkResult acquire(VkSwapchainKHR swapchain, uint32_t& index, uint64_t timeout = UINT64_MAX);
    /// Submits what `record` records, with the image in the general layout, and then ready to be presented.
    void submit(VkImage image, VkImageLayout from, const std::function<void(VkCommandBuffer)>& record,
                VkSemaphore wait = nullptr, VkSemaphore signal = nullptr);
    void fill(VkImage image, VkExtent2D size, uint32_t frame, VkSemaphore wait = nullptr, VkSemaphore signal = nullptr);
    std::vector<uint32_t> read(VkImage image, VkExtent2D size);
    VkResult present(VkSwapchainKHR swapchain, uint32_t index, VkSemaphore wait = nullptr) const;
    /// Acquires, fills and presents, ordered by semaphores alone. Gives the image's index.
    uint32_t show(VkSwapchainKHR swapchain, VkExtent2D size, uint32_t frame);

    VkInstance instance = nullptr;
    VkPhysicalDevice physical = nullptr;
    VkDevice device = nullptr;
    VkQueue queue = nullptr;

private:
    void create_instance();
    void create_device();
    std::pair<VkBuffer, uint32_t*> create_buffer(VkExtent2D size);

    VkCommandPool pool_ = nullptr;
    std::vector<std::function<void()>> deferred_;
};

}  // namespace clients
