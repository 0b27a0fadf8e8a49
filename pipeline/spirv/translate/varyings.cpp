// A stage's inputs and outputs. Inputs, and a control shader's outputs, are used in place, so each lies in the
// registers word for word. Other outputs are private variables, of which the words that matter are copied.
#include <algorithm>

#include "pipeline/spirv/translate/interface.hpp"

namespace tessera::translator {

namespace {

/// Varyings that share a location are matched by their first component too.
constexpr uint32_t locations_per_component = 256;
constexpr uint32_t most_varying_words = 2 * limits::varying_components;

/// What the pipeline sees as one variable. Its first_register counts from the start of the SPIR-V variable.
struct Piece {
    ShaderVariable variable;
    std::string name;
    uint32_t component = 0;
    bool used = true;
};

/// A SPIR-V variable. If it is an array with an element for each vertex, `type` and `pieces` are for one.
struct Varying {
    Id id;
    const Type* type;
    bool per_vertex = false;
    std::vector<Piece> pieces{};
};

Semantic semantic_of(spv::BuiltIn built_in, const std::string& name) {
    switch (built_in) {
        case spv::BuiltInPosition: return Semantic::Position;
        case spv::BuiltInPointSize: return Semantic::PointSize;
        case spv::BuiltInClipDistance: return Semantic::ClipDistance;
        case spv::BuiltInCullDistance: return Semantic::CullDistance;
        case spv::BuiltInVertexIndex: return Semantic::VertexIndex;
        case spv::BuiltInInstanceIndex: return Semantic::InstanceIndex;
        case spv::BuiltInPrimitiveId: return Semantic::PrimitiveId;
        case spv::BuiltInInvocationId: return Semantic::InvocationIndex;
        case spv::BuiltInLayer: return Semantic::Layer;
        case spv::BuiltInTessLevelOuter: return Semantic::OuterLevels;
        case spv::BuiltInTessLevelInner: return Semantic::InnerLevels;
        case spv::BuiltInTessCoord: return Semantic::TessCoord;
        case spv::BuiltInFragCoord: return Semantic::FragCoord;
        case spv::BuiltInPointCoord: return Semantic::PointCoord;
        case spv::BuiltInFrontFacing: return Semantic::FrontFacing;
        case spv::BuiltInSampleId: return Semantic::SampleIndex;
        case spv::BuiltInSamplePosition: return Semantic::SamplePosition;
        case spv::BuiltInSampleMask: return Semantic::SampleMask;
        case spv::BuiltInFragDepth: return Semantic::FragDepth;
        default: refuse("it uses built-in " + std::to_string(built_in) + " (\"" + name + "\"), which Tessera lacks");
    }
}

bool is_computed(spv::BuiltIn built_in, ShaderStage stage) {
    return stage == ShaderStage::Compute || built_in == spv::BuiltInPatchVertices ||
           built_in == spv::BuiltInHelperInvocation ||
           (built_in == spv::BuiltInInvocationId && stage == ShaderStage::TessControl);
}

/// Takes a variable apart. Members inherit the decorations of what they are in.
class Splitter {
public:
    Splitter(const Module& module, std::vector<Piece>& pieces) : module_(module), pieces_(pieces) {}

    void split(const Type& type, Decorations decorations, const Decorations& own) {
        for (const auto& [decoration, value] : own.values) decorations.values[decoration] = value;
        location_ = own.get(spv::DecorationLocation, location_);
        const std::string name = decorations.name;
        if (decorations.has(spv::DecorationBuiltIn)) {
            add_built_in(type, spv::BuiltIn(decorations.get(spv::DecorationBuiltIn)), own.name);
        } else if (type.is_struct()) {
            for (uint32_t i = 0; i < type.members.size(); ++i) {
                const Decorations& member = module_.decorations(type.id, i);
                decorations.name = name + "." + member.name;
                split(*type.members[i], decorations, member);
            }
        } else if (type.is_array() || type.op == spv::OpTypeMatrix) {
            for (uint32_t i = 0; i < type.count; ++i) {
                decorations.name = name + "[" + std::to_string(i) + "]";
                split(*type.element, decorations, {});
            }
        } else {
            add_own(type, decorations);
        }
    }

private:
    void add(ShaderVariable variable, const std::string& name, uint32_t component = 0) {
        variable.first_register = uint16_t(std::exchange(word_, word_ + variable.components));
        pieces_.push_back({variable, name, component});
    }

    void add_built_in(const Type& type, spv::BuiltIn built_in, const std::string& name) {
        ShaderVariable variable{semantic_of(built_in, name),
                                type.scalar == Scalar::Float ? ScalarType::Float : ScalarType::Uint};
        if (variable.semantic == Semantic::ClipDistance || variable.semantic == Semantic::CullDistance) {
            for (uint32_t i = 0; i < type.words; ++i, ++variable.location)
                add(variable, name + "[" + std::to_string(i) + "]");
        } else {
            variable.components = variable.semantic == Semantic::SampleMask ? 1 : uint8_t(type.words);
            add(variable, name);
        }
    }

