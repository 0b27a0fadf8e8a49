// The shaders of a WebGL 1 page, as they were typed there, compiled at run time.
#include <glm/mat2x2.hpp>
#include <tessera/uniforms.hpp>

#include "support/app.hpp"

using namespace tessera;
using namespace example;

constexpr const char* vertex_shader = R"(
    attribute vec2 aPosition;
    attribute vec3 aColor;
    uniform mat2 uTransform;
    varying vec3 vColor;

    void main() {
        gl_Position = vec4(uTransform * aPosition, 0.0, 1.0);
        vColor = aColor;
    }
)";

constexpr const char* fragment_shader = R"(
    precision mediump float;
    varying vec3 vColor;

    void main() {
        gl_FragColor = vec4(vColor, 1.0);
    }
)";

constexpr float corners[3][5] = {{0, 0.75f, 1, 0, 0}, {-0.85f, -0.75f, 0, 1, 0}, {0.85f, -0.75f, 0, 0, 1}};

// A WebGL canvas shows a shader's colours as they are, without encoding them as sRGB.
constexpr Format canvas_format = Format::Bgra8Unorm;

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "webgl"});
    const Device& device = app.device();
    // A name's extension tells the stage. Varyings are matched by name, and attributes are looked up by it.
    const Program program = compile_program(
        device, {{.glsl = vertex_shader, .name = "triangle.vert"}, {.glsl = fragment_shader, .name = "triangle.frag"}});
    const auto pipeline = device.create_render_pipeline({
        .shaders = program.shaders(),
        .buffers = {{.stride = 20,
                     .attributes = {{VertexFormat::Float32x2, 0, program.attribute("aPosition")},
                                    {VertexFormat::Float32x3, 8, program.attribute("aColor")}}}},
        .targets = {{.format = canvas_format}},
    });
    const auto vertices = device.create_buffer(corners, BufferUsage::Vertex);
    Uniforms uniforms(device, program);

    app.show([&](const Frame& frame) {
        const float side = std::min(frame.width, frame.height);
        uniforms.set("uTransform", glm::mat2(side / frame.width, 0, 0, side / frame.height));

        const TextureView canvas = frame.target.create_view({.format = canvas_format});
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {{.view = canvas, .load = Clear{0, 0, 0, 1}}}}, [&](RenderPass& pass) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, vertices);
            uniforms.bind(encoder, pass);
            pass.draw(3);
        });
        device.queue().submit(encoder.finish());
    });
}
