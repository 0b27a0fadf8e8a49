// The further inputs that a fragment shader needs for its interpolateAt functions.
#include <spirv/unified1/GLSL.std.450.h>

#include "pipeline/executor/sample_rate.hpp"
#include "pipeline/spirv/translate/interface.hpp"

namespace tessera::translator {

namespace {

Variable copy_of(CompiledShader& shader, Variable variable, Sampling sampling) {
    const uint32_t words = variable.layout.type().words, first = std::exchange(variable.first, shader.input_registers);
    for (size_t i = 0, count = shader.inputs.size(); i < count; ++i) {
        ShaderVariable piece = shader.inputs[i];
        const uint32_t word = piece.first_register - first;
        if (word >= words) continue;
        piece.sampling = sampling;
        piece.first_register = uint16_t(variable.first + word);
        shader.inputs.push_back(piece);
        shader.names.inputs.push_back(shader.names.inputs[i]);
    }
    shader.input_registers += words;
    return variable;
}

/// Null unless the instruction is one of those functions, on an input that the entry point uses.
const Variable* interpolated_by(const Interface& interface, const Instruction& instruction) {
    const Module& module = interface.module;
    if (module.definition(instruction[0]).text_at(0) != "GLSL.std.450" ||
        instruction[1] < GLSLstd450InterpolateAtCentroid || instruction[1] > GLSLstd450InterpolateAtOffset) {
        return nullptr;
    }
    Id root = instruction[2];
    while (module.definition(root).is_access_chain()) root = module.definition(root)[0];
    const auto found = interface.variables.find(root);
    return found != interface.variables.end() && found->second.space == Space::Inputs ? &found->second : nullptr;
}

}  // namespace

void add_interpolants(Interface& interface) {
    CompiledShader& shader = interface.shader;
    Interpolants& own = interface.interpolants;
    const bool per_sample = executor::runs_for_each_sample(shader);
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
    interface.frag_coord = interface.built_in_register(Semantic::FragCoord, ScalarType::Float, 4, "gl_FragCoord");
    own.sample_count = interface.built_in_register(Semantic::SampleCount, ScalarType::Uint, 1, "gl_NumSamples");
    if (per_sample) {
        own.sample_position =
            interface.built_in_register(Semantic::SamplePosition, ScalarType::Float, 2, "gl_SamplePosition");
    }
}

}  // namespace tessera::translator
