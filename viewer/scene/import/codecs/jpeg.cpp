#include <turbojpeg.h>

#include <memory>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {
namespace {

/// JPEG files hold their inks inverted, as Adobe's programs write them: 255 is none.
void convert_inks_to_rgba(std::vector<uint8_t>& pixels) {
    for (size_t i = 0; i < pixels.size(); i += 4) {
        for (size_t c = 0; c < 3; ++c) pixels[i + c] = uint8_t((pixels[i + c] * pixels[i + 3] + 127) / 255);
        pixels[i + 3] = 255;
    }
}

}  // namespace

void decode_jpeg(std::span<const uint8_t> bytes, Image& image) {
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
    prepare(image, width, height);
    const bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    // The accurate transform is in integers, and gives the same pixels with and without SIMD.
    check(tjDecompress2(decoder.get(), bytes.data(), bytes.size(), image.bytes.data(), width, 0, height,
                        inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    if (inks) convert_inks_to_rgba(image.bytes);
}

}  // namespace tessera::scene::codecs
