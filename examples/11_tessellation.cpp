// The stages between the vertex shader and the rasterizer. Tessellation makes a planet of twenty triangles, a geometry
// shader gives each facet its normal and outline, and stream output moves a cloud of dust, which gravity draws out
// into a ring.
#include <cmath>
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/scenery.hpp"

using namespace tessera;
using namespace example;

constexpr uint32_t particle_count = 24'000;
constexpr float tick = 1.0f / 60, gravity = 12;
constexpr glm::vec3 to_sun(0.7f, 0.39f, 0.6f);

struct View {
    glm::mat4 view_projection, spin;
    float point_size;
};

// The control shader runs once a patch, and says how finely to cut each edge: here, finer towards the right. An edge's
// level depends on its two ends alone, so the patches on both sides agree and leave no crack.
constexpr auto choose_levels = [](const Vertices<Vec3, 3>& corners, PushConstants<View> view) {
    const auto level = [&](int a, int b) {
        const Float right = (view->spin * Vec4(corners[a] + corners[b], 0)).x;
        return 2 + 15 * smoothstep(-1.6f, 1.2f, right);
    };
    const Vec3 outer(level(1, 2), level(2, 0), level(0, 1));
    return ControlOutput<Vec3, 3>{corners, {.outer = Vec4(outer, 0), .inner = Vec2((outer.x + outer.y + outer.z) / 3)}};
};

// The evaluation shader runs for each point that the tessellator makes, and puts it on the planet.
struct Land {
    Vec3 position;
    Float height;
};
constexpr auto raise_land = [](const Vertices<Vec3, 3>& corners, TessCoord at, PushConstants<View> view) {
    const Vec3 up = normalize(corners[0] * at.x + corners[1] * at.y + corners[2] * at.z);
    Vec3 wave = up * 2.6f;
    Float height = 0;
    for (int octave = 0; octave < 4; ++octave) {
        height += sin(wave.x + 1.7f * sin(wave.y + wave.z * 0.6f)) * 0.55f / float(1 << octave);
        wave = Vec3(wave.y + wave.z, wave.z - wave.x, wave.x + 1.3f) * 1.6f;
    }
    return Land{(view->spin * Vec4(up * (1 + 0.15f * max(height, 0)), 1)).xyz(), height};
};

// The geometry shader sees a whole triangle, so it can light it as one flat facet and tell its corners apart.
struct Facet {
    Flat<Vec3> color;
    Vec3 corner_weights;
};
constexpr glm::vec3 land_colors[] = {{0.01f, 0.07f, 0.35f}, {0.01f, 0.12f, 0.45f}, {0.02f, 0.3f, 0.6f},
                                     {0.75f, 0.6f, 0.28f},  {0.14f, 0.45f, 0.06f}, {0.04f, 0.26f, 0.05f},
                                     {0.3f, 0.22f, 0.16f},  {0.9f, 0.9f, 0.95f}};
constexpr auto cut_facet = [](const Vertices<Land, 3>& in, PushConstants<View> view,
                              Emitter<VertexOutput<Facet>, Topology::TriangleStrip, 3> out) {
    const Vec3 normal = normalize(cross(in[1].position - in[0].position, in[2].position - in[0].position));
    const UInt zone(clamp((in[0].height + in[1].height + in[2].height) * 2 + 3, 0, 7));
    const Vec3 color = element_at(land_colors, zone) * (0.03f + 1.1f * saturate(dot(normal, to_sun)));
    for (int i = 0; i < 3; ++i) {
        out.emit({view->view_projection * Vec4(in[i].position, 1), {color, Vec3(i == 0, i == 1, i == 2)}});
    }
};
constexpr auto paint_facet = [](Facet in, Derivatives derivatives) {
    const Vec3 pixels_to_edge = in.corner_weights / derivatives.fwidth(in.corner_weights);
    const Float line = saturate(1 - min(pixels_to_edge.x, min(pixels_to_edge.y, pixels_to_edge.z)) * 1.4f);
    return Vec4(mix(in.color, in.color * 1.3f + glm::vec3(0.015f, 0.04f, 0.08f), line), 1);
};

// A particle is a vertex. This shader advances it by one tick, and stream output writes the result to another buffer.
struct Particle {
    glm::vec3 position, velocity;
};
struct Moved {
    Vec3 position, velocity;
};
constexpr auto fall = [](Vec3 position, Vec3 velocity) {
    velocity -= position * (gravity * tick * pow(inverse_sqrt(dot(position, position)), 3));
    return Moved{position + velocity * tick, velocity};
};

