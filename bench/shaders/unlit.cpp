// Shaders without lighting. Each one's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

Program gradient_program() {
    const char* glsl = R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 color;
        out vec4 shade;
        void main() {
            gl_Position = vec4(position, 1);
            shade = vec4(color, 1);
        })";
    const auto vertex = [](Vec3 position, Vec3 color) {
        return VertexOutput{Vec4(position, 1), Shade{Vec4(color, 1)}};
    };
    return {glsl, paint_glsl, {vertex, paint}};
}

Program sprite_program() {
    const char* vertex_glsl = R"(
        layout(std140, binding = 0) uniform Screen { vec2 squeeze; };
        layout(location = 0) in vec2 corner;
        layout(location = 1) in vec4 sprite;
        layout(location = 2) in vec4 color;
        out vec2 uv;
        out vec4 tint;
        void main() {
            float s = sin(sprite.w);
            float c = cos(sprite.w);
            gl_Position = vec4(sprite.xy + mat2(c, s, -s, c) * corner * sprite.z * squeeze, 0, 1);
            uv = corner * 0.5 + 0.5;
            tint = color;
        })";
    const auto vertex = [](Vec2 corner, Vec4 sprite, Vec4 color, Block<glm::vec2, 0> squeeze) {
        const Float s = sin(sprite.w);
        const Float c = cos(sprite.w);
        const Vec2 position = sprite.xy() + Mat2(Vec2(c, s), Vec2(-s, c)) * corner * sprite.z * *squeeze;
        return VertexOutput{Vec4(position, 0, 1), Sprite{corner * 0.5F + 0.5F, color}};
    };
    return {vertex_glsl, tinted_map_glsl, {vertex, tinted_map}};
}

Program wireframe_program() {
    const char* glsl = R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        out vec4 shade;
        void main() {
            gl_Position = view_projection * (model * vec4(position, 1));
            shade = vec4(normal * 0.5 + 0.5, 1);
        })";
    const auto vertex = [](Vec3 position, Vec3 normal, CameraBlock camera, ObjectBlock object) {
        return VertexOutput{camera->view_projection * (object->model * Vec4(position, 1)),
                            Shade{Vec4(normal * 0.5F + 0.5F, 1)}};
    };
    return {with_scene_blocks(glsl), paint_glsl, {vertex, paint}};
}

Program point_program() {
    const char* glsl = R"(
        layout(location = 0) in vec4 point;
        layout(location = 1) in vec4 color;
        out vec4 shade;
        void main() {
            gl_Position = view_projection * (model * vec4(point.xyz, 1));
            gl_PointSize = point.w;
            shade = color;
        })";
    struct Point {
        Position position;
        PointSize size;
        Shade varyings;
    };
    const auto vertex = [](Vec4 point, Vec4 color, CameraBlock camera, ObjectBlock object) {
        return Point{camera->view_projection * (object->model * Vec4(point.xyz(), 1)), point.w, {color}};
    };
    return {with_scene_blocks(glsl), paint_glsl, {vertex, paint}};
}

}  // namespace tessera::bench
