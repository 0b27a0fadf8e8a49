// The shaders that only these tests need. Unless it says otherwise, each goes with those in tests/support.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <tessera/render_pipeline.hpp>

namespace tessera::test::shaders {

/// These draw points on a target of this size: vertex v of instance i lands on pixel (v % 32, i), and gives it a value.
inline constexpr Extent grid{32, 8};
Shaders show_attribute(ScalarType type);
Shaders show_first_components();  ///< (x, y) of attribute 0, and of attribute 1.
Shaders show_indices();           ///< (vertex, instance, 0, 1).
Shaders show_last_attributes();   ///< Of 32 scalar attributes: (sum of i times attribute i, 29th, 30th, 31st).

/// The element of the storage buffers below.
struct Record {
    float scalar = 0;
    glm::vec3 vector{0};
    glm::mat4 matrix{0};
    int32_t integer = 0;
};
/// Binding 0 is a storage buffer of Records; a pixel's is the one at its x. The pixel gets, by its y: (scalar, vector),
/// the matrix's last column, (integer, the buffer's length, the scalar of the record at parameters.x, 0).
Shader read_records();
/// Binding 0 is a uniform of five vec4s, of which a pixel gets the one at its x.
Shader read_uniform_array();
/// Each stage reads a float from a uniform in all four groups, the vertex stage at binding 0 and the fragment stage at
/// binding 7. The colour is the first four plus the second.
Shaders read_four_groups();
/// The push constants are 16 vec4s: the position moves by the first, and the colour is the last.
Shaders read_largest_push_constants();
/// Binding 0 is a storage buffer of positions, which are read by the vertex index. The colour is white.
Shader pull_positions();
/// Binding 0 is a writable buffer of Records. The one at the vertex index gets the colour in its scalar and vector.
Shader store_vertices();

/// Binding 0 is a writable buffer of uint32_t, of which element 64y + x counts the runs for a pixel.
Shader count_runs();
Shader count_runs_early();       ///< With early fragment tests.
Shader count_runs_per_sample();  ///< It takes the sample index.
/// Adds 1, discards where color.a < 0.5, and adds 256. The colour is dx(uv), so that helper lanes run.
Shader count_around_discard();
/// The same buffer, and x + 1 is stored where the pixel's y is even. The colour is dx(uv).
Shader store_columns();
/// Element 0 of the same buffer is a counter; the pixel gets what it held.
Shader take_tickets();
/// Binding 0 is a writable buffer of int32_t. With v = 64y + x - 100, elements 0 to 4 get v by add, min, max, or and
/// xor; 5 is and-ed with ~(1 << x); 6 and 7 are exchanged with v, 7 only if it is -1000. The pixel gets what those
/// held.
Shader every_atomic();
Shader early_written_depth();  ///< written_depth() with early fragment tests.

/// Varying i, of 32, is color + i; target t gets the sum of varyings 4t to 4t + 3, weighted 1, 2, 4 and 8.
Shaders most_varyings();
/// color.x in seven ways: (perspective, linear, flat, 0) to target 0, and to target 1 (perspective centroid, linear
/// centroid, perspective at the sample, linear at the sample).
Shaders mixed_varyings();
/// Targets 0 and 1 get unsigned and signed varyings that are made of the vertex index i: (~i, 0x7FC00001, 0x7F800001,
/// i) and (-i, INT32_MIN, -1, i).
Shaders integer_varyings();
/// Distances 0 to 3 are the colour and 4 to 7 the uv. The varying is white.
Shader eight_clip_distances();
Shader four_clip_and_four_cull_distances();
/// For place_clipped(): (clip distance, cull distance, 0, 1).
Shader show_distances();
/// For place_sized(): (size, 0, 0, 1).
Shader show_point_size();

Shader integer_input();  ///< Input 0, of unsigned integers, as floats.

/// One texture function, called from either stage with coordinates in uv and any other arguments in the colour. Binding
/// 0 is the texture and binding 1 the sampler.
struct Lookup {
    Shader vertex;    ///< The result is the colour.
    Shader fragment;  ///< The result is the colour.
};
/// The layer, or the cube, is uv.w.
Lookup sample_level(ViewDimension dimension);  ///< The level is color.x.
Lookup sample_grad(ViewDimension dimension);   ///< The gradient along x is color.xyz, and that along y is zero.
Lookup sample_plain(ViewDimension dimension);
Lookup load(ViewDimension dimension);     ///< The level is color.x.
Lookup gather(ViewDimension dimension);   ///< Of the component in parameters.x.
Lookup compare(ViewDimension dimension);  ///< With color.x, at level 0.
Lookup measure(ViewDimension dimension);  ///< The size of level 1, and the count of levels.
// For 2D textures. Offsets are (2, -1).
Lookup sample_two_gradients();  ///< color.xy and color.zw.
Lookup sample_offset();
Lookup gather_offset();
Lookup gather_compare();
Lookup load_integer(ScalarType type);  ///< As floats.
Lookup load_sample();                  ///< The sample is color.x.

}  // namespace tessera::test::shaders
