// Windows of an X server. Every request is a checked one, so that no error reaches the program's event queue, where
// Xlib would end the process over it.
#pragma once

#include <xcb/shm.h>

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

/// Whether a window of this visual takes B8G8R8A8 pixels as they are.
bool can_show_visual(xcb_connection_t* connection, xcb_visualid_t visual);

struct X11Window {
    struct Shape {
        VkExtent2D size;
        uint8_t depth;  ///< 32 if it has alpha.
    };

    /// Each waits for the server, and throws VK_ERROR_SURFACE_LOST_KHR if it or the window is gone.
    [[nodiscard]] Shape shape() const;
    [[nodiscard]] bool can_show() const;

    xcb_connection_t* connection;
    xcb_window_t id;
};

/// Memory that the server reads too, through MIT-SHM.
class SharedPixels {
public:
    /// Null if the server or the connection cannot share memory.
    static std::unique_ptr<SharedPixels> create(xcb_connection_t* connection, size_t size);
    ~SharedPixels();
    SharedPixels(const SharedPixels&) = delete;
    SharedPixels& operator=(const SharedPixels&) = delete;

    [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }
    [[nodiscard]] xcb_shm_seg_t segment() const { return segment_; }

private:
    explicit SharedPixels(xcb_connection_t* connection) : connection_(connection) {}

    bool attach(size_t size);

    xcb_connection_t* connection_;
    xcb_shm_seg_t segment_ = XCB_NONE;
    std::span<std::byte> bytes_;
};

/// Puts pictures of one size into a window's top left corner.
class X11Painter {
public:
    X11Painter(X11Window window, VkExtent2D size);
    ~X11Painter();
    X11Painter(const X11Painter&) = delete;
    X11Painter& operator=(const X11Painter&) = delete;

    void paint(std::span<const std::byte> pixels) const;
    /// The server has read the pixels once it has answered a later request.
    void paint(const SharedPixels& pixels) const;

    [[nodiscard]] const X11Window& window() const { return window_; }

private:
    X11Window window_;
    uint16_t width_, height_;
    uint8_t depth_;
    xcb_gcontext_t context_;
};

}  // namespace tessera::vulkan
