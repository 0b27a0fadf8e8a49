#include <webp/decode.h>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {

void decode_webp(std::span<const uint8_t> bytes, Image& image) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK) fail("it is a broken WebP");
    if (features.has_animation != 0) fail("it is an animated WebP, which is not supported");
    prepare(image, features.width, features.height);
    if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.bytes.data(), image.bytes.size(), 4 * features.width)) {
        fail("it is a broken WebP");
    }
}

}  // namespace tessera::scene::codecs
