#include <spng.h>

#include <memory>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {
namespace {

using PngDecoder = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

void check_png(int status) {
    if (status != 0) fail("it is a broken PNG ({})", spng_strerror(status));
}

PngDecoder open_png(std::span<const uint8_t> bytes) {
    PngDecoder decoder(spng_ctx_new(0), spng_ctx_free);
    check_png(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    return decoder;
}

}  // namespace

Header png_header(std::span<const uint8_t> bytes) {
    spng_ihdr header{};
    check_png(spng_get_ihdr(open_png(bytes).get(), &header));
    constexpr double best_deflate_ratio = 1032;
    return {header.width, header.height, best_deflate_ratio * 8 / header.bit_depth};
}

void decode_png(std::span<const uint8_t> bytes, Image& image) {
    check_png(spng_decode_image(open_png(bytes).get(), image.bytes.data(), image.bytes.size(), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
}

}  // namespace tessera::scene::codecs
