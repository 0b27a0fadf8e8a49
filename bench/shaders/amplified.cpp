// Programs that make their own primitives. Each shader's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

namespace {

struct Ground {
    Position position;  ///< On the plane y = 0.
};

struct Hillside {
    Vec3 normal;
    Float height;
};

OptionalStage terrain_control() {
    const char* glsl = R"(
        float level(int a, int b) {
            vec3 middle = (gl_in[a].gl_Position.xyz + gl_in[b].gl_Position.xyz) * 0.5;
            return clamp(640 / length(middle - eye.xyz), 2, 64);
        }
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            if (gl_InvocationID != 0) return;
            vec4 outer = vec4(level(0, 2), level(0, 1), level(1, 3), level(2, 3));
            gl_TessLevelOuter = float[](outer.x, outer.y, outer.z, outer.w);
            gl_TessLevelInner = float[](max(outer.y, outer.w), max(outer.x, outer.z));
        })";
    const auto shader = [](const Vertices<Ground, 4>& in, CameraBlock camera) {
        const auto level = [&](int a, int b) {
            const Vec3 middle = (in[a].position.xyz() + in[b].position.xyz()) * 0.5F;
            return clamp(640 / length(middle - glm::vec3(camera->eye)), 2, 64);
        };
        const Vec4 outer(level(0, 2), level(0, 1), level(1, 3), level(2, 3));
        return ControlOutput<Ground, 4>{in, {outer, Vec2(max(outer.y, outer.w), max(outer.x, outer.z))}};
    };
    return {with_scene_blocks(glsl), make_control_shader(shader)};
}

OptionalStage terrain_evaluation() {
    const char* glsl = R"(
        layout(binding = 0) uniform sampler2D heights;
        out vec3 normal;
        out float height;
        void main() {
            vec3 at = mix(mix(gl_in[0].gl_Position.xyz, gl_in[1].gl_Position.xyz, gl_TessCoord.x),
                          mix(gl_in[2].gl_Position.xyz, gl_in[3].gl_Position.xyz, gl_TessCoord.x), gl_TessCoord.y);
            vec2 uv = at.xz * (1.0 / 64);
            height = textureLod(heights, uv, 0).x;
            float east = textureLod(heights, uv + vec2(1.0 / 512, 0), 0).x;
            float south = textureLod(heights, uv + vec2(0, 1.0 / 512), 0).x;
            normal = vec3(height - east, 1.0 / 48, height - south);
            gl_Position = view_projection * vec4(at.x, height * 6, at.z, 1);
        })";
    const auto shader = [](const Vertices<Ground, 4>& in, TessCoord coord, CameraBlock camera, Map<0> heights,
                           MapSampler<0> sampler) {
        const Vec3 at = mix(mix(in[0].position.xyz(), in[1].position.xyz(), coord.x),
                            mix(in[2].position.xyz(), in[3].position.xyz(), coord.x), coord.y);
        const Vec2 uv = Vec2(at.x, at.z) * (1.0F / 64);
        const Float height = heights.sample_level(sampler, uv, 0).x;
        const Float east = heights.sample_level(sampler, uv + Vec2(1.0F / 512, 0), 0).x;
        const Float south = heights.sample_level(sampler, uv + Vec2(0, 1.0F / 512), 0).x;
        return VertexOutput{camera->view_projection * Vec4(at.x, height * 6, at.z, 1),
                            Hillside{Vec3(height - east, 1.0F / 48, height - south), height}};
    };
    return {with_scene_blocks(glsl), make_evaluation_shader(shader)};
}

struct Seed {
    Position sphere;  ///< Centre and radius.
    Vec4 color;
};

struct Card {
    Vec2 uv;
    Flat<Vec3> tint;
};

OptionalStage billboard_geometry() {
    const char* glsl = R"(
        layout(std140, binding = 0) uniform Camera { mat4 view_projection; };
        layout(std140, binding = 1) uniform Billboard { vec4 right; vec4 up; };
        in vec4 seed_color[];
        out vec2 uv;
        flat out vec3 tint;
        void main() {
            vec4 sphere = gl_in[0].gl_Position;
            for (int i = 0; i < 4; ++i) {
                vec2 corner = vec2(i & 1, i >> 1);
                vec3 reach = right.xyz * (corner.x * 2 - 1) + up.xyz * (corner.y * 2 - 1);
                gl_Position = view_projection * vec4(sphere.xyz + sphere.w * reach, 1);
                uv = corner;
                tint = seed_color[0].rgb;
                EmitVertex();
            }
        })";
    const auto shader = [](const Vertices<Seed, 1>& in, Emitter<VertexOutput<Card>, Topology::TriangleStrip, 4> out,
                           CameraBlock camera, Block<Billboard, 1> axes) {
        const Vec4& sphere = in[0].sphere;
        for (int i = 0; i < 4; ++i) {
            const glm::vec2 corner(i & 1, i >> 1);
            const Vec3 reach = glm::vec3(axes->right * (corner.x * 2 - 1) + axes->up * (corner.y * 2 - 1));
            out.emit({camera->view_projection * Vec4(sphere.xyz() + sphere.w * reach, 1), {corner, in[0].color.rgb()}});
        }
    };
    return {glsl, make_geometry_shader(shader)};
}

}  // namespace

Program terrain_program() {
    const char* vertex_glsl = R"(
        layout(location = 0) in vec2 corner;
        void main() { gl_Position = vec4(corner.x, 0, corner.y, 1); })";
    const auto vertex = [](Vec2 corner) { return Ground{Vec4(corner.x, 0, corner.y, 1)}; };

    const char* fragment_glsl = R"(
        in vec3 normal;
        in float height;
        out vec4 color;
        void main() {
            vec3 albedo = mix(vec3(0.15, 0.4, 0.12), vec3(0.9, 0.8, 0.65), height * height);
            color = vec4(albedo * (0.3 + 0.7 * max(dot(normalize(normal), vec3(0.48, 0.8, 0.36)), 0)), 1);
        })";
    const auto fragment = [](const Hillside& in) {
        const Vec3 albedo = mix(Vec3(0.15F, 0.4F, 0.12F), Vec3(0.9F, 0.8F, 0.65F), in.height * in.height);
        return Vec4(albedo * (0.3F + 0.7F * max(dot(normalize(in.normal), Vec3(0.48F, 0.8F, 0.36F)), 0)), 1);
    };
    return {vertex_glsl, fragment_glsl, {vertex, fragment}, terrain_control(), terrain_evaluation()};
}

Program billboard_program() {
    const char* vertex_glsl = R"(
        layout(location = 0) in vec4 sphere;
        layout(location = 1) in vec4 color;
        out vec4 seed_color;
        void main() {
            gl_Position = sphere;
            seed_color = color;
        })";
    const auto vertex = [](Vec4 sphere, Vec4 color) { return Seed{sphere, color}; };

    const char* fragment_glsl = R"(
        layout(binding = 0) uniform sampler2D map;
        in vec2 uv;
        flat in vec3 tint;
        out vec4 color;
        void main() {
            vec4 texel = texture(map, uv);
            if (texel.a < 0.23) discard;
            color = vec4(texel.rgb * tint, 1);
        })";
    const auto fragment = [](const Card& in, Map<0> map, MapSampler<0> sampler, Discard discard) {
        const Vec4 texel = map.sample(sampler, in.uv);
        discard(texel.w < 0.23F);
        return Vec4(texel.rgb() * in.tint, 1);
    };
    return {vertex_glsl, fragment_glsl, {vertex, fragment}, {}, {}, billboard_geometry()};
}

}  // namespace tessera::bench
