// Vertex shaders can read textures. One height map lifts a flat grid into a landscape, and plants 60,000 blades of
// grass on it in a single instanced draw.
#include "support/app.hpp"
#include "support/scenery.hpp"
#include "support/shaders.hpp"

using namespace tessera;
using namespace example;

constexpr uint32_t blade_count = 60'000, blade_vertices = 7;
constexpr glm::vec3 to_sun(0.72f, 0.36f, -0.59f), sunlight(2.3f, 1.7f, 1), skylight(0.2f, 0.3f, 0.48f);

struct View {
    glm::mat4 view_projection, clip_to_world;
    glm::vec3 eye;
    float time;
};
using Heights = Texture2D<0, 0>;
using Bilinear = TextureSampler<0, 1>;

// A vertex has no neighbouring pixels from which to choose a mip level, so it names one.
Vec3 on_ground(const Vec2& at, Heights heights, Bilinear sampler) {
    return {at.x, heights.sample_level(sampler, at / land_side + 0.5f, 0).x, at.y};
}

Vec3 sky_color(const Vec3& ray) {
    const Vec3 air = mix(glm::vec3(0.05f, 0.17f, 0.55f), glm::vec3(0.5f, 0.56f, 0.64f), pow(1 - saturate(ray.y), 5));
    return air + sunlight * (0.3f * pow(saturate(dot(ray, to_sun)), 8));
}

Vec3 through_haze(const Vec3& color, const Vec3& from_eye) {
    const Float range = length(from_eye);
    return mix(color, sky_color(from_eye / range) * 0.8f, range / (range + 450));
}

constexpr auto paint_sky = [](Vec2 ndc, PushConstants<View> view) {
    const Vec4 far = view->clip_to_world * Vec4(ndc, 1, 1);
    return tone_map(sky_color(normalize(far.xyz() / far.w - view->eye)));
};

struct Ground {
    Vec3 position, normal;
};
constexpr auto raise_ground = [](Vec3 flat, PushConstants<View> view, Heights heights, Bilinear sampler) {
    const Vec2 at(flat.x, flat.z);
    const Vec3 here = on_ground(at, heights, sampler);
    const Vec3 east = on_ground(at + glm::vec2(0.8f, 0), heights, sampler);
    const Vec3 south = on_ground(at + glm::vec2(0, 0.8f), heights, sampler);
    return VertexOutput{view->view_projection * Vec4(here, 1), Ground{here, cross(south - here, east - here)}};
};
constexpr auto paint_ground = [](Ground in, PushConstants<View> view) {
    const Vec3 normal = normalize(in.normal), from_eye = in.position - view->eye;
    // The soil is dark where blades stand on it. Further off it stands in for them, then turns to rock and snow.
    Vec3 albedo =
        mix(glm::vec3(0.008f, 0.02f, 0.004f), glm::vec3(0.1f, 0.17f, 0.02f), smoothstep(4, 40, length(from_eye)));
    albedo = mix(albedo, glm::vec3(0.13f, 0.11f, 0.1f), smoothstep(0.1f, 0.3f, 1 - normal.y + in.position.y * 0.004f));
    albedo = mix(albedo, glm::vec3(0.85f), smoothstep(44, 47, in.position.y + normal.y * 22));
    return tone_map(through_haze(albedo * (skylight + sunlight * saturate(dot(normal, to_sun))), from_eye));
};

// One instance. Its attributes step once a blade, while VertexIndex climbs the blade in a strip: left, right, left.
struct Blade {
    glm::vec2 root;
    glm::vec2 lean;
    glm::vec3 shape;  // Height, width, and how dry it is.
};
constexpr auto grow_blade = [](Vec2 root, Vec2 lean, Vec3 shape, VertexIndex index, PushConstants<View> view,
                               Heights heights, Bilinear sampler) {
    const Float up = Float(index >> 1) / (blade_vertices / 2.0f - 0.5f), side = Float(index & 1) - 0.5f;
    const Float gust =
        sin(root.x * 0.7f + root.y * 0.5f + view->time * 1.7f) + 0.3f * sin(lean.x * 40 + view->time * 4);
    const Vec2 bend = (lean + glm::vec2(-0.2f, -0.08f) * (gust + 1)) * up * up;
    const Vec2 across = normalize(Vec2(lean.y, -lean.x)) * (side * shape.y * (1 - up * up));
    const Vec3 position = on_ground(root, heights, sampler) + Vec3(across.x, 0, across.y) +
                          Vec3(bend.x, up - 0.35f * dot(bend, bend), bend.y) * shape.x;

    // Blades are thin enough to light for each vertex: dark among the roots, and bright where they bow to the sun.
    const Vec3 albedo = mix(glm::vec3(0.035f, 0.13f, 0.012f), glm::vec3(0.4f, 0.33f, 0.06f), shape.z * up);
    const Float sunlit = up * up * saturate(0.5f - 0.7f * dot(bend, glm::vec2(to_sun.x, to_sun.z)));
    const Vec3 color = albedo * (skylight * (0.15f + up) + sunlight * sunlit);
    return VertexOutput{view->view_projection * Vec4(position, 1), tone_map(through_haze(color, position - view->eye))};
};
constexpr auto paint_blade = [](Centroid<Vec4> color) { return Vec4(color); };

