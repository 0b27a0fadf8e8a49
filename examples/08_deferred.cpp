// A frame of several passes: a shadow map, deferred lighting in two subpasses, bloom and tone mapping. It prints each
// pass's time and traffic, which shows that the G-buffer costs no memory traffic at all.
#include <cstdio>

#include "support/app.hpp"
#include "support/scenery.hpp"
#include "support/shaders.hpp"

using namespace tessera;
using namespace example;

constexpr uint32_t lamp_count = 6;
constexpr glm::vec3 to_sun(-0.8f, 0.42f, -0.43f), dusk(0.035f, 0.04f, 0.085f);
constexpr glm::vec3 lamp_colors[lamp_count] = {{1, 0.12f, 0.05f}, {0.05f, 0.45f, 1}, {1, 0.45f, 0.05f},
                                               {0.05f, 1, 0.45f}, {1, 0.1f, 0.55f},  {0.3f, 0.2f, 1}};
constexpr Format albedo_format = Format::Rgba8UnormSrgb, normal_format = Format::Rgb10a2Unorm,
                 light_format = Format::Rgba16Float, shadow_format = Format::Depth16Unorm;

struct Scene {
    glm::mat4 view_projection, clip_to_world, sun_projection;
    glm::vec3 eye, lamps[lamp_count];
};
using SceneUniform = Uniform<Scene, 0, 0>;

// Pass 1: depth alone, as the sun sees it.
constexpr auto place_for_sun = [](Vec3 position, SceneUniform scene) {
    return scene->sun_projection * Vec4(position, 1);
};

// Pass 2, first subpass: what each surface is like goes into the G-buffer, unlit.
struct Surface {
    Vec3 normal;
    Vec4 albedo;  // Alpha says how much it glows.
};
struct GBuffer {
    Vec4 albedo, normal;
};
constexpr auto place_stone = [](Vec3 position, Vec3 normal, Vec3 color, SceneUniform scene) {
    return VertexOutput{scene->view_projection * Vec4(position, 1), Surface{normal, Vec4(color, 0)}};
};
constexpr auto place_lamp = [](Vec3 position, InstanceIndex lamp, SceneUniform scene) {
    return VertexOutput{scene->view_projection * Vec4(position * 0.12f + element_at(scene->lamps, lamp), 1),
                        Surface{position, Vec4(element_at(lamp_colors, lamp), 1)}};
};
constexpr auto describe = [](Surface in) { return GBuffer{in.albedo, Vec4(normalize(in.normal) * 0.5f + 0.5f, 0)}; };

// Pass 2, second subpass: lights only what ended up visible. Input attachments are read at this very sample.
constexpr auto light = [](PerSample<Vec2> ndc, InputAttachment<0> albedo, InputAttachment<1> packed_normal,
                          InputAttachment<2, Float> depth, SceneUniform scene, Texture2D<0, 1> shadow_map,
                          ComparisonSampler<0, 2> nearer) {
    const Vec4 world = scene->clip_to_world * Vec4(ndc, depth, 1);
    const Vec3 position = world.xyz() / world.w, normal = packed_normal.xyz() * 2 - 1;
    const Vec3 mirrored = reflect(normalize(position - scene->eye), normal);
    const auto reflected = [&](const Vec3& to_light) {
        return (albedo.rgb() + pow(saturate(dot(mirrored, to_light)), 32) * 0.8f) * saturate(dot(normal, to_light));
    };

    // A point is in sunlight if the shadow map holds nothing nearer. The step along the normal keeps it from shadowing
    // itself.
    const Vec4 from_sun = scene->sun_projection * Vec4(position + normal * 0.04f, 1);
    const Float sunlit = shadow_map.sample_compare_level(nearer, to_uv(from_sun.xy()), min(from_sun.z, 1));
    Vec3 sum = albedo.rgb() * (dusk * (normal.y * 0.6f + 1.4f) + albedo.w * 24);
    sum += reflected(to_sun) * glm::vec3(0.85f, 0.45f, 0.22f) * sunlit;
    for (uint32_t i = 0; i < lamp_count; ++i) {
        const Vec3 to_lamp = scene->lamps[i] - position;
        sum += reflected(normalize(to_lamp)) * lamp_colors[i] * (2 / (dot(to_lamp, to_lamp) + 0.1f));
    }
    return Vec4(mix(sum, dusk * 0.6f, smoothstep(5, 20, length(position))), 1);
};

