#include "pipeline/vulkan/wsi/swapchain.hpp"

namespace tessera::vulkan {

namespace {

void check_swapchain(const VkSwapchainCreateInfoKHR& info) {
    const WindowSurface& surface = *info.surface;
    if (!surface.claim.expired()) throw Failure{VK_ERROR_NATIVE_WINDOW_IN_USE_KHR};
    if (surface.window && !surface.window->can_show()) {
        refuse("vkCreateSwapchainKHR: the window's visual must have 8 bits each of red, green and blue, in BGRA order");
    }
    if (std::ranges::count(surface.formats(), info.imageFormat, &VkSurfaceFormatKHR::format) == 0) {
        refuse("vkCreateSwapchainKHR: the surface does not offer the format {}", int(info.imageFormat));
    }
    if (info.imageExtent.width == 0 || info.imageExtent.height == 0 || info.minImageCount == 0) {
        refuse("vkCreateSwapchainKHR: {} images of {}x{} pixels can show nothing", info.minImageCount,
               info.imageExtent.width, info.imageExtent.height);
    }
}

VkImageCreateInfo swapchain_image(const VkSwapchainCreateInfoKHR& info) {
    const bool mutable_format = (info.flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) != 0;
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .flags = mutable_format ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
            .imageType = VK_IMAGE_TYPE_2D,
            .format = info.imageFormat,
            .extent = {info.imageExtent.width, info.imageExtent.height, 1},
            .mipLevels = 1,
            .arrayLayers = 1,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .tiling = VK_IMAGE_TILING_OPTIMAL,
            .usage = info.imageUsage};
}

/// A higher one takes precedence, among the results of one vkQueuePresentKHR.
int severity(VkResult result) {
    constexpr std::array order{VK_SUCCESS, VK_ERROR_OUT_OF_DATE_KHR, VK_ERROR_SURFACE_LOST_KHR};
    return int(std::ranges::find(order, result) - order.begin());
}

}  // namespace

Swapchain::Slot::Slot(const VkImageCreateInfo& info, const std::optional<X11Window>& window) : image(info) {
    const size_t size = image.memory.layout.byte_count();
    if (window) shared = SharedPixels::create(window->connection, size);
    image.memory.bytes = shared ? shared->bytes() : unshared.emplace(size).place(0, size);
}

Swapchain::Swapchain(Queue& queue, const VkSwapchainCreateInfoKHR& info)
    : queue_(queue), size_(info.imageExtent), claim_(std::make_shared<bool>()) {
    check_swapchain(info);
    if (info.surface->window) painter_.emplace(*info.surface->window, size_);
    for (uint32_t i = 0; i < info.minImageCount; ++i) slots_.emplace_back(swapchain_image(info), info.surface->window);
    info.surface->claim = claim_;
}

Swapchain::~Swapchain() {
    for (const Slot& slot : slots_) queue_.wait(slot.shown);
}

VkResult Swapchain::list_images(uint32_t* count, VkImage* images) {
    std::vector<VkImage> all;
    all.reserve(slots_.size());
    for (Slot& slot : slots_) all.push_back(&slot.image);
    return enumerate(all, count, images);
}

void Swapchain::bind(Image& alias, uint32_t index) const {
    if (index >= slots_.size() || alias.memory.layout.byte_count() != slots_[index].image.memory.bytes.size()) {
        refuse("vkBindImageMemory2: the swapchain has no image {} of the size of the one to be bound", index);
    }
    alias.memory.bytes = slots_[index].image.memory.bytes;
}

VkResult Swapchain::acquire(uint64_t timeout, uint32_t& index) {
    // A program that draws only when its window changes must hear of the change before it draws.
    check_window();
    if (status_ != VK_SUCCESS) return status_;
    if (!claim_) return VK_ERROR_OUT_OF_DATE_KHR;

    const auto oldest =
        std::ranges::min_element(slots_, {}, [](const Slot& slot) { return std::pair(slot.acquired, slot.shown); });
    // No other thread may present meanwhile, so if all are acquired, waiting is of no use.
    const VkResult result = oldest->acquired ? VK_TIMEOUT : queue_.wait(oldest->shown, timeout);
    if (result != VK_SUCCESS) return result == VK_TIMEOUT && timeout == 0 ? VK_NOT_READY : result;
    oldest->acquired = true;
    index = uint32_t(oldest - slots_.begin());
    return VK_SUCCESS;
}

VkResult Swapchain::present(uint32_t index) {
    if (index >= slots_.size() || !slots_[index].acquired) refuse("vkQueuePresentKHR: image {} is not acquired", index);
    Slot& slot = slots_[index];
    const VkResult result = queue_.status() != VK_SUCCESS ? queue_.status() : status_.load();
    slot.shown = queue_.submit([this, &slot](Engine&) { show(slot); });
    slot.acquired = false;
    return result;
}

void Swapchain::show(const Slot& slot) {
    if (!painter_ || status_ != VK_SUCCESS) return;
    slot.shared ? painter_->paint(*slot.shared) : painter_->paint(slot.image.memory.bytes);
    check_window();  // Its answer also says that the server is done with the pixels.
}

void Swapchain::check_window() {
    if (!painter_) return;
    try {
        const VkExtent2D now = painter_->window().shape().size;
        if (now.width != size_.width || now.height != size_.height) status_ = VK_ERROR_OUT_OF_DATE_KHR;
    } catch (const Failure& failure) {
        status_ = failure.result;
    }
}

VkResult create_swapchain_khr(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                              const VkAllocationCallbacks* callbacks, VkSwapchainKHR* swapchain) {
    if (info->oldSwapchain != nullptr) info->oldSwapchain->retire();
    return device->create(callbacks, swapchain, device->queue, *info);
}

void destroy_swapchain_khr(VkDevice, VkSwapchainKHR swapchain, const VkAllocationCallbacks*) {
    destroy_object(swapchain);
}

VkResult get_swapchain_images_khr(VkDevice, VkSwapchainKHR swapchain, uint32_t* count, VkImage* images) {
    return swapchain->list_images(count, images);
}

VkResult acquire_next_image_khr(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore, VkFence fence,
                                uint32_t* index) {
    const VkResult result = swapchain->acquire(timeout, *index);
    if (result == VK_SUCCESS) device->queue.signal_after(fence, Fence::signalled);
    return result;
}

VkResult acquire_next_image2_khr(VkDevice device, const VkAcquireNextImageInfoKHR* info, uint32_t* index) {
    return acquire_next_image_khr(device, info->swapchain, info->timeout, info->semaphore, info->fence, index);
}

VkResult queue_present_khr(VkQueue, const VkPresentInfoKHR* info) {
    VkResult worst = VK_SUCCESS;
    for (uint32_t i = 0; i < info->swapchainCount; ++i) {
        const VkResult result = info->pSwapchains[i]->present(info->pImageIndices[i]);
        if (info->pResults != nullptr) info->pResults[i] = result;
        worst = std::ranges::max(worst, result, {}, severity);
    }
    return worst;
}

}  // namespace tessera::vulkan
