// Shaders for the optional stages. Each takes and returns the vertices of shaders::place(): a position, `color` and
// `uv`. `parameters` is a glm::vec4 of push constants.
#pragma once

#include <tessera/core/shader_interface.hpp>

namespace tessera::test::shaders {

/// Binding 0 holds six matrices. The instance chooses one, and is the Layer.
Shader place_on_face();

// Control shaders.
Shader control_four();     ///< Keeps four points. The first one's uv is the outer levels, and the second's the inner.
Shader control_spread();   ///< One point to 32, whose colours are k times its own. All levels are 1.
Shader control_sum();      ///< 32 points to one, whose colour is the sum of k times the k-th. All levels are 1.
Shader control_tagging();  ///< As control_four(), with (id, 0, 0, 0) plus the last point's colour for the patch.

// Evaluation shaders. Unless it says otherwise, uv is the TessCoord and the PrimitiveId.
Shader evaluate_quad();      ///< The four points go round from (0, 0) to (1, 0), (1, 1) and (0, 1).
Shader evaluate_triangle();  ///< u, v and w weigh the first three of four points.
Shader evaluate_dome();      ///< A quad, bulged and shaded.
Shader evaluate_sum();       ///< The colour is the sum of 32 points'.
Shader evaluate_single();    ///< The patch's only point, unchanged.
Shader evaluate_tag();       ///< The position is the outer levels, the colour the tag, and uv.xy the inner levels.

// Each multiplies the colour by 16 and adds the red of texel 0 at binding 0, times its own stage's component of the
// uniform glm::vec4 at binding 1: x, y and z. They take four points, four points and a point.
Shader control_reading();
Shader evaluate_reading();
Shader geometry_reading();

// Geometry shaders.
/// Emits a primitive's 1, 2, 3, 4 or 6 vertices as points, with the PrimitiveId in uv.x.
Shader list_vertices(uint32_t count);
/// Emits a triangle unchanged, but declares room for 64 vertices.
Shader copy_with_room();
/// From a point, tries to emit uv.x vertices, up to 12, with room for 8. It ends the strip after vertex k if bit k of
/// uv.y is set. They zigzag in steps of parameters.x, their colour is scaled by (k + 1) / 8, and uv is (id, k, 0, 0).
Shader zigzag(Topology output);
/// Five invocations. Invocation i emits (id + i) % 3 points, with uv = (id, i, k, 0).
Shader count_invocations();
/// A square of half-side parameters.x around a point, which keeps its clip distance: x + parameters.y. It emits
/// PrimitiveId 100 + 2 * id.
Shader sprite();
Shader sized_point();   ///< Its size is uv.x.
Shader shrink();        ///< A triangle, at 0.8 of its size.
Shader to_six_faces();  ///< A triangle, to each Layer, through binding 0's matrix for that layer.
/// 8 invocations, each of which emits a triangle's corners over and over as a strip of 128 vertices.
Shader amplify();
/// Likewise once, with 32 vertices of 128 components. sum_of_wide() is the fragment shader that reads them all.
Shader amplify_wide();
Shader sum_of_wide();

}  // namespace tessera::test::shaders
