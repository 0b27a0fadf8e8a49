// Lit meshes. Each shader's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

namespace {

struct Surface {
    Vec3 world;
    Vec3 normal;
};

struct MappedSurface {
    Vec3 world;
    Vec3 normal;
    Vec2 uv;
};

std::string mesh_vertex_glsl(const std::string& declarations, const std::string& statements) {
    return with_scene_blocks(R"(
        layout(location = 0) in vec3 in_position;
        layout(location = 1) in vec3 in_normal;
        out vec3 world, normal;
        void place(vec4 position, vec3 direction) {
            world = (model * position).xyz;
            normal = mat3(model) * direction;
            gl_Position = view_projection * vec4(world, 1);
        }
        )" + declarations + "void main() {" +
                             statements + "}");
}

VertexOutput<Surface> place(const Vec4& position, const Vec3& direction, const Camera& camera, const Object& object) {
    const Vec3 world = (object.model * position).xyz();
    return {camera.view_projection * Vec4(world, 1), {world, glm::mat3(object.model) * direction}};
}

std::string mapped_vertex_glsl() {
    return mesh_vertex_glsl("layout(location = 2) in vec2 in_uv; out vec2 uv;",
                            "place(vec4(in_position, 1), in_normal); uv = in_uv;");
}

constexpr auto mapped_vertex = [](Vec3 position, Vec3 normal, Vec2 uv, CameraBlock camera, ObjectBlock object) {
    const auto [clip, surface] = place(Vec4(position, 1), normal, *camera, *object);
    return VertexOutput<MappedSurface>{clip, {surface.world, surface.normal, uv}};
};

std::string surface_glsl(const std::string& glsl) {
    return with_scene_blocks(R"(
        in vec3 world, normal;
        vec4 blinn_phong(vec3 albedo, float lit) {
            const vec3 sun = vec3(0.48, 0.8, 0.36);
            vec3 n = normalize(normal);
            vec3 halfway = normalize(sun + normalize(eye.xyz - world));
            float highlight = pow(max(dot(n, halfway), 0), 32);
            return vec4(albedo * (0.3 + 0.7 * lit * max(dot(n, sun), 0)) + 0.25 * lit * highlight, 1);
        })" + glsl);
}

Vec4 blinn_phong(const auto& in, const Camera& camera, const Vec3& albedo, const Float& lit) {
    const Vec3 sun(0.48F, 0.8F, 0.36F);
    const Vec3 n = normalize(in.normal);
    const Vec3 halfway = normalize(sun + normalize(glm::vec3(camera.eye) - in.world));
    const Float highlight = pow(max(dot(n, halfway), 0), 32);
    return {albedo * (0.3F + 0.7F * lit * max(dot(n, sun), 0)) + 0.25F * lit * highlight, 1};
}

std::string mapped_surface_glsl(const std::string& glsl) {
    return surface_glsl("in vec2 uv; layout(binding = 0) uniform sampler2D albedo_map;" + glsl);
}

std::string plain_fragment_glsl() {
    return surface_glsl("out vec4 color; void main() { color = blinn_phong(tint.rgb, 1); }");
}

constexpr auto plain_fragment = [](const Surface& in, CameraBlock camera, ObjectBlock object) {
    return blinn_phong(in, *camera, glm::vec3(object->tint), 1);
};

constexpr const char* ggx_glsl = R"(
    vec3 ggx(vec3 albedo, float metal, float rough, vec3 n, vec3 v, vec3 l) {
        vec3 h = normalize(v + l);
        float nl = max(dot(n, l), 0);
        float nv = max(dot(n, v), 1e-3);
        float nh = max(dot(n, h), 0);
        float a2 = rough * rough * rough * rough;
        float d = nh * nh * (a2 - 1) + 1;
        float visibility = 0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2) + 1e-5);
        vec3 f = mix(mix(vec3(0.04), albedo, metal), vec3(1), pow(max(1 - dot(v, h), 1e-4), 5));
        return ((1 - f) * albedo * (1 - metal) / 3.14159 + f * a2 / (3.14159 * d * d) * visibility) * nl;
    })";

