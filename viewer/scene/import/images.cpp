#include "scene/import/images.hpp"

#include <spng.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <tessera/core/limits.hpp>

#include "scene/import/failure.hpp"

namespace tessera::scene {
namespace {

Image blank_image(uint32_t width, uint32_t height) {
    if (width == 0 || height == 0 || std::max(width, height) > limits::texture_size) {
        fail("it is {}x{} pixels, and a side must be from 1 to {}", width, height, limits::texture_size);
    }
    return {width, height, Format::Rgba8UnormSrgb, std::vector<uint8_t>(size_t{4} * width * height)};
}

Image decode_png(std::span<const uint8_t> bytes) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    const auto check = [](int status) {
        if (status != 0) fail("it is a broken PNG ({})", spng_strerror(status));
    };
    spng_ihdr header{};
    check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    check(spng_get_ihdr(decoder.get(), &header));
    Image image = blank_image(header.width, header.height);
    check(spng_decode_image(decoder.get(), image.bytes.data(), image.bytes.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    return image;
}

/// JPEG files hold their inks inverted, as Adobe's programs write them: 255 is none.
void convert_inks_to_rgba(std::vector<uint8_t>& pixels) {
    for (size_t i = 0; i < pixels.size(); i += 4) {
        for (size_t c = 0; c < 3; ++c) pixels[i + c] = uint8_t((pixels[i + c] * pixels[i + 3] + 127) / 255);
        pixels[i + 3] = 255;
    }
}

Image decode_jpeg(std::span<const uint8_t> bytes) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        if (status == 0) return;
        // Many good files earn a warning for stray bytes or an odd marker. One that ends early has pixels missing.
        const std::string_view cause = tjGetErrorStr2(decoder.get());
        const bool harmless =
            tjGetErrorCode(decoder.get()) == TJERR_WARNING && cause.find("remature") == std::string_view::npos;
        if (!harmless) fail("it is a broken JPEG ({})", cause);
    };
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    check(tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &width, &height, &subsampling, &color_space));
    Image image = blank_image(uint32_t(width), uint32_t(height));
    const bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    // The accurate transform is in integers, and gives the same pixels with and without SIMD.
    check(tjDecompress2(decoder.get(), bytes.data(), bytes.size(), image.bytes.data(), width, 0, height,
                        inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    if (inks) convert_inks_to_rgba(image.bytes);
    return image;
}

}  // namespace

Image decode_image(std::span<const uint8_t> bytes) {
    const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (content.starts_with("\x89PNG")) return decode_png(bytes);
    if (content.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
    fail("it is neither a PNG nor a JPEG");
}

}  // namespace tessera::scene
