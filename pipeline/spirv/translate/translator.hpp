// Runs an entry point symbolically, with every call inlined, and so leaves its code. The files that implement this each
// take one family of instructions.
#pragma once

#include <unordered_set>

#include "pipeline/spirv/translate/componentwise.hpp"
#include "pipeline/spirv/translate/fibers.hpp"
#include "pipeline/spirv/translate/flow.hpp"
#include "pipeline/spirv/translate/path.hpp"

namespace tessera::translator {

/// What a pointer or a handle is known to be, without running the shader.
struct Origin {
    const Variable* variable = nullptr;
    Layout layout{};
    bool among_bindings = false;        ///< It points to an array of resources.
    std::vector<uint32_t> offsets{0};   ///< Those that it may have, in slots or in the inputs.
    const Variable* sampler = nullptr;  ///< Of a sampled image.
    bool is_texel = false;
};

/// A composite has the words of all its scalars in a row.
struct Value {
    /// The words of a pointer or a handle. A pointer to a texel has its coordinates after them.
    enum : uint8_t { Binding, SamplerBinding, Offset, InRange, PointerWords };

    Words words;
    Origin origin{};
};

/// What is known of a loop. It starts hopeful, and is corrected until translating the loop contradicts it no more.
struct LoopPlan {
    /// The slots that change, and their types.
    using Changes = std::map<size_t, LLVMTypeRef>;

    bool unrolled = true;
    bool divergent = false;  ///< Lanes leave it at different times.
    Changes carried;
    std::map<Id, Changes> exits;  ///< Of a divergent loop, by where they lead.
};

/// What lasts from one attempt at a shader to the next.
struct Knowledge {
    std::map<Id, Flow> flows;
    std::map<Id, LoopPlan> loops;
    std::map<Id, uint32_t> first_slots;
};

struct Translator {
    Translator(Interface& its_interface, Knowledge& its_knowledge, Code& its_code);

    const Value& value(Id id);
    const Words& words(Id id) { return value(id).words; }
    /// The first of the slots that carry an id's words along paths.
    uint32_t slots_for(Id id, size_t count);
    /// The bits of the lanes that may write to memory that others see.
    [[nodiscard]] UInt writers() const { return bits_of(path.mask.active()) & fibers.live(); }
    /// Whether rows run against y in clip space, as they do unless the viewport's height is negative.
    [[nodiscard]] Bool rows_run_down() const {
        return Float::from_bits(fibers.draw_constant(offsetof(DrawConstants, y_direction))) < 0.0F;
    }
    /// The variable's entries in Shader::resources.
    std::span<ShaderResource> resources_of(const Variable& variable, bool samplers = false);

    Interface& interface;
    const Module& module;
    Shader& shader;
    Knowledge& knowledge;
    Code& code;
    Fibers fibers;

    Path path;
    std::unordered_map<Id, Value> values;
    std::unordered_map<Id, Word> tables;
    /// What is read in place of words beyond a buffer.
    static constexpr uint32_t zero_count = 16;
    Word zero_words = code.table(std::array<uint32_t, zero_count>{});
    /// Floats that have come from bits with no arithmetic, so that a NaN among them is the same on every CPU.
    std::unordered_set<Word> verbatim;
    uint64_t steps = 0;
    uint32_t depth = 0;
    /// A loop's plan or a variable's place has turned out wrong, and has left its remains in the code.
    bool spoilt = false;
    std::set<const Variable*> misplaced;  ///< Those in slots that belong in memory.
};

// values.cpp
/// Any instruction that does not end a block.
void execute(Translator& t, const Instruction& instruction);
Word from_bits(Scalar scalar, const UInt& bits);
UInt to_raw_bits(Scalar scalar, Word word);
/// With NaNs made the same on every CPU, for wherever their bits can be seen.
UInt to_bits(const Translator& t, Scalar scalar, Word word);
Words zeros(const Type& type);

// control.cpp
Words call(Translator& t, Id function, std::span<const Id> arguments);

// stage.cpp
void translate_entry_point(Translator& t);
void emit_vertex(Translator& t);
void end_primitive(Translator& t);

// memory.cpp
Value pointer_to(const Variable& variable);
Value access(Translator& t, Value pointer, std::span<const Id> indices);
Value load(Translator& t, const Value& pointer);
void store(Translator& t, const Value& pointer, const Words& words);
void copy(Translator& t, const Value& to, const Value& from);
/// Gives a variable its initial value, or zeros.
void initialise(Translator& t, Id variable);
Word array_length(Translator& t, const Value& pointer, uint32_t member);
Word atomic(Translator& t, const Instruction& instruction);
/// The address of the Binding's data.
Word bound_data(Translator& t, Word binding);
void put_registers(Translator& t, Word to, const Words& words);
Words get_registers(Translator& t, Word from, Scalar scalar, size_t count);
Word input_word(Translator& t, uint32_t input_register, Scalar scalar);
Word exchanged_values(Translator& t);

// images.cpp
/// Empty for an instruction that is not about images.
std::optional<Value> image_operation(Translator& t, const Instruction& instruction);
/// Puts the texel that the pointer names into the fiber's frame.
void name_texel(Translator& t, const Value& pointer);

// arithmetic.cpp
Words arithmetic(Translator& t, const Instruction& instruction, const Operands& in);

// subgroups.cpp
Words subgroup_operation(Translator& t, const Instruction& instruction);
/// Empty for a built-in that is not about subgroups.
Words subgroup_input(const Translator& t, spv::BuiltIn built_in);

// interpolation.cpp
Words interpolate_at(Translator& t, const Instruction& instruction);

// glsl_functions.cpp
Words glsl_function(Translator& t, const Instruction& instruction);
Word pack(Translator& t, Format format, Words components);
Words unpack(Translator& t, Format format, Word word);

}  // namespace tessera::translator
