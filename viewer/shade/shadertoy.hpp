// A full-screen shader under Shadertoy's conventions.
#pragma once

#include <glm/vec4.hpp>
#include <tessera/uniforms.hpp>

#include "options/options.hpp"

namespace tessera::viewer {

/// What changes from one frame to the next.
struct Moment {
    float time = 0;
    float time_step = 1.0F / 60;
    int32_t frame = 0;
    glm::vec4 mouse{0};  ///< As iMouse.
    glm::vec4 date{0};   ///< The year, the month from 0, the day from 1, and the seconds since midnight.
};

class Shadertoy {
public:
    /// Loads the channels' images. The targets will have this format, which must not be an sRGB one: shaders of this
    /// kind encode their colours themselves.
    Shadertoy(Device device, const Options& options, Format format);

    /// Takes what read_shader() gave. If it throws, the shader before stays.
    void load(const ShaderSource& source);
    /// Black until a shader has been loaded. The work is done when it returns.
    void draw(const TextureView& target, const Moment& moment);

private:
    void set_channels(Uniforms& uniforms) const;

    Device device_;
    Format format_;
    std::vector<Texture> channels_;  ///< Empty handles for those that have no image.
    RenderPipeline pipeline_;
    std::optional<Uniforms> uniforms_;
};

/// As print_error(), but the source line stays on a line of its own.
void print_shader_error(const ShaderError& error);

}  // namespace tessera::viewer
