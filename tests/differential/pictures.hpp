// Compares pictures of any format, in levels.
#pragma once

#include <tessera/image.hpp>
#include <vector>

namespace tessera::test {

/// A level is 1/255 of a colour's range, or of its value if that is above 1; a step of the code in sRGB; and 1/1024 in
/// depth. Integers and stencil must be equal, and channels too coarse for three levels may differ by one step.
inline constexpr double allowed_levels = 3;

/// The numbers, in order, of the pixels in which some channel differs by more than is allowed.
std::vector<uint32_t> differing_pixels(const Image& a, const Image& b);

/// As RGBA8, for a person to look at.
Image viewable(const Image& image);

}  // namespace tessera::test
