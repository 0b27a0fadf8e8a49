// "Image Operations" of the Vulkan specification for one lane, in doubles, with nothing rounded and no anisotropy.
#pragma once

#include <glm/vec4.hpp>

#include "tests/sampling/test_image.hpp"

namespace tessera::test {

/// What a shader sees for one texel. Integers are given as numbers.
glm::dvec4 decode_texel(const FormatInfo& format, const std::byte* texel);

/// Nothing if the lane lies so near a step (between nearest texels, say) that an implementation may take either side.
std::optional<glm::dvec4> sample_by_specification(const TestImage& image, const Call& call, int lane);

ScalarType result_type(const TestImage& image);

}  // namespace tessera::test
