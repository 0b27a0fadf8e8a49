#pragma once

#include <glm/vec2.hpp>
#include <tessera/render_pipeline.hpp>

namespace tessera::viewer {

/// The push constants.
struct GuiConstants {
    glm::vec2 target_size;
};

/// The attributes are a position in pixels, UV and colour. Binding 0 of group 0 is the font atlas, with coverage in
/// red, and binding 1 its sampler.
Shaders gui_shaders();

}  // namespace tessera::viewer
