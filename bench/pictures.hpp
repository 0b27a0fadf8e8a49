// Checks that renderers did the work that they were timed on. Pictures are RGBA8 and of one size.
#pragma once

#include <tessera/image.hpp>

#include "bench/frames/frame.hpp"

namespace tessera::bench {

/// The most that mean_difference() may be for pictures that agree.
inline constexpr double allowed_difference = 2.0;

/// What a pixel is compared with: the one in its place, or the most similar of that and the four beside it.
enum class Match : uint8_t { InPlace, WithinOnePixel };

/// Tessera's lines are rectangles, as Vulkan's strict lines are. OpenGL's have one pixel in each row or column, which
/// makes a slanted line thinner. So frames with lines match within one pixel, and all others in place.
Match match_for(const Frame& frame);

/// Over the red, green and blue of all pixels, or over their alpha if that differs more; in levels of 255.
double mean_difference(const Image& a, const Image& b, Match match = Match::InPlace);

/// Whether all its pixels are the same.
bool is_blank(const Image& picture);

}  // namespace tessera::bench
