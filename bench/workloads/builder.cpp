#include "bench/workloads/builder.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <limits>

namespace tessera::bench {

namespace {

template <class T>
uint32_t append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return uint32_t(list.size() - 1);
}

}  // namespace

glm::mat4 Placement::matrix() const {
    const glm::mat4 yawed = rotate(translate(glm::mat4(1), at), yaw, {0, 1, 0});
    return glm::scale(rotate(yawed, pitch, {1, 0, 0}), glm::vec3(scale));
}

glm::mat4 Viewpoint::matrix() const { return lookAtRH(eye, target, {0, 1, 0}); }

Pipeline mesh_pipeline(Program program, Reads reads) {
    std::vector<VertexAttribute> attributes{{VertexFormat::Float32x3, offsetof(Vertex, position)},
                                            {VertexFormat::Float32x3, offsetof(Vertex, normal)},
                                            {VertexFormat::Float32x2, offsetof(Vertex, uv)}};
    attributes.resize(size_t(reads));
    return {.program = std::move(program),
            .buffers = {{.stride = sizeof(Vertex), .attributes = attributes}},
            .targets = {{color_format}},
            .depth_stencil = {depth_format},
            .primitive = {.cull_mode = CullMode::Back}};
}

Pipeline quad_pipeline(Program program) {
    return {.program = std::move(program),
            .buffers = {{.stride = sizeof(glm::vec2), .attributes = {{VertexFormat::Float32x2}}},
                        {.stride = sizeof(QuadInstance),
                         .step_mode = StepMode::Instance,
                         .attributes = {{VertexFormat::Float32x4, offsetof(QuadInstance, shape)},
                                        {VertexFormat::Float32x4, offsetof(QuadInstance, color)}}}},
            .targets = {{color_format, alpha_blending}}};
}

SamplerState bilinear(AddressMode address) { return {address, address, address, Filter::Linear, Filter::Linear}; }

SamplerState trilinear(AddressMode address) {
    SamplerState state = bilinear(address);
    state.mipmap_filter = Filter::Linear;
    return state;
}

FrameBuilder::FrameBuilder(Extent size, double scale, Format format) : size_(size), scale_(scale) {
    frame_.output = attachment(format);
}

uint32_t FrameBuilder::scaled(uint32_t count) const { return std::max(uint32_t(std::lround(count * scale_)), 1U); }

uint32_t FrameBuilder::scaled_side(uint32_t count) const {
    return std::max(uint32_t(std::lround(count * std::sqrt(scale_))), 2U);
}

Geometry FrameBuilder::indexed(std::vector<VertexSource> vertices, std::span<const uint32_t> indices) {
    Geometry geometry{.vertices = std::move(vertices), .count = uint32_t(indices.size())};
    if (std::ranges::max(indices) < std::numeric_limits<uint16_t>::max()) {
        const std::vector<uint16_t> narrow(indices.begin(), indices.end());
        geometry.indices = {add_buffer(std::as_bytes(std::span(narrow))), IndexFormat::Uint16};
    } else {
        geometry.indices = {add_buffer(std::as_bytes(indices)), IndexFormat::Uint32};
    }
    return geometry;
}

Geometry FrameBuilder::quads(std::span<const QuadInstance> instances) {
    if (!quad_) quad_ = indexed({vertices(quad_corners)}, quad_indices);
    Geometry geometry = *quad_;
    geometry.vertices.push_back(vertices(instances));
    geometry.instances = uint32_t(instances.size());
    return geometry;
}

UniformBlock FrameBuilder::camera(const Viewpoint& viewpoint, const glm::mat4& light_space) {
    const glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(viewpoint.degrees), aspect_ratio(), 0.1F, 100.0F);
    return uniform(Camera{projection * viewpoint.matrix(), light_space, {viewpoint.eye, 1}});
}

UniformBlock FrameBuilder::object(const Placement& placement, const glm::vec3& tint) {
    return uniform(Object{placement.matrix(), {tint, 1}});
}

SamplerId FrameBuilder::sampler(const SamplerState& state) { return append(frame_.samplers, state); }

TextureId FrameBuilder::texture(TextureData data) { return append(frame_.textures, std::move(data)); }

SampledTexture FrameBuilder::sampled(TextureData data, const SamplerState& state) {
    return {texture(std::move(data)), sampler(state)};
}

Slice FrameBuilder::attachment(Format format, uint32_t samples) {
    return {texture({.size = size_, .format = format, .samples = samples})};
}

PipelineId FrameBuilder::pipeline(Pipeline description) { return append(frame_.pipelines, std::move(description)); }

void FrameBuilder::pass(Pass description) { frame_.passes.push_back(std::move(description)); }

void FrameBuilder::simple_pass(std::vector<Draw> draws, const SimplePass& options) {
    ColorTarget color{output(), options.background};
    if (options.samples > 1) {
        color = {attachment(frame_.textures[output().texture].format, options.samples), options.background,
                 StoreOp::DontCare, output()};
    }
    Pass description{.colors = {color}};
    if (options.depth) {
        description.depth_stencil = {.slice = attachment(options.depth_stencil, options.samples),
                                     .depth_store = StoreOp::DontCare,
                                     .stencil_store = StoreOp::DontCare};
    }
    description.subpasses.push_back({{.colors = {0}}, std::move(draws)});
    pass(std::move(description));
}

BufferId FrameBuilder::add_buffer(std::span<const std::byte> bytes) {
    const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
    return append(frame_.buffers, Bytes(first, first + bytes.size()));
}

UniformBlock FrameBuilder::add_uniform(std::span<const std::byte> bytes) {
    const auto round_up = [](size_t size, uint32_t step) { return uint32_t((size + step - 1) / step * step); };
    if (!uniforms_) uniforms_ = append(frame_.buffers, {});
    Bytes& buffer = frame_.buffers[*uniforms_];
    // The size of a std140 block is a whole number of vec4s.
    const UniformBlock block{*uniforms_, uint32_t(buffer.size()), round_up(bytes.size(), sizeof(glm::vec4))};
    buffer.resize(block.offset + round_up(bytes.size(), uniform_alignment));
    std::memcpy(&buffer[block.offset], bytes.data(), bytes.size());
    return block;
}

}  // namespace tessera::bench