// Both the grid and the grass fan out from the camera, and get coarser with distance.
glm::vec3 in_view(float across, float range) { return direction(pi - (across - 0.5f) * 2) * range; }

std::vector<Blade> sow() {
    std::vector<Blade> blades;
    for (uint32_t i = 0; i < blade_count; ++i) {
        const glm::vec4 random = random4(i);
        const float share = float(i) / blade_count, range = 1.5f + share * (12 + 40 * share * share);
        const glm::vec3 root = in_view(random.x, range), lean = direction(2 * pi * random.y) * (0.1f + 0.4f * random.z);
        const float tuft = noise({root.x * 0.9f, root.z * 0.9f}), dryness = noise({root.x * 0.25f, root.z * 0.25f});
        blades.push_back({{root.x, root.z},
                          {lean.x, lean.z},
                          {0.2f + 0.35f * tuft + 0.25f * random.w, 0.03f + 0.003f * range,
                           (0.25f + dryness) * random.w * random.w}});
    }
    return blades;
}

struct Pipelines {
    RenderPipeline grass, ground, sky;
};

Pipelines make_pipelines(const Device& device) {
    const auto pipeline_for = [&](const Shaders& shaders, std::vector<VertexBufferLayout> buffers, Topology topology) {
        return device.create_render_pipeline(
            {.shaders = shaders,
             .buffers = std::move(buffers),
             .targets = {{screen_format}},
             .depth_stencil = {.format = depth_format, .depth_compare = Compare::LessEqual},
             .primitive = {topology},
             .multisample = {4}});
    };
    const VertexBufferLayout for_each_blade{.stride = sizeof(Blade),
                                            .step_mode = StepMode::Instance,
                                            .attributes = {{VertexFormat::Float32x2, offsetof(Blade, root)},
                                                           {VertexFormat::Float32x2, offsetof(Blade, lean)},
                                                           {VertexFormat::Float32x3, offsetof(Blade, shape)}}};
    return {.grass = pipeline_for({grow_blade, paint_blade}, {for_each_blade}, Topology::TriangleStrip),
            .ground = pipeline_for({raise_ground, paint_ground}, {MeshBuffers::layout()}, Topology::TriangleList),
            .sky = pipeline_for({cover_screen, paint_sky}, {}, Topology::TriangleList)};
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "terrain", .time = 2});
    const Device& device = app.device();
    const MeshBuffers grid(device,
                           surface(256, 200, [](float u, float v) { return in_view(u, 0.5f + v * (40 + 160 * v)); }));
    const auto blades = device.create_buffer(sow(), BufferUsage::Vertex);
    const auto sampler = device.create_sampler({.mag_filter = Filter::Linear, .min_filter = Filter::Linear});
    const auto group = device.create_bind_group({{{0, create_height_map(device)}, {1, sampler}}});
    const Pipelines pipelines = make_pipelines(device);

    app.animate([&](const Frame& frame) {
        const glm::vec3 eye(0, land_height({0, 0}) + 1.35f, 0);
        // The land ends at the sides of its fan, so a wide window gets a longer lens.
        const float view_angle = std::min(0.8f, 1.4f / frame.aspect());
        const glm::mat4 camera = perspective(view_angle, frame.aspect(), 0.5f, 400) *
                                 look_at(eye, eye + direction(pi + 0.15f * exact::sin(0.2f * frame.time), 0.02f));
        auto encoder = device.create_command_encoder();
        encoder.render_pass(frame.antialiased_pass(backdrop), [&](RenderPass& pass) {
            pass.set_bind_group(0, group);
            pass.set_push_constants(View{camera, inverted(camera), eye, frame.time});
            pass.set_pipeline(pipelines.grass);
            pass.set_vertex_buffer(0, blades);
            pass.draw(blade_vertices, blade_count);
            pass.set_pipeline(pipelines.ground);
            grid.draw(pass);
            pass.set_pipeline(pipelines.sky);  // Last and at the far plane, so it is shaded only where nothing else is.
            pass.draw(3);
        });
        device.queue().submit(encoder.finish());
    });
}