    void add_own(const Type& type, const Decorations& decorations) {
        ShaderVariable variable{decorations.has(spv::DecorationPatch) ? Semantic::PerPatch : Semantic::User,
                                scalar_type_of(type.scalar), uint8_t(type.words)};
        if (decorations.has(spv::DecorationNoPerspective)) variable.interpolation = Interpolation::Linear;
        if (decorations.has(spv::DecorationFlat)) variable.interpolation = Interpolation::Flat;
        if (decorations.has(spv::DecorationCentroid)) variable.sampling = Sampling::Centroid;
        if (decorations.has(spv::DecorationSample)) variable.sampling = Sampling::Sample;
        if (location_ >= locations_per_component)
            refuse("\"" + decorations.name + "\" has location " + std::to_string(location_) + ", but they end at " +
                   std::to_string(locations_per_component - 1));
        // The second source of dual-source blending is the second colour.
        variable.location = uint16_t(location_++ + decorations.get(spv::DecorationIndex));
        add(variable, decorations.name, decorations.get(spv::DecorationComponent));
    }

    const Module& module_;
    std::vector<Piece>& pieces_;
    uint32_t location_ = 0;
    uint32_t word_ = 0;
};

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
    const Decorations& own = module.decorations(id);
    const Decorations& block = module.decorations(varying.type->without_arrays().id);
    if (varying.type->words > most_varying_words)
        refuse("\"" + own.name + "\" is too large to pass between stages; use a buffer");
    Splitter(module, varying.pieces)
        .split(*varying.type, {block.has(spv::DecorationBlock) ? block.name : own.name, {}}, own);

    // A later stage may read an output that this one never writes.
    const bool feeds_a_stage = !input && interface.shader.stage != ShaderStage::Fragment;
    for (Piece& piece : varying.pieces) {
        const bool named_by_user =
            piece.variable.semantic == Semantic::User || piece.variable.semantic == Semantic::PerPatch;
        piece.used = (feeds_a_stage && named_by_user) || is_used(interface, varying, piece.variable.first_register);
    }
    return varying;
}

/// One end of a stage, as it is filled in.
struct Port {
    std::vector<ShaderVariable>& variables;
    std::vector<std::string>& names;
    uint32_t& registers;

    void add(ShaderVariable variable, const std::string& name, uint32_t first_register) const {
        if (first_register + variable.components > UINT16_MAX)
            refuse("its inputs or outputs are too large; use a buffer");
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

void place(Interface& interface, const Varying& varying, Space space, const Port& port, uint32_t vertices,
           uint32_t stride) {
    const bool attribute = interface.shader.stage == ShaderStage::Vertex;
    const uint32_t skipped = attribute ? varying.pieces.at(0).component : 0;
    if (skipped != 0 && varying.pieces.size() > 1)
        refuse("\"" + varying.pieces[0].name + "\" is in an array of attributes with a component, which Tessera lacks");
    const Type& whole = *interface.module.type_of(varying.id).element;
    interface.variables[varying.id] = {space, varying.per_vertex ? Layout(whole, vertices, stride) : Layout(whole),
                                       port.registers + skipped};
    for (const Piece& piece : varying.pieces) {
        ShaderVariable variable = with_component(piece, attribute);
        variable.vertex_stride = uint16_t(stride);
        if (piece.used) port.add(variable, piece.name, port.registers + variable.first_register);
    }
    port.registers += skipped + varying.type->words;
}

void place_all(Interface& interface, const std::vector<Varying>& varyings, Space space, const Port& port,
               uint32_t vertices) {
    uint32_t stride = 0;
    for (const Varying& varying : varyings) {
        if (varying.per_vertex) stride += varying.type->words;
        if (!varying.per_vertex) place(interface, varying, space, port, 0, 0);
    }
    if (stride == 0) return;
    if (vertices == 0)
        refuse(
            "it does not say how many points its patches have; set `patch_points`, or compile it with its control "
            "shader");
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
        }
        for (uint32_t c = 0; c < piece.variable.components; ++c)
            interface.output_words.push_back({varying.id, piece.variable.first_register + c, first + c});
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
        if (is_computed(built_in, interface.shader.stage)) {
            interface.add_private(id);
            interface.computed_inputs[id] = built_in;
            return;
        }
    }
    Varying varying = read_varying(interface, id, true);
    for (const Piece& piece : varying.pieces) {
        if (piece.variable.semantic == Semantic::User)
            interface.shader.names.declared_inputs.push_back({piece.name, piece.variable.location});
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
    if (shader.stage == ShaderStage::TessControl)
        return place_all(interface, outputs, Space::Outputs, port, shader.output_vertices);
    for (const Varying& output : outputs) copy_out(interface, output, port);
    if (shader.stage == ShaderStage::Geometry) repeat_for_each_emitted(shader, port);
}

}  // namespace tessera::translator
