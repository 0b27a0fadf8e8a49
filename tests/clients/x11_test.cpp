// These need the X server that x11_test.sh starts: its second screen has 16 bits a pixel.
#include <X11/Xlib-xcb.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <fstream>
#include <span>
#include <string>

#include "tests/clients/presenter.hpp"

// After the headers that they depend on.
#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>

namespace clients {
namespace {

/// It takes several requests without MIT-SHM, the last one short.
constexpr VkExtent2D large{701, 403};

/// Xlib ends the process if an error reaches it, so every test shows that none of the driver's does.
struct Server {
    Server() { REQUIRE(display != nullptr); }
    ~Server() { XCloseDisplay(display); }

    Display* display = XOpenDisplay(nullptr);
};

struct Desktop : Server, Presenter {
    XVisualInfo find_visual(int screen, int depth) {
        XVisualInfo visual;
        REQUIRE(XMatchVisualInfo(display, screen, depth, TrueColor, &visual) != 0);
        return visual;
    }
    Window open_window(VkExtent2D size, int depth = 24, int screen = 0, int left = 0) {
        Visual* const visual = find_visual(screen, depth).visual;
        const Window root = RootWindow(display, screen);
        XSetWindowAttributes attributes{.colormap = XCreateColormap(display, root, visual, AllocNone)};
        const Window window = XCreateWindow(display, root, left, 0, size.width, size.height, 0, depth, InputOutput,
                                            visual, CWColormap | CWBorderPixel, &attributes);
        XMapWindow(display, window);
        return window;
    }
    VkSurfaceKHR create_surface(Window window, bool through_xlib = false) {
        const VkXlibSurfaceCreateInfoKHR xlib{VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR, nullptr, 0, display,
                                              window};
        const VkXcbSurfaceCreateInfoKHR xcb{VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, nullptr, 0,
                                            XGetXCBConnection(display), xcb_window_t(window)};
        VkSurfaceKHR surface = nullptr;
        REQUIRE_SUCCESS(through_xlib ? vkCreateXlibSurfaceKHR(instance, &xlib, nullptr, &surface)
                                     : vkCreateXcbSurfaceKHR(instance, &xcb, nullptr, &surface));
        return keep(surface);
    }
    bool supports(VkSurfaceKHR surface) {
        VkBool32 supported = VK_FALSE;
        REQUIRE_SUCCESS(vkGetPhysicalDeviceSurfaceSupportKHR(physical, 0, surface, &supported));
        return supported == VK_TRUE;
    }
    bool shows(Window window, VkExtent2D size, uint32_t frame) {
        REQUIRE_SUCCESS(vkQueueWaitIdle(queue));
        XImage* const image = XGetImage(display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
        const uint32_t planes = image->depth == 32 ? 0xffffffff : 0xffffff;
        const bool same =
            std::ranges::equal(test_pattern(size, frame),
                               std::span(reinterpret_cast<uint32_t*>(image->data), size_t{size.width} * size.height),
                               [&](uint32_t a, uint32_t b) { return ((a ^ b) & planes) == 0; });
        XDestroyImage(image);
        return same;
    }

    uint32_t index = 0;
};

size_t shared_images() {
    std::ifstream maps("/proc/self/maps");
    size_t count = 0;
    for (std::string line; std::getline(maps, line);) count += line.find("tessera-swapchain") != std::string::npos;
    return count;
}

TEST_SUITE_BEGIN("x11");

TEST_CASE_FIXTURE(Desktop, "a window shows each frame, through XCB and Xlib, with and without alpha") {
    for (const bool through_xlib : {false, true}) {
        for (const int depth : {24, 32}) {
            INFO("Xlib: ", through_xlib, ", depth: ", depth);
            const Window window = open_window(large, depth);
            VkSurfaceKHR surface = create_surface(window, through_xlib);
            REQUIRE(supports(surface));
            const VkSurfaceCapabilitiesKHR found = capabilities(surface);
            CHECK((found.currentExtent.width == large.width && found.currentExtent.height == large.height));
            CHECK(((found.supportedCompositeAlpha & VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR) != 0) == (depth == 24));

            VkSwapchainKHR swapchain = create_swapchain(describe_swapchain(surface, large));
            show(swapchain, large, 0);
            CHECK(shows(window, large, 0));
            for (uint32_t frame = 1; frame <= 4; ++frame) show(swapchain, large, frame);
            CHECK(shows(window, large, 4));
        }
    }
}

TEST_CASE_FIXTURE(Desktop, "images are in shared memory if the server has MIT-SHM, and go with their swapchain") {
    int unused = 0;
    const bool has_shm = XQueryExtension(display, "MIT-SHM", &unused, &unused, &unused) != 0;
    const VkSwapchainCreateInfoKHR info = describe_swapchain(create_surface(open_window(large)), large);
    VkSwapchainKHR swapchain = nullptr;
    REQUIRE_SUCCESS(vkCreateSwapchainKHR(device, &info, nullptr, &swapchain));
    CHECK(shared_images() == (has_shm ? info.minImageCount : 0));
    vkDestroySwapchainKHR(device, swapchain, nullptr);
    CHECK(shared_images() == 0);
}

TEST_CASE_FIXTURE(Desktop, "a resize puts the swapchain out of date, and its successor fills the window") {
    constexpr VkExtent2D resized{90, 500};
    const Window window = open_window(large);
    VkSurfaceKHR surface = create_surface(window);
    VkSwapchainKHR old = create_swapchain(describe_swapchain(surface, large));
    show(old, large, 0);
    XResizeWindow(display, window, resized.width, resized.height);
    CHECK(acquire(old, index) == VK_ERROR_OUT_OF_DATE_KHR);

    VkRect2D rectangle{};
    uint32_t count = 1;
    REQUIRE_SUCCESS(vkGetPhysicalDevicePresentRectanglesKHR(physical, surface, &count, &rectangle));
    CHECK((rectangle.extent.width == resized.width && rectangle.extent.height == resized.height));
    VkSwapchainCreateInfoKHR info = describe_swapchain(surface, resized);
    info.oldSwapchain = old;
    show(create_swapchain(info), resized, 1);
    CHECK(shows(window, resized, 1));
}

TEST_CASE_FIXTURE(Desktop, "one present serves two windows, and one of them being lost does not harm the other") {
    constexpr VkExtent2D size{64, 48};
    const Window windows[]{open_window(size), open_window(size, 24, 0, 100)};
    VkSurfaceKHR surfaces[2];
    VkSwapchainKHR swapchains[2];
    for (int i = 0; i < 2; ++i) {
        surfaces[i] = create_surface(windows[i]);
        swapchains[i] = create_swapchain(describe_swapchain(surfaces[i], size));
        for (VkImage image : images(swapchains[i])) {
            REQUIRE_SUCCESS(acquire(swapchains[i], index, 0));
            fill(image, size, 2 * i + index);
        }
    }
    VkResult results[2];
    const auto present_both = [&](uint32_t image) {
        const uint32_t indices[]{image, image};
        const VkPresentInfoKHR info{
            VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 0, nullptr, 2, swapchains, indices, results};
        return vkQueuePresentKHR(queue, &info);
    };
    XDestroyWindow(display, windows[0]);
    present_both(0);
    CHECK(shows(windows[1], size, 2));
    CHECK(present_both(1) == VK_ERROR_SURFACE_LOST_KHR);
    CHECK((results[0] == VK_ERROR_SURFACE_LOST_KHR && results[1] == VK_SUCCESS));
    CHECK(shows(windows[1], size, 3));

    CHECK(acquire(swapchains[0], index, 0) == VK_ERROR_SURFACE_LOST_KHR);
    VkSurfaceCapabilitiesKHR found;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surfaces[0], &found) == VK_ERROR_SURFACE_LOST_KHR);
}

TEST_CASE_FIXTURE(Desktop, "a visual of 16 bits is not supported") {
    for (const auto& [screen, depth] : {std::pair(0, 24), std::pair(1, 16)}) {
        const VisualID visual = find_visual(screen, depth).visualid;
        const VkBool32 expected = depth == 24;
        CHECK(vkGetPhysicalDeviceXlibPresentationSupportKHR(physical, 0, display, visual) == expected);
        CHECK(vkGetPhysicalDeviceXcbPresentationSupportKHR(physical, 0, XGetXCBConnection(display), visual) ==
              expected);
        CHECK(supports(create_surface(open_window({8, 8}, depth, screen))) == (depth == 24));
    }
}

TEST_SUITE_END();

}  // namespace
}  // namespace clients
