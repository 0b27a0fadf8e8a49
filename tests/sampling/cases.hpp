// Seeded images and calls that cover every dimension, format, sampler state and operation.
#pragma once

#include "tests/sampling/test_image.hpp"

namespace tessera::test {

/// Half of the shapes have one of the formats with code of their own.
ImageShape random_shape(Random& random);

/// Finite coordinates: in some calls close together, as in a picture, and in others scattered. No anisotropy.
Call random_call(const TestImage& image, Random& random);

/// Puts NaN, infinite, huge, tiny and arbitrary values into some of the inputs of `lanes`.
void make_wild(Call& call, LaneBits lanes, Random& random);

}  // namespace tessera::test
