// A stage's buffers, textures and samplers. Each starts as one that is only read; translating a write changes its kind.
#include "pipeline/spirv/translate/interface.hpp"

namespace tessera::translator {

namespace {

constexpr uint32_t most_elements = 1024;
/// An array of structs has names for each element, so there has to be an end to them.
constexpr size_t most_uniform_names = 1 << 16;
constexpr uint32_t bytes_in_word = sizeof(uint32_t);

uint32_t count_elements(const Type& type, const std::string& name) {
    if (!type.is_array()) return 1;
    const uint64_t count = uint64_t{type.count} * count_elements(*type.element, name);
    if (count == 0 || count > most_elements) {
        refuse("\"" + name + "\" must be an array of a fixed length, up to " + std::to_string(most_elements));
    }
    return uint32_t(count);
}

ViewDimension dimension_of(const ImageType& image, const std::string& name) {
    if (image.dim == spv::DimSubpassData) return ViewDimension::D2Array;
    if (image.dim == spv::DimCube) return image.arrayed ? ViewDimension::CubeArray : ViewDimension::Cube;
    if (image.dim == spv::Dim2D) return image.arrayed ? ViewDimension::D2Array : ViewDimension::D2;
    if (image.dim == spv::Dim1D && image.arrayed) return ViewDimension::D2Array;
    if (image.arrayed) refuse("\"" + name + "\" has layers, which no 3D texture or texel buffer can; use a 2D array");
    return image.is_line() ? ViewDimension::D1 : ViewDimension::D3;
}

ResourceKind kind_of(const Module& module, const Type& type, spv::StorageClass storage) {
    if (storage == spv::StorageClassPushConstant) return ResourceKind::PushConstants;
    if (type.op == spv::OpTypeSampler) return ResourceKind::Sampler;
    if (!type.is_struct()) return ResourceKind::Texture;
    const bool uniform =
        storage == spv::StorageClassUniform && !module.decorations(type.id).has(spv::DecorationBufferBlock);
    return uniform ? ResourceKind::UniformBuffer : ResourceKind::StorageBuffer;
}

void name_uniforms(Interface& interface, const Layout& layout, NamedUniform uniform) {
    const Type& type = layout.type();
    const NamedUniform whole = uniform;
    std::vector<NamedUniform>& names = interface.shader.names.uniforms;
    if (type.is_struct()) {
        for (uint32_t i = 0; i < type.members.size(); ++i) {
            uniform.name = whole.name + (whole.name.empty() ? "" : ".") + interface.module.decorations(type.id, i).name;
            uniform.offset = whole.offset + layout.offset_of(i) * bytes_in_word;
            name_uniforms(interface, layout.member(i), uniform);
        }
    } else if (type.is_array() && (type.element->is_struct() || type.element->is_array())) {
        for (uint32_t i = 0; i < type.count && names.size() < most_uniform_names && type.words > 0; ++i) {
            uniform.name = whole.name + "[" + std::to_string(i) + "]";
            uniform.offset = whole.offset + i * layout.stride() * bytes_in_word;
            name_uniforms(interface, layout.element(), uniform);
        }
    } else if (type.element != nullptr) {
        const bool matrix = type.op == spv::OpTypeMatrix;
        (type.is_array() ? uniform.elements : matrix ? uniform.columns : uniform.rows) = type.count;
        (type.is_array() ? uniform.element_stride
         : matrix        ? uniform.column_stride
                         : uniform.row_stride) = layout.stride() * bytes_in_word;
        name_uniforms(interface, layout.element(), uniform);
    } else {
        uniform.type = scalar_type_of(type.scalar);
        names.push_back(std::move(uniform));
    }
}

/// These are inputs of four registers each, and no resources.
void add_input_attachments(Interface& interface, Id id, const Type& whole) {
    const Decorations& decorations = interface.module.decorations(id);
    CompiledShader& shader = interface.shader;
    const uint32_t count = count_elements(whole, decorations.name),
                   first = decorations.get(spv::DecorationInputAttachmentIndex);
    if (uint64_t{first} + count > limits::pass_attachments + 1) {
        refuse("\"" + decorations.name + "\" has input attachment index " + std::to_string(first) +
               ", which no pass can have");
    }
    interface.variables[id] = {Space::Handle, Layout(whole), shader.input_registers, count};
    for (uint32_t i = 0; i < count; ++i) {
        shader.inputs.push_back({Semantic::InputAttachment, scalar_type_of(whole.scalar), 4, Interpolation::Flat,
                                 Sampling::Center, uint16_t(first + i), uint16_t(shader.input_registers)});
        shader.names.inputs.push_back(decorations.name);
        shader.input_registers += 4;
    }
}

NamedResource name_resource(Interface& interface, const Instruction& variable) {
    const Module& module = interface.module;
    const Type &whole = *module.type(variable.type).element, &type = whole.without_arrays();
    const Decorations& decorations = module.decorations(variable.result);
    NamedResource named{type.is_struct() ? module.decorations(type.id).name : decorations.name,
                        kind_of(module, type, spv::StorageClass(variable[0])),
                        decorations.get(spv::DecorationDescriptorSet), decorations.get(spv::DecorationBinding)};
    named.elements = count_elements(whole, named.name);
    if (type.is_struct()) {
        const Layout layout(type, module);
        if (layout.extent() > limits::buffer_size / bytes_in_word) {
            refuse("\"" + named.name + "\" is larger than any buffer");
        }
        named.bytes = uint32_t(layout.extent()) * bytes_in_word;
        if (named.kind != ResourceKind::StorageBuffer) {
            name_uniforms(interface, layout, {"", uint32_t(interface.shader.names.resources.size())});
        }
    }
    return interface.shader.names.resources.emplace_back(std::move(named));
}

void add_elements(Shader& shader, ShaderResource resource, uint32_t count) {
    for (; resource.element < count; ++resource.element) shader.resources.push_back(resource);
}

}  // namespace

void add_resource(Interface& interface, const Instruction& variable) {
    const Id id = variable.result;
    const Type &whole = *interface.module.type(variable.type).element, &type = whole.without_arrays();
    const bool used = !interface.entry.users(id).empty();
    const bool attachment = type.image.dim == spv::DimSubpassData;
    if (attachment && !interface.variant.attachments_as_textures) {
        if (used) add_input_attachments(interface, id, whole);
        return;
    }
    const NamedResource named = name_resource(interface, variable);
    if (!used) return;

    Shader& shader = interface.shader;
    interface.variables[id] = {type.is_struct() ? Space::Buffer : Space::Handle, Layout(whole, interface.module),
                               uint32_t(shader.resources.size()), named.elements};
    ShaderResource resource{named.kind, named.group, named.binding, named.bytes, type.is_struct() ? bytes_in_word : 1};
    if (interface.variant.checks_every_access && named.kind != ResourceKind::PushConstants) resource.min_size = 0;
    if (attachment) {
        interface.frag_coord = interface.built_in_register(Semantic::FragCoord, ScalarType::Float, 4, "gl_FragCoord");
        interface.layer = interface.built_in_register(Semantic::Layer, ScalarType::Uint, 1, "gl_Layer");
    }
    if (named.kind == ResourceKind::Texture) {
        resource.dimension = dimension_of(type.image, named.name);
        resource.type = scalar_type_of(type.scalar);
        resource.multisampled = type.image.multisampled;
    }
    add_elements(shader, resource, named.elements);
    if (type.op == spv::OpTypeSampledImage && type.image.dim != spv::DimBuffer) {
        const ResourceKind sampler = type.image.depth ? ResourceKind::ComparisonSampler : ResourceKind::Sampler;
        add_elements(shader, {sampler, named.group, named.binding}, named.elements);
    }
}

}  // namespace tessera::translator
