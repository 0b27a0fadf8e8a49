#include "screen.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>

namespace tessera::compiler_test {

const Device& device() {
    static const Device shared({.threads = 2});
    return shared;
}

ShaderSource covering(const std::string& declarations, const std::string& statements) {
    return {.glsl = "#version 450\n" + declarations +
                    "\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);" +
                    statements + "}",
            .name = "a.vert"};
}

ShaderSource fragment(const std::string& text) { return {.glsl = text, .name = "a.frag"}; }

std::vector<Color> draw(const Program& program, const Drawing& drawing) {
    RenderPipelineDescriptor descriptor{
        .shaders = program.shaders(), .tessellation = program.tessellation(), .geometry = program.geometry};
    RenderPassDescriptor attachments;
    for (uint32_t index = 0; index < drawing.targets; ++index) {
        descriptor.targets.push_back({.format = Format::Rgba32Float});
        attachments.colors.push_back({device().create_texture({.size = {2, 2}, .format = Format::Rgba32Float})});
    }
    if (drawing.first_target) attachments.colors[0].view = drawing.first_target;
    if (drawing.adjust) drawing.adjust(descriptor);
    const RenderPipeline pipeline = device().create_render_pipeline(descriptor);
    Uniforms uniforms(device(), program);
    if (drawing.set_up) drawing.set_up(uniforms);

    CommandEncoder encoder = device().create_command_encoder();
    encoder.render_pass(attachments, [&](RenderPass& pass) {
        constexpr float corners[] = {-1, -1, 3, -1, -1, 3};
        pass.set_pipeline(pipeline);
        pass.set_viewport(drawing.viewport);
        pass.set_vertex_buffer(0, encoder.upload(corners));
        uniforms.bind(encoder, pass);
        pass.draw(3);
    });
    device().queue().submit(encoder.finish());
    std::vector<Color> pixels(4 * size_t{drawing.targets});
    for (size_t index = 0; index < drawing.targets; ++index) {
        std::memcpy(&pixels[4 * index], device().read(attachments.colors[index].view).bytes.data(), 4 * sizeof(Color));
    }
    return pixels;
}

Color shade(const std::string& text, const std::function<void(Uniforms&)>& set_up) {
    return draw(compile_program(device(), {covering(), fragment(text)}), {set_up})[0];
}

Texture texture_of(const Color& color) {
    Texture texture = device().create_texture({.format = Format::Rgba32Float});
    device().queue().write_texture({texture}, color);
    return texture;
}

std::string refusal(const std::string& text) {
    return refusal([&] { compile_shader(device(), fragment(text)); });
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "tessera-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path = pattern;
}

TemporaryFolder::~TemporaryFolder() { std::filesystem::remove_all(path); }

std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

}  // namespace tessera::compiler_test
