// The shaders that tests share, built once for every instruction set. Any vertex shader here goes with any fragment
// shader. `color` and `uv` are the varyings from test::Vertex, and `parameters` is a glm::vec4 of push constants.
#pragma once

#include <tessera/core/shader_interface.hpp>

namespace tessera::test::shaders {

// Vertex shaders.
Shader place();
Shader place_sized();    ///< With point_size.
Shader place_clipped();  ///< With clip_distance and cull_distance.
/// Instance i moves by parameters.xy in NDC, times (i % n, i / n), where n is parameters.z. uv.z becomes the vertex
/// index and uv.w the instance index.
Shader place_instanced();
Shader place_textured();  ///< The colour is the 2D texture's at uv.xy, level uv.w.

// The colour, interpolated in each way.
Shader color();
Shader linear_color();
Shader flat_color();
Shader centroid_color();
Shader per_sample_color();

// Other outputs.
Shader uint_color();     ///< The flat colour, converted to integers.
Shader sint_color();     ///< Likewise.
Shader two_colors();     ///< color and uv.
Shader eight_colors();   ///< Target i gets color * (i + 1) / 8.
Shader cutout();         ///< Discards where color.a < 0.5.
Shader early_cutout();   ///< The same, with early fragment tests.
Shader written_depth();  ///< Depth is uv.x.
Shader written_mask();   ///< The sample mask is parameters.x.

// Built-in inputs as the colour, unscaled unless it says so.
Shader frag_coord();    ///< Times parameters.
Shader facing();        ///< Green for the front, red for the back.
Shader point_coord();   ///< (x, y, 0, 1).
Shader primitive_id();  ///< (id, flat uv.z, flat uv.w, 1).
Shader sample_info();   ///< (position x, position y, index, 1).
Shader coverage();      ///< (sample mask, 0, 0, 1).
Shader derivatives();   ///< (dx(uv.xy), dy(uv.xy)).

// Binding 0 is the texture and binding 1 the sampler. The texel is the colour.
Shader texture_1d();
Shader texture_2d();
Shader texture_2d_array();  ///< The layer is uv.w, rounded.
Shader texture_cube();
Shader texture_cube_array();  ///< The cube is uv.w, rounded.
Shader texture_3d();
Shader texture_cutout();    ///< Discards where the texel's alpha < 0.5.
Shader texture_level();     ///< At level uv.w.
Shader texture_bias();      ///< With bias uv.w.
Shader texture_gradient();  ///< With gradients parameters.xy and parameters.zw.
Shader texture_offset();    ///< Moved by (2, -1) texels.
Shader texture_gather();    ///< Of component parameters.x.
Shader texture_compare();   ///< Grey, from comparing uv.w with a depth texture.
Shader texture_fetch();     ///< Texel floor(uv.xy) of level uv.w. It needs no sampler.
Shader texture_samples();   ///< Pixel (4x + s, y) gets sample s of a multisampled texture's (x, y). No sampler.
Shader stencil_samples();   ///< The same for integer textures, converted to floats.

// Input attachments.
Shader tinted_input();       ///< Input 0 times color.
Shader product_of_inputs();  ///< Input 0 times input 1.

}  // namespace tessera::test::shaders
