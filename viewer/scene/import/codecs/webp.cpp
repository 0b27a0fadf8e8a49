#include <webp/decode.h>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {

Header webp_header(std::span<const uint8_t> bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK) fail("it is a broken WebP");
    if (features.has_animation != 0) fail("it is an animated WebP, which is not supported");
    return {features.width, features.height};
}

void decode_webp(std::span<const uint8_t> bytes, Image& image) {
    if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.bytes.data(), image.bytes.size(), int(4 * image.width))) {
        fail("it is a broken WebP");
    }
}

}  // namespace tessera::scene::codecs
