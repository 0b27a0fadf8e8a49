// The shaders of the API's tests, in a file of their own so that the tests need no lane headers.
#pragma once

#include <atomic>
#include <tessera/render_pipeline.hpp>

namespace tessera::test {

/// Three vertices cover the viewport, at depth 0.5.
Shader cover();
/// The same, but it waits until `gate_open` is set.
Shader gated_cover();
inline std::atomic<bool> gate_open{false};
/// The same, but it sets `gate_open`.
Shader opening_cover();
/// The same, but it throws std::domain_error.
Shader throwing_cover();
/// Takes a clip-space position.
Shader pass_position();
/// cover() with x scaled by the red of texel (255, 255) of the texture at binding 0 of group 0.
Shader cover_if_texel();
/// cover() if the first word of binding 0 of group 1 is 65536, and otherwise nothing.
Shader cover_if_counted();

Shader white();
/// cover() as a type derived from Shader, beside a lambda that paints white.
Shaders derived_beside_lambda();
/// It waits until `gate_open` is set.
Shader gated_white();
Shader discard_all();
Shader throwing_color();
/// From binding 0 of group 0, which holds four floats.
Shader uniform_color();
/// Red is from binding 3 of group 0, green from binding 1 of group 0, and blue from binding 0 of group 2.
Shader three_uniforms();
Shader pushed_color();
/// This pixel's texel of the texture at binding 0 of group 0.
Shader copy_texel();
/// Texel (0, 0) of layer 1, level 1 of the array at binding 0 of group 0.
Shader array_texel();
Shader copy_input();
/// Adds 1 to the first word of binding 0 of group 1.
Shader count_fragments();

}  // namespace tessera::test
