// Shapes in the plane, one to an instance. Each shader's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

namespace {

struct Spot {
    Vec4 tint;
    Vec2 local;
};

/// Sizes are in the pixels of a 1920x1080 picture, so that every resolution shows the same scene.
constexpr glm::vec2 pixel(1.0F / 960, 1.0F / 540);

std::string instance_glsl(const std::string& glsl) {
    return R"(
        layout(location = 0) in vec2 corner;
        layout(location = 1) in vec4 shape;
        layout(location = 2) in vec4 color;
        const vec2 pixel = 1 / vec2(960, 540);)" +
           glsl;
}

}  // namespace

Program rectangle_program() {
    const char* glsl = R"(
        out vec4 shade;
        void main() {
            gl_Position = vec4(shape.xy + corner * shape.zw, 0, 1);
            shade = color;
        })";
    const auto vertex = [](Vec2 corner, Vec4 shape, Vec4 color) {
        return VertexOutput{Vec4(shape.xy() + corner * shape.zw(), 0, 1), Shade{color}};
    };
    return {instance_glsl(glsl), paint_glsl, {vertex, paint}};
}

Program stroke_program() {
    const char* glsl = R"(
        out vec4 shade;
        void main() {
            vec2 along = normalize(shape.zw);
            vec2 reach = corner.x * shape.zw + corner.y * 1.5 * vec2(-along.y, along.x);
            gl_Position = vec4(shape.xy + reach * pixel, 0, 1);
            shade = color;
        })";
    const auto vertex = [](Vec2 corner, Vec4 shape, Vec4 color) {
        const Vec2 along = normalize(shape.zw());
        const Vec2 reach = corner.x * shape.zw() + corner.y * 1.5F * Vec2(-along.y, along.x);
        return VertexOutput{Vec4(shape.xy() + reach * pixel, 0, 1), Shade{color}};
    };
    return {instance_glsl(glsl), paint_glsl, {vertex, paint}};
}

Program circle_program() {
    const char* vertex_glsl = R"(
        out vec4 tint;
        out vec2 local;
        void main() {
            gl_Position = vec4(shape.xy + corner * shape.z * pixel, 0, 1);
            tint = color;
            local = corner;
        })";
    const auto vertex = [](Vec2 corner, Vec4 shape, Vec4 color) {
        return VertexOutput{Vec4(shape.xy() + corner * shape.z * pixel, 0, 1), Spot{color, corner}};
    };

    const char* fragment_glsl = R"(
        in vec4 tint;
        in vec2 local;
        out vec4 color;
        void main() {
            float d = length(local);
            color = vec4(tint.rgb, tint.a * clamp((1 - d) / max(fwidth(d), 1e-4), 0, 1));
        })";
    const auto fragment = [](const Spot& in, Derivatives derivatives) {
        const Float d = length(in.local);
        return Vec4(in.tint.rgb(), in.tint.w * clamp((1 - d) / max(derivatives.fwidth(d), 1e-4F), 0, 1));
    };
    return {instance_glsl(vertex_glsl), fragment_glsl, {vertex, fragment}};
}

Program glyph_program() {
    const char* vertex_glsl = R"(
        out vec4 tint;
        out vec2 local;
        void main() {
            gl_Position = vec4(shape.xy + corner * vec2(8, 11) * pixel, 0, 1);
            tint = color;
            local = (shape.zw + corner * 0.5 + 0.5) / 16;
        })";
    const auto vertex = [](Vec2 corner, Vec4 shape, Vec4 color) {
        return VertexOutput{Vec4(shape.xy() + corner * (glm::vec2(8, 11) * pixel), 0, 1),
                            Spot{color, (shape.zw() + corner * 0.5F + 0.5F) * (1.0F / 16)}};
    };

    const char* fragment_glsl = R"(
        layout(binding = 0) uniform sampler2D atlas;
        in vec4 tint;
        in vec2 local;
        out vec4 color;
        void main() {
            float d = texture(atlas, local).r;
            float w = fwidth(d) + 1e-3;
            color = vec4(tint.rgb, smoothstep(0.5 - w, 0.5 + w, d));
        })";
    const auto fragment = [](const Spot& in, Map<0> atlas, MapSampler<0> sampler, Derivatives derivatives) {
        const Float d = atlas.sample(sampler, in.local).x;
        const Float w = derivatives.fwidth(d) + 1e-3F;
        return Vec4(in.tint.rgb(), smoothstep(0.5F - w, 0.5F + w, d));
    };
    return {instance_glsl(vertex_glsl), fragment_glsl, {vertex, fragment}};
}

}  // namespace tessera::bench
