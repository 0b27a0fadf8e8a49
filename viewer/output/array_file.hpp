// Depth, normals and ids in formats that NumPy and OpenCV read.
#pragma once

#include <string_view>
#include <tessera/image.hpp>

namespace tessera::viewer {

/// `image` is R32Float, R32Uint, or Rgba32Float, whose fourth channel is left out. The extension chooses the format:
/// ".pfm" for floats, ".png" for integers, and otherwise NumPy's. Throws Error if a PNG's 16 bits are too few.
std::vector<uint8_t> encode_array(const Image& image, std::string_view extension);

}  // namespace tessera::viewer
