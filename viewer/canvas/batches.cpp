#include "canvas/batches.hpp"

namespace tessera::canvas {

namespace {

constexpr glm::vec2 quad_corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
constexpr uint16_t quad_indices[] = {0, 1, 2, 0, 2, 3};

/// Instances have no padding, so their members' formats say it all.
VertexBufferLayout instance_layout(std::initializer_list<VertexFormat> members) {
    VertexBufferLayout layout{.step_mode = StepMode::Instance};
    for (const VertexFormat format : members) {
        layout.attributes.push_back({format, layout.stride});
        layout.stride += format_info(Format(format)).bytes;
    }
    return layout;
}

VertexBufferLayout instance_layout(Brush brush) {
    using enum VertexFormat;
    switch (brush) {
        case Brush::Rectangle: return instance_layout({Uint16x4, Unorm8x4});
        case Brush::Circle: return instance_layout({Uint16x4, Unorm8x4, Float32x2, Float32, Float32});
        case Brush::ButtLine:
        case Brush::RoundLine: return instance_layout({Unorm8x4, Float32x2, Float32x2, Float32x2, Float32x4});
        case Brush::Glyph: break;
    }
    return instance_layout({Uint16x4, Unorm8x4, Float32x2, Float32, Float32, Uint32, Uint32});
}

}  // namespace

Batches::Batches(const Device& device)
    : device_(device),
      corners_(device.create_buffer(quad_corners, BufferUsage::Vertex, "unit quad")),
      indices_(device.create_buffer(quad_indices, BufferUsage::Index, "unit quad's indices")) {}

void Batches::clear() {
    std::apply([](auto&... instances) { (instances.clear(), ...); }, instances_);
    batches_.clear();
    open_.reset();
}

void Batches::set_scissor(const Rect& scissor) {
    if (scissor != scissor_) open_.reset();
    scissor_ = scissor;
}

void Batches::open(Brush brush, size_t first) {
    batches_.push_back({brush, scissor_, uint32_t(first), 0});
    open_ = brush;
}

std::array<BufferSlice, 4> Batches::send_instances(CommandEncoder* uploads) {
    const auto kinds =
        std::apply([](const auto&... all) { return std::array{std::as_bytes(std::span(all))...}; }, instances_);
    size_t total = 0;
    for (const std::span<const std::byte> bytes : kinds) total += bytes.size();
    if (uploads == nullptr && total > (shared_instances_ ? shared_instances_.size() : 0)) {
        shared_instances_ = device_.create_buffer(
            {.size = total + total / 2, .usage = BufferUsage::Vertex, .label = "canvas instances"});
    }

    std::array<BufferSlice, 4> slices;
    for (size_t kind = 0, offset = 0; kind < kinds.size(); offset += kinds[kind++].size()) {
        if (kinds[kind].empty()) continue;
        if (uploads != nullptr) {
            slices[kind] = uploads->upload(kinds[kind]);
        } else {
            device_.queue().write_buffer(shared_instances_, offset, kinds[kind]);
            slices[kind] = shared_instances_.slice(offset, kinds[kind].size());
        }
    }
    return slices;
}

void Batches::record(RenderPass& pass, const TextureView& target, CommandEncoder* uploads) {
    const auto [rectangles, circles, lines, glyphs] = send_instances(uploads);
    const BufferSlice by_brush[] = {rectangles, circles, lines, lines, glyphs};
    const uint32_t samples = target.texture().sample_count();

    pass.set_vertex_buffer(0, corners_);
    pass.set_index_buffer(indices_);
    for (const Batch& batch : batches_) {
        pass.set_pipeline(pipeline(batch.brush, target.format(), samples));
        pass.set_vertex_buffer(1, by_brush[size_t(batch.brush)]);
        pass.set_scissor_rect(batch.scissor);
        pass.draw_indexed(std::size(quad_indices), batch.count, 0, 0, batch.first);
    }
}

const RenderPipeline& Batches::pipeline(Brush brush, Format format, uint32_t samples) {
    RenderPipeline& cached = pipelines_[{brush, format, samples}];
    if (cached) return cached;
    return cached = device_.create_render_pipeline({
               .shaders = shaders_of(brush),
               .buffers = {{.stride = sizeof(glm::vec2), .attributes = {{VertexFormat::Float32x2, 0}}},
                           instance_layout(brush)},
               .targets = {{.format = format, .blend = alpha_blending}},
               .multisample = {.count = samples},
               .label = "canvas",
           });
}

}  // namespace tessera::canvas
