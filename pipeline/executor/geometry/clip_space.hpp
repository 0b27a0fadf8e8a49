// Shaded vertices one at a time, for the stages that few primitives need.
#pragma once

#include <bit>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"

namespace tessera::inline TESSERA_TARGET {

inline double output_value(const Mesh& mesh, uint32_t vertex, int output) {
    return std::bit_cast<float>(mesh.word(vertex, output));
}

inline glm::dvec4 clip_position(const Mesh& mesh, const Program& program, uint32_t vertex) {
    const auto component = [&](int c) { return output_value(mesh, vertex, program.position + c); };
    return {component(0), component(1), component(2), component(3)};
}

inline void raise_fate(GeometryScratch& scratch, const raster::Primitive& primitive, raster::Fate fate) {
    raster::Fate& so_far = scratch.fates[primitive.origin & raster::index_bits];
    so_far = std::max(so_far, fate);
}

}  // namespace tessera::inline TESSERA_TARGET
