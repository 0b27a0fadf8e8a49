// Into three dimensions: matrices in a uniform buffer, a texture, a depth buffer and antialiasing.
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/scenery.hpp"

using namespace tessera;
using namespace example;

// Uniforms are the same in all lanes, so they have glm's plain types.
struct Camera {
    glm::mat4 view_projection;
};
struct Surface {
    Vec3 normal;
    Vec3 color;
    Vec2 uv;
};

// The two numbers of a resource are its bind group, and its binding in that group.
constexpr auto place = [](Vec3 position, Vec3 normal, Vec3 color, Vec2 uv, Uniform<Camera, 0, 0> camera,
                          PushConstants<glm::mat4> model) {
    const Vec4 world = *model * Vec4(position, 1);
    return VertexOutput{camera->view_projection * world, Surface{(*model * Vec4(normal, 0)).xyz(), color, uv}};
};
constexpr auto paint = [](Surface in, Texture2D<0, 1> tiles, TextureSampler<0, 2> sampler) {
    const Float sunlight = max(dot(normalize(in.normal), glm::vec3(0.36f, 0.8f, 0.48f)), 0);
    return Vec4(tiles.sample(sampler, in.uv).rgb() * in.color * (0.25f + sunlight), 1);
};

// The pass draws four samples a pixel, and their mean goes to the resolve target. Nothing needs the samples or the
// depths afterwards, so they are not stored, and never leave the CPU's cache.
RenderPassDescriptor describe_pass(const Frame& frame) {
    const ColorAttachment color{.view = frame.attachment("samples", screen_format, 4),
                                .load = backdrop,
                                .store = StoreOp::DontCare,
                                .resolve_target = frame.target};
    const DepthStencilAttachment depth{.view = frame.attachment("depth", depth_format, 4),
                                       .depth_load = ClearDepth{1},  // As far as can be.
                                       .depth_store = StoreOp::DontCare};
    return {.colors = {color}, .depth_stencil = depth};
}

int main(int argc, char** argv) {
    const App app(argc, argv,
                  {.name = "cube", .time = 1.25f, .keys = "The arrow keys orbit the cube; W and S move in and out."});
    const Device& device = app.device();
    const MeshBuffers box(device, cube());
    Mesh slab;
    slab.add(cube(), scaling({1.9f, 0.06f, 1.9f}), {0.2f, 0.22f, 0.26f});
    const MeshBuffers table(device, slab);

    const auto camera_buffer = device.create_buffer({.size = sizeof(Camera), .usage = BufferUsage::Uniform});
    const auto sampler = device.create_sampler({.mag_filter = Filter::Linear,
                                                .min_filter = Filter::Linear,
                                                .mipmap_filter = Filter::Linear,
                                                .max_anisotropy = 4});
    const auto group = device.create_bind_group({{{0, camera_buffer}, {1, create_tile_texture(device)}, {2, sampler}}});
    const auto pipeline = device.create_render_pipeline({
        .shaders = {place, paint},
        .buffers = {MeshBuffers::layout()},
        .targets = {{screen_format}},
        .depth_stencil = {.format = depth_format, .depth_compare = Compare::Less},
        .primitive = {.cull_mode = CullMode::Back},  // Faces that point away are hidden anyway.
        .multisample = {.count = 4},
    });

    float yaw = 0.5f, pitch = 0.4f, range = 9;
    app.animate([&](const Frame& frame) {
        yaw += frame.axis("Left", "Right") * 2 * frame.time_step;
        pitch = std::clamp(pitch + frame.axis("Down", "Up") * 2 * frame.time_step, -1.5f, 1.5f);
        range = std::clamp(range + frame.axis("W", "S") * 6 * frame.time_step, 4.0f, 30.0f);
        const glm::mat4 view = look_at(direction(yaw, pitch) * range, {0, -0.6f, 0});
        device.queue().write_buffer(camera_buffer, 0, Camera{perspective(0.62f, frame.aspect()) * view});

        auto encoder = device.create_command_encoder();
        encoder.render_pass(describe_pass(frame), [&](RenderPass& pass) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group);
            pass.set_push_constants(rotation(frame.time, {0.5f, 1, 0.1f}));
            box.draw(pass);
            pass.set_push_constants(translation({0, -1.8f, 0}));
            table.draw(pass);  // It comes later, but the depth test keeps it behind the cube.
        });
        device.queue().submit(encoder.finish());
    });
}
