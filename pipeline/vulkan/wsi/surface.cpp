#include "pipeline/vulkan/wsi/surface.hpp"

#include "pipeline/vulkan/device/instance.hpp"
#include "pipeline/vulkan/device/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): from Xlib-xcb.h, which would bring Xlib's macros.
extern "C" xcb_connection_t* XGetXCBConnection(Display* display);

namespace tessera::vulkan {

std::span<const VkSurfaceFormatKHR> WindowSurface::formats() const {
    constexpr VkColorSpaceKHR space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
    static constexpr VkSurfaceFormatKHR all[]{{VK_FORMAT_B8G8R8A8_SRGB, space},
                                              {VK_FORMAT_B8G8R8A8_UNORM, space},
                                              {VK_FORMAT_R8G8B8A8_SRGB, space},
                                              {VK_FORMAT_R8G8B8A8_UNORM, space}};
    return std::span(all).first(window ? 2 : 4);
}

VkResult create_headless_surface_ext(VkInstance instance, const VkHeadlessSurfaceCreateInfoEXT*,
                                     const VkAllocationCallbacks* callbacks, VkSurfaceKHR* surface) {
    return instance->create(callbacks, surface, std::nullopt);
}

VkResult create_xcb_surface_khr(VkInstance instance, const VkXcbSurfaceCreateInfoKHR* info,
                                const VkAllocationCallbacks* callbacks, VkSurfaceKHR* surface) {
    return instance->create(callbacks, surface, X11Window{info->connection, info->window});
}

VkResult create_xlib_surface_khr(VkInstance instance, const VkXlibSurfaceCreateInfoKHR* info,
                                 const VkAllocationCallbacks* callbacks, VkSurfaceKHR* surface) {
    return instance->create(callbacks, surface, X11Window{XGetXCBConnection(info->dpy), xcb_window_t(info->window)});
}

void destroy_surface_khr(VkInstance, VkSurfaceKHR surface, const VkAllocationCallbacks*) { destroy_object(surface); }

VkBool32 get_physical_device_xcb_presentation_support_khr(VkPhysicalDevice, uint32_t, xcb_connection_t* connection,
                                                          xcb_visualid_t visual) {
    return can_show_visual(connection, visual);
}

VkBool32 get_physical_device_xlib_presentation_support_khr(VkPhysicalDevice, uint32_t, Display* display,
                                                           VisualID visual) {
    return can_show_visual(XGetXCBConnection(display), xcb_visualid_t(visual));
}

VkResult get_physical_device_surface_support_khr(VkPhysicalDevice, uint32_t, VkSurfaceKHR surface,
                                                 VkBool32* supported) {
    *supported = !surface->window || surface->window->can_show();
    return VK_SUCCESS;
}

VkResult get_physical_device_surface_capabilities_khr(VkPhysicalDevice, VkSurfaceKHR surface,
                                                      VkSurfaceCapabilitiesKHR* out) {
    *out = {.minImageCount = 2,
            .maxImageCount = 0,
            .currentExtent = {UINT32_MAX, UINT32_MAX},
            .minImageExtent = {1, 1},
            .maxImageExtent = {limits::texture_size, limits::texture_size},
            .maxImageArrayLayers = 1,
            .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
            .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
            .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR | VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
            .supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                   VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
    if (!surface->window) return VK_SUCCESS;
    const X11Window::Shape shape = surface->window->shape();
    out->currentExtent = out->minImageExtent = out->maxImageExtent = shape.size;
    if (shape.depth == 32) {
        out->supportedCompositeAlpha = VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR | VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR;
    }
    return VK_SUCCESS;
}

VkResult get_physical_device_surface_capabilities2_khr(VkPhysicalDevice physical,
                                                       const VkPhysicalDeviceSurfaceInfo2KHR* info,
                                                       VkSurfaceCapabilities2KHR* out) {
    // The loader offers this struct's extension if any other driver has it.
    if (auto* const protection = find_in_chain<VkSurfaceProtectedCapabilitiesKHR>(
            out->pNext, VK_STRUCTURE_TYPE_SURFACE_PROTECTED_CAPABILITIES_KHR)) {
        protection->supportsProtected = VK_FALSE;
    }
    return get_physical_device_surface_capabilities_khr(physical, info->surface, &out->surfaceCapabilities);
}

VkResult get_physical_device_surface_formats_khr(VkPhysicalDevice, VkSurfaceKHR surface, uint32_t* count,
                                                 VkSurfaceFormatKHR* formats) {
    return enumerate(surface->formats(), count, formats);
}

VkResult get_physical_device_surface_formats2_khr(VkPhysicalDevice, const VkPhysicalDeviceSurfaceInfo2KHR* info,
                                                  uint32_t* count, VkSurfaceFormat2KHR* formats) {
    return enumerate(info->surface->formats(), count, formats,
                     [](VkSurfaceFormat2KHR& to, VkSurfaceFormatKHR from) { to.surfaceFormat = from; });
}

/// There is no vertical blank to wait for, and an invented one would only slow programs down. So the modes are alike:
/// every image is shown, in order, as soon as it is drawn.
VkResult get_physical_device_surface_present_modes_khr(VkPhysicalDevice, VkSurfaceKHR, uint32_t* count,
                                                       VkPresentModeKHR* modes) {
    constexpr std::array all{VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR,
                             VK_PRESENT_MODE_FIFO_RELAXED_KHR};
    return enumerate(all, count, modes);
}

VkResult get_physical_device_present_rectangles_khr(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t* count,
                                                    VkRect2D* rectangles) {
    VkSurfaceCapabilitiesKHR capabilities;
    get_physical_device_surface_capabilities_khr(physical, surface, &capabilities);
    return enumerate(std::array{VkRect2D{{0, 0}, capabilities.maxImageExtent}}, count, rectangles);
}

VkResult get_device_group_present_capabilities_khr(VkDevice, VkDeviceGroupPresentCapabilitiesKHR* out) {
    *out = {out->sType, out->pNext, {1}, VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR};
    return VK_SUCCESS;
}

VkResult get_device_group_surface_present_modes_khr(VkDevice, VkSurfaceKHR, VkDeviceGroupPresentModeFlagsKHR* modes) {
    *modes = VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR;
    return VK_SUCCESS;
}

}  // namespace tessera::vulkan
