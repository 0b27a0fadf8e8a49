#include <spng.h>

#include <memory>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {

void decode_png(std::span<const uint8_t> bytes, Image& image) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    const auto check = [](int status) {
        if (status != 0) fail("it is a broken PNG ({})", spng_strerror(status));
    };
    spng_ihdr header{};
    check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    check(spng_get_ihdr(decoder.get(), &header));
    check_size(header.width, header.height);
    constexpr size_t best_deflate_ratio = 1032;
    if (size_t{header.width} * header.height * header.bit_depth / 8 > best_deflate_ratio * bytes.size()) {
        fail("it is a broken PNG ({} bytes cannot hold {}x{} pixels)", bytes.size(), header.width, header.height);
    }
    prepare(image, header.width, header.height);
    check(spng_decode_image(decoder.get(), image.bytes.data(), image.bytes.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

}  // namespace tessera::scene::codecs