// Like a GLSL compiler, this multiplies a vector by a reciprocal where the GLSL divides it by a scalar.
Vec3 ggx(const Vec3& albedo, const Float& metal, const Float& rough, const Vec3& n, const Vec3& v, const Vec3& l) {
    const Vec3 h = normalize(v + l);
    const Float nl = max(dot(n, l), 0);
    const Float nv = max(dot(n, v), 1e-3F);
    const Float nh = max(dot(n, h), 0);
    const Float a2 = rough * rough * rough * rough;
    const Float d = nh * nh * (a2 - 1) + 1;
    const Float visibility = 0.5F / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2) + 1e-5F);
    const Vec3 f = mix(mix(Vec3(0.04F), albedo, metal), Vec3(1), pow(max(1 - dot(v, h), 1e-4F), 5));
    return ((1 - f) * albedo * (1 - metal) * (1 / 3.14159F) + f * a2 * (1 / (3.14159F * d * d)) * visibility) * nl;
}

}  // namespace

Program plain_program() {
    const auto vertex = [](Vec3 position, Vec3 normal, CameraBlock camera, ObjectBlock object) {
        return place(Vec4(position, 1), normal, *camera, *object);
    };
    return {mesh_vertex_glsl("", "place(vec4(in_position, 1), in_normal);"),
            plain_fragment_glsl(),
            {vertex, plain_fragment}};
}

Program skinned_program() {
    const char* declarations = R"(
        layout(std140, binding = 2) uniform Joints { mat4 joint[32]; };
        layout(location = 2) in vec4 joints;
        layout(location = 3) in vec4 weights;)";
    const char* statements = R"(
        ivec4 j = ivec4(joints);
        mat4 skin = weights.x * joint[j.x] + weights.y * joint[j.y] + weights.z * joint[j.z] + weights.w * joint[j.w];
        place(skin * vec4(in_position, 1), mat3(skin) * in_normal);)";
    const auto vertex = [](Vec3 position, Vec3 normal, Vec4 joints, Vec4 weights, CameraBlock camera,
                           ObjectBlock object, Block<Joints, 2> joint) {
        const UVec4 j{IVec4(joints)};
        const Mat4 skin = weights.x * element_at(*joint, j.x) + weights.y * element_at(*joint, j.y) +
                          weights.z * element_at(*joint, j.z) + weights.w * element_at(*joint, j.w);
        return place(skin * Vec4(position, 1), Mat3(skin) * normal, *camera, *object);
    };
    return {mesh_vertex_glsl(declarations, statements), plain_fragment_glsl(), {vertex, plain_fragment}};
}

Program textured_program() {
    const char* glsl = R"(
        out vec4 color;
        void main() { color = blinn_phong(texture(albedo_map, uv).rgb * tint.rgb, 1); })";
    const auto fragment = [](const MappedSurface& in, CameraBlock camera, ObjectBlock object, Map<0> albedo_map,
                             MapSampler<0> sampler) {
        return blinn_phong(in, *camera, albedo_map.sample(sampler, in.uv).rgb() * glm::vec3(object->tint), 1);
    };
    return {mapped_vertex_glsl(), mapped_surface_glsl(glsl), {mapped_vertex, fragment}};
}

Program cutout_program() {
    const char* glsl = R"(
        out vec4 color;
        void main() {
            vec4 albedo = texture(albedo_map, uv);
            if (albedo.a < 0.5) discard;
            color = blinn_phong(albedo.rgb * tint.rgb, 1);
        })";
    const auto fragment = [](const MappedSurface& in, CameraBlock camera, ObjectBlock object, Map<0> albedo_map,
                             MapSampler<0> sampler, Discard discard) {
        const Vec4 albedo = albedo_map.sample(sampler, in.uv);
        if (discard(albedo.w < 0.5F)) return albedo;
        return blinn_phong(in, *camera, albedo.rgb() * glm::vec3(object->tint), 1);
    };
    return {mapped_vertex_glsl(), mapped_surface_glsl(glsl), {mapped_vertex, fragment}};
}

