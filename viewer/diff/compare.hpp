// Compares pictures channel by channel. Alpha counts like any other, and so does the colour of a clear pixel.
#pragma once

#include <cstdint>
#include <string>
#include <tessera/image.hpp>

namespace tessera::diff {

struct Difference {
    uint64_t pixels = 0;  ///< In which some channel differs by more than the tolerance.
    int largest = 0;      ///< Of any channel of any pixel, out of `full`.
    int full = 255;       ///< Or 65535, if either picture has 16 bits.
    uint32_t first_x = 0;
    uint32_t first_y = 0;
    /// Differing pixels are red, brighter for a larger difference, over a dim grey copy of the expected picture.
    Image picture{};
};

/// `tolerance` is out of 255. Throws Error unless both are Rgba8Unorm, Rgba8UnormSrgb or Rgba16Unorm, and of one size.
Difference compare(const Image& expected, const Image& actual, int tolerance = 0);

/// Such as "3 pixels differ, by up to 17 of 255; the first is at (4, 9)".
std::string describe(const Difference& difference);

/// Such as "the picture is 4x3, but 8x6 was expected".
std::string describe_sizes(const Image& expected, const Image& actual);

/// Whether all pixels have the same bytes.
bool is_blank(const Image& image);

}  // namespace tessera::diff
