// Reads texels of any format as numbers, by the Vulkan specification's conversions, in doubles.
#pragma once

#include <glm/vec4.hpp>
#include <ostream>
#include <tessera/image.hpp>

namespace tessera::test {

/// What a shader sees for one texel. Integers are given as numbers. Floats of under 32 bits must be finite.
glm::dvec4 decode_texel(const FormatInfo& format, const std::byte* texel);

/// decode_texel() of one pixel: sRGB comes as linear. Throws if (x, y) is outside the image.
glm::dvec4 texel(const Image& image, int x, int y);
/// The bits stored in each channel of one pixel, such as 0 to 255 for Rgba8UnormSrgb. Missing channels are 0.
glm::uvec4 codes(const Image& image, int x, int y);

/// Whether no component differs by more than `tolerance`. NaN is near nothing.
bool near(const glm::dvec4& a, const glm::dvec4& b, double tolerance);

}  // namespace tessera::test

namespace glm {

/// For the messages of failed checks.
template <length_t N, class T, qualifier Q>
std::ostream& operator<<(std::ostream& out, const vec<N, T, Q>& value) {
    for (length_t i = 0; i < N; ++i) out << (i == 0 ? "(" : ", ") << value[i];
    return out << ")";
}

}  // namespace glm
