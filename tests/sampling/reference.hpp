// "Image Operations" of the Vulkan specification for one lane, in doubles, with nothing rounded and no anisotropy.
#pragma once

#include <glm/vec4.hpp>

#include "tests/sampling/test_image.hpp"
#include "tests/support/texels.hpp"

namespace tessera::test {

/// Nothing if the lane lies so near a step (between nearest texels, say) that an implementation may take either side.
std::optional<glm::dvec4> sample_by_specification(const TestImage& image, const Call& call, int lane);

ScalarType result_type(const TestImage& image);

}  // namespace tessera::test