Program caster_program() {
    const char* glsl = R"(
        layout(location = 0) in vec3 position;
        void main() { gl_Position = light_space * (model * vec4(position, 1)); })";
    const auto vertex = [](Vec3 position, CameraBlock camera, ObjectBlock object) {
        return camera->light_space * (object->model * Vec4(position, 1));
    };
    return {.vertex_glsl = with_scene_blocks(glsl), .shaders = {vertex}};
}

Program shadowed_program() {
    const std::string glsl = "const float shadow_map_size = " + std::to_string(shadow_map_size) + R"(;
        layout(binding = 1) uniform sampler2DShadow shadow_map;
        out vec4 color;
        void main() {
            vec3 p = (light_space * vec4(world, 1)).xyz * vec3(0.5, -0.5, 1) + vec3(0.5, 0.5, -0.001);
            float lit = 0;
            for (int i = 0; i < 4; ++i) {
                vec2 offset = (vec2(i & 1, i >> 1) - 0.5) / shadow_map_size;
                lit += 0.25 * texture(shadow_map, vec3(p.xy + offset, p.z));
            }
            color = blinn_phong(texture(albedo_map, uv).rgb * tint.rgb, lit);
        })";
    const auto fragment = [](const MappedSurface& in, CameraBlock camera, ObjectBlock object, Map<0> albedo_map,
                             MapSampler<0> sampler, Map<1> shadow_map,
                             ComparisonSampler<texture_group, sampler_binding(1)> comparison) {
        const Vec3 p = (camera->light_space * Vec4(in.world, 1)).xyz() * Vec3(0.5, -0.5, 1) + Vec3(0.5, 0.5, -0.001);
        std::array<Vec2, 4> places;
        for (int i = 0; i < 4; ++i) places[i] = p.xy() + (glm::vec2(i & 1, i >> 1) - 0.5F) / float{shadow_map_size};
        Float lit = 0;
        for (const Float& share : shadow_map.sample_compare_level(comparison, places, p.z)) lit += 0.25F * share;
        return blinn_phong(in, *camera, albedo_map.sample(sampler, in.uv).rgb() * glm::vec3(object->tint), lit);
    };
    return {mapped_vertex_glsl(), mapped_surface_glsl(glsl), {mapped_vertex, fragment}};
}

Program gbuffer_program() {
    const char* glsl = R"(
        layout(location = 0) out vec4 out_albedo;
        layout(location = 1) out vec4 out_normal;
        layout(location = 2) out vec4 out_world;
        void main() {
            out_albedo = texture(albedo_map, uv) * tint;
            out_normal = vec4(normalize(normal) * 0.5 + 0.5, 1);
            out_world = vec4(world, 1);
        })";
    struct GBuffer {
        Vec4 albedo, normal, world;
    };
    const auto fragment = [](const MappedSurface& in, ObjectBlock object, Map<0> albedo_map, MapSampler<0> sampler) {
        return GBuffer{albedo_map.sample(sampler, in.uv) * object->tint, Vec4(normalize(in.normal) * 0.5F + 0.5F, 1),
                       Vec4(in.world, 1)};
    };
    return {mapped_vertex_glsl(), mapped_surface_glsl(glsl), {mapped_vertex, fragment}};
}

