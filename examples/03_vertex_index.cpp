// A draw needs no buffer: the vertex shader is told which vertex and which instance it is working on.
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/panels.hpp"

using namespace tessera;
using namespace example;

// Vertices 0, 1 and 2 become (-1, -1), (0, 1) and (1, -1). Each of the 16 lanes has an index of its own, so a shader
// chooses with select() where other code would use `if`.
Vec2 corner(const UInt& index) { return {Float(index) - 1, select(index == 1, Float(1), Float(-1))}; }

constexpr auto place_one = [](VertexIndex index) { return Vec4(corner(index) * 0.75f, 0, 1); };

// An instanced draw goes through the same vertices once for each instance.
constexpr auto place_each = [](VertexIndex index, InstanceIndex instance) {
    const Vec2 centre = Vec2(Float(instance) - 0.5f) * glm::vec2(0.875f, 0.75f);
    return Vec4(centre + corner(index) * 0.375f, 0, 1);
};

constexpr auto paint_red = [] { return Vec4(1, 0, 0, 1); };

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "vertex_index", .size = {480, 256}});
    const Device& device = app.device();
    const auto one = device.create_render_pipeline({.shaders = {place_one, paint_red}, .targets = {{screen_format}}});
    const auto each = device.create_render_pipeline({.shaders = {place_each, paint_red}, .targets = {{screen_format}}});

    app.show([&](const Frame& frame) {
        const Panels panels(frame, 2, 1);
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {{frame.target, backdrop}}}, [&](RenderPass& pass) {
            pass.set_viewport(panels.viewport(0));
            pass.set_pipeline(one);
            pass.draw(3);

            pass.set_viewport(panels.viewport(1));
            pass.set_pipeline(each);
            pass.draw(3, 2);  // Three vertices, two instances.
        });
        device.queue().submit(encoder.finish());
        panels.caption(0, "three vertices");
        panels.caption(1, "two instances");
    });
}
