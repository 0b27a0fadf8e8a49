#include "tests/support/fixture.hpp"

#include <doctest/doctest.h>

namespace tessera::test {

TEST_CASE("the fixture reads back colour, depth and stencil") {
    const Draw draw{.vertices = Pixels().rectangle({8, 8}, {40, 24}, red, 0.25F),
                    .depth_stencil = {.stencil_front = {.pass_op = StencilOp::Replace}},
                    .stencil_reference = 7};
    const Targets targets = render({.depth_format = Format::Depth32FloatStencil8, .draws = {draw}});
    CHECK(codes(targets.color(), 8, 8) == glm::uvec4(255, 0, 0, 255));
    CHECK(codes(targets.color(), 8, 24) == glm::uvec4(0));
    CHECK(texel(targets.depth(), 39, 23).x == 0.25);
    CHECK(codes(targets.stencil(), 39, 23).x == 7);
}

TEST_CASE("the fixture reads back single samples") {
    const Draw left_half{.vertices = Pixels().rectangle({0, 0}, {0.5F, 1}, red, 0.25F)};
    const Targets targets = render({.depth_format = Format::Depth32Float, .samples = 4, .draws = {left_half}});
    for (int sample = 0; sample < 4; ++sample) {
        CHECK(texel(targets.color_samples(), sample, 0).r == (sample % 2 == 0 ? 1 : 0));
        CHECK(texel(targets.depth(), sample, 0).r == (sample % 2 == 0 ? 0.25 : 1));
    }
    CHECK(codes(targets.color(), 0, 0).r == 128);
}

}  // namespace tessera::test
