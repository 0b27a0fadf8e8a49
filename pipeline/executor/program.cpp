#include "pipeline/executor/program.hpp"

#include <algorithm>
#include <tuple>

#include "pipeline/executor/sample_rate.hpp"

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

/// The first register of the variable with this meaning, or -1.
int register_of(const std::vector<ShaderVariable>& variables, Semantic semantic) {
    const auto found = std::ranges::find(variables, semantic, &ShaderVariable::semantic);
    return found == variables.end() ? -1 : found->first_register;
}

/// The register that feeds one component of a later stage's input, or -1.
int16_t source_of(const Shader& earlier, const ShaderVariable& input, int component) {
    const auto output = std::ranges::find_if(earlier.outputs, [&](const ShaderVariable& candidate) {
        return candidate.semantic == input.semantic && candidate.location == input.location;
    });
    if (output == earlier.outputs.end() || component >= output->components) return -1;
    return int16_t(output->first_register + component);
}

uint32_t vertex_stride_of(const std::vector<ShaderVariable>& variables) {
    uint32_t stride = 0;
    for (const ShaderVariable& variable : variables) stride = std::max<uint32_t>(stride, variable.vertex_stride);
    return stride;
}

void link_stage(LinkedStage& stage, const Shader& earlier, const Shader& shader, Isa isa) {
    stage.function = shader.functions[size_t(isa)];
    stage.input_registers = shader.input_registers;
    stage.output_registers = shader.output_registers;
    stage.input_vertices = std::min(shader.input_vertices, limits::patch_points);
    stage.input_stride = vertex_stride_of(shader.inputs);
    stage.primitive_id = register_of(shader.inputs, Semantic::PrimitiveId);

    const bool from_patch = shader.stage == ShaderStage::TessEvaluation;
    const uint32_t earlier_stride = vertex_stride_of(earlier.outputs);
    for (const ShaderVariable& input : shader.inputs) {
        if (input.semantic == Semantic::PrimitiveId || (input.vertex_stride == 0 && !from_patch)) continue;
        const uint32_t copies =
            from_patch && input.vertex_stride != 0 ? std::min(shader.input_vertices, earlier.output_vertices) : 1;
        for (int c = 0; c < input.components; ++c) {
            const int source = source_of(earlier, input, c);
            for (uint32_t k = 0; source >= 0 && k < copies; ++k) {
                stage.wires.push_back({uint16_t(source + k * earlier_stride),
                                       uint16_t(input.first_register + c + k * input.vertex_stride)});
            }
        }
    }
}

void link_tessellation(Program& program, const Shader& vertex, const Shader& control, const Shader& evaluation,
                       Isa isa) {
    link_stage(program.control, vertex, control, isa);
    program.control.side_effects = control.traits.has_side_effects;
    program.control.outer_levels = register_of(control.outputs, Semantic::OuterLevels);
    program.control.inner_levels = register_of(control.outputs, Semantic::InnerLevels);
    link_stage(program.evaluation, control, evaluation, isa);
    program.evaluation.tess_coord = register_of(evaluation.inputs, Semantic::TessCoord);
}

void link_geometry(GeometryStage& stage, const Shader& earlier, const Shader& shader, Isa isa) {
    link_stage(stage, earlier, shader, isa);
    stage.invocations = std::clamp(shader.invocations, 1U, limits::geometry_invocations);
    stage.output_stride = vertex_stride_of(shader.outputs);
    stage.topology = shader.output_topology;
    stage.invocation_index = register_of(shader.inputs, Semantic::InvocationIndex);
    stage.emitted = register_of(shader.outputs, Semantic::Emitted);
    stage.output_vertices = stage.emitted < 0 ? 0 : std::min(shader.output_vertices, limits::geometry_vertices);
}

void link_stream_output(Program& program, const Shader& last, std::span<const StreamOutputLayout> layouts) {
    for (size_t buffer = 0; buffer < std::min<size_t>(layouts.size(), limits::stream_buffers); ++buffer) {
        for (const StreamOutputElement& element : layouts[buffer].elements) {
            if (element.output >= last.outputs.size()) continue;
            const ShaderVariable& output = last.outputs[element.output];
            if (uint64_t{element.offset} + 4 * output.components > layouts[buffer].stride) continue;
            program.stream_strides[buffer] = layouts[buffer].stride;
            for (uint32_t c = 0; c < output.components; ++c) {
                program.captured.push_back({uint16_t(output.first_register + c), output.type == ScalarType::Float,
                                            uint8_t(buffer), element.offset + 4 * c});
            }
        }
    }
}

