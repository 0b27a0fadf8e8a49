// Vertex shaders whose results are streamed out: each vertex is posed once, however many passes and pictures draw it.
#pragma once

#include <glm/vec4.hpp>
#include <tessera/render_pipeline.hpp>

namespace tessera::scene {

/// A morph target whose weight is not 0.
struct ActiveTarget {
    uint32_t first_delta;
    float weight;
};

/// Adds weighted deltas to its one attribute, and gives it as output 1. Group 0 has the deltas of all targets, as
/// vec4s, and the ActiveTargets.
Shader morph_shader(uint32_t components);

/// Takes a position, a normal and a tangent, and gives them as outputs 1 to 3. Group 0 has the Influences, set after
/// set, and three rows for each joint. The push constant is the number of vertices.
Shader skin_shader();

}  // namespace tessera::scene
