// Render passes, and what is recorded in them between draws.
#include "tests/fuzz/api/session.hpp"

namespace tessera::fuzz {

namespace {

PassShape any_shape(Session& session) {
    using enum Format;
    Choices& choices = session.choices;
    PassShape shape{.size = session.extent(), .colors = std::vector(choices.among({1, 1, 1, 1, 2, 0}), Rgba8Unorm)};
    for (Format& format : shape.colors) {
        if (choices.one_in(2)) format = choices.enumerator(Argb4Unorm);
    }
    shape.depth = choices.among({Undefined, Depth16Unorm, Depth32Float, Depth32FloatStencil8});
    shape.samples = choices.among({1, 1, 4});
    shape.size.depth_or_layers = choices.among({1, 1, 1, 2});
    return shape;
}

Rect rect_in(Choices& choices, const Extent& size) {
    const uint32_t x = choices.below(size.width), y = choices.below(size.height);
    return {int32_t(choices.near(x)), int32_t(choices.near(y)), choices.near(choices.below(size.width - x + 1)),
            choices.near(choices.below(size.height - y + 1))};
}

Clear any_color(Choices& choices) {
    if (choices.one_in(2)) return {0, 1, 0, 1};
    return {choices.real(), choices.real(), choices.real(), choices.real()};
}

StoreOp any_store(Choices& choices) {
    return choices.one_in(8) ? choices.enumerator(StoreOp::DontCare) : StoreOp::Store;
}

template <class Value>
std::variant<Value, LoadOp> clear_or_load(Choices& choices, Value value) {
    if (choices.one_in(3)) return choices.enumerator(LoadOp::DontCare);
    return value;
}

RenderPassDescriptor descriptor_of(Session& session, const PassShape& shape) {
    Choices& choices = session.choices;
    const auto attachment = [&](Format format, uint32_t samples) {
        return session.view(session.texture({.size = shape.size, .format = format, .sample_count = samples}));
    };
    RenderPassDescriptor pass{.layers = choices.near(shape.size.depth_or_layers), .statistics = choices.one_in(4)};
    for (const Format format : shape.colors) {
        pass.colors.push_back({attachment(format, shape.samples), clear_or_load(choices, any_color(choices)),
                               any_store(choices), shape.samples > 1 ? attachment(format, 1) : TextureView(),
                               choices.near(0)});
    }
    if (shape.depth != Format::Undefined) {
        pass.depth_stencil = {attachment(shape.depth, shape.samples),
                              clear_or_load(choices, ClearDepth{choices.real(0, 1)}), any_store(choices),
                              clear_or_load(choices, ClearStencil{choices.byte()}), any_store(choices)};
    }
    if (choices.one_in(4)) pass.area = rect_in(choices, shape.size);
    if (choices.one_in(16)) pass.subpasses = {{.colors = {choices.near(0)}}, {{session.small(2)}, {session.small(2)}}};
    pass.occlusion_queries = session.device.create_query_set(2);
    return pass;
}

Viewport viewport_over(Choices& choices, const Extent& size) {
    const auto width = float(size.width), height = float(size.height);
    return {choices.real(-width, width), choices.real(-height, height),
            choices.real(0, 3 * width),  choices.real(-height, height),
            choices.real(0, 1),          choices.real(0, 1)};
}

void record_command(Session& session, RenderPass& pass, const PassShape& shape) {
    Choices& choices = session.choices;
    const auto draw = [&] { record_draw(session, pass, shape); };
    switch (choices.below(20)) {
        case 1: return pass.set_viewport(viewport_over(choices, shape.size));
        case 2: return pass.set_scissor_rect(rect_in(choices, shape.size));
        case 3: return pass.set_blend_constant({choices.real(), choices.real(), choices.real(), choices.real()});
        case 4: return pass.set_stencil_reference(choices.byte());
        case 5: {
            const Rect rect = rect_in(choices, shape.size);
            const Clear color = any_color(choices);
            return pass.clear_rect(rect, color, session.small(2));
        }
        case 6: return pass.clear_rect(rect_in(choices, shape.size), ClearDepth{0.5F});
        case 7: return pass.clear_rect(rect_in(choices, shape.size), ClearStencil{3});
        case 8: return pass.occlusion_query(session.small(2), draw);
        case 9: return pass.stream_output({{session.slice(session.any_buffer())}}, draw);
        case 10: return pass.next_subpass();
        default: return draw();
    }
}

}  // namespace

void record_pass(Session& session, CommandEncoder& encoder) {
    const PassShape shape = any_shape(session);
    encoder.render_pass(descriptor_of(session, shape), [&](RenderPass& pass) {
        for (uint32_t left = 1 + session.choices.below(8); left > 0; --left) {
            session.attempt([&] { record_command(session, pass, shape); });
        }
    });
}

}  // namespace tessera::fuzz
