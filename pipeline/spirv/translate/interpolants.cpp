// The further inputs that a fragment shader needs for its interpolateAt functions.
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "pipeline/spirv/translate/interface.hpp"

namespace tessera::translator {

namespace {

uint32_t add_input(CompiledShader& shader, ShaderVariable variable, std::string name, uint32_t first_register) {
    variable.first_register = uint16_t(first_register);
    shader.inputs.push_back(variable);
    shader.names.inputs.push_back(std::move(name));
    return first_register;
}

uint32_t built_in_register(CompiledShader& shader, const ShaderVariable& wanted, const char* name) {
    const auto found = std::ranges::find(shader.inputs, wanted.semantic, &ShaderVariable::semantic);
    if (found != shader.inputs.end()) return found->first_register;
    return add_input(shader, wanted, name,
                     std::exchange(shader.input_registers, shader.input_registers + wanted.components));
}

Variable copy_of(CompiledShader& shader, Variable variable, Sampling sampling) {
    const uint32_t words = variable.layout.type().words, first = std::exchange(variable.first, shader.input_registers);
    for (size_t i = 0, count = shader.inputs.size(); i < count; ++i) {
        ShaderVariable piece = shader.inputs[i];
        piece.sampling = sampling;
        if (const uint32_t word = piece.first_register - first; word < words)
            add_input(shader, piece, shader.names.inputs[i], variable.first + word);
    }
    shader.input_registers += words;
    return variable;
}

bool runs_for_each_sample(const ShaderVariable& input) {
    return input.sampling == Sampling::Sample || input.semantic == Semantic::SampleIndex ||
           input.semantic == Semantic::SamplePosition || input.semantic == Semantic::InputAttachment;
}

/// Null unless the instruction is one of those functions, on an input that the entry point uses.
const Variable* interpolated_by(const Interface& interface, const Instruction& instruction) {
    const Module& module = interface.module;
    if (module.definition(instruction[0]).text_at(0) != "GLSL.std.450" ||
        instruction[1] < GLSLstd450InterpolateAtCentroid || instruction[1] > GLSLstd450InterpolateAtOffset)
        return nullptr;
    Id root = instruction[2];
    while (module.definition(root).is_access_chain()) root = module.definition(root)[0];
    const auto found = interface.variables.find(root);
    return found != interface.variables.end() && found->second.space == Space::Inputs ? &found->second : nullptr;
}

}  // namespace

void add_interpolants(Interface& interface) {
    CompiledShader& shader = interface.shader;
    Interpolants& own = interface.interpolants;
    const bool per_sample = std::ranges::any_of(shader.inputs, runs_for_each_sample);
    for (const Instruction* instruction : interface.module.all(spv::OpExtInst)) {
        const Variable* const variable = interpolated_by(interface, *instruction);
        const bool centroid = (*instruction)[1] == GLSLstd450InterpolateAtCentroid;
        auto& copies = centroid ? own.at_centroid : own.at_fragment;
        if (variable == nullptr || copies.contains(variable)) continue;
        copies[variable] = copy_of(shader, *variable,
                                   centroid     ? Sampling::Centroid
                                   : per_sample ? Sampling::Sample
                                                : Sampling::Center);
    }
    if (own.at_fragment.empty()) return;
    shader.traits.uses_derivatives = true;
    own.frag_coord = built_in_register(shader, {Semantic::FragCoord, ScalarType::Float, 4}, "gl_FragCoord");
    own.sample_count = built_in_register(shader, {Semantic::SampleCount, ScalarType::Uint}, "gl_NumSamples");
    if (per_sample)
        own.sample_position =
            built_in_register(shader, {Semantic::SamplePosition, ScalarType::Float, 2}, "gl_SamplePosition");
}

}  // namespace tessera::translator
