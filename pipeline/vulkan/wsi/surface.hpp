#pragma once

#include "pipeline/vulkan/wsi/x11_window.hpp"

namespace tessera::vulkan {

struct WindowSurface {
    explicit WindowSurface(std::optional<X11Window> its_window) : window(its_window) {}

    [[nodiscard]] std::span<const VkSurfaceFormatKHR> formats() const;

    std::optional<X11Window> window;  ///< A headless surface has none.
    std::weak_ptr<void> claim;        ///< Held by its swapchain, until that is retired or destroyed.
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkSurfaceKHR, WindowSurface);
