// A decoder for each kind of image file. Each throws Error with the cause.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <tessera/image.hpp>

namespace tessera::scene::codecs {

struct Header {
    int64_t width = 0;
    int64_t height = 0;
    /// The most pixels that a byte of such a file can stand for.
    double densest = std::numeric_limits<double>::infinity();
};

Header png_header(std::span<const uint8_t> bytes);
Header jpeg_header(std::span<const uint8_t> bytes);
Header webp_header(std::span<const uint8_t> bytes);
/// `kind` is TGA, BMP, GIF, PSD or Radiance HDR.
Header stb_header(std::span<const uint8_t> bytes, std::string_view kind);

// These are for files whose header has been checked. The first three fill an image that has its size already.
void decode_png(std::span<const uint8_t> bytes, Image& image);
void decode_jpeg(std::span<const uint8_t> bytes, Image& image);
void decode_webp(std::span<const uint8_t> bytes, Image& image);
/// `kind` is TGA, BMP, GIF or PSD.
void decode_with_stb(std::span<const uint8_t> bytes, std::string_view kind, Image& image);
/// Gives Rgba32Float.
Image decode_radiance(std::span<const uint8_t> bytes);

}  // namespace tessera::scene::codecs
