// The model's tests and blending, for one sample.
#pragma once

#include "tests/support/fixture.hpp"

namespace tessera::test {

/// A colour, and how far from it a right renderer may be.
struct Estimate {
    glm::dvec4 value{0};
    glm::dvec4 slack{0};
};

bool passes(Compare compare, double incoming, double stored);

/// Applies the stencil test and its operation, and returns whether the test passed.
bool test_stencil(const StencilFace& face, uint8_t reference, bool depth_passed, uint8_t& stencil);

/// What a target that held `old` holds after `color` is written to it.
Estimate merge(const ColorTargetState& target, const glm::dvec4& blend_constant, Estimate color, const Estimate& old);

}  // namespace tessera::test
