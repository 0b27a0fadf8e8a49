// A stage's inputs and outputs. Inputs, and a control shader's outputs, are used in place, so each lies in the
// registers word for word. Other outputs are private variables, of which the words that matter are copied.
#include <algorithm>

#include "pipeline/spirv/translate/interface.hpp"
#include "pipeline/spirv/translate/pieces.hpp"

namespace tessera::translator {

namespace {

constexpr uint32_t most_varying_words = 2 * limits::varying_components;

/// A SPIR-V variable. If it is an array with an element for each vertex, `type` and `pieces` are for one.
struct Varying {
    Id id;
    const Type* type;
    bool per_vertex = false;
    std::vector<Piece> pieces{};
};

bool is_computed(spv::BuiltIn built_in, ShaderStage stage) {
    using namespace spv;
    constexpr std::array in_every_stage{BuiltInPatchVertices, BuiltInHelperInvocation,
                                        BuiltInViewIndex,     BuiltInDeviceIndex,
                                        BuiltInSubgroupSize,  BuiltInSubgroupLocalInvocationId};
    return stage == ShaderStage::Compute || std::ranges::count(in_every_stage, built_in) > 0 ||
           (built_in >= BuiltInSubgroupEqMask && built_in <= BuiltInSubgroupLtMask) ||
           (built_in == BuiltInInvocationId && stage == ShaderStage::TessControl);
}

bool is_per_vertex(const Interface& interface, Id id, bool input) {
    const ShaderStage stage = interface.shader.stage;
    const bool sees_several = stage == ShaderStage::TessControl ||
                              (input && (stage == ShaderStage::TessEvaluation || stage == ShaderStage::Geometry));
    const Type& type = *interface.module.type_of(id).element;
    const Decorations& own = interface.module.decorations(id);
    return sees_several && type.is_array() && own.get(spv::DecorationBuiltIn) <= spv::BuiltInCullDistance &&
           !own.has(spv::DecorationPatch) &&
           !interface.module.decorations(type.without_arrays().id, 0).has(spv::DecorationPatch);
}

/// Built-ins come in a block, and those that a shader does not name must not reach the pipeline.
bool is_used(const Interface& interface, const Varying& varying, uint32_t word) {
    const size_t member_index = varying.per_vertex ? 2 : 1;
    return std::ranges::any_of(interface.entry.users(varying.id), [&](const Instruction* user) {
        if (!user->is_access_chain() || !varying.type->is_struct() || user->ids.size() <= member_index) return true;
        const uint32_t member = interface.module.constant(user->ids[member_index])->at(0);
        return word - Layout(*varying.type).offset_of(member) < varying.type->members[member]->words;
    });
}

Varying read_varying(const Interface& interface, Id id, bool input) {
    const Module& module = interface.module;
    Varying varying{id, module.type_of(id).element, is_per_vertex(interface, id, input)};
    if (varying.per_vertex) varying.type = varying.type->element;
    if (varying.type->words > most_varying_words) {
        refuse("\"" + module.decorations(id).name + "\" is too large to pass between stages; use a buffer");
    }
    varying.pieces = split_into_pieces(module, id, *varying.type);

    // A later stage may read an output that this one never writes.
    const bool feeds_a_stage = !input && interface.shader.stage != ShaderStage::Fragment;
    for (Piece& piece : varying.pieces) {
        const bool named_by_user =
            piece.variable.semantic == Semantic::User || piece.variable.semantic == Semantic::PerPatch;
        if (!feeds_a_stage || !interface.entry.has(spv::ExecutionModeXfb)) piece.captured.reset();
        piece.used = (feeds_a_stage && named_by_user) || piece.captured ||
                     is_used(interface, varying, piece.variable.first_register);
    }
    return varying;
}

/// One end of a stage, as it is filled in.
struct Port {
    std::vector<ShaderVariable>& variables;
    std::vector<std::string>& names;
    uint32_t& registers;

