// The cases' shaders. The GLSL is put together for each choice, since llvmpipe compiles small shaders sooner; the C++
// reads the choice from its uniform block 0, since here each shader costs build time.
#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "bench/frames/program.hpp"

namespace tessera::test {

/// What a surface's colour shows.
enum class Shown : uint32_t {
    Perspective,
    Linear,
    Flat,
    Centroid,
    FragCoord,
    Facing,
    PrimitiveId,
    Derivatives,
    PointCoord
};

/// What its fragment shader does with that colour. Lean and PerSample take no other input than their own varying.
enum class Effect : uint8_t { Lean, Color, ThreeColors, Integers, Discard, Depth, DepthOnly, SampleMask, PerSample };

struct SurfaceBlock {
    std::array<glm::vec4, 3> planes{};        ///< In clip space: two that clip and one that culls.
    std::array<glm::ivec4, 2> unused_bits{};  ///< Of 32, in each channel of the unsigned and the signed target.
    alignas(16) Shown shown{};
};

/// Attributes: position, a colour of `color_type`, and (shift in NDC, point size). Only Float goes with `distances`.
bench::Program surface_program(ScalarType color_type, bool distances, Shown shown, Effect effect);

enum class Lookup : uint32_t { Level, Implicit, Bias, Gradient, Fetch, Gather, Compare, GatherCompare };

struct LookupBlock {
    glm::vec4 ddx{};
    glm::vec4 ddy{};
    glm::ivec4 offset{};  ///< And in w, the component to gather.
    float level = 0;      ///< Or the bias.
    Lookup lookup{};
    alignas(8) float reference = 0;
};

/// Attributes: position, and coordinates with a layer in w. Integer textures are 2D, and can be fetched and gathered.
bench::Program lookup_program(ViewDimension dimension, ScalarType type, const LookupBlock& block);

/// What the programs below stream as their output 1 when they tessellate: u, v, w, and the patch's number.
using DomainPoint = glm::vec4;

// Their attributes are a position and a value. Their outputs are a position, a value and a flat tint, and
// their arithmetic is exact if the attributes are small multiples of 1/256.

/// A patch is the parallelogram or triangle of its first two points and its last. The values of those points are its
/// outer levels, its inner levels and its tint. It has 3, 4 or 32 points.
bench::Program patch_program(uint32_t points, bool through_geometry_shader);

/// Without further stages.
bench::Program direct_program();

/// Makes one of these programs show its tint alone.
void shade_flat(bench::Program& program);

inline constexpr uint32_t scatter_layers = 3;
/// Emits copies of a primitive's vertices. The first one's value says how many, and where strips end.
bench::Program scatter_program(uint32_t input_vertices, Topology output);

}  // namespace tessera::test
