#include "scene/render/deformer.hpp"

#include <utility>

#include "scene/render/shaders/deform.hpp"

namespace tessera::scene {
namespace {

template <class Vector>
void append_padded(std::vector<glm::vec4>& to, std::span<const Vector> values) {
    for (const Vector& value : values) {
        glm::vec4& padded = to.emplace_back(0);
        for (int i = 0; i < Vector::length(); ++i) padded[i] = value[i];
    }
}

RenderPipelineDescriptor describe_stream(const std::vector<std::pair<Attribute*, Buffer*>>& flows) {
    RenderPipelineDescriptor descriptor{
        .shaders = {flows.size() == 1 ? morph_shader(flows[0].first->components) : skin_shader()},
        .primitive = {.topology = Topology::PointList, .rasterizer_discard = true},
        .label = "deform"};
    for (const auto& [attribute, output] : flows) {
        const auto index = uint32_t(descriptor.buffers.size());
        descriptor.buffers.push_back(attribute->layout());
        descriptor.stream_output.push_back({.stride = attribute->components * 4, .elements = {{.output = index + 1}}});
    }
    return descriptor;
}

}  // namespace

void Deformer::add(Deformed& result, const Primitive& primitive, const Shape& rest, std::span<const float> weights,
                   const Buffer& joint_rows) {
    Shape& shape = result.shape = rest;
    uint32_t slot = 0;
    morph<glm::vec3>(shape.position, result, slot++, primitive, weights, &MorphTarget::positions);
    morph<glm::vec3>(shape.normal, result, slot++, primitive, weights, &MorphTarget::normals);
    morph<glm::vec3>(shape.tangent, result, slot++, primitive, weights, &MorphTarget::tangents);
    morph<glm::vec4>(shape.color, result, slot++, primitive, weights, &MorphTarget::colors);
    for (size_t set = 0; set < primitive.uvs.size(); ++set) {
        morph<glm::vec2>(shape.uvs[set], result, slot++, primitive, weights, [set](const MorphTarget& target) {
            return set < target.uvs.size() ? target.uvs[set] : std::span<const glm::vec2>();
        });
    }
    if (joint_rows) skin(result, primitive, joint_rows);
}

template <class Vector>
void Deformer::morph(Attribute& attribute, Deformed& result, uint32_t slot, const Primitive& primitive,
                     std::span<const float> weights, const Deltas<Vector>& deltas_of) {
    std::vector<ActiveTarget> active;
    uint32_t first_delta = 0;
    for (size_t i = 0; i < primitive.targets.size(); ++i) {
        const auto count = uint32_t(deltas_of(primitive.targets[i]).size());
        if (count != 0 && weights[i] != 0) active.push_back({first_delta, weights[i]});
        first_delta += count;
    }
    if (active.empty() || !attribute.varies()) return;

    Buffer& deltas = deltas_[{&primitive, slot}];
    if (!deltas) {
        std::vector<glm::vec4> padded;
        padded.reserve(first_delta);
        for (const MorphTarget& target : primitive.targets) append_padded(padded, deltas_of(target));
        deltas = device_.create_buffer(padded, BufferUsage::Storage, "morph targets");
    }
    morphs_.push_back(make_job({{&attribute, &result.morphed[slot]}}, uint32_t(primitive.positions.size()),
                               {deltas, device_.create_buffer(active, BufferUsage::Storage)}));
}

void Deformer::skin(Deformed& result, const Primitive& primitive, const Buffer& joint_rows) {
    Buffer& influences = influences_[&primitive];
    if (!influences) {
        std::vector<Influences> all;
        for (const std::vector<Influences>& set : primitive.influences) all.insert(all.end(), set.begin(), set.end());
        influences = device_.create_buffer(all, BufferUsage::Storage, "influences");
    }
    auto& [position, normal, tangent] = result.skinned;
    Shape& shape = result.shape;
    skins_.push_back(make_job({{&shape.position, &position}, {&shape.normal, &normal}, {&shape.tangent, &tangent}},
                              uint32_t(primitive.positions.size()), {influences, joint_rows}));
}

/// Each attribute flows into its buffer, and is then read from there.
Deformer::Job Deformer::make_job(const std::vector<std::pair<Attribute*, Buffer*>>& flows, uint32_t vertex_count,
                                 const std::array<Buffer, 2>& data) {
    std::vector<uint32_t> key;
    for (const auto& [attribute, output] : flows) key.insert(key.end(), {attribute->stride, attribute->components});
    RenderPipeline& pipeline = pipelines_[key];
    if (!pipeline) pipeline = device_.create_render_pipeline(describe_stream(flows));

    const BindGroup group = device_.create_bind_group({{{0, BufferSlice(data[0])}, {1, BufferSlice(data[1])}}});
    Job job{pipeline, group, {}, {}, vertex_count};
    for (const auto& [attribute, output] : flows) {
        if (!*output) {
            const uint64_t size = uint64_t{4} * attribute->components * vertex_count;
            *output = device_.create_buffer({size, BufferUsage::StreamOutput | BufferUsage::Vertex, "posed vertices"});
        }
        job.inputs.push_back(attribute->buffer);
        job.outputs.emplace_back(*output);
        if (attribute->varies()) attribute->buffer = *output;
    }
    return job;
}

void Deformer::run() {
    if (morphs_.empty() && skins_.empty()) return;
    // A pass needs an attachment, although nothing is drawn.
    const Texture unused = device_.create_texture({.size = {1, 1}, .format = Format::R8Unorm});
    CommandEncoder encoder = device_.create_command_encoder();
    for (const std::vector<Job>& jobs : {std::exchange(morphs_, {}), std::exchange(skins_, {})}) {
        encoder.render_pass({.colors = {{unused}}, .label = "deform"}, [&](RenderPass& pass) {
            for (const Job& job : jobs) {
                pass.set_pipeline(job.pipeline);
                pass.set_bind_group(0, job.data);
                pass.set_push_constants(job.vertex_count);
                for (uint32_t slot = 0; slot < job.inputs.size(); ++slot) {
                    pass.set_vertex_buffer(slot, job.inputs[slot]);
                }
                pass.stream_output({.buffers = job.outputs}, [&] { pass.draw(job.vertex_count); });
            }
        });
    }
    device_.queue().submit(encoder.finish());
}

}  // namespace tessera::scene
