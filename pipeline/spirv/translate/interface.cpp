#include "pipeline/spirv/translate/interface.hpp"

#include <algorithm>

namespace tessera::translator {

namespace {

/// Each path has a copy of the slots.
constexpr uint32_t most_slots = 64;

template <class T>
std::optional<T> mode_among(const EntryPoint& entry, std::initializer_list<std::pair<spv::ExecutionMode, T>> choices) {
    for (const auto& [mode, meaning] : choices) {
        if (entry.has(mode)) return meaning;
    }
    return std::nullopt;
}

uint32_t mode_value(const EntryPoint& entry, spv::ExecutionMode mode, uint32_t otherwise) {
    return entry.has(mode) ? entry.operands(mode)[0] : otherwise;
}

void describe_tessellation(CompiledShader& shader, const EntryPoint& entry, uint32_t patch_points) {
    using namespace spv;
    shader.tessellation = {mode_among<Domain>(entry, {{ExecutionModeTriangles, Domain::Triangles},
                                                      {ExecutionModeQuads, Domain::Quads},
                                                      {ExecutionModeIsolines, Domain::Isolines}}),
                           mode_among<Spacing>(entry, {{ExecutionModeSpacingEqual, Spacing::Equal},
                                                       {ExecutionModeSpacingFractionalOdd, Spacing::FractionalOdd},
                                                       {ExecutionModeSpacingFractionalEven, Spacing::FractionalEven}}),
                           mode_among<FrontFace>(entry, {{ExecutionModeVertexOrderCcw, FrontFace::Ccw},
                                                         {ExecutionModeVertexOrderCw, FrontFace::Cw}}),
                           entry.has(ExecutionModePointMode)};
    const uint32_t said = mode_value(entry, ExecutionModeOutputVertices, 0);
    shader.input_vertices = patch_points != 0 ? patch_points : said;
    if (shader.stage == ShaderStage::TessControl) {
        if (said == 0) refuse("it does not say how many points it gives; add layout(vertices = N) out");
        shader.output_vertices = said;
    }
    if (const uint32_t points = std::max(shader.input_vertices, said); points > limits::patch_points) {
        refuse("a patch has " + std::to_string(points) + " points, but the limit is " +
               std::to_string(limits::patch_points));
    }
}

void describe_geometry(Shader& shader, const EntryPoint& entry) {
    using namespace spv;
    shader.input_vertices = mode_among<uint32_t>(entry, {{ExecutionModeInputLines, 2},
                                                         {ExecutionModeTriangles, 3},
                                                         {ExecutionModeInputLinesAdjacency, 4},
                                                         {ExecutionModeInputTrianglesAdjacency, 6}})
                                .value_or(1);
    shader.output_topology = mode_among<Topology>(entry, {{ExecutionModeOutputLineStrip, Topology::LineStrip},
                                                          {ExecutionModeOutputTriangleStrip, Topology::TriangleStrip}})
                                 .value_or(Topology::PointList);
    shader.invocations = mode_value(entry, ExecutionModeInvocations, 1);
    shader.output_vertices = mode_value(entry, ExecutionModeOutputVertices, 0);
    if (shader.output_vertices == 0 || shader.output_vertices > limits::geometry_vertices) {
        refuse("max_vertices is " + std::to_string(shader.output_vertices) + ", but must be from 1 to " +
               std::to_string(limits::geometry_vertices));
    }
}

void describe_fragment(ShaderTraits& traits, const EntryPoint& entry) {
    using namespace spv;
    traits.uses_derivatives = entry.uses(OpDPdx, OpFwidthCoarse) || entry.uses(OpImageQueryLod) ||
                              entry.uses(OpImageSampleImplicitLod) || entry.uses(OpImageSampleDrefImplicitLod) ||
                              entry.uses(OpImageSampleProjImplicitLod) || entry.uses(OpImageSampleProjDrefImplicitLod);
    traits.may_discard =
        entry.uses(OpKill) || entry.uses(OpTerminateInvocation) || entry.uses(OpDemoteToHelperInvocation);
    traits.early_fragment_tests = entry.has(ExecutionModeEarlyFragmentTests);
}

void describe_workgroup(Shader& shader, const Module& module, const EntryPoint& entry) {
    auto& size = shader.workgroup_size;
    std::ranges::copy(entry.operands(spv::ExecutionModeLocalSize), size.begin());
    std::ranges::transform(entry.operands(spv::ExecutionModeLocalSizeId), size.begin(),
                           [&](Id id) { return module.early_constant(id).at(0); });
    for (const Instruction* decoration : module.all(spv::OpDecorate)) {
        const bool overrides =
            (*decoration)[1] == spv::DecorationBuiltIn && (*decoration)[2] == spv::BuiltInWorkgroupSize;
        if (overrides) std::ranges::copy(module.early_constant((*decoration)[0]), size.begin());
    }
    if (const double invocations = double(size[0]) * size[1] * size[2];
        invocations < 1 || invocations > limits::workgroup_invocations) {
        refuse("its workgroup is " + std::to_string(size[0]) + "x" + std::to_string(size[1]) + "x" +
               std::to_string(size[2]) + ", but must have 1 to " + std::to_string(limits::workgroup_invocations) +
               " invocations");
    }
}

/// Whether nothing but `allowed` can write through the pointer.
bool is_only_read(const EntryPoint& entry, Id pointer, const Instruction* allowed) {
    return std::ranges::all_of(entry.users(pointer), [&](const Instruction* user) {
        return user == allowed || user->op == spv::OpLoad ||
               (user->is_access_chain() && is_only_read(entry, user->result, nullptr));
    });
}

/// The constant that an array holds wherever it is read, or 0. glslang copies a constant to index it.
Id table_in(const Module& module, const EntryPoint& entry, const Instruction& variable) {
    const auto users = entry.users(variable.result);
    const auto store = std::ranges::find(users, spv::OpStore, &Instruction::op);
    const Instruction* const filling = !variable.ids.empty() ? &variable : store != users.end() ? *store : nullptr;
    if (filling == nullptr || !module.type(variable.type).element->is_array()) return 0;
    const Id value = filling->ids.back();
    return module.constant(value) != nullptr && is_only_read(entry, variable.result, filling) ? value : 0;
}

/// Takes `words` more of some memory, and returns the first of them.
uint32_t claim(uint32_t& used, uint32_t words, uint32_t most_bytes, const std::string& what) {
    if ((used + words) * sizeof(uint32_t) > most_bytes) {
        refuse("its " + what + " take more than the limit of " + std::to_string(most_bytes) + " bytes; use a buffer");
    }
    return std::exchange(used, used + words);
}

void add_variable(Interface& interface, const Instruction& variable) {
    const Id id = variable.result;
    const Type& type = *interface.module.type(variable.type).element;
    const bool used = !interface.entry.users(id).empty();
    switch (spv::StorageClass(variable[0])) {
        case spv::StorageClassInput:
        case spv::StorageClassOutput: break;
        case spv::StorageClassFunction:
        case spv::StorageClassPrivate:
            if (!used) break;
            if (const Id table = table_in(interface.module, interface.entry, variable); table != 0) {
                interface.variables[id] = {Space::Table, Layout(type), table};
            } else {
                interface.add_private(id);
            }
            break;
        case spv::StorageClassWorkgroup:
            if (!used) break;
            interface.variables[id] = {
                Space::Shared, Layout(type),
                claim(interface.shared_words, type.words, limits::shared_bytes, "shared variables")};
            break;
        default: add_resource(interface, variable);
    }
}

void shade_each_sample(Interface& interface) {
    for (ShaderVariable& input : interface.shader.inputs) {
        if (input.semantic == Semantic::User && input.sampling == Sampling::Center) input.sampling = Sampling::Sample;
    }
    interface.built_in_register(Semantic::SampleIndex, ScalarType::Uint, 1, "gl_SampleID");
}

}  // namespace

Interface::Interface(const Module& its_module, const EntryPoint& its_entry, const spirv::Translation& translation)
    : module(its_module), entry(its_entry), variant(translation.variant), webgl(translation.webgl) {
    shader.stage = entry.stage();
    shader.traits.origin_at_bottom = webgl && shader.stage == ShaderStage::Fragment;
    switch (shader.stage) {
        case ShaderStage::Vertex: break;
        case ShaderStage::TessControl:
        case ShaderStage::TessEvaluation: describe_tessellation(shader, entry, translation.source.patch_points); break;
        case ShaderStage::Geometry: describe_geometry(shader, entry); break;
        case ShaderStage::Fragment: describe_fragment(shader.traits, entry); break;
        case ShaderStage::Compute: describe_workgroup(shader, module, entry); break;
    }
    add_inputs_and_outputs(*this);
    for (const Instruction* variable : module.all(spv::OpVariable)) add_variable(*this, *variable);
    if (shader.stage != ShaderStage::Fragment) return;
    if (variant.shades_each_sample) shade_each_sample(*this);
    add_interpolants(*this);
}

void Interface::add_private(Id id) {
    const Type& type = *module.type_of(id).element;
    variables[id] = {Space::Slots, Layout(type), slots};
    if (type.words <= most_slots) {
        slots += type.words;
    } else {
        move_to_memory(variables[id]);
    }
}

void Interface::move_to_memory(Variable& variable) {
    variable.space = Space::Private;
    variable.first = claim(private_words, variable.layout.type().words, limits::private_bytes, "arrays");
}

uint32_t Interface::built_in_register(Semantic semantic, ScalarType type, uint8_t components, const char* name) {
    const auto found = std::ranges::find(shader.inputs, semantic, &ShaderVariable::semantic);
    if (found != shader.inputs.end()) return found->first_register;
    shader.inputs.push_back({.semantic = semantic,
                             .type = type,
                             .components = components,
                             .first_register = uint16_t(shader.input_registers)});
    shader.names.inputs.emplace_back(name);
    return std::exchange(shader.input_registers, shader.input_registers + components);
}

ScalarType scalar_type_of(Scalar scalar) {
    if (scalar == Scalar::Float) return ScalarType::Float;
    return scalar == Scalar::Sint ? ScalarType::Sint : ScalarType::Uint;
}

}  // namespace tessera::translator
