// The older formats, through stb_image.
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {
namespace {

/// stb reads on past the end of a file without a word. Feeding it through callbacks shows when it does.
struct Feed {
    std::span<const uint8_t> bytes;
    char filler = 0;  ///< What it gets from then on, which must bring its decoder to an end.
    size_t at = 0;
    bool ran_out = false;

    static int read(void* self, char* out, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        const std::span<const uint8_t> left = feed.bytes.subspan(std::min(feed.at, feed.bytes.size()));
        const size_t count = std::min(left.size(), size_t(wanted));
        feed.ran_out |= left.empty();
        std::fill(std::copy_n(left.data(), count, out), out + wanted, feed.filler);
        feed.at += size_t(wanted);
        return wanted;
    }
    static void skip(void* self, int count) { static_cast<Feed*>(self)->at += size_t(count); }
    static int is_at_end(void* self) { return static_cast<Feed*>(self)->at >= static_cast<Feed*>(self)->bytes.size(); }
};

/// `load` is stb's function for bytes or for floats.
void load_with_stb(auto load, Feed feed, std::string_view kind, Image& image) {
    int width = 0;
    int height = 0;
    int channels = 0;
    constexpr stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::is_at_end};
    auto* const loaded = load(&callbacks, &feed, &width, &height, &channels, 4);
    const std::unique_ptr<void, void (*)(void*)> owner(loaded, stbi_image_free);
    if (feed.ran_out) fail("it is a broken {} (it ends early)", kind);
    if (loaded == nullptr) fail("it is a broken {}", kind);
    image.width = uint32_t(width);
    image.height = uint32_t(height);
    const auto* const start = reinterpret_cast<const uint8_t*>(loaded);
    image.bytes.assign(start, start + 4 * sizeof(*loaded) * image.width * image.height);
}

/// Many programs write a 32-bit TGA with a fourth byte that they leave at 0.
void make_opaque_if_invisible(std::vector<uint8_t>& pixels) {
    for (size_t i = 3; i < pixels.size(); i += 4) {
        if (pixels[i] != 0) return;
    }
    for (size_t i = 3; i < pixels.size(); i += 4) pixels[i] = 255;
}

}  // namespace

Header stb_header(std::span<const uint8_t> bytes, std::string_view kind) {
    int width = 0;
    int height = 0;
    int channels = 0;
    const int size = int(std::min<size_t>(bytes.size(), INT_MAX));
    if (!stbi_info_from_memory(bytes.data(), size, &width, &height, &channels)) fail("it is a broken {}", kind);
    // A BMP whose rows run from the top has a negative height.
    Header header{width, std::abs(int64_t{height})};
    // A GIF's first frame need not fill it. In the rest, a run of 128 pixels takes at least two bytes.
    if (kind != "GIF") header.densest = 64;
    return header;
}

void decode_with_stb(std::span<const uint8_t> bytes, std::string_view kind, Image& image) {
    image.format = Format::Rgba8UnormSrgb;
    load_with_stb(stbi_load_from_callbacks, {.bytes = bytes}, kind, image);
    if (kind == "TGA") make_opaque_if_invisible(image.bytes);
}

Image decode_radiance(std::span<const uint8_t> bytes) {
    Image image{.format = Format::Rgba32Float};
    // Zeros would be runs of no length, without end.
    load_with_stb(stbi_loadf_from_callbacks, {.bytes = bytes, .filler = 1}, "Radiance HDR", image);
    return image;
}

}  // namespace tessera::scene::codecs
