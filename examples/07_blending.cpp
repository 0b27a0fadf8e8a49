// Blending mixes a shader's colour (the source) with what the attachment holds (the destination). One pass switches
// between an opaque pipeline and six that blend; a second pass loads the result and draws over it.
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/panels.hpp"

using namespace tessera;
using namespace example;

// The result is source * src_factor + destination * dst_factor, unless another operation is named.
struct Mode {
    const char* name;
    BlendComponent color;
};
constexpr Mode modes[] = {
    {"over", {BlendFactor::One, BlendFactor::OneMinusSrcAlpha}},
    {"add", {BlendFactor::One, BlendFactor::One}},
    {"screen", {BlendFactor::One, BlendFactor::OneMinusSrc}},
    {"multiply", {BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha}},
    {"subtract", {BlendFactor::One, BlendFactor::One, BlendOp::ReverseSubtract}},
    {"max", {.operation = BlendOp::Max}},
};
constexpr BlendComponent keep_alpha{BlendFactor::Zero, BlendFactor::One};

struct Shape {
    glm::vec2 centre;
    glm::vec2 radius;
    glm::vec4 color;
};
constexpr Shape discs[] = {{{0, 0.3f}, {0.52f, 0.52f}, {1, 0.05f, 0.05f, 0.75f}},
                           {{-0.3f, -0.22f}, {0.52f, 0.52f}, {0.05f, 1, 0.05f, 0.75f}},
                           {{0.3f, -0.22f}, {0.52f, 0.52f}, {0.05f, 0.1f, 1, 0.75f}}};

// A strip of four vertices around the shape. The fragment shaders get their place in it, from -1 to 1.
constexpr auto place = [](VertexIndex index, PushConstants<Shape> shape) {
    const Vec2 at = Vec2(index & 1, index >> 1) * 2 - 1;
    return VertexOutput{Vec4(at * shape->radius + shape->centre, 0, 1), at};
};
constexpr auto paint_checks = [](Vec2 at) {
    const Bool dark = ((Int(at.x * 4 + 4) ^ Int(at.y * 4 + 4)) & 1) == 0;
    return Vec4(Vec3(select(dark, Float(0.2f), Float(0.3f))), 1);
};
// The colour is premultiplied by alpha, so that where the disc fades out it leaves the destination alone in every mode.
constexpr auto paint_disc = [](Vec2 at, PushConstants<Shape> shape, Derivatives derivatives) {
    const Float inside = 1 - length(at);
    const Float alpha = shape->color.a * saturate(inside / derivatives.fwidth(inside));
    return Vec4(glm::vec3(shape->color) * alpha, alpha);
};

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "blending", .size = {480, 352}});
    const Device& device = app.device();
    const auto pipeline_for = [&](const Shaders& shaders, std::optional<BlendState> blend) {
        return device.create_render_pipeline(
            {.shaders = shaders, .targets = {{screen_format, blend}}, .primitive = {Topology::TriangleStrip}});
    };
    const auto checks = pipeline_for({place, paint_checks}, std::nullopt);
    const auto overlay = pipeline_for({place, paint_disc}, premultiplied_blending);
    std::vector<RenderPipeline> blended;
    for (const Mode& mode : modes) blended.push_back(pipeline_for({place, paint_disc}, {{mode.color, keep_alpha}}));

    const auto draw = [](RenderPass& pass, const Shape& shape) {
        pass.set_push_constants(shape);
        pass.draw(4);
    };
    app.show([&](const Frame& frame) {
        const Panels panels(frame, 3, 2);
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {{frame.target, backdrop}}}, [&](RenderPass& pass) {
            for (size_t i = 0; i < blended.size(); ++i) {
                pass.set_viewport(panels.viewport(i));
                pass.set_pipeline(checks);
                draw(pass, {{0, 0}, {0.95f, 0.95f}, {}});
                pass.set_pipeline(blended[i]);
                for (const Shape& disc : discs) draw(pass, disc);  // Draws blend in the order in which they are made.
            }
        });

        // With Load, a pass starts from what the one before stored. This is how a user interface goes over a scene:
        // here, a row of lamps on each panel that gives its number.
        encoder.render_pass({.colors = {{frame.target, LoadOp::Load}}}, [&](RenderPass& pass) {
            pass.set_pipeline(overlay);
            for (size_t i = 0; i < blended.size(); ++i) {
                pass.set_viewport(panels.viewport(i));
                for (size_t lamp = 0; lamp < blended.size(); ++lamp) {
                    const glm::vec4 color = lamp == i ? glm::vec4(1) : glm::vec4(0, 0, 0, 0.7f);
                    draw(pass, {{0.15f * (float(lamp) - 2.5f), -0.85f}, {0.055f, 0.055f}, color});
                }
            }
        });
        device.queue().submit(encoder.finish());
        for (size_t i = 0; i < blended.size(); ++i) panels.caption(i, modes[i].name);
    });
}