struct Spark {
    Vec3 color;
    PointSize size;
};
constexpr auto place_spark = [](Vec3 position, PushConstants<View> view) {
    const Float along_ray = dot(position, to_sun);
    const Bool eclipsed = along_ray < 0 && dot(position, position) - along_ray * along_ray < 1;
    const Vec3 color =
        mix(glm::vec3(1, 0.4f, 0.1f), glm::vec3(0.25f, 0.4f, 1), smoothstep(1.5f, 2.05f, length(position)));
    return VertexOutput{view->view_projection * Vec4(position, 1),
                        Spark{color * select(eclipsed, Float(0.03f), Float(0.3f)), view->point_size}};
};
constexpr auto paint_spark = [](Spark in, PointCoord at) {
    return Vec4(in.color * saturate(1 - 2 * length(at - 0.5f)), 0);
};

// A cloud of dust in which each grain is on a circular orbit. The inner ones are faster, and soon pull ahead.
std::vector<Particle> dust_cloud() {
    std::vector<Particle> particles;
    for (uint32_t i = 0; i < particle_count; ++i) {
        const glm::vec4 random = random4(i);
        const float radius = 1.75f + 0.5f * (random.x - random.y), angle = 2.4f * (random.z - random.w);
        const glm::vec3 position = direction(angle) * radius;
        const float speed = std::sqrt(gravity / radius);
        particles.push_back({position, glm::normalize(glm::cross({0, 1, 0}, position)) * speed});
    }
    return particles;
}

struct Pipelines {
    RenderPipeline planet, simulation, sparks;
};

Pipelines make_pipelines(const Device& device) {
    const auto planet = device.create_render_pipeline({
        .shaders = {[](Vec3 corner) { return corner; }, paint_facet},
        .tessellation = {make_control_shader(choose_levels),
                         make_evaluation_shader(raise_land),
                         {.domain = Domain::Triangles, .spacing = Spacing::FractionalEven}},
        .geometry = make_geometry_shader(cut_facet),
        .buffers = {{.stride = sizeof(glm::vec3), .attributes = {{VertexFormat::Float32x3, 0}}}},
        .targets = {{screen_format}},
        .depth_stencil = {depth_format},
        .primitive = {.topology = Topology::PatchList, .cull_mode = CullMode::Back},
        .multisample = {4},
    });
    const VertexBufferLayout particle_layout{
        .stride = sizeof(Particle), .attributes = {{VertexFormat::Float32x3, 0}, {VertexFormat::Float32x3, 12}}};
    const auto simulation = device.create_render_pipeline({
        .shaders = {fall},
        .buffers = {particle_layout},
        .stream_output = {{.stride = sizeof(Particle),
                           .elements = {{.output = 0, .offset = 0}, {.output = 1, .offset = 12}}}},
        .primitive = {.topology = Topology::PointList, .rasterizer_discard = true},
    });
    const auto sparks = device.create_render_pipeline({
        .shaders = {place_spark, paint_spark},
        .buffers = {particle_layout},
        .targets = {{screen_format, additive_blending}},
        .depth_stencil = {.format = depth_format, .depth_write = false},
        .primitive = {Topology::PointList},
        .multisample = {4},
    });
    return {planet, simulation, sparks};
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "tessellation", .time = 12});
    const Device& device = app.device();
    const auto patches = device.create_buffer(icosahedron(), BufferUsage::Vertex);
    auto particles = device.create_buffer(dust_cloud(), BufferUsage::Vertex | BufferUsage::StreamOutput);
    auto next_particles = device.create_buffer({particles.size(), particles.usage()});

    const Pipelines pipelines = make_pipelines(device);

    uint64_t ticks = 0;
    app.animate([&](const Frame& frame) {
        auto encoder = device.create_command_encoder();
        // A pass cannot read what it streams, so each tick has its own, and the two buffers swap roles.
        for (; float(ticks) * tick < frame.time; ++ticks) {
            encoder.render_pass({.colors = {{frame.target, LoadOp::Load}}}, [&](RenderPass& pass) {
                pass.set_pipeline(pipelines.simulation);
                pass.set_vertex_buffer(0, particles);
                pass.stream_output({.buffers = {next_particles}}, [&] { pass.draw(particle_count); });
            });
            std::swap(particles, next_particles);
        }

        const glm::mat4 camera =
            perspective(0.48f, frame.aspect()) * rotation(0.3f, {0, 0, 1}) * look_at({0, 2.4f, 6.8f}, {0, -0.1f, 0});
        encoder.render_pass(frame.antialiased_pass({0.002, 0.003, 0.008, 1}), [&](RenderPass& pass) {
            pass.set_push_constants(View{camera, rotation(0.2f * frame.time, {0, 1, 0}), frame.height / 140});
            pass.set_pipeline(pipelines.planet);
            pass.set_vertex_buffer(0, patches);
            pass.draw(20 * 3);
            pass.set_pipeline(pipelines.sparks);
            pass.set_vertex_buffer(0, particles);
            pass.draw(particle_count);
        });
        device.queue().submit(encoder.finish());
    });
}
