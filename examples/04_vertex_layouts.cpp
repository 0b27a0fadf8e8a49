// A layout tells the pipeline where each attribute lies. The shaders never know: three points and a fan come out the
// same from one interleaved buffer as from a buffer for each attribute.
#include <cstdio>
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/panels.hpp"

using namespace tessera;
using namespace example;

// clang-format off
constexpr float interleaved[][5] = {
    // x, y, red, green, blue
    {-0.5f, 0.75f, 1, 0, 0}, {0, 0.75f, 0, 1, 0}, {0.5f, 0.75f, 0, 0, 1},  // The points.
    {0, -0.65f, 1, 1, 1},                                                  // The fan's hub, and then its rim.
    {0.85f, -0.3f, 1, 0, 0}, {0.55f, 0.2f, 1, 0.8f, 0}, {0, 0.4f, 0, 0.8f, 0}, {-0.55f, 0.2f, 0, 0.6f, 1},
    {-0.85f, -0.3f, 0.2f, 0, 1},
};
// clang-format on

struct Varyings {
    Vec3 color;
    PointSize size;  // In pixels. Triangles ignore it.
};
constexpr auto place = [](Vec2 at, Vec3 color) { return VertexOutput{Vec4(at, 0, 1), Varyings{color, 10.0f}}; };
constexpr auto paint = [](Varyings in) { return Vec4(in.color, 1); };

void draw(const Device& device, const Texture& target, const std::vector<VertexBufferLayout>& layouts,
          const std::vector<Buffer>& buffers) {
    const auto pipeline_for = [&](Topology topology) {
        return device.create_render_pipeline(
            {.shaders = {place, paint}, .buffers = layouts, .targets = {{screen_format}}, .primitive = {topology}});
    };
    auto encoder = device.create_command_encoder();
    encoder.render_pass({.colors = {{target, backdrop}}}, [&](RenderPass& pass) {
        for (uint32_t slot = 0; slot < buffers.size(); ++slot) pass.set_vertex_buffer(slot, buffers[slot]);
        pass.set_pipeline(pipeline_for(Topology::PointList));
        pass.draw(3);
        pass.set_pipeline(pipeline_for(Topology::TriangleFan));
        pass.draw(6, 1, 3);  // Six vertices, one instance, starting at vertex 3.
    });
    device.queue().submit(encoder.finish());
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "vertex_layouts", .size = {480, 256}});
    const Device& device = app.device();

    std::vector<glm::vec2> positions;
    std::vector<glm::vec3> colors;
    for (const auto& [x, y, red, green, blue] : interleaved) {
        positions.emplace_back(x, y);
        colors.emplace_back(red, green, blue);
    }
    const auto both = device.create_buffer(interleaved, BufferUsage::Vertex);
    const auto position_buffer = device.create_buffer(positions, BufferUsage::Vertex);
    const auto color_buffer = device.create_buffer(colors, BufferUsage::Vertex);

    // The stride is the bytes from one vertex to the next. Attributes feed the shader's parameters in order.
    const VertexBufferLayout both_layout{.stride = 20,
                                         .attributes = {{VertexFormat::Float32x2, 0}, {VertexFormat::Float32x3, 8}}};
    const VertexBufferLayout position_layout{.stride = 8, .attributes = {{VertexFormat::Float32x2, 0}}};
    const VertexBufferLayout color_layout{.stride = 12, .attributes = {{VertexFormat::Float32x3, 0}}};

    app.show([&](const Frame& frame) {
        const Panels panels(frame, 2, 1);
        const Texture left = panels.create_texture("left"), right = panels.create_texture("right");
        draw(device, left, {both_layout}, {both});
        draw(device, right, {position_layout, color_layout}, {position_buffer, color_buffer});

        if (device.read(left) != device.read(right)) throw Error("the two layouts gave different pictures");
        if (frame.number == 0) std::puts("One buffer and two buffers gave the same picture, byte for byte.");

        panels.clear();
        panels.paste(0, left);
        panels.paste(1, right);
        panels.caption(0, "one buffer");
        panels.caption(1, "two buffers");
    });
}
