// What the workloads' shaders share.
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

struct Shade {
    Vec4 color;
};

// The fragment shader that passes its colour on.
inline constexpr const char* paint_glsl = "in vec4 shade; out vec4 color; void main() { color = shade; }";
constexpr auto paint = [](const Shade& in) { return in.color; };

struct Sprite {
    Vec2 uv;
    Vec4 tint;
};

inline constexpr const char* tinted_map_glsl = R"(
    layout(binding = 0) uniform sampler2D map;
    in vec2 uv;
    in vec4 tint;
    out vec4 color;
    void main() { color = texture(map, uv) * tint; })";
constexpr auto tinted_map = [](const Sprite& in, Map<0> map, MapSampler<0> sampler) {
    return map.sample(sampler, in.uv) * in.tint;
};

/// Puts the Camera and Object blocks before `glsl`.
inline std::string with_scene_blocks(const std::string& glsl) {
    return R"(
        layout(std140, binding = 0) uniform Camera { mat4 view_projection; mat4 light_space; vec4 eye; };
        layout(std140, binding = 1) uniform Object { mat4 model; vec4 tint; };)" +
           glsl;
}

}  // namespace tessera::bench