Program lighting_program() {
    const char* vertex_glsl =
        "void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }";
    const auto vertex = [](VertexIndex index) { return Vec4(Vec2(index & 1, index >> 1) * 4 - 1, 0, 1); };

    const char* fragment_glsl = R"(
        struct Light { vec4 position, color; };
        layout(std140, binding = 0) uniform Lights { Light lights[8]; };
        INPUT_ATTACHMENT(0, albedo);
        INPUT_ATTACHMENT(1, normal);
        INPUT_ATTACHMENT(2, position);
        out vec4 color;
        void main() {
            vec3 n = subpassLoad(normal).xyz * 2 - 1;
            vec3 world = subpassLoad(position).xyz;
            vec3 sum = vec3(0.25);
            for (int i = 0; i < 8; ++i) {
                vec3 l = lights[i].position.xyz - world;
                sum += lights[i].color.rgb * (max(dot(n, normalize(l)), 0) / (1 + dot(l, l)));
            }
            color = vec4(subpassLoad(albedo).rgb * sum, 1);
        })";
    const auto fragment = [](const InputAttachment<0>& albedo, const InputAttachment<1>& normal,
                             const InputAttachment<2>& position, Block<DeferredLights, 0> lights) {
        const Vec3 n = normal.xyz() * 2 - 1;
        const Vec3 world = position.xyz();
        Vec3 sum(0.25F);
        for (const Light& light : *lights) {
            const Vec3 l = glm::vec3(light.position) - world;
            sum += glm::vec3(light.color) * (max(dot(n, normalize(l)), 0) / (1 + dot(l, l)));
        }
        return Vec4(albedo.rgb() * sum, 1);
    };
    return {vertex_glsl, fragment_glsl, {vertex, fragment}};
}

Program pbr_program() {
    const std::string glsl = std::string(ggx_glsl) + R"(
        struct Light { vec4 position, color; };
        layout(std140, binding = 2) uniform Lights { Light lights[4]; };
        layout(binding = 1) uniform sampler2D normal_map;
        layout(binding = 2) uniform sampler2D material_map;
        layout(binding = 3) uniform samplerCube sky;
        out vec4 color;
        void main() {
            vec3 n = normalize(normal);
            vec3 v = normalize(eye.xyz - world);
            vec3 t = normalize(cross(vec3(0.01, 1, 0.01), n));
            n = normalize(mat3(t, cross(n, t), n) * (texture(normal_map, uv).xyz * 2 - 1));
            vec3 albedo = texture(albedo_map, uv).rgb * tint.rgb;
            vec2 material = texture(material_map, uv).xy;
            float rough = 0.3 + 0.6 * material.y;
            vec3 sum = 0.3 * albedo * textureLod(sky, reflect(-v, n), rough * 6).rgb;
            for (int i = 0; i < 4; ++i) {
                vec3 l = lights[i].position.xyz - world;
                sum += ggx(albedo, material.x, rough, n, v, normalize(l)) * lights[i].color.rgb / dot(l, l);
            }
            color = vec4(pow(sum / (1 + sum), vec3(1 / 2.2)), 1);
        })";
    const auto fragment = [](const MappedSurface& in, CameraBlock camera, ObjectBlock object,
                             Block<PbrLights, 2> lights, Map<0> albedo_map, Map<1> normal_map, Map<2> material_map,
                             MapSampler<0> sampler, TextureCube<texture_group, texture_binding(3)> sky,
                             MapSampler<3> sky_sampler) {
        Vec3 n = normalize(in.normal);
        const Vec3 v = normalize(glm::vec3(camera->eye) - in.world);
        const Vec3 t = normalize(cross(Vec3(0.01, 1, 0.01), n));
        n = normalize(Mat3(t, cross(n, t), n) * (normal_map.sample(sampler, in.uv).xyz() * 2 - 1));
        const Vec3 albedo = albedo_map.sample(sampler, in.uv).rgb() * glm::vec3(object->tint);
        const Vec2 material = material_map.sample(sampler, in.uv).xy();
        const Float rough = 0.3F + 0.6F * material.y;
        Vec3 sum = 0.3F * albedo * sky.sample_level(sky_sampler, reflect(-v, n), rough * 6).rgb();
        for (const Light& light : *lights) {
            const Vec3 l = glm::vec3(light.position) - in.world;
            sum += ggx(albedo, material.x, rough, n, v, normalize(l)) * glm::vec3(light.color) * (1 / dot(l, l));
        }
        return Vec4(pow(sum / (1 + sum), Vec3(1 / 2.2F)), 1);
    };
    return {mapped_vertex_glsl(), mapped_surface_glsl(glsl), {mapped_vertex, fragment}};
}

}  // namespace tessera::bench
