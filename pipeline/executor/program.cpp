#include "pipeline/executor/program.hpp"

#include <algorithm>
#include <tuple>

namespace tessera::executor {

namespace {

/// One component on its way from the vertex shader to the fragment shader.
struct VaryingComponent {
    Sampling sampling;
    Interpolation interpolation;
    int16_t source;
    uint16_t input;
};

void link_vertex_inputs(Program& program, const Shader& shader, std::span<const VertexStream> streams,
                        std::span<const VertexElement> elements) {
    for (const ShaderVariable& input : shader.inputs) {
        if (input.semantic == Semantic::VertexIndex) program.vertex_index = input.first_register;
        if (input.semantic == Semantic::InstanceIndex) program.instance_index = input.first_register;
        if (input.semantic != Semantic::User) continue;
        const auto element = std::ranges::find(elements, input.location, &VertexElement::location);
        const bool fed = element != elements.end() && element->stream < streams.size();
        program.attributes.push_back(fed ? AttributeFetch{*element, streams[element->stream], input}
                                         : AttributeFetch{.input = input});
    }
}

void link_vertex_outputs(Program& program, const Shader& shader) {
    for (const ShaderVariable& output : shader.outputs) {
        if (output.semantic == Semantic::Position) program.position = output.first_register;
        if (output.semantic == Semantic::PointSize) program.point_size = output.first_register;
        if (output.semantic != Semantic::ClipDistance && output.semantic != Semantic::CullDistance) continue;
        auto& distances = output.semantic == Semantic::ClipDistance ? program.clip_distances : program.cull_distances;
        for (int c = 0; c < output.components; ++c) {
            if (program.clip_distances.size() + program.cull_distances.size() == limits::clip_and_cull_distances) break;
            distances.push_back(uint16_t(output.first_register + c));
        }
    }
}

/// The geometry stage hands these to the tiles in its vertices.
bool travels_as_varying(Semantic semantic) {
    using enum Semantic;
    return semantic == User || semantic == PointSize || semantic == ClipDistance || semantic == CullDistance;
}

int16_t varying_source(const Shader& vertex, const ShaderVariable& input, int component) {
    const auto output = std::ranges::find_if(vertex.outputs, [&](const ShaderVariable& candidate) {
        return candidate.semantic == input.semantic && candidate.location == input.location;
    });
    if (output == vertex.outputs.end() || component >= output->components) return -1;
    return int16_t(output->first_register + component);
}

std::vector<VaryingComponent> list_varyings(const Shader& vertex, const Shader& fragment) {
    std::vector<VaryingComponent> components;
    for (const ShaderVariable& input : fragment.inputs) {
        if (!travels_as_varying(input.semantic)) continue;
        const bool flat = input.type != ScalarType::Float || input.interpolation == Interpolation::Flat;
        for (int c = 0; c < input.components && components.size() < limits::varying_components; ++c) {
            components.push_back({flat ? Sampling::Center : input.sampling,
                                  flat ? Interpolation::Flat : input.interpolation, varying_source(vertex, input, c),
                                  uint16_t(input.first_register + c)});
        }
    }
    std::ranges::stable_sort(components, {},
                             [](const VaryingComponent& c) { return std::tuple(c.sampling, c.interpolation); });
    return components;
}

void link_varyings(Program& program, const Shader& vertex, const Shader& fragment) {
    std::vector<raster::VaryingGroup>& groups = program.fragment.varyings;
    for (const VaryingComponent& component : list_varyings(vertex, fragment)) {
        if (groups.empty() || groups.back().count == 4 || groups.back().sampling != component.sampling ||
            groups.back().interpolation != component.interpolation) {
            groups.push_back({component.interpolation, component.sampling});
            program.varying_sources.push_back({-1, -1, -1, -1});
        }
        program.varying_sources.back()[groups.back().count] = component.source;
        groups.back().input[groups.back().count++] = component.input;
    }
}

void link_fragment(raster::FragmentProgram& program, const Shader& shader, Isa isa) {
    program.function = shader.functions[size_t(isa)];
    program.traits = shader.traits;
    program.input_registers = shader.input_registers;
    program.output_registers = shader.output_registers;
    for (const ShaderVariable& input : shader.inputs) {
        using enum Semantic;
        if (!travels_as_varying(input.semantic)) program.built_ins.push_back(input);
        program.per_sample |= input.sampling == Sampling::Sample || input.semantic == SampleIndex ||
                              input.semantic == SamplePosition || input.semantic == InputAttachment;
        program.reads_primitive_id |= input.semantic == PrimitiveId;
        program.reads_sample_mask |= input.semantic == SampleMask;
    }
    program.colors.fill({.components = 0});
    for (const ShaderVariable& output : shader.outputs) {
        if (output.semantic == Semantic::FragDepth) program.depth_output = output.first_register;
        if (output.semantic == Semantic::SampleMask) program.sample_mask_output = output.first_register;
        if (output.semantic == Semantic::User && output.location < limits::color_targets)
            program.colors[output.location] = output;
    }
}

}  // namespace

Program link_program(const Shader& vertex, const Shader& fragment, std::span<const VertexStream> streams,
                     std::span<const VertexElement> elements, Isa isa) {
    Program program;
    program.vertex_function = vertex.functions[size_t(isa)];
    program.vertex_side_effects = vertex.traits.has_side_effects;
    program.input_registers = vertex.input_registers;
    program.output_registers = vertex.output_registers;
    link_vertex_inputs(program, vertex, streams, elements);
    link_vertex_outputs(program, vertex);
    link_varyings(program, vertex, fragment);
    link_fragment(program.fragment, fragment, isa);
    return program;
}

}  // namespace tessera::executor
