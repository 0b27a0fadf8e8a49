// Checks that renderers did the work that they were timed on. Pictures are RGBA8 and of one size.
#pragma once

#include <tessera/image.hpp>

namespace tessera::bench {

/// The most that mean_difference() may be for pictures that agree.
inline constexpr double allowed_difference = 2.0;

/// Over the red, green and blue of all pixels, or over their alpha if that differs more; in levels of 255.
double mean_difference(const Image& a, const Image& b);

/// Whether all its pixels are the same.
bool is_blank(const Image& picture);

}  // namespace tessera::bench
