// The least that makes a picture: a render pass that clears its attachment and draws nothing.
#include <algorithm>

#include "support/app.hpp"

using namespace tessera;
using namespace example;

int main(int argc, char** argv) {
    glm::vec3 color(0.05f, 0.25f, 0.6f);
    const App app(argc, argv,
                  {.name = "clear",
                   .keys = "Hold Q or A for more or less red, W or S for green, E or D for blue.",
                   .color = &color});
    const Device& device = app.device();  // It makes every other object, and its queue runs their work.

    app.show([&](const Frame& frame) {
        const glm::vec3 change(frame.axis("A", "Q"), frame.axis("S", "W"), frame.axis("D", "E"));
        for (int i = 0; i < 3; ++i) color[i] = std::clamp(color[i] + change[i] * frame.time_step / 2, 0.0f, 1.0f);

        // An attachment is a texture that a pass draws into. `load` says what it starts with, and `store` whether the
        // result is kept. Colours are linear light: the target's format is sRGB, so 0.5 is stored as 188.
        const ColorAttachment attachment{
            .view = frame.target, .load = Clear{color.r, color.g, color.b, 1}, .store = StoreOp::Store};

        // As on a GPU, commands are recorded first, and nothing happens until they are submitted.
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {attachment}});
        device.queue().submit(encoder.finish());
    });
}
