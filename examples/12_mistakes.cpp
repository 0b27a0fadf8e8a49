// The classic ways to get a black screen, and what Tessera says about each. A call that breaks a rule throws. A draw
// that is legal but writes nothing is found by explain().
#include <cstdio>
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/panels.hpp"

using namespace tessera;
using namespace example;

// The defaults are right. Each mistake changes one of them.
struct Choices {
    uint32_t color_offset = 12;
    IndexFormat index_format = IndexFormat::Uint16;
    FrontFace front_face = FrontFace::Ccw;
    float clear_depth = 1;
    StoreOp store = StoreOp::Store;
    uint32_t second_place_at = 8;  // Where in the uniform buffer the second card's place goes. The first is at 0.
};
struct Attempt {
    const char* name;
    Choices choices;
};
constexpr Attempt attempts[] = {
    {"no mistake", {}},
    {"offset too large", {.color_offset = 16}},
    {"offset too small", {.color_offset = 0}},  // Attributes may overlap, so only the picture shows this one.
    {"index type", {.index_format = IndexFormat::Uint32}},
    {"winding", {.front_face = FrontFace::Cw}},
    {"depth clear value", {.clear_depth = 0}},
    {"store op", {.store = StoreOp::DontCare}},
    {"overwritten buffer", {.second_place_at = 0}},
};

constexpr float corners[4][6] = {{-0.5f, -0.5f, 0.5f, 1, 0.1f, 0.05f},
                                 {0.5f, -0.5f, 0.5f, 1, 0.7f, 0.05f},
                                 {0.5f, 0.5f, 0.5f, 0.05f, 0.7f, 0.3f},
                                 {-0.5f, 0.5f, 0.5f, 0.05f, 0.2f, 1}};
constexpr uint16_t indices[] = {0, 1, 2, 0, 2, 3};

constexpr auto place = [](Vec3 corner, Vec3 color, Uniform<glm::vec2, 0, 0> centre) {
    return VertexOutput{Vec4(corner.xy() + *centre, corner.z, 1), color};
};
constexpr auto paint = [](Vec3 color) { return Vec4(color, 1); };

// Draws two cards, and gives explain()'s sentences. Labels cost nothing, and every message uses them.
std::vector<std::string> draw_cards(const Device& device, const Texture& picture, const Choices& choices) {
    const auto vertex_buffer = device.create_buffer(corners, BufferUsage::Vertex, "corners");
    const auto index_buffer = device.create_buffer(indices, BufferUsage::Index, "indices");
    const auto places = device.create_buffer({.size = 16, .usage = BufferUsage::Uniform, .label = "places"});
    const auto depth = device.create_texture({.size = picture.size(), .format = depth_format, .label = "depth"});
    const auto pipeline = device.create_render_pipeline({
        .shaders = {place, paint},
        .buffers = {{.stride = 24,
                     .attributes = {{VertexFormat::Float32x3, 0}, {VertexFormat::Float32x3, choices.color_offset}}}},
        .targets = {{screen_format}},
        .depth_stencil = {depth_format},
        .primitive = {.front_face = choices.front_face, .cull_mode = CullMode::Back},
        .label = "cards",
    });

    const RenderPassDescriptor descriptor{.colors = {{picture, backdrop, choices.store}},
                                          .depth_stencil = {depth, ClearDepth{choices.clear_depth}},
                                          .statistics = true,  // explain() needs these.
                                          .label = "main"};
    auto encoder = device.create_command_encoder("frame");
    encoder.render_pass(descriptor, [&](RenderPass& pass) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, vertex_buffer);
        pass.set_index_buffer(index_buffer, choices.index_format);
        const auto draw_card = [&](const char* label, uint32_t offset, const glm::vec2& centre) {
            device.queue().write_buffer(places, offset, centre);  // This happens now, but the draw only at submit().
            pass.set_bind_group(0, device.create_bind_group({{{0, places.slice(offset, sizeof centre)}}}));
            pass.set_draw_label(label);
            pass.draw_indexed(6);
        };
        draw_card("left card", 0, {-0.25f, -0.25f});
        draw_card("right card", choices.second_place_at, {0.25f, 0.25f});
    });
    return explain(device.queue().submit(encoder.finish()).statistics());
}

// Shows the result in a panel, and gives what Tessera had to say.
std::vector<std::string> try_out(const Device& device, const Panels& panels, size_t panel) {
    try {
        const Texture picture = panels.create_texture("picture");
        std::vector<std::string> sentences = draw_cards(device, picture, attempts[panel].choices);
        panels.paste(panel, picture);
        if (!sentences.empty()) panels.stamp(panel, "wrote nothing");
        for (std::string& sentence : sentences) sentence.insert(0, "explain(): ");
        return sentences;
    } catch (const ValidationError& error) {
        panels.stamp(panel, "refused");  // The call had no effect, so the program can go on.
        return {std::string("ValidationError: ") + error.what()};
    }
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "mistakes", .size = {512, 288}});
    app.show([&](const Frame& frame) {
        const Panels panels(frame, 4, 2);
        panels.clear();
        for (size_t i = 0; i < std::size(attempts); ++i) {
            const std::vector<std::string> said = try_out(app.device(), panels, i);
            panels.caption(i, attempts[i].name);
            if (frame.number > 0) continue;
            std::printf("%s:%s\n", attempts[i].name, said.empty() ? " no message" : "");
            for (const std::string& sentence : said) std::printf("  %s\n", sentence.c_str());
        }
    });
}