void link_last_outputs(Program& program, const Shader& shader) {
    program.position = register_of(shader.outputs, Semantic::Position);
    program.point_size = register_of(shader.outputs, Semantic::PointSize);
    program.layer = register_of(shader.outputs, Semantic::Layer);
    program.primitive_id = register_of(shader.outputs, Semantic::PrimitiveId);
    for (const ShaderVariable& output : shader.outputs) {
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
    return semantic == User || semantic == PointSize || semantic == ClipDistance || semantic == CullDistance ||
           semantic == Layer;
}

std::vector<VaryingComponent> list_varyings(const Shader& vertex, const Shader& fragment) {
    std::vector<VaryingComponent> components;
    for (const ShaderVariable& input : fragment.inputs) {
        if (!travels_as_varying(input.semantic)) continue;
        const bool flat = input.type != ScalarType::Float || input.interpolation == Interpolation::Flat;
        for (int c = 0; c < input.components && components.size() < limits::varying_components; ++c) {
            components.push_back({flat ? Sampling::Center : input.sampling,
                                  flat ? Interpolation::Flat : input.interpolation, source_of(vertex, input, c),
                                  uint16_t(input.first_register + c)});
        }
    }
    std::ranges::sort(components, {},
                      [](const VaryingComponent& c) { return std::tuple(c.sampling, c.interpolation, c.input); });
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
    program.per_sample = runs_for_each_sample(shader);
    program.input_registers = shader.input_registers;
    program.output_registers = shader.output_registers;
    for (const ShaderVariable& input : shader.inputs) {
        using enum Semantic;
        if (!travels_as_varying(input.semantic)) program.built_ins.push_back(input);
        program.reads_primitive_id |= input.semantic == PrimitiveId;
        program.reads_sample_mask |= input.semantic == SampleMask;
    }
    program.colors.fill({.components = 0});
    for (const ShaderVariable& output : shader.outputs) {
        if (output.semantic == Semantic::FragDepth) program.depth_output = output.first_register;
        if (output.semantic == Semantic::SampleMask) program.sample_mask_output = output.first_register;
        if (output.semantic == Semantic::User && output.location < limits::color_targets) {
            program.colors[output.location] = output;
        }
    }
}

}  // namespace

uint32_t Program::assembled_corners(Topology topology) const {
    return topology == Topology::PatchList ? std::max(control.input_vertices, 1U) : vertices_per_primitive(topology);
}

uint32_t Program::final_corners(Topology topology) const {
    if (geometry) return vertices_per_primitive(geometry.topology);
    if (evaluation) return vertices_per_primitive(evaluation.state);
    const uint32_t corners = assembled_corners(topology);
    return corners > 3 ? corners / 2 : corners;
}

Program link_program(const ProgramDescription& description, Isa isa) {
    static const Shader none;
    const auto shader = [&](ShaderStage stage) -> const Shader& {
        const Shader* const given = description.shaders[size_t(stage)];
        return given != nullptr && *given ? *given : none;
    };
    using enum ShaderStage;
    Program program;
    const Shader* last = &shader(Vertex);
    program.vertex_function = last->functions[size_t(isa)];
    program.vertex_side_effects = last->traits.has_side_effects;
    program.input_registers = last->input_registers;
    program.output_registers = last->output_registers;
    link_vertex_inputs(program, *last, description.streams, description.elements);
    if (shader(TessControl) && shader(TessEvaluation)) {
        link_tessellation(program, *last, shader(TessControl), shader(TessEvaluation), isa);
        program.evaluation.state = description.tessellation;
        last = &shader(TessEvaluation);
    }
    if (shader(Geometry)) {
        link_geometry(program.geometry, *last, shader(Geometry), isa);
        last = &shader(Geometry);
    }
    link_last_outputs(program, *last);
    link_stream_output(program, *last, description.stream_output);
    link_varyings(program, *last, shader(Fragment));
    link_fragment(program.fragment, shader(Fragment), isa);
    return program;
}

}  // namespace tessera::executor
