// Draws a triangle with a colour at each corner, into triangle.png.
#include <iostream>
#include <tessera/tessera.hpp>

using namespace tessera;

struct Vertex {
    glm::vec2 position;
    glm::vec3 color;
};
struct Varyings {
    Vec3 color;  // A Vec3 holds one vec3 for each of 16 lanes.
};

constexpr auto place = [](Vec2 position, Vec3 color) { return VertexOutput{Vec4(position, 0, 1), Varyings{color}}; };
constexpr auto paint = [](Varyings in) { return Vec4(in.color, 1); };
constexpr Vertex corners[] = {{{0, 0.8f}, {1, 0, 0}}, {{-0.8f, -0.8f}, {0, 1, 0}}, {{0.8f, -0.8f}, {0, 0, 1}}};

int main() {
    Device device;
    auto vertices = device.create_buffer(corners, BufferUsage::Vertex);
    auto target = device.create_texture({.size = {512, 512}, .format = Format::Rgba8Unorm});
    auto pipeline = device.create_render_pipeline({
        .shaders = {place, paint},
        .buffers = {{.stride = sizeof(Vertex),
                     .attributes = {{VertexFormat::Float32x2, offsetof(Vertex, position)},
                                    {VertexFormat::Float32x3, offsetof(Vertex, color)}}}},
        .targets = {{.format = target.format()}},
    });

    auto encoder = device.create_command_encoder();
    ColorAttachment color{.view = target, .load = Clear{0, 0, 0, 1}, .store = StoreOp::Store};
    encoder.render_pass({.colors = {color}}, [&](RenderPass& pass) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, vertices);
        pass.draw(3);
    });
    device.queue().submit(encoder.finish());
    write_png("triangle.png", device.read(target));
    std::cout << "Drew triangle.png with " << isa_name(pipeline.shader_isa()) << " shaders\n";
}
