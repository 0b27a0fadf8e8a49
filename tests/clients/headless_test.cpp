#include "tests/clients/presenter.hpp"

namespace clients {
namespace {

constexpr VkExtent2D small{37, 21};

struct Headless : Presenter {
    VkSurfaceKHR surface = create_headless_surface();
    VkSwapchainCreateInfoKHR info = describe_swapchain(surface, small);
    uint32_t index = 0;
};

TEST_SUITE_BEGIN("headless");

TEST_CASE_FIXTURE(Headless, "a headless surface takes any size, and each format that it lists") {
    const VkPhysicalDeviceSurfaceInfo2KHR query{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, nullptr, surface};
    VkSurfaceCapabilities2KHR found{.sType = VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR};
    REQUIRE_SUCCESS(vkGetPhysicalDeviceSurfaceCapabilities2KHR(physical, &query, &found));
    CHECK(found.surfaceCapabilities.currentExtent.width == UINT32_MAX);

    uint32_t count = 0;
    REQUIRE_SUCCESS(vkGetPhysicalDeviceSurfaceFormats2KHR(physical, &query, &count, nullptr));
    REQUIRE(count == 4);
    std::vector<VkSurfaceFormat2KHR> formats(count, {.sType = VK_STRUCTURE_TYPE_SURFACE_FORMAT_2_KHR});
    REQUIRE_SUCCESS(vkGetPhysicalDeviceSurfaceFormats2KHR(physical, &query, &count, formats.data()));
    for (const VkSurfaceFormat2KHR& format : formats) {
        info.imageFormat = format.surfaceFormat.format;
        info.oldSwapchain = create_swapchain(info);
        show(info.oldSwapchain, small, 0);
    }
}

TEST_CASE_FIXTURE(Headless, "images come round in turn, and keep their pixels") {
    info.minImageCount = 3;
    VkSwapchainKHR swapchain = create_swapchain(info);
    for (uint32_t frame = 0; frame < 7; ++frame) CHECK(show(swapchain, small, frame) == frame % 3);
    REQUIRE_SUCCESS(acquire(swapchain, index));
    CHECK(read(images(swapchain).at(index), small) == test_pattern(small, 4));
}

TEST_CASE_FIXTURE(Headless, "an acquire times out when the program holds every image") {
    VkSwapchainKHR swapchain = create_swapchain(info);
    for (size_t i = 0; i < images(swapchain).size(); ++i) REQUIRE_SUCCESS(acquire(swapchain, index, 0));
    CHECK(acquire(swapchain, index, 0) == VK_NOT_READY);
    CHECK(acquire(swapchain, index, 1000) == VK_TIMEOUT);
    fill(images(swapchain).at(1), small, 0);
    REQUIRE_SUCCESS(present(swapchain, 1));
    REQUIRE_SUCCESS(acquire(swapchain, index, 60'000'000'000));
    CHECK(index == 1);
}

TEST_CASE_FIXTURE(Headless, "a retired swapchain presents what was acquired from it") {
    VkSwapchainKHR old = info.oldSwapchain = create_swapchain(info);
    const std::vector<VkImage> old_images = images(old);
    REQUIRE_SUCCESS(acquire(old, index));
    VkSwapchainKHR swapchain = create_swapchain(info);
    fill(old_images.at(index), small, 0);
    CHECK(present(old, index) == VK_SUCCESS);
    show(swapchain, small, 1);
}

TEST_CASE_FIXTURE(Headless, "a surface is free again once its swapchain is destroyed") {
    VkSwapchainKHR first = nullptr;
    REQUIRE_SUCCESS(vkCreateSwapchainKHR(device, &info, nullptr, &first));
    show(first, small, 0);
    REQUIRE_SUCCESS(vkQueueWaitIdle(queue));
    vkDestroySwapchainKHR(device, first, nullptr);
    show(create_swapchain(info), small, 1);
}

TEST_CASE_FIXTURE(Headless, "the device is a group of one, and an image can be bound to a swapchain's memory") {
    VkDeviceGroupPresentCapabilitiesKHR group{.sType = VK_STRUCTURE_TYPE_DEVICE_GROUP_PRESENT_CAPABILITIES_KHR};
    REQUIRE_SUCCESS(vkGetDeviceGroupPresentCapabilitiesKHR(device, &group));
    CHECK((group.presentMask[0] == 1 && group.presentMask[1] == 0));
    VkDeviceGroupPresentModeFlagsKHR modes = 0;
    REQUIRE_SUCCESS(vkGetDeviceGroupSurfacePresentModesKHR(device, surface, &modes));
    CHECK(modes == VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR);

    VkSwapchainKHR swapchain = create_swapchain(info);
    const std::vector<VkImage> all = images(swapchain);
    show(swapchain, small, 0);
    REQUIRE_SUCCESS(acquire(swapchain, index));
    const VkImageSwapchainCreateInfoKHR of_swapchain{VK_STRUCTURE_TYPE_IMAGE_SWAPCHAIN_CREATE_INFO_KHR, nullptr,
                                                     swapchain};
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .pNext = &of_swapchain,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = info.imageFormat,
                                  .extent = {small.width, small.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = info.imageUsage};
    VkImage alias = nullptr;
    REQUIRE_SUCCESS(vkCreateImage(device, &image, nullptr, &alias));
    defer([=, this] { vkDestroyImage(device, alias, nullptr); });
    const VkBindImageMemorySwapchainInfoKHR place{VK_STRUCTURE_TYPE_BIND_IMAGE_MEMORY_SWAPCHAIN_INFO_KHR, nullptr,
                                                  swapchain, index};
    const VkBindImageMemoryInfo binding{VK_STRUCTURE_TYPE_BIND_IMAGE_MEMORY_INFO, &place, alias};
    REQUIRE_SUCCESS(vkBindImageMemory2(device, 1, &binding));
    fill(all.at(index), small, 1);
    fill(alias, small, 2);
    CHECK(read(all.at(index), small) == test_pattern(small, 2));
}

void clear_through_view(Presenter& presenter, VkImage image, VkFormat format, VkClearValue color) {
    VkDevice device = presenter.device;
    const VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                          .image = image,
                                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                          .format = format,
                                          .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkImageView view = nullptr;
    REQUIRE_SUCCESS(vkCreateImageView(device, &view_info, nullptr, &view));
    const VkAttachmentDescription attachment{.format = format,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference reference{0, VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
    const VkRenderPassCreateInfo pass_info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass};
    VkRenderPass pass = nullptr;
    REQUIRE_SUCCESS(vkCreateRenderPass(device, &pass_info, nullptr, &pass));
    const VkFramebufferCreateInfo target_info{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, 1, &view, small.width, small.height, 1};
    VkFramebuffer target = nullptr;
    REQUIRE_SUCCESS(vkCreateFramebuffer(device, &target_info, nullptr, &target));
    presenter.defer([=] {
        vkDestroyFramebuffer(device, target, nullptr);
        vkDestroyRenderPass(device, pass, nullptr);
        vkDestroyImageView(device, view, nullptr);
    });
    presenter.submit(image, VK_IMAGE_LAYOUT_UNDEFINED, [&](VkCommandBuffer commands) {
        const VkRenderPassBeginInfo begin{
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, target, {{0, 0}, small}, 1, &color};
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdEndRenderPass(commands);
    });
}

TEST_CASE_FIXTURE(Headless, "a swapchain of mutable format is drawn to through an sRGB view") {
    const VkFormat formats[]{VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB};
    const VkImageFormatListCreateInfo list{VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, nullptr, 2, formats};
    info.pNext = &list;
    info.flags = VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR;
    VkSwapchainKHR swapchain = create_swapchain(info);
    const std::vector<VkImage> all = images(swapchain);
    REQUIRE_SUCCESS(acquire(swapchain, index));
    clear_through_view(*this, all.at(index), VK_FORMAT_B8G8R8A8_SRGB, {.color = {{0.25f, 0, 1, 1}}});
    // 255 * (1.055 * 0.25^(1 / 2.4) - 0.055) is 136.96.
    CHECK(read(all.at(index), small) == std::vector<uint32_t>(size_t{small.width} * small.height, 0xff8900ff));
}

TEST_SUITE_END();

}  // namespace
}  // namespace clients
