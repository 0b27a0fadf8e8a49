// The first triangle: a vertex buffer, two shaders and a pipeline.
#include <tessera/shader.hpp>

#include "support/app.hpp"

using namespace tessera;
using namespace example;

// Each vertex is 24 bytes: a position at offset 0, with x and y from -1 to 1, and a colour at offset 12.
constexpr float corners[3][6] = {{0, 0.75f, 0, 1, 0, 0}, {-0.85f, -0.75f, 0, 0, 1, 0}, {0.85f, -0.75f, 0, 0, 0, 1}};

// The vertex shader places each corner. What else it returns is interpolated for the fragment shader, which colours
// each pixel. Both run on 16 at once, so a Vec3 holds 16 vectors.
constexpr auto place = [](Vec3 position, Vec3 color) { return VertexOutput{Vec4(position, 1), color}; };
constexpr auto paint = [](Vec3 color) { return Vec4(color, 1); };

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "triangle"});
    const Device& device = app.device();
    const auto vertices = device.create_buffer(corners, BufferUsage::Vertex);
    const auto pipeline = device.create_render_pipeline({
        .shaders = {place, paint},
        .buffers = {{.stride = 24, .attributes = {{VertexFormat::Float32x3, 0}, {VertexFormat::Float32x3, 12}}}},
        .targets = {{.format = screen_format}},
    });

    app.show([&](const Frame& frame) {
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {{.view = frame.target, .load = Clear{0, 0, 0, 1}}}}, [&](RenderPass& pass) {
            // The viewport maps -1 to 1 onto pixels. A square one keeps the triangle's shape in any window.
            const float side = std::min(frame.width, frame.height);
            pass.set_viewport({(frame.width - side) / 2, (frame.height - side) / 2, side, side});
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, vertices);
            pass.draw(3);
        });
        device.queue().submit(encoder.finish());
    });
}
