// math.hpp's functions on plain floats, with the same bits, for cameras, animation and whatever else reaches a picture.
// The C library's results differ between versions and CPUs; std::sqrt is exact everywhere and needs no replacement.
#pragma once

#include <array>

namespace tessera::exact {

float sin(float angle);
float cos(float angle);
float tan(float angle);
/// These two take an argument beyond -1..1 as the nearer end.
float asin(float a);
float acos(float a);
float atan2(float y, float x);

float exp2(float a);
float log2(float a);
/// A negative base counts as 0.
float pow(float base, float exponent);

/// The light that an sRGB value from 0 to 1 stands for.
float linear_from_srgb(float encoded);
/// The same for each byte over 255.
const std::array<float, 256>& linear_from_srgb_bytes();

}  // namespace tessera::exact
