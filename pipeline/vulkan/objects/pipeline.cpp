#include "pipeline/vulkan/objects/pipeline.hpp"

namespace tessera::vulkan {

namespace {

ResourceSource::Kind kind_of(const ShaderResource& resource) {
    switch (resource.kind) {
        case ResourceKind::PushConstants: return ResourceSource::PushConstants;
        case ResourceKind::Texture:
        case ResourceKind::WritableTexture: return ResourceSource::Image;
        case ResourceKind::Sampler:
        case ResourceKind::ComparisonSampler: return ResourceSource::Sampler;
        default: return ResourceSource::Buffer;
    }
}

/// Those that fail are null, and the others are made all the same.
template <class Info>
VkResult create_pipelines(Device& device, VkPipelineCache cache, std::span<const Info> infos,
                          const VkAllocationCallbacks* callbacks, VkPipeline* pipelines) {
    std::fill_n(pipelines, infos.size(), nullptr);
    // Allocation callbacks may be called only on the program's own thread.
    const unsigned threads = device.callbacks(callbacks) != nullptr ? 1 : device.queue.threads();
    spirv::compile_together(threads, infos.size(),
                            [&](size_t i) { device.create(callbacks, &pipelines[i], device, infos[i], cache); });
    return VK_SUCCESS;
}

}  // namespace

Pipeline::Pipeline(Device& device, const VkGraphicsPipelineCreateInfo& info, PipelineCache* cache)
    : state(info),
      device_(device),
      layout_(*info.layout),
      sources_({info.pStages, info.stageCount}, state.patch_points),
      variant_{.untyped_constants = true,
               .shades_each_sample = state.shades_each_sample,
               .attachments_as_textures = !info.renderPass->subpasses.at(info.subpass).inputs_in_tile},
      usual_(build(cache)) {}

Pipeline::Pipeline(Device& device, const VkComputePipelineCreateInfo& info, PipelineCache* cache)
    : state(),
      device_(device),
      layout_(*info.layout),
      sources_({&info.stage, 1}, 0),
      variant_{.untyped_constants = true},
      usual_(build(cache)) {}

const Executable& Pipeline::checked() {
    const std::scoped_lock lock(mutex_);
    variant_.checks_every_access = true;
    if (!checked_) checked_ = std::make_unique<Executable>(build(nullptr));
    return *checked_;
}

Executable Pipeline::build(PipelineCache* cache) const {
    const Stages stages = sources_.compile(device_, variant_, cache);
    Executable made{.compute_function = stages.back().shader.functions[size_t(device_.isa)], .uses = state.uses};
    if (made.compute_function == nullptr) made.program = link(stages);
    for (size_t stage = 0; stage < stages.size(); ++stage) {
        const Shader& shader = stages[stage].shader;
        made.code.push_back(shader.code);
        made.first_resource[stage] = uint32_t(made.resources.size());
        made.uses |= use_if(shader.traits.has_side_effects, WritesMemory);
        for (const ShaderResource& resource : shader.resources) {
            const ResourceSource& source = made.resources.emplace_back(source_of(resource));
            made.uses |= use_if(source.kind == ResourceSource::Image && shader.stage != ShaderStage::Fragment,
                                GeometryReadsImages);
            if (source.kind == ResourceSource::PushConstants) {
                made.push_constant_bytes = std::max(made.push_constant_bytes, resource.min_size);
            }
        }
    }
    if (made.push_constant_bytes > limits::push_constant_bytes) {
        refuse("a shader has {} bytes of push constants, but the limit is {}", made.push_constant_bytes,
               limits::push_constant_bytes);
    }
    return made;
}

ResourceSource Pipeline::source_of(const ShaderResource& resource) const {
    const ResourceSource::Kind kind = kind_of(resource);
    if (kind == ResourceSource::PushConstants) return {kind};
    if (resource.group >= layout_.sets.size()) {
        refuse("a shader uses descriptor set {}, but its pipeline's layout has {}", resource.group,
               layout_.sets.size());
    }
    const SetLayout::Slot& slot = layout_.sets[resource.group]->slot(resource.binding);
    if (slot.count == 0 || holds_buffer(slot.type) != (kind == ResourceSource::Buffer)) {
        refuse("a shader takes {} at set {}, binding {}, but its pipeline's layout has none there",
               kind == ResourceSource::Buffer ? "a buffer" : "an image or a sampler", resource.group, resource.binding);
    }
    // The layout's array may be the shorter one, as long as the shader does not read past it.
    const uint32_t element = std::min(resource.element, slot.count - 1);
    return {is_dynamic(slot.type) ? ResourceSource::DynamicBuffer : kind, resource.group, slot.first + element,
            slot.first_dynamic + element, resource.min_size};
}

executor::Program Pipeline::link(const Stages& stages) const {
    const auto& [vertex, control, evaluation, geometry, fragment, compute] = stages;
    if (!vertex.shader) refuse("a graphics pipeline has no vertex shader");
    const spirv::Stage& last = geometry.shader ? geometry : evaluation.shader ? evaluation : vertex;
    executor::ProgramDescription description{
        .shaders = {&vertex.shader, &control.shader, &evaluation.shader, &geometry.shader, &fragment.shader},
        .streams = state.streams,
        .elements = state.elements,
        .stream_output = last.shader.stream_output};
    if (evaluation.shader) {
        description.tessellation = spirv::merge_modes(control, evaluation);
        FrontFace& winding = description.tessellation.winding;
        if (state.domain_origin_at_top) winding = winding == FrontFace::Ccw ? FrontFace::Cw : FrontFace::Ccw;
    }
    return executor::link_program(description, device_.isa);
}

VkResult create_graphics_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                   const VkGraphicsPipelineCreateInfo* infos, const VkAllocationCallbacks* callbacks,
                                   VkPipeline* pipelines) {
    return create_pipelines(*device, cache, std::span(infos, count), callbacks, pipelines);
}

VkResult create_compute_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                  const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* callbacks,
                                  VkPipeline* pipelines) {
    return create_pipelines(*device, cache, std::span(infos, count), callbacks, pipelines);
}

void destroy_pipeline(VkDevice, VkPipeline pipeline, const VkAllocationCallbacks*) { destroy_object(pipeline); }

}  // namespace tessera::vulkan
