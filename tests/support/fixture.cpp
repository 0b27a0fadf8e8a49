#include "tests/support/fixture.hpp"

#include <cstddef>

namespace tessera::test {

namespace {

std::vector<ColorTargetState> targets_of(const Draw& draw, const Frame& frame) {
    if (!draw.fragment) return {};
    const bool all = frame.subpasses.empty();
    std::vector<ColorTargetState> targets = draw.targets;
    targets.resize(all ? frame.formats.size() : frame.subpasses.at(draw.subpass).colors.size(),
                   {.blend = draw.blend, .write_mask = draw.write_mask});
    for (size_t i = 0; i < targets.size(); ++i) {
        targets[i].format = frame.formats.at(all ? i : frame.subpasses[draw.subpass].colors[i]);
    }
    return targets;
}

RenderPipeline create_pipeline(const Device& device, const Draw& draw, const Frame& frame) {
    RenderPipelineDescriptor descriptor{.shaders = {draw.vertex, draw.fragment},
                                        .buffers = {vertex_layout()},
                                        .targets = targets_of(draw, frame),
                                        .depth_stencil = draw.depth_stencil,
                                        .primitive = draw.primitive,
                                        .multisample = draw.multisample};
    descriptor.depth_stencil.format = frame.depth_format;
    descriptor.multisample.count = frame.samples;
    return device.create_render_pipeline(descriptor);
}

void record_draw(const Device& device, CommandEncoder& encoder, RenderPass& pass, const Draw& draw,
                 const Frame& frame) {
    pass.set_pipeline(create_pipeline(device, draw, frame));
    pass.set_vertex_buffer(0, encoder.upload(draw.vertices));
    if (!draw.bindings.empty()) pass.set_bind_group(0, device.create_bind_group({.entries = draw.bindings}));
    pass.set_push_constants(draw.parameters);
    pass.set_viewport(draw.viewport.value_or(Viewport{0, 0, float(frame.width), float(frame.height)}));
    pass.set_scissor_rect(draw.scissor.value_or(Rect{0, 0, frame.width, frame.height}));
    pass.set_blend_constant(draw.blend_constant);
    pass.set_stencil_reference(draw.stencil_reference);
    if (draw.indices.empty()) {
        pass.draw(uint32_t(draw.vertices.size()), draw.instances);
    } else {
        pass.set_index_buffer(encoder.upload(draw.indices));
        pass.draw_indexed(uint32_t(draw.indices.size()), draw.instances);
    }
}

}  // namespace

Targets::Targets(Device device, const Frame& frame) : device_(std::move(device)) {
    const auto create = [&](Format format, uint32_t samples) {
        return device_.create_texture({.size = {frame.width, frame.height}, .format = format, .sample_count = samples});
    };
    for (const Format format : frame.formats) {
        const bool resolves = frame.samples > 1 && format_info(format).scalar_type() == ScalarType::Float;
        colors_.push_back(create(format, frame.samples));
        resolved_.push_back(resolves ? create(format, 1) : Texture());
    }
    if (frame.depth_format != Format::Undefined) depth_ = create(frame.depth_format, frame.samples);
}

void Targets::record(CommandEncoder& encoder, const Frame& frame) const {
    RenderPassDescriptor descriptor;
    descriptor.area = frame.area;
    descriptor.subpasses = frame.subpasses;
    descriptor.statistics = frame.statistics;
    for (size_t i = 0; i < colors_.size(); ++i) {
        descriptor.colors.push_back({.view = colors_[i], .load = frame.load});
        if (resolved_[i]) descriptor.colors.back().resolve_target = resolved_[i];
    }
    if (depth_) {
        descriptor.depth_stencil = {.view = depth_, .depth_load = frame.depth_load, .stencil_load = frame.stencil_load};
    }

    encoder.render_pass(descriptor, [&](RenderPass& pass) {
        uint32_t subpass = 0;
        for (const Draw& draw : frame.draws) {
            for (; subpass < draw.subpass; ++subpass) pass.next_subpass();
            record_draw(device_, encoder, pass, draw, frame);
        }
    });
}

Fence Targets::draw(const Frame& frame) const {
    CommandEncoder encoder = device_.create_command_encoder();
    record(encoder, frame);
    return device_.queue().submit(encoder.finish());
}

const Texture& Targets::color_texture(size_t index) const {
    return resolved_.at(index) ? resolved_[index] : colors_[index];
}

Image Targets::color(size_t index) const { return device_.read(color_texture(index)); }

Image Targets::color_samples(size_t index) const { return read_samples(colors_.at(index), Format::Rgba32Float); }

Image Targets::depth() const { return read_samples(depth_.create_view({.aspect = Aspect::Depth}), Format::R32Float); }

Image Targets::stencil() const {
    return read_samples(depth_.create_view({.aspect = Aspect::Stencil}), Format::R32Float, shaders::stencil_samples());
}

Image Targets::read_samples(const TextureView& view, Format as, const Shader& reader) const {
    const uint32_t samples = view.texture().sample_count();
    if (samples == 1) return device_.read(view);
    const Draw spread{.vertices = full_screen(), .fragment = reader, .bindings = {{0, view}}};
    return render(
               device_,
               {.width = view.size().width * samples, .height = view.size().height, .formats = {as}, .draws = {spread}})
        .color();
}

const Device& shared_device() {
    static const Device device;
    return device;
}

Targets render(const Device& device, const Frame& frame) {
    Targets targets(device, frame);
    targets.draw(frame).wait();
    return targets;
}

VertexBufferLayout vertex_layout() {
    using enum VertexFormat;
    return {.stride = sizeof(Vertex),
            .attributes = {{Float32x4, offsetof(Vertex, position)},
                           {Float32x4, offsetof(Vertex, color)},
                           {Float32x4, offsetof(Vertex, uv)},
                           {Float32, offsetof(Vertex, point_size)},
                           {Float32, offsetof(Vertex, clip_distance)},
                           {Float32, offsetof(Vertex, cull_distance)}}};
}

std::vector<BindGroupEntry> sampled(const Device& device, const TextureView& view, const SamplerState& sampler) {
    return {{0, view}, {1, device.create_sampler(sampler)}};
}

}  // namespace tessera::test
