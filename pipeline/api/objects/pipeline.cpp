#include "pipeline/api/objects/pipeline.hpp"

#include <algorithm>

#include "pipeline/api/objects/texture.hpp"

namespace tessera {

namespace detail {

namespace {

using executor::VertexElement;

void check_buffer_layout(const Object& pipeline, uint32_t slot, const VertexBufferLayout& buffer) {
    check_enum(pipeline, "a vertex buffer's step_mode", buffer.step_mode, StepMode::Instance);
    if (buffer.stride > limits::vertex_stride) {
        refuse("{}: the stride of vertex buffer {} is {}, but the limit is {}; split the attributes among buffers",
               pipeline, slot, buffer.stride, limits::vertex_stride);
    }
}

void check_element(const Object& pipeline, const VertexElement& element, uint32_t stride) {
    if (element.format == Format::Undefined || element.format > last_format || format_info(element.format).depth ||
        format_info(element.format).compressed()) {
        refuse(
            "{}: the attribute at location {} has format {}, which is not a VertexFormat; name one, such as Float32x3",
            pipeline, element.location, element.format);
    }
    if (element.location >= limits::vertex_attributes) {
        refuse(
            "{}: an attribute has location {}, but the limit is {} attributes; pack values together or use a storage "
            "buffer",
            pipeline, element.location, limits::vertex_attributes);
    }
    const uint64_t end = uint64_t{element.offset} + format_info(element.format).bytes;
    const uint32_t room = stride == 0 ? limits::vertex_stride : stride;
    if (end > room) {
        refuse(
            "{}: the attribute at location {} takes bytes {} to {}, but the {} of vertex buffer {} is {}; check its "
            "offset and format",
            pipeline, element.location, element.offset, end, stride == 0 ? "largest stride" : "stride", element.stream,
            room);
    }
}

std::vector<VertexElement> list_elements(const Object& pipeline, const std::vector<VertexBufferLayout>& buffers) {
    if (buffers.size() > limits::vertex_buffers) {
        refuse("{}: it has {} vertex buffers, but the limit is {}; interleave attributes", pipeline, buffers.size(),
               limits::vertex_buffers);
    }
    std::vector<VertexElement> elements;
    for (uint32_t slot = 0; slot < buffers.size(); ++slot) {
        check_buffer_layout(pipeline, slot, buffers[slot]);
        for (const VertexAttribute& attribute : buffers[slot].attributes) {
            const uint32_t location = attribute.location.value_or(elements.empty() ? 0 : elements.back().location + 1);
            if (std::ranges::find(elements, location, &VertexElement::location) != elements.end()) {
                refuse("{}: two attributes have location {}; give each its own", pipeline, location);
            }
            elements.push_back({location, slot, attribute.offset, Format(attribute.format)});
            check_element(pipeline, elements.back(), buffers[slot].stride);
        }
    }
    return elements;
}

void check_attributes_feed(const Object& pipeline, const Shader& shader, const std::vector<VertexElement>& elements) {
    for (const ShaderVariable& input : shader.inputs) {
        if (input.semantic != Semantic::User) continue;
        const auto element = std::ranges::find(elements, input.location, &VertexElement::location);
        if (element == elements.end()) {
            refuse(
                "{}: the vertex shader reads location {}, but none of the {} attributes has it; add one to `buffers`",
                pipeline, input.location, elements.size());
        }
        if (const ScalarType given = format_info(element->format).scalar_type(); given != input.type) {
            refuse(
                "{}: the attribute at location {} gives {}, but the vertex shader takes {}; change its format or the "
                "parameter's type",
                pipeline, input.location, given, input.type);
        }
    }
}

std::vector<StreamLayout> lay_out_streams(const std::vector<VertexBufferLayout>& buffers,
                                          const std::vector<VertexElement>& elements) {
    std::vector<StreamLayout> streams;
    streams.reserve(buffers.size());
    for (const VertexBufferLayout& buffer : buffers) streams.push_back({{buffer.stride, buffer.step_mode}});
    for (const VertexElement& element : elements) {
        StreamLayout& stream = streams[element.stream];
        stream.begin = stream.end == 0 ? element.offset : std::min(stream.begin, element.offset);
        stream.end = std::max(stream.end, element.offset + format_info(element.format).bytes);
    }
    return streams;
}

bool has_writable_resource(const Shader& shader) {
    return std::ranges::any_of(shader.resources, [](const ShaderResource& resource) {
        return resource.kind == ResourceKind::WritableStorageBuffer || resource.kind == ResourceKind::WritableTexture;
    });
}

StageShaders shaders_of(const RenderPipelineDescriptor& descriptor) {
    const auto given = [](const Shader& shader) { return shader ? &shader : nullptr; };
    return {given(descriptor.shaders.vertex), given(descriptor.tessellation.control),
            given(descriptor.tessellation.evaluation), given(descriptor.geometry), given(descriptor.shaders.fragment)};
}

}  // namespace

StageResources resources_of(const Shader& shader) {
    StageResources resources{.list = shader.resources, .code = shader.code};
    for (const ShaderResource& resource : shader.resources) {
        resources.groups |= resource.kind == ResourceKind::PushConstants ? push_constant_bit : 1U << resource.group;
    }
    return resources;
}

PipelineObject::PipelineObject(Id its_device, const RenderPipelineDescriptor& descriptor, Isa isa)
    : Object(noun, its_device, descriptor.label), targets(descriptor.targets) {
    const StageShaders shaders = shaders_of(descriptor);
    check_shaders(*this, shaders, !descriptor.primitive.rasterizer_discard);
    check_stages(*this, descriptor, shaders);
    const std::vector<VertexElement> elements = list_elements(*this, descriptor.buffers);
    check_attributes_feed(*this, descriptor.shaders.vertex, elements);
    check_state(*this, descriptor);

    streams = lay_out_streams(descriptor.buffers, elements);
    const std::vector<executor::VertexStream> plain_streams(streams.begin(), streams.end());
    program = executor::link_program(
        {shaders, plain_streams, elements, descriptor.tessellation.state, descriptor.stream_output}, isa);
    state.program = &program;
    state.primitive = descriptor.primitive;
    state.depth_stencil = descriptor.depth_stencil;
    state.multisample = descriptor.multisample;
    std::ranges::copy(targets, state.targets.begin());

    shader_isa = descriptor.shaders.vertex.compiled_for[size_t(isa)];
    for (const Shader* shader : shaders) {
        if (shader == nullptr) continue;
        stages[size_t(shader->stage)] = resources_of(*shader);
        writes_memory |= has_writable_resource(*shader);
        geometry_reads_textures |=
            shader->stage != ShaderStage::Fragment &&
            std::ranges::count(shader->resources, ResourceKind::Texture, &ShaderResource::kind) > 0;
        shader_isa = std::min(shader_isa, shader->compiled_for[size_t(isa)]);
    }
    const Shader& fragment = descriptor.shaders.fragment;
    if (!fragment) return;
    std::ranges::copy_if(fragment.inputs, std::back_inserter(input_attachments),
                         [](const ShaderVariable& input) { return input.semantic == Semantic::InputAttachment; });
    has_color_outputs = std::ranges::count(fragment.outputs, Semantic::User, &ShaderVariable::semantic) > 0;
}

bool writes_depth(const DepthStencilState& state) { return state.format != Format::Undefined && state.depth_write; }

bool writes_stencil(const DepthStencilState& state) {
    const auto writes = [](const StencilFace& face) {
        return face.write_mask != 0 && (face.fail_op != StencilOp::Keep || face.depth_fail_op != StencilOp::Keep ||
                                        face.pass_op != StencilOp::Keep);
    };
    return state.format != Format::Undefined && (writes(state.stencil_front) || writes(state.stencil_back));
}

}  // namespace detail

const std::string& RenderPipeline::label() const { return detail::object_of(*this, "RenderPipeline::label").label; }
Isa RenderPipeline::shader_isa() const { return detail::object_of(*this, "RenderPipeline::shader_isa").shader_isa; }

}  // namespace tessera