    void add(ShaderVariable variable, const std::string& name, uint32_t first_register) const {
        if (first_register + variable.components > UINT16_MAX) {
            refuse("its inputs or outputs are too large; use a buffer");
        }
        variable.first_register = uint16_t(first_register);
        variables.push_back(variable);
        names.push_back(name);
    }
};

/// Attributes and colours that start at a later component are the ends of wider ones.
ShaderVariable with_component(const Piece& piece, bool widened) {
    ShaderVariable variable = piece.variable;
    variable.components += widened ? piece.component : 0;
    variable.location += widened ? 0 : piece.component * locations_per_component;
    return variable;
}

void gather_attribute(Interface& interface, const Varying& varying, const Port& port) {
    interface.add_private(varying.id);
    for (const Piece& piece : varying.pieces) {
        port.add(with_component(piece, true), piece.name, port.registers);
        port.registers += piece.component;
        for (uint32_t c = 0; c < piece.variable.components; ++c) {
            interface.gathered_inputs[varying.id].push_back(port.registers++);
        }
    }
}

void place(Interface& interface, const Varying& varying, Space space, const Port& port, uint32_t vertices,
           uint32_t stride) {
    if (interface.shader.stage == ShaderStage::Vertex && varying.pieces.at(0).component != 0) {
        return gather_attribute(interface, varying, port);
    }
    const Type& whole = *interface.module.type_of(varying.id).element;
    interface.variables[varying.id] = {space, varying.per_vertex ? Layout(whole, vertices, stride) : Layout(whole),
                                       port.registers};
    for (const Piece& piece : varying.pieces) {
        ShaderVariable variable = with_component(piece, false);
        variable.vertex_stride = uint16_t(stride);
        if (piece.used) port.add(variable, piece.name, port.registers + variable.first_register);
    }
    port.registers += varying.type->words;
}

void place_all(Interface& interface, const std::vector<Varying>& varyings, Space space, const Port& port,
               uint32_t vertices) {
    uint32_t stride = 0;
    for (const Varying& varying : varyings) {
        if (varying.per_vertex) stride += varying.type->words;
        if (!varying.per_vertex) place(interface, varying, space, port, 0, 0);
    }
    if (stride == 0) return;
    if (vertices == 0) {
        refuse(
            "it does not say how many points its patches have; set `patch_points`, or compile it with its control "
            "shader");
    }
    for (const Varying& varying : varyings) {
        if (varying.per_vertex) place(interface, varying, space, port, vertices, stride);
    }
    port.registers += (vertices - 1) * stride;
}

/// Colours that share a location share its registers.
uint32_t place_color(const Piece& piece, const Port& port) {
    const ShaderVariable wide = with_component(piece, true);
    for (ShaderVariable& other : port.variables) {
        if (other.semantic != Semantic::User || other.location != wide.location) continue;
        other.components = std::max(other.components, wide.components);
        return other.first_register + piece.component;
    }
    port.add(wide, piece.name, port.registers);
    return std::exchange(port.registers, port.registers + 4) + piece.component;
}

/// For the output that has just been added.
void capture(CompiledShader& shader, const Captured& place) {
    if (place.buffer >= limits::stream_buffers) {
        refuse("\"" + shader.names.outputs.back() + "\" goes to stream output buffer " + std::to_string(place.buffer) +
               ", but they end at " + std::to_string(limits::stream_buffers - 1));
    }
    shader.stream_output.resize(std::max<size_t>(shader.stream_output.size(), place.buffer + 1));
    StreamOutputLayout& layout = shader.stream_output[place.buffer];
    layout.stride = std::max(layout.stride, place.stride);
    layout.elements.push_back({uint32_t(shader.outputs.size() - 1), place.offset});
}

void copy_out(Interface& interface, const Varying& varying, const Port& port) {
    interface.add_private(varying.id);
    for (const Piece& piece : varying.pieces) {
        if (!piece.used) continue;
        uint32_t first = port.registers;
        if (interface.shader.stage == ShaderStage::Fragment && piece.variable.semantic == Semantic::User) {
            first = place_color(piece, port);
        } else {
            port.add(with_component(piece, false), piece.name, first);
            port.registers += piece.variable.components;
            if (piece.captured) capture(interface.shader, *piece.captured);
        }
        for (uint32_t c = 0; c < piece.variable.components; ++c) {
            interface.output_words.push_back({varying.id, piece.variable.first_register + c, first + c});
        }
    }
}

void repeat_for_each_emitted(Shader& shader, const Port& port) {
    port.add({.semantic = Semantic::Emitted, .type = ScalarType::Uint}, "", port.registers++);
    for (ShaderVariable& variable : shader.outputs) variable.vertex_stride = uint16_t(port.registers);
    port.registers *= shader.output_vertices;
}

void note_input(Interface& interface, Id id, std::vector<Varying>& inputs) {
    const Decorations& decorations = interface.module.decorations(id);
    const bool used = !interface.entry.users(id).empty();
    if (decorations.has(spv::DecorationBuiltIn)) {
        const auto built_in = spv::BuiltIn(decorations.get(spv::DecorationBuiltIn));
        if (!used) return;
        const bool may_turn_over = interface.webgl && built_in == spv::BuiltInPointCoord;
        if (may_turn_over) {
            interface.point_coord =
                interface.built_in_register(Semantic::PointCoord, ScalarType::Float, 2, "gl_PointCoord");
        }
        if (may_turn_over || is_computed(built_in, interface.shader.stage)) {
            interface.add_private(id);
            interface.computed_inputs[id] = built_in;
            return;
        }
    }
    Varying varying = read_varying(interface, id, true);
    for (const Piece& piece : varying.pieces) {
        if (piece.variable.semantic == Semantic::User) {
            interface.shader.names.declared_inputs.push_back({piece.name, piece.variable.location});
        }
    }
    if (used) inputs.push_back(std::move(varying));
}

}  // namespace

void add_inputs_and_outputs(Interface& interface) {
    CompiledShader& shader = interface.shader;
    std::vector<Varying> inputs, outputs;
    std::set<Id> seen;
    for (const Id id : interface.entry.listed_variables()) {
        if (!seen.insert(id).second) continue;
        const auto storage = spv::StorageClass(interface.module.definition(id)[0]);
        if (storage == spv::StorageClassInput) note_input(interface, id, inputs);
        if (storage == spv::StorageClassOutput) outputs.push_back(read_varying(interface, id, false));
    }
    place_all(interface, inputs, Space::Inputs, {shader.inputs, shader.names.inputs, shader.input_registers},
              shader.input_vertices);
    if (shader.stage == ShaderStage::Compute) shader.input_registers = 1;

    const Port port{shader.outputs, shader.names.outputs, shader.output_registers};
    if (shader.stage == ShaderStage::TessControl) {
        return place_all(interface, outputs, Space::Outputs, port, shader.output_vertices);
    }
    for (const Varying& output : outputs) copy_out(interface, output, port);
    if (shader.stage == ShaderStage::Geometry) repeat_for_each_emitted(shader, port);
}

}  // namespace tessera::translator
