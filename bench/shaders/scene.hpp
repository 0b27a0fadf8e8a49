// What the shaders of three-dimensional scenes share.
#pragma once

#include <string>
#include <tessera/shader.hpp>

#include "bench/shaders/programs.hpp"

namespace tessera::bench {

template <class T, uint32_t Index>
using Block = Uniform<T, Index, 0>;
template <uint32_t Index>
using Map = Texture2D<texture_group, texture_binding(Index)>;
template <uint32_t Index>
using MapSampler = TextureSampler<texture_group, sampler_binding(Index)>;

using CameraBlock = Block<Camera, 0>;
using ObjectBlock = Block<Object, 1>;

/// Puts the Camera and Object blocks before `glsl`.
inline std::string with_scene_blocks(const std::string& glsl) {
    return R"(
        layout(std140, binding = 0) uniform Camera { mat4 view_projection; mat4 light_space; vec4 eye; };
        layout(std140, binding = 1) uniform Object { mat4 model; vec4 tint; };)" +
           glsl;
}

}  // namespace tessera::bench
