#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <tessera/image.hpp>

namespace tessera::scene {

struct ImageSize {
    int64_t width = 0;
    int64_t height = 0;
};

/// From the header alone. Nothing if that is broken or of another format, or claims more than the file can hold.
std::optional<ImageSize> measure_image(std::span<const uint8_t> bytes);

/// Decodes PNG, JPEG, WebP, TGA, BMP, GIF or PSD, told apart by content, to Rgba8UnormSrgb with straight alpha. Gamma
/// values and colour profiles are ignored, as glTF asks. Throws Error with the cause.
Image decode_image(std::span<const uint8_t> bytes);

/// The same into memory that `image` has already, which saves clearing new pages for each of many images.
void decode_image(std::span<const uint8_t> bytes, Image& image);

/// Linear Rgba32Float from a Radiance .hdr file, or from any image that decode_image() reads, taken as sRGB. Throws
/// Error with the path and the cause.
Image read_panorama(const std::filesystem::path& path);

}  // namespace tessera::scene
