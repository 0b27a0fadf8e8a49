// The layout of the environment's textures, which its making and the shaders that read it agree on.
#pragma once

#include <cmath>
#include <cstdint>
#include <tessera/core/state.hpp>

namespace tessera::scene::environment_map {

/// All directions lie in one square, as an octahedron unfolded about +Y. Around it runs a margin, this share of the
/// texture wide, that goes on across the seams: so any level of 16 texels or more is read with one ordinary lookup.
inline constexpr float margin = 1.0F / 32;
inline constexpr uint32_t smallest_size = 16;

inline constexpr SamplerState sampler{
    .mag_filter = Filter::Linear, .min_filter = Filter::Linear, .mipmap_filter = Filter::Linear};

/// Stored light is this many times too dark, so that the sun fits into half floats.
inline constexpr float headroom = 16;

/// Roughness 1 would be the level after the last. Its lobe is the diffuse one, which needs no texture.
inline constexpr uint32_t levels = 5;

/// More levels go to smooth surfaces, where the eye sees the steps.
template <class Number>
Number level_at(const Number& roughness) {
    return roughness * (1.5F * levels - roughness * (0.5F * levels));
}
inline float roughness_at(uint32_t level) { return 1.5F - std::sqrt(2.25F - 2.0F * float(level) / levels); }

/// The albedo table's first and last texels lie at 0 and 1.
inline constexpr uint32_t table_size = 32;

}  // namespace tessera::scene::environment_map
