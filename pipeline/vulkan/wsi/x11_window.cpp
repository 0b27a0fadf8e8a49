#include "pipeline/vulkan/wsi/x11_window.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>

namespace tessera::vulkan {

namespace {

/// Null if the request failed.
template <class Reply, class Cookie>
auto await(xcb_connection_t* connection, Reply* (*reply_to)(xcb_connection_t*, Cookie, xcb_generic_error_t**),
           Cookie cookie) {
    xcb_generic_error_t* error = nullptr;
    std::unique_ptr<Reply, void (*)(void*)> reply(reply_to(connection, cookie, &error), std::free);
    std::free(error);
    return reply;
}

bool succeeds(xcb_connection_t* connection, xcb_void_cookie_t cookie) {
    xcb_generic_error_t* const error = xcb_request_check(connection, cookie);
    const bool accepted = error == nullptr;
    std::free(error);
    return accepted && xcb_connection_has_error(connection) == 0;
}

void send(xcb_connection_t* connection, xcb_void_cookie_t cookie) {
    xcb_discard_reply(connection, cookie.sequence);
    xcb_flush(connection);
}

bool has_bgra_pixels(const xcb_setup_t* setup, uint8_t depth, const xcb_visualtype_t& visual) {
    const std::span formats(xcb_setup_pixmap_formats(setup), size_t(xcb_setup_pixmap_formats_length(setup)));
    const auto format = std::ranges::find(formats, depth, &xcb_format_t::depth);
    return format != formats.end() && format->bits_per_pixel == 32 &&
           setup->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST && visual.red_mask == 0xff0000 &&
           visual.green_mask == 0xff00 && visual.blue_mask == 0xff;
}

/// Memory is shared by passing its descriptor, which only a local socket can do.
bool can_share_memory(xcb_connection_t* connection) {
    int domain = 0;
    socklen_t length = sizeof(domain);
    getsockopt(xcb_get_file_descriptor(connection), SOL_SOCKET, SO_DOMAIN, &domain, &length);
    const xcb_query_extension_reply_t* const extension = xcb_get_extension_data(connection, &xcb_shm_id);
    if (domain != AF_UNIX || extension == nullptr || extension->present == 0) return false;
    const auto version = await(connection, xcb_shm_query_version_reply, xcb_shm_query_version(connection));
    return version && std::pair<int, int>(version->major_version, version->minor_version) >= std::pair(1, 2);
}

}  // namespace

bool can_show_visual(xcb_connection_t* connection, xcb_visualid_t visual) {
    const xcb_setup_t* const setup = xcb_get_setup(connection);
    if (setup == nullptr) return false;
    for (auto screen = xcb_setup_roots_iterator(setup); screen.rem > 0; xcb_screen_next(&screen)) {
        for (auto depth = xcb_screen_allowed_depths_iterator(screen.data); depth.rem > 0; xcb_depth_next(&depth)) {
            const std::span visuals(xcb_depth_visuals(depth.data), depth.data->visuals_len);
            const auto found = std::ranges::find(visuals, visual, &xcb_visualtype_t::visual_id);
            if (found != visuals.end()) return has_bgra_pixels(setup, depth.data->depth, *found);
        }
    }
    return false;
}

X11Window::Shape X11Window::shape() const {
    const auto geometry = await(connection, xcb_get_geometry_reply, xcb_get_geometry(connection, id));
    if (!geometry) throw Failure{VK_ERROR_SURFACE_LOST_KHR};
    return {{geometry->width, geometry->height}, geometry->depth};
}

bool X11Window::can_show() const {
    const auto attributes =
        await(connection, xcb_get_window_attributes_reply, xcb_get_window_attributes(connection, id));
    if (!attributes) throw Failure{VK_ERROR_SURFACE_LOST_KHR};
    return attributes->_class == XCB_WINDOW_CLASS_INPUT_OUTPUT && can_show_visual(connection, attributes->visual);
}

std::unique_ptr<SharedPixels> SharedPixels::create(xcb_connection_t* connection, size_t size) {
    if (!can_share_memory(connection)) return nullptr;
    std::unique_ptr<SharedPixels> pixels(new SharedPixels(connection));
    return pixels->attach(size) ? std::move(pixels) : nullptr;
}

bool SharedPixels::attach(size_t size) {
    const int file = memfd_create("tessera-swapchain", MFD_CLOEXEC);
    if (file < 0) return false;
    void* const start = ftruncate(file, off_t(size)) == 0
                            ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                            : MAP_FAILED;
    if (start == MAP_FAILED) {
        close(file);
        return false;
    }
    bytes_ = {static_cast<std::byte*>(start), size};
    const xcb_shm_seg_t segment = xcb_generate_id(connection_);
    // XCB closes the file.
    if (succeeds(connection_, xcb_shm_attach_fd_checked(connection_, segment, file, true))) segment_ = segment;
    return segment_ != XCB_NONE;
}

SharedPixels::~SharedPixels() {
    if (segment_ != XCB_NONE) send(connection_, xcb_shm_detach_checked(connection_, segment_));
    if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

X11Painter::X11Painter(X11Window window, VkExtent2D size)
    : window_(window),
      width_(uint16_t(size.width)),
      height_(uint16_t(size.height)),
      depth_(window.shape().depth),
      context_(xcb_generate_id(window.connection)) {
    if (!succeeds(window.connection, xcb_create_gc_checked(window.connection, context_, window.id, 0, nullptr))) {
        throw Failure{VK_ERROR_SURFACE_LOST_KHR};
    }
}

X11Painter::~X11Painter() { send(window_.connection, xcb_free_gc_checked(window_.connection, context_)); }

void X11Painter::paint(std::span<const std::byte> pixels) const {
    // Every server takes requests of this size, and it holds some rows of the widest image.
    constexpr size_t request_size = size_t{UINT16_MAX} * 4;
    const size_t row_size = size_t{width_} * 4, most_rows = (request_size - sizeof(xcb_put_image_request_t)) / row_size;
    for (size_t top = 0; top < height_; top += most_rows) {
        const size_t rows = std::min(most_rows, height_ - top);
        const auto* const first = reinterpret_cast<const uint8_t*>(&pixels[top * row_size]);
        send(window_.connection,
             xcb_put_image_checked(window_.connection, XCB_IMAGE_FORMAT_Z_PIXMAP, window_.id, context_, width_,
                                   uint16_t(rows), 0, int16_t(top), 0, depth_, uint32_t(rows * row_size), first));
    }
}

void X11Painter::paint(const SharedPixels& pixels) const {
    send(window_.connection,
         xcb_shm_put_image_checked(window_.connection, window_.id, context_, width_, height_, 0, 0, width_, height_, 0,
                                   0, depth_, XCB_IMAGE_FORMAT_Z_PIXMAP, false, pixels.segment(), 0));
}

}  // namespace tessera::vulkan
