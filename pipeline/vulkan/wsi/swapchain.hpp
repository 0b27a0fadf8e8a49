// A present is work on the queue, so it comes after whatever its semaphores stand for. An acquire waits until the image
// has been shown, so what it signals is true at once.
#pragma once

#include <deque>

#include "pipeline/vulkan/objects/image.hpp"
#include "pipeline/vulkan/wsi/surface.hpp"

namespace tessera::vulkan {

class Swapchain {
public:
    Swapchain(Queue& queue, const VkSwapchainCreateInfoKHR& info);
    /// Waits for its presents.
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    VkResult list_images(uint32_t* count, VkImage* images);
    /// Gives an image the memory of the one at that index.
    void bind(Image& alias, uint32_t index) const;

    VkResult acquire(uint64_t timeout, uint32_t& index);
    VkResult present(uint32_t index);
    /// Frees the surface for another swapchain. Images that are acquired may still be presented.
    void retire() { claim_.reset(); }

private:
    struct Slot {
        Slot(const VkImageCreateInfo& info, const std::optional<X11Window>& window);

        VkImage_T image;
        std::unique_ptr<SharedPixels> shared;
        std::optional<DeviceMemory> unshared;
        Ticket shown = Fence::signalled;
        bool acquired = false;
    };

    void show(const Slot& slot);
    void check_window();

    Queue& queue_;
    VkExtent2D size_;
    std::shared_ptr<void> claim_;
    std::optional<X11Painter> painter_;
    std::deque<Slot> slots_;
    std::atomic<VkResult> status_ = VK_SUCCESS;  ///< It never recovers.
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkSwapchainKHR, Swapchain);
