// A decoder for each kind of image file. Each throws Error with the cause.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <tessera/image.hpp>

namespace tessera::scene::codecs {

/// Throws Error unless a texture can be this large.
void check_size(int64_t width, int64_t height);

/// Checks the size, and gives it to `image`, whose pixels are then all to be written.
void prepare(Image& image, int64_t width, int64_t height);

void decode_png(std::span<const uint8_t> bytes, Image& image);
void decode_jpeg(std::span<const uint8_t> bytes, Image& image);
void decode_webp(std::span<const uint8_t> bytes, Image& image);
/// `kind` is TGA, BMP, GIF or PSD.
void decode_with_stb(std::span<const uint8_t> bytes, std::string_view kind, Image& image);
/// Gives Rgba32Float.
Image decode_radiance(std::span<const uint8_t> bytes);

}  // namespace tessera::scene::codecs
