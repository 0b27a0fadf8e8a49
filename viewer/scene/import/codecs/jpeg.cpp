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

class JpegFile {
public:
    explicit JpegFile(std::span<const uint8_t> bytes) : bytes_(bytes) {
        int subsampling = 0;
        check(tjDecompressHeader3(decoder_.get(), bytes.data(), bytes.size(), &width_, &height_, &subsampling,
                                  &color_space_));
    }

    /// A block of 8x8 pixels takes at least a bit.
    [[nodiscard]] Header header() const { return {width_, height_, 8 * 64}; }

    void decode(std::vector<uint8_t>& pixels) const {
        const bool inks = color_space_ == TJCS_CMYK || color_space_ == TJCS_YCCK;
        // The accurate transform is in integers, and gives the same pixels with and without SIMD.
        check(tjDecompress2(decoder_.get(), bytes_.data(), bytes_.size(), pixels.data(), width_, 0, height_,
                            inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
        if (inks) convert_inks_to_rgba(pixels);
    }

private:
    void check(int status) const {
        if (status == 0) return;
        // Many good files earn a warning for stray bytes or an odd marker. One that ends early has pixels missing.
        const std::string_view cause = tjGetErrorStr2(decoder_.get());
        const bool harmless =
            tjGetErrorCode(decoder_.get()) == TJERR_WARNING && cause.find("remature") == std::string_view::npos;
        if (!harmless) fail("it is a broken JPEG ({})", cause);
    }

    std::span<const uint8_t> bytes_;
    std::unique_ptr<void, int (*)(tjhandle)> decoder_{tjInitDecompress(), tjDestroy};
    int width_ = 0;
    int height_ = 0;
    int color_space_ = 0;
};

}  // namespace

Header jpeg_header(std::span<const uint8_t> bytes) { return JpegFile(bytes).header(); }

void decode_jpeg(std::span<const uint8_t> bytes, Image& image) { JpegFile(bytes).decode(image.bytes); }

}  // namespace tessera::scene::codecs
