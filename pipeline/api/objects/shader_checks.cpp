// What a pipeline requires of its shaders, each by itself and with the one before it.
#include <algorithm>
#include <bit>

#include "pipeline/api/objects/pipeline.hpp"
#include "pipeline/executor/transfer/memory.hpp"

namespace tessera::detail {

namespace {

struct StageOf {
    const Object& pipeline;
    ShaderStage stage;

    [[nodiscard]] std::string name() const { return message("the {} shader of {}", stage, pipeline); }
};

/// The two ends of each stage, as bits.
// clang-format off
enum Place : uint16_t {
    VertexIn = 1 << 0, VertexOut = 1 << 1, ControlIn = 1 << 2, ControlOut = 1 << 3, EvaluationIn = 1 << 4,
    EvaluationOut = 1 << 5, GeometryIn = 1 << 6, GeometryOut = 1 << 7, FragmentIn = 1 << 8, FragmentOut = 1 << 9,
};
// clang-format on
constexpr unsigned later_inputs = ControlIn | EvaluationIn | GeometryIn;
/// Where a vertex passes from one stage to the next before clipping.
constexpr unsigned between_stages = VertexOut | ControlOut | EvaluationOut | GeometryOut | later_inputs;
/// Where there are several vertices.
constexpr unsigned in_groups = later_inputs | ControlOut | GeometryOut;

Place input_place(ShaderStage stage) { return Place(1U << (2 * unsigned(stage))); }
Place output_place(ShaderStage stage) { return Place(2U << (2 * unsigned(stage))); }

struct SemanticRule {
    std::string_view name;
    unsigned places;
    uint8_t components;  ///< 0 for any number.
    bool repeats;
};

constexpr std::array<SemanticRule, size_t(Semantic::Emitted) + 1> semantic_rules{{
    {"a plain value", VertexIn | between_stages | FragmentIn | FragmentOut, 0, true},
    {"VertexIndex", VertexIn, 1, false},
    {"InstanceIndex", VertexIn, 1, false},
    {"Position", between_stages, 4, false},
    {"PointSize", between_stages | FragmentIn, 1, false},
    {"ClipDistance", between_stages | FragmentIn, 0, true},
    {"CullDistance", between_stages | FragmentIn, 0, true},
    {"FragCoord", FragmentIn, 4, false},
    {"FrontFacing", FragmentIn, 1, false},
    {"PointCoord", FragmentIn, 2, false},
    {"PrimitiveId", later_inputs | GeometryOut | FragmentIn, 1, false},
    {"SampleIndex", FragmentIn, 1, false},
    {"SamplePosition", FragmentIn, 2, false},
    {"SampleMask", FragmentIn | FragmentOut, 1, false},
    {"SampleCount", FragmentIn, 1, false},
    {"FragDepth", FragmentOut, 1, false},
    {"InputAttachment", FragmentIn, 0, true},
    {"a per-patch value", ControlOut | EvaluationIn, 0, true},
    {"outer TessLevels", ControlOut | EvaluationIn, 4, false},
    {"inner TessLevels", ControlOut | EvaluationIn, 2, false},
    {"TessCoord", EvaluationIn, 3, false},
    {"Invocation", GeometryIn, 1, false},
    {"Layer", between_stages | FragmentIn, 1, false},
    {"an Emitter", GeometryOut, 1, false},
}};

bool belongs_to_a_vertex(Semantic semantic) { return (semantic_rules[size_t(semantic)].places & VertexOut) != 0; }

/// Stages that see several vertices keep each vertex's values in a Vertices or an Emitter, and the others have none.
void check_grouping(const StageOf& shader, const ShaderVariable& variable, Place place, std::string_view verb) {
    const bool grouped = place == GeometryOut || ((place & in_groups) != 0 && belongs_to_a_vertex(variable.semantic));
    if (grouped == (variable.vertex_stride != 0)) return;
    refuse(
        "{}: it {} {} {} a Vertices, ControlOutput or Emitter; see <tessera/shader/primitives.hpp> for what each stage "
        "has",
        shader, verb, semantic_rules[size_t(variable.semantic)].name, grouped ? "outside" : "inside");
}

void check_variables(const StageOf& shader, const std::vector<ShaderVariable>& variables, uint32_t vertices,
                     uint32_t registers, Place place) {
    const std::string_view verb = place == input_place(shader.stage) ? "takes" : "returns";
    for (const ShaderVariable& variable : variables) {
        check_enum(shader, "a variable's semantic", variable.semantic, Semantic::Emitted);
        const SemanticRule& rule = semantic_rules[size_t(variable.semantic)];
        if ((rule.places & place) == 0) {
            refuse("{}: it {} {}, which this stage cannot; see <tessera/shader/variables.hpp> for where each belongs",
                   shader, verb, rule.name);
        }
        if (!rule.repeats && std::ranges::count(variables, variable.semantic, &ShaderVariable::semantic) > 1) {
            refuse("{}: it {} {} more than once; keep one", shader, verb, rule.name);
        }
        check_grouping(shader, variable, place, verb);
        const bool well_sized = rule.components == 0 ? variable.components >= 1 && variable.components <= 4
                                                     : variable.components == rule.components;
        const uint64_t last_copy =
            variable.first_register + uint64_t{variable.vertex_stride} * (std::max(vertices, 1U) - 1);
        if (!well_sized || last_copy + variable.components > registers) {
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

void check_functions(const StageOf& subject, const Shader& shader) {
    if (std::ranges::count(shader.functions, nullptr) > 0) {
        refuse("{}: it lacks a function for some instruction set; fill every entry of Shader::functions", subject);
    }
}

void check_stage(const StageOf& subject, const Shader& shader) {
    if (shader.stage != subject.stage) {
        refuse(
            "{}: it was made for the {} stage; give the vertex shader first, then the fragment shader, and make each "
            "of the others with its own make_ function",
            subject, shader.stage);
    }
    check_functions(subject, shader);
    check_variables(subject, shader.inputs, shader.input_vertices, shader.input_registers, input_place(shader.stage));
    check_variables(subject, shader.outputs, shader.output_vertices, shader.output_registers,
                    output_place(shader.stage));
    for (const ShaderResource& resource : shader.resources) check_resource(subject, resource);
}

uint32_t count_components(const std::vector<ShaderVariable>& variables, std::initializer_list<Semantic> semantics) {
    uint32_t total = 0;
    for (const ShaderVariable& variable : variables) {
        if (std::ranges::count(semantics, variable.semantic) > 0) total += variable.components;
    }
    return total;
}

void check_last_outputs(const StageOf& subject, const Shader& shader) {
    if (std::ranges::count(shader.outputs, Semantic::Position, &ShaderVariable::semantic) == 0) {
        refuse("{}: it returns no Position; return a Vec4, a VertexOutput or a struct with a Position member", subject);
    }
    const uint32_t distances = count_components(shader.outputs, {Semantic::ClipDistance, Semantic::CullDistance});
    if (distances > limits::clip_and_cull_distances) {
        refuse("{}: it returns {} clip and cull distances, but the limit is {}; discard fragments for the rest",
               subject, distances, limits::clip_and_cull_distances);
    }
}

void check_varyings(const StageOf& subject, const Shader& earlier, const Shader& shader) {
    using enum Semantic;
    const uint32_t components = count_components(shader.inputs, {User, PointSize, ClipDistance, CullDistance, Layer});
    if (components > limits::varying_components) {
        refuse("{}: it takes {} varying components, but the limit is {}; read flat data from a storage buffer", subject,
               components, limits::varying_components);
    }
    for (const ShaderVariable& input : shader.inputs) {
        if (!belongs_to_a_vertex(input.semantic) && input.semantic != PerPatch) continue;
        const std::string_view what = input.semantic == User ? "varying" : semantic_rules[size_t(input.semantic)].name;
        const ShaderVariable* output = find_variable(earlier.outputs, input.semantic, input.location);
        if (output == nullptr) {
            refuse("{}: it takes {} {}, which the {} shader does not return; let both stages use one struct", subject,
                   what, input.location, earlier.stage);
        }
        if (output->type != input.type || output->components != input.components) {
            refuse("{}: it takes {} {} as {} x {}, but the {} shader returns {} x {}; let both stages use one struct",
                   subject, what, input.location, input.components, input.type, earlier.stage, output->components,
                   output->type);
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

const Shader& shader_before(const StageShaders& shaders, ShaderStage stage) {
    size_t earlier = size_t(stage) - 1;
    while (shaders[earlier] == nullptr) --earlier;
    return *shaders[earlier];
}

void check_compute_shader(const Object& pipeline, const Shader& shader) {
    if (!shader) refuse("{}: it has no shader; set `shader` to one from compile_shader()", pipeline);
    if (shader.stage != ShaderStage::Compute) {
        refuse("{}: its shader was made for the {} stage; give it a compute shader", pipeline, shader.stage);
    }
    const StageOf subject{pipeline, ShaderStage::Compute};
    check_functions(subject, shader);
    const auto [x, y, z] = shader.workgroup_size;
    if (const double invocations = double(x) * y * z; invocations < 1 || invocations > limits::workgroup_invocations) {
        refuse("{}: its workgroups are {}x{}x{}, but must have 1 to {} invocations; dispatch more and smaller ones",
               subject, x, y, z, limits::workgroup_invocations);
    }
    for (const ShaderResource& resource : shader.resources) check_resource(subject, resource);
}

void check_shaders(const Object& pipeline, const StageShaders& shaders, bool rasterizes) {
    if (shaders[0] == nullptr) refuse("{}: it has no vertex shader; set `shaders` to {vertex, fragment}", pipeline);
    if ((shaders[size_t(ShaderStage::TessControl)] == nullptr) !=
        (shaders[size_t(ShaderStage::TessEvaluation)] == nullptr)) {
        refuse("{}: it has only one of the two tessellation shaders; set both `control` and `evaluation`", pipeline);
    }
    for (size_t index = 0; index < stage_count; ++index) {
        const StageOf subject{pipeline, ShaderStage(index)};
        if (subject.stage == ShaderStage::Fragment && rasterizes) {
            const Shader& last = shader_before(shaders, subject.stage);
            check_last_outputs({pipeline, last.stage}, last);
        }
        if (shaders[index] == nullptr) continue;
        check_stage(subject, *shaders[index]);
        if (index > 0) check_varyings(subject, shader_before(shaders, subject.stage), *shaders[index]);
    }
}

}  // namespace tessera::detail
