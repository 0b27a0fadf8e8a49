#include "shade/shadertoy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <glm/vec3.hpp>

#include "report.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/files.hpp"
#include "scene/import/images.hpp"

namespace tessera::viewer {
namespace {

/// In the same language as the fragment shader, so that glslang sets up its built-in functions once.
constexpr const char* covering_triangle = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
)";

/// All of it comes before the author's text, whose macros and mistakes then cannot reach it.
constexpr const char* prelude = R"(#version 300 es
#define HW_PERFORMANCE 0
precision highp float;
precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
const float iSampleRate = 44100.0;
out vec4 tessera_color;
void mainImage(out vec4 fragColor, in vec2 fragCoord);
void main() {
    vec4 color;
    mainImage(color, gl_FragCoord.xy);
    tessera_color = vec4(color.rgb, 1);
}
#line 1
)";

/// Coordinate v runs up the image, as y does up the picture.
void flip_rows(Image& image) {
    const auto row = [&](uint32_t y) { return image.bytes.begin() + ptrdiff_t{4} * image.width * y; };
    for (uint32_t y = 0; y < image.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
}

Texture load_channel(const Device& device, const std::filesystem::path& path) {
    try {
        Image image = scene::decode_image(scene::MappedFile(path).bytes());
        flip_rows(image);
        Texture texture = device.create_texture(
            {.size = {image.width, image.height}, .format = Format::Rgba8Unorm, .mip_level_count = all_levels});
        device.queue().write_texture({texture}, image.bytes);
        CommandEncoder encoder = device.create_command_encoder();
        encoder.generate_mipmaps(texture);
        device.queue().submit(encoder.finish());
        return texture;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace

Shadertoy::Shadertoy(Device device, const Options& options, Format format)
    : device_(std::move(device)), format_(format) {
    for (const std::filesystem::path& path : options.channels) {
        channels_.push_back(path.empty() ? Texture() : load_channel(device_, path));
    }
}

void Shadertoy::set_channels(Uniforms& uniforms) const {
    const Sampler sampler = device_.create_sampler({.address_u = AddressMode::Repeat,
                                                    .address_v = AddressMode::Repeat,
                                                    .mag_filter = Filter::Linear,
                                                    .min_filter = Filter::Linear,
                                                    .mipmap_filter = Filter::Linear});
    const Texture black = device_.create_texture({.format = Format::R8Unorm});
    for (size_t index = 0; index < channels_.size(); ++index) {
        const Texture& texture = channels_[index] ? channels_[index] : black;
        uniforms.set_texture(fmt::format("iChannel{}", index), texture, sampler);
        uniforms.set(fmt::format("iChannelResolution[{}]", index),
                     glm::vec3(texture.size().width, texture.size().height, 1));
    }
}

void Shadertoy::load(const ShaderSource& source) {
    std::string converted;
    const std::string_view text = scene::without_mark(source.glsl, converted);
    if (text.find("mainImage") == std::string_view::npos) {
        throw ShaderError(source.name +
                          ": shade needs GLSL that defines void mainImage(out vec4 fragColor, in vec2 fragCoord)");
    }
    const Program program = compile_program(
        device_, {{.glsl = covering_triangle, .stage = ShaderStage::Vertex},
                  {.glsl = std::string(prelude).append(text), .stage = ShaderStage::Fragment, .name = source.name}});
    Uniforms uniforms(device_, program);
    set_channels(uniforms);
    for (const NamedResource& resource : program.fragment.names.resources) {
        if (resource.name.starts_with("iChannel") || resource.name.starts_with("gl_")) continue;
        throw ShaderError(fmt::format("{}: shade has nothing to put in \"{}\"; images come in iChannel0 to iChannel3",
                                      source.name, resource.name));
    }
    pipeline_ = device_.create_render_pipeline(
        {.shaders = program.shaders(), .targets = {{.format = format_}}, .label = source.name});
    uniforms_ = std::move(uniforms);
}

void Shadertoy::draw(const TextureView& target, const Moment& moment) {
    CommandEncoder encoder = device_.create_command_encoder();
    encoder.render_pass({.colors = {{.view = target, .load = Clear{0, 0, 0, 1}}}}, [&](RenderPass& pass) {
        if (!uniforms_) return;
        uniforms_->set("iResolution", glm::vec3(target.size().width, target.size().height, 1));
        uniforms_->set("iTime", moment.time);
        uniforms_->set("iTimeDelta", moment.time_step);
        uniforms_->set("iFrameRate", 1 / moment.time_step);
        uniforms_->set("iFrame", moment.frame);
        uniforms_->set("iMouse", moment.mouse);
        uniforms_->set("iDate", moment.date);
        pass.set_pipeline(pipeline_);
        uniforms_->bind(encoder, pass);
        pass.draw(3);
    });
    device_.queue().submit(encoder.finish()).wait();
}

void print_shader_error(const ShaderError& error) {
    const std::string_view message = error.what();
    const size_t end = message.find('\n');
    print_error(message.substr(0, end));
    if (end == std::string_view::npos) return;
    std::string line(message.substr(end + 1));
    std::ranges::replace(line, '\t', ' ');
    std::fprintf(stderr, "%s\n", printable(line).c_str());
}

}  // namespace tessera::viewer