// Passes 3 to 5 read neighbouring pixels, which no subpass can: they sample what the pass before has stored.
struct Blur {
    glm::vec2 step;
    float threshold;
};
constexpr auto blur = [](Vec2 ndc, PushConstants<Blur> how, Texture2D<0, 0> source, TextureSampler<0, 1> sampler) {
    Vec3 sum(0.0f);
    for (int tap = -8; tap <= 8; ++tap) {
        const Vec3 color = source.sample(sampler, to_uv(ndc) + how->step * float(tap)).rgb();
        sum += max(color - how->threshold, 0) * float((9 - std::abs(tap)) * (9 - std::abs(tap)));
    }
    return Vec4(sum / 489, 1);  // The sum of the weights.
};
constexpr auto develop = [](Vec2 ndc, Texture2D<0, 0> lit, TextureSampler<0, 1> sampler, Texture2D<0, 2> bloom) {
    const Vec3 sum = lit.sample(sampler, to_uv(ndc)).rgb() + bloom.sample(sampler, to_uv(ndc)).rgb() * 0.7f;
    return tone_map(sum * (1 - 0.25f * dot(ndc, ndc)));
};

Scene scene_at(float time, float aspect) {
    Scene scene{};
    scene.eye = direction(0.1f * time, 0.36f) * 15.0f;
    scene.view_projection = perspective(0.62f, aspect, 1) * look_at(scene.eye, {0, 1.2f, 0});
    scene.clip_to_world = inverted(scene.view_projection);
    scene.sun_projection = orthographic(6.5f, 30) * look_at(to_sun * 10.0f, {0, 1, 0});
    for (uint32_t i = 0; i < lamp_count; ++i) {
        const float angle = 0.5f * time + float(i) * 2 * pi / lamp_count;
        scene.lamps[i] = direction(angle) * (i % 2 == 0 ? 2.2f : 5.4f);
        scene.lamps[i].y = (i % 2 == 0 ? 1.5f : 0.9f) + 0.25f * exact::sin(3 * angle);
    }
    return scene;
}

// Attachment 0 gathers light and is resolved into `lit`. The G-buffer, 1 and 2, lives and dies in the tile.
RenderPassDescriptor deferred_pass(const Frame& frame, const Texture& lit) {
    return {
        .colors = {{frame.attachment("light", light_format, 4), LoadOp::DontCare, StoreOp::DontCare, lit},
                   {frame.attachment("albedo", albedo_format, 4), Clear{}, StoreOp::DontCare},
                   {frame.attachment("normal", normal_format, 4), Clear{}, StoreOp::DontCare}},
        .depth_stencil = {.view = frame.attachment("depth", depth_format, 4), .depth_store = StoreOp::DontCare},
        .subpasses = {{.colors = {1, 2}}, {.colors = {0}, .inputs = {1, 2, Subpass::depth}}},
        .label = "deferred",
    };
}

void print(const std::vector<PassStatistics>& passes) {
    std::printf("%-12s %8s %14s %14s\n", "pass", "ms", "bytes loaded", "bytes stored");
    for (const PassStatistics& pass : passes) {
        std::printf("%-12s %8.2f %14zu %14zu\n", pass.label.c_str(), pass.milliseconds, size_t(pass.bytes_loaded),
                    size_t(pass.bytes_stored));
    }
}

struct Pipelines {
    RenderPipeline cast_shadows, stones, lamps, lighting, blurring, developing;
};

