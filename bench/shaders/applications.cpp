// The small shaders of interfaces, maps and games. Each one's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

namespace {

struct Mapped {
    Vec2 uv;
};

std::string placed_glsl() {
    return with_scene_blocks(R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 in_uv;
        out vec2 uv;
        void main() {
            gl_Position = view_projection * (model * vec4(position, 1));
            uv = in_uv;
        })");
}

constexpr auto placed = [](Vec3 position, Vec2 uv, CameraBlock camera, ObjectBlock object) {
    return VertexOutput{camera->view_projection * (object->model * Vec4(position, 1)), Mapped{uv}};
};

}  // namespace

Program batch_program() {
    const char* glsl = R"(
        layout(location = 0) in vec2 position;
        layout(location = 1) in vec2 in_uv;
        layout(location = 2) in vec4 color;
        out vec2 uv;
        out vec4 tint;
        void main() {
            gl_Position = vec4(position * vec2(1.0 / 960, -1.0 / 540) + vec2(-1, 1), 0, 1);
            uv = in_uv;
            tint = color;
        })";
    const auto vertex = [](Vec2 position, Vec2 uv, Vec4 color) {
        return VertexOutput{Vec4(position * glm::vec2(1.0F / 960, -1.0F / 540) + glm::vec2(-1, 1), 0, 1),
                            Sprite{uv, color}};
    };
    return {glsl, tinted_map_glsl, {vertex, tinted_map}};
}

Program solid_program() {
    const char* glsl = R"(
        layout(location = 0) in vec3 position;
        void main() { gl_Position = view_projection * (model * vec4(position, 1)); })";
    const auto vertex = [](Vec3 position, CameraBlock camera, ObjectBlock object) {
        return camera->view_projection * (object->model * Vec4(position, 1));
    };
    const auto fragment = [](ObjectBlock object) { return Vec4(object->tint); };
    return {with_scene_blocks(glsl),
            with_scene_blocks("out vec4 color; void main() { color = tint; }"),
            {vertex, fragment}};
}

Program imagery_program() {
    const char* glsl = R"(
        layout(binding = 0) uniform sampler2D map;
        in vec2 uv;
        out vec4 color;
        void main() { color = texture(map, uv) * tint; })";
    const auto fragment = [](const Mapped& in, ObjectBlock object, Map<0> map, MapSampler<0> sampler) {
        return map.sample(sampler, in.uv) * object->tint;
    };
    return {placed_glsl(), with_scene_blocks(glsl), {placed, fragment}};
}

Program road_program() {
    const char* glsl = R"(
        in vec2 uv;
        out vec4 color;
        void main() { color = vec4(tint.rgb, tint.a * clamp((1 - abs(uv.x)) / (fwidth(uv.x) + 1e-4), 0, 1)); })";
    const auto fragment = [](const Mapped& in, ObjectBlock object, Derivatives derivatives) {
        const Float cover = clamp((1 - abs(in.uv.x)) / (derivatives.fwidth(in.uv.x) + 1e-4F), 0, 1);
        return Vec4(Vec3(glm::vec3(object->tint)), object->tint.a * cover);
    };
    return {placed_glsl(), with_scene_blocks(glsl), {placed, fragment}};
}

Program voxel_program() {
    const char* vertex_glsl = R"(
        layout(location = 0) in uvec4 corner;
        layout(location = 1) in vec4 surface;
        out vec4 look;
        flat out int layer;
        void main() {
            gl_Position = view_projection * (model * vec4(corner.xyz, 1));
            look = vec4(surface.xyz, gl_Position.w);
            layer = int(corner.w);
        })";
    struct Face {
        Vec4 look;  ///< uv, light and depth.
        Int layer;
    };
    const auto vertex = [](UVec4 corner, Vec4 surface, CameraBlock camera, ObjectBlock object) {
        const Vec4 position = camera->view_projection * (object->model * Vec4(Vec3(corner.xyz()), 1));
        return VertexOutput{position, Face{Vec4(surface.xyz(), position.w), Int(corner.w)}};
    };

    const char* fragment_glsl = R"(
        layout(binding = 0) uniform sampler2DArray blocks;
        in vec4 look;
        flat in int layer;
        out vec4 color;
        void main() {
            vec3 lit = texture(blocks, vec3(look.xy, layer)).rgb * tint.rgb * look.z;
            color = vec4(mix(lit, vec3(0.45, 0.6, 0.8), clamp(look.w * 0.016 - 0.3, 0, 1)), tint.a);
        })";
    const auto fragment = [](const Face& in, ObjectBlock object,
                             Texture2DArray<texture_group, texture_binding(0)> blocks, MapSampler<0> sampler) {
        const Vec3 lit = blocks.sample(sampler, {in.look.xy(), in.layer}).rgb() * glm::vec3(object->tint) * in.look.z;
        return Vec4(mix(lit, Vec3(0.45F, 0.6F, 0.8F), clamp(in.look.w * 0.016F - 0.3F, 0, 1)), object->tint.a);
    };
    return {with_scene_blocks(vertex_glsl), with_scene_blocks(fragment_glsl), {vertex, fragment}};
}

}  // namespace tessera::bench
