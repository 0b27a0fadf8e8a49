// Gives each variable of an entry point a place, and so makes the Shader's description.
#pragma once

#include "pipeline/spirv/translate/entry_point.hpp"
#include "pipeline/spirv/translate/layout.hpp"
#include "pipeline/spirv/translate/translate.hpp"

namespace tessera::translator {

enum class Space : uint8_t {
    Slots,  ///< No memory: the translator tracks what each word holds.
    // A register for each word.
    Private,
    Inputs,
    Outputs,
    // The same memory for all lanes.
    Shared,
    Table,  ///< A constant array.
    Buffer,
    /// A texture, a sampler or an input attachment.
    Handle,
};

struct Variable {
    Space space{};
    Layout layout{};
    /// Its first slot, register, shared word or entry in Shader::resources; or the id of a table's constant.
    uint32_t first = 0;
    /// How many entries it has there. A GLSL sampler has as many again, for the samplers.
    uint32_t bindings = 0;
};

/// A word of an output variable, which goes to its register when a vertex or a fragment is finished.
struct OutputWord {
    Id variable;
    uint32_t word;
    uint32_t to;
};

/// What the interpolateAt functions read.
struct Interpolants {
    /// Copies of inputs: at the centroid, and at the point that FragCoord stands for.
    std::map<const Variable*, Variable> at_centroid, at_fragment;
    // Input registers.
    uint32_t sample_count = 0;
    std::optional<uint32_t> sample_position;  ///< If the shader runs for each sample.
};

struct Interface {
    Interface(const Module& its_module, const EntryPoint& its_entry, const spirv::Translation& translation);

    /// Gives the variable slots, or private memory if it is large.
    void add_private(Id id);
    void move_to_memory(Variable& variable);
    /// The first register of a fragment shader's built-in input, which is added if the shader lacks it.
    uint32_t built_in_register(Semantic semantic, ScalarType type, uint8_t components, const char* name);

    const Module& module;
    const EntryPoint& entry;
    spirv::Variant variant;
    bool webgl;
    CompiledShader shader;
    std::map<Id, Variable> variables;
    std::vector<OutputWord> output_words;
    std::map<Id, spv::BuiltIn> computed_inputs;  ///< Those that the pipeline does not supply.
    /// The register of each word, for the inputs that have gaps there and are copied to private variables.
    std::map<Id, std::vector<uint32_t>> gathered_inputs;
    Interpolants interpolants;
    // Input registers, if the interpolateAt functions, input attachments or WebGL's conventions need them.
    uint32_t frag_coord = 0;
    uint32_t layer = 0;
    uint32_t point_coord = 0;
    uint32_t slots = 0;
    uint32_t private_words = 0;
    uint32_t shared_words = 0;
};

// The constructor's steps.
void add_inputs_and_outputs(Interface& interface);
void add_resource(Interface& interface, const Instruction& variable);

void add_interpolants(Interface& interface);

ScalarType scalar_type_of(Scalar scalar);

}  // namespace tessera::translator
