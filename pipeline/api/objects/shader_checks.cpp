// What a pipeline requires of its shaders, each by itself and as a pair.
#include <algorithm>
#include <bit>

#include "pipeline/api/objects/pipeline.hpp"
#include "pipeline/executor/transfer/memory.hpp"

namespace tessera::detail {

namespace {

struct StageOf {
    const Object& pipeline;
    ShaderStage stage;

    [[nodiscard]] std::string name() const {
        return message("the {} shader of {}", stage == ShaderStage::Vertex ? "vertex" : "fragment", pipeline);
    }
};

/// The four ends of the two stages, as bits.
enum Place : uint8_t { VertexIn = 1, VertexOut = 2, FragmentIn = 4, FragmentOut = 8 };

struct SemanticRule {
    std::string_view name;
    unsigned places;
    uint8_t components;  ///< 0 for any number.
    bool repeats;
};

constexpr std::array<SemanticRule, size_t(Semantic::InputAttachment) + 1> semantic_rules{{
    {"a plain value", VertexIn | VertexOut | FragmentIn | FragmentOut, 0, true},
    {"VertexIndex", VertexIn, 1, false},
    {"InstanceIndex", VertexIn, 1, false},
    {"Position", VertexOut, 4, false},
    {"PointSize", VertexOut | FragmentIn, 1, false},
    {"ClipDistance", VertexOut | FragmentIn, 0, true},
    {"CullDistance", VertexOut | FragmentIn, 0, true},
    {"FragCoord", FragmentIn, 4, false},
    {"FrontFacing", FragmentIn, 1, false},
    {"PointCoord", FragmentIn, 2, false},
    {"PrimitiveId", FragmentIn, 1, false},
    {"SampleIndex", FragmentIn, 1, false},
    {"SamplePosition", FragmentIn, 2, false},
    {"SampleMask", FragmentIn | FragmentOut, 1, false},
    {"FragDepth", FragmentOut, 1, false},
    {"InputAttachment", FragmentIn, 0, true},
}};

void check_variables(const StageOf& shader, const std::vector<ShaderVariable>& variables, uint32_t registers,
                     Place place) {
    const std::string_view verb = place == VertexIn || place == FragmentIn ? "takes" : "returns";
    for (const ShaderVariable& variable : variables) {
        check_enum(shader, "a variable's semantic", variable.semantic, Semantic::InputAttachment);
        const SemanticRule& rule = semantic_rules[size_t(variable.semantic)];
        if ((rule.places & place) == 0) {
            refuse("{}: it {} {}, which this stage cannot; see <tessera/shader/variables.hpp> for where each belongs",
                   shader, verb, rule.name);
        }
        if (!rule.repeats && std::ranges::count(variables, variable.semantic, &ShaderVariable::semantic) > 1)
            refuse("{}: it {} {} more than once; keep one", shader, verb, rule.name);
        const bool well_sized = rule.components == 0 ? variable.components >= 1 && variable.components <= 4
                                                     : variable.components == rule.components;
        if (!well_sized || uint32_t{variable.first_register} + variable.components > registers) {
            refuse(
                "{}: it {} {} as {} components from register {} of {}, which does not fit; make Shaders with "
                "make_vertex_shader() and make_fragment_shader()",
                shader, verb, rule.name, variable.components, variable.first_register, registers);
        }
    }
}

void check_resource(const StageOf& shader, const ShaderResource& resource) {
    check_enum(shader, "a resource's kind", resource.kind, ResourceKind::ComparisonSampler);
    if (resource.group >= limits::bind_groups) {
        refuse("{}: it uses bind group {}, but the limit is {} groups; they count from 0", shader, resource.group,
               limits::bind_groups);
    }
    if (resource.kind == ResourceKind::PushConstants && resource.min_size > limits::push_constant_bytes) {
        refuse("{}: its push constants take {} bytes, but the limit is {}; use a Uniform", shader, resource.min_size,
               limits::push_constant_bytes);
    }
    if (!std::has_single_bit(resource.alignment) || resource.alignment > executor::Memory::alignment) {
        refuse("{}: a buffer needs alignment {}, but that must be a power of two up to {}; relax its type's alignas",
               shader, resource.alignment, executor::Memory::alignment);
    }
}

void check_stage(const StageOf& subject, const Shader& shader) {
    if (shader.stage != subject.stage)
        refuse("{}: it was made for the other stage; give the vertex shader first, then the fragment shader", subject);
    if (std::ranges::count(shader.functions, nullptr) > 0)
        refuse("{}: it lacks a function for some instruction set; fill every entry of Shader::functions", subject);
    const bool vertex = shader.stage == ShaderStage::Vertex;
    check_variables(subject, shader.inputs, shader.input_registers, vertex ? VertexIn : FragmentIn);
    check_variables(subject, shader.outputs, shader.output_registers, vertex ? VertexOut : FragmentOut);
    for (const ShaderResource& resource : shader.resources) check_resource(subject, resource);
}

uint32_t count_components(const std::vector<ShaderVariable>& variables, std::initializer_list<Semantic> semantics) {
    uint32_t total = 0;
    for (const ShaderVariable& variable : variables) {
        if (std::ranges::count(semantics, variable.semantic) > 0) total += variable.components;
    }
    return total;
}

void check_vertex_outputs(const StageOf& subject, const Shader& shader) {
    if (std::ranges::count(shader.outputs, Semantic::Position, &ShaderVariable::semantic) == 0)
        refuse("{}: it returns no Position; return a Vec4, a VertexOutput or a struct with a Position member", subject);
    const uint32_t distances = count_components(shader.outputs, {Semantic::ClipDistance, Semantic::CullDistance});
    if (distances > limits::clip_and_cull_distances) {
        refuse("{}: it returns {} clip and cull distances, but the limit is {}; discard fragments for the rest",
               subject, distances, limits::clip_and_cull_distances);
    }
}

void check_varyings(const StageOf& subject, const Shader& vertex, const Shader& fragment) {
    using enum Semantic;
    const uint32_t components =
        count_components(fragment.inputs, {User, PointSize, ClipDistance, CullDistance, PointCoord, PrimitiveId});
    if (components > limits::varying_components) {
        refuse("{}: it takes {} varying components, but the limit is {}; read flat data from a storage buffer", subject,
               components, limits::varying_components);
    }
    for (const ShaderVariable& input : fragment.inputs) {
        if ((semantic_rules[size_t(input.semantic)].places & VertexOut) == 0) continue;
        const std::string_view what = input.semantic == User ? "varying" : semantic_rules[size_t(input.semantic)].name;
        const ShaderVariable* output = find_variable(vertex.outputs, input.semantic, input.location);
        if (output == nullptr) {
            refuse("{}: it takes {} {}, which the vertex shader does not return; let both stages use one struct",
                   subject, what, input.location);
        }
        if (output->type != input.type || output->components != input.components) {
            refuse(
                "{}: it takes {} {} as {} x {}, but the vertex shader returns {} x {}; let both stages use one struct",
                subject, what, input.location, input.components, input.type, output->components, output->type);
        }
    }
}

}  // namespace

const ShaderVariable* find_variable(const std::vector<ShaderVariable>& variables, Semantic semantic,
                                    uint32_t location) {
    const auto found = std::ranges::find_if(variables, [&](const ShaderVariable& variable) {
        return variable.semantic == semantic && variable.location == location;
    });
    return found == variables.end() ? nullptr : &*found;
}

void check_shaders(const Object& pipeline, const Shaders& shaders) {
    if (!shaders.vertex) refuse("{}: it has no vertex shader; set `shaders` to {vertex, fragment}", pipeline);
    check_stage({pipeline, ShaderStage::Vertex}, shaders.vertex);
    check_vertex_outputs({pipeline, ShaderStage::Vertex}, shaders.vertex);
    if (!shaders.fragment) return;
    check_stage({pipeline, ShaderStage::Fragment}, shaders.fragment);
    check_varyings({pipeline, ShaderStage::Fragment}, shaders.vertex, shaders.fragment);
}

}  // namespace tessera::detail