Pipelines make_pipelines(const Device& device) {
    const auto cast_shadows = device.create_render_pipeline({
        .shaders = {place_for_sun},
        .buffers = {MeshBuffers::layout()},
        .depth_stencil = {.format = shadow_format, .bias = {.slope_scale = 1}},
    });
    const auto to_g_buffer = [&](const Shaders& shaders) {
        return device.create_render_pipeline({.shaders = shaders,
                                              .buffers = {MeshBuffers::layout()},
                                              .targets = {{albedo_format}, {normal_format}},
                                              .depth_stencil = {depth_format},
                                              .primitive = {.cull_mode = CullMode::Back},
                                              .multisample = {4}});
    };
    const auto full_screen = [&](const Shaders& shaders, Format format, uint32_t samples) {
        return device.create_render_pipeline({.shaders = shaders, .targets = {{format}}, .multisample = {samples}});
    };
    return {.cast_shadows = cast_shadows,
            .stones = to_g_buffer({place_stone, describe}),
            .lamps = to_g_buffer({place_lamp, describe}),
            .lighting = full_screen({cover_screen, light}, light_format, 4),
            .blurring = full_screen({cover_screen, blur}, light_format, 1),
            .developing = full_screen({cover_screen, develop}, screen_format, 1)};
}

void bloom_and_tone_map(const Device& device, CommandEncoder& encoder, const Pipelines& pipelines,
                        const Sampler& linear, const Texture& lit, const Frame& frame) {
    const Texture streaks = frame.attachment("streaks", light_format, 1, 2);
    const Texture bloom = frame.attachment("bloom", light_format, 1, 2);
    const auto filter = [&](const char* label, const RenderPipeline& pipeline, const Texture& from, const Texture& to,
                            const Blur& how) {
        encoder.render_pass({.colors = {{to, LoadOp::DontCare}}, .label = label}, [&](RenderPass& pass) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, device.create_bind_group({{{0, from}, {1, linear}, {2, bloom}}}));
            pass.set_push_constants(how);
            pass.draw(3);
        });
    };
    filter("blur across", pipelines.blurring, lit, streaks, {{0.008f / frame.aspect(), 0}, 1});
    filter("blur down", pipelines.blurring, streaks, bloom, {{0, 0.008f}, 0});
    filter("tone map", pipelines.developing, lit, frame.target, {});
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "deferred", .time = 3});
    const Device& device = app.device();
    const MeshBuffers stone(device, rotunda()), lamp(device, sphere(8));
    const auto uniforms = device.create_buffer({.size = sizeof(Scene), .usage = BufferUsage::Uniform});
    const auto shadow_map = device.create_texture({.size = {1024, 1024}, .format = shadow_format});
    const auto linear = device.create_sampler({.mag_filter = Filter::Linear, .min_filter = Filter::Linear});
    const auto nearer = device.create_sampler(
        {.mag_filter = Filter::Linear, .min_filter = Filter::Linear, .compare = Compare::LessEqual});
    const auto scene_group = device.create_bind_group({{{0, uniforms}, {1, shadow_map}, {2, nearer}}});

    const Pipelines pipelines = make_pipelines(device);

    app.animate([&](const Frame& frame) {
        device.queue().write_buffer(uniforms, 0, scene_at(frame.time, frame.aspect()));
        const Texture lit = frame.attachment("lit", light_format);

        // Each pass sees what those before it wrote. There are no barriers to place.
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.depth_stencil = {shadow_map}, .label = "shadow map"}, [&](RenderPass& pass) {
            pass.set_bind_group(0, scene_group);
            pass.set_pipeline(pipelines.cast_shadows);
            stone.draw(pass);
        });
        encoder.render_pass(deferred_pass(frame, lit), [&](RenderPass& pass) {
            pass.set_bind_group(0, scene_group);
            pass.set_pipeline(pipelines.stones);
            stone.draw(pass);
            pass.set_pipeline(pipelines.lamps);
            lamp.draw(pass, lamp_count);
            pass.next_subpass();
            pass.set_pipeline(pipelines.lighting);
            pass.draw(3);
        });
        bloom_and_tone_map(device, encoder, pipelines, linear, lit, frame);

        const Fence done = device.queue().submit(encoder.finish());
        if (frame.number % 120 == 0) print(done.statistics());
    });
}
