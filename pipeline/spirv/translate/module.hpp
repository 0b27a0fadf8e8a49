// A valid SPIR-V module as plain data: its types, constants, variables, functions and decorations.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <tessera/compiler.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tessera::translator {

using Id = uint32_t;

/// The most words that one value may have. Types are counted no further than one beyond it.
inline constexpr uint32_t most_words = 1 << 20;

[[noreturn]] void refuse(const std::string& why);

struct Instruction {
    spv::Op op{};
    Id type = 0;
    Id result = 0;
    std::span<const uint32_t> operands;  ///< What follows those.
    std::vector<Id> ids;                 ///< The operands that are ids.

    uint32_t operator[](size_t i) const { return operands[i]; }
    [[nodiscard]] bool is_access_chain() const { return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain; }
    [[nodiscard]] std::string text_at(size_t i) const { return reinterpret_cast<const char*>(&operands[i]); }
};

/// Of an id, or of a struct's member.
struct Decorations {
    std::string name;
    std::map<spv::Decoration, uint32_t> values;  ///< Each one's first operand, or 0.

    [[nodiscard]] bool has(spv::Decoration decoration) const { return values.contains(decoration); }
    [[nodiscard]] uint32_t get(spv::Decoration decoration, uint32_t otherwise = 0) const {
        return has(decoration) ? values.at(decoration) : otherwise;
    }
};

/// Every scalar is one word of 32 bits.
enum class Scalar : uint8_t { Float, Sint, Uint, Bool };

struct ImageType {
    spv::Dim dim{};
    bool depth = false;
    bool arrayed = false;
    bool multisampled = false;

    [[nodiscard]] bool is_line() const { return dim == spv::Dim1D || dim == spv::DimBuffer; }
};

struct Type {
    Id id = 0;
    spv::Op op{};
    Scalar scalar{};                ///< Of a scalar, and of what is made of one kind.
    const Type* element = nullptr;  ///< Also what a pointer points to.
    uint32_t count = 0;             ///< Of elements; 0 if there is no fixed number.
    std::vector<const Type*> members{};
    uint32_t words = 0;  ///< Of all its scalars.
    ImageType image{};

    [[nodiscard]] bool is_array() const { return op == spv::OpTypeArray || op == spv::OpTypeRuntimeArray; }
    [[nodiscard]] bool is_struct() const { return op == spv::OpTypeStruct; }
    [[nodiscard]] const Type& without_arrays() const { return is_array() ? element->without_arrays() : *this; }
};

struct Function {
    Id id = 0;
    std::vector<Id> parameters{};
    std::span<const Instruction> body{};  ///< From the first label on.
};

/// It points into the words, and leaves out the instructions that are only for debuggers.
class Module {
public:
    explicit Module(std::span<const uint32_t> words);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    [[nodiscard]] const Type& type(Id id) const { return types_.at(id); }
    [[nodiscard]] const Instruction& definition(Id id) const { return *definitions_.at(id); }
    [[nodiscard]] const Type& type_of(Id value) const { return type(definition(value).type); }
    /// The bits of its scalars, or null if it is no constant.
    [[nodiscard]] const std::vector<uint32_t>* constant(Id id) const;
    /// The same for a constant that is needed before any code is made.
    [[nodiscard]] const std::vector<uint32_t>& early_constant(Id id) const;
    /// Ordinary instructions for the specialisation constants that have not been folded, in order.
    [[nodiscard]] std::span<const Instruction> late_constants() const { return late_constants_; }
    [[nodiscard]] const Decorations& decorations(Id id, uint32_t member = whole) const;
    [[nodiscard]] const Function& function(Id id) const { return functions_.at(id); }

    /// In the module's order, inside functions too.
    [[nodiscard]] std::vector<const Instruction*> all(spv::Op op) const;
    [[nodiscard]] std::span<const Instruction> instructions() const { return instructions_; }

private:
    static constexpr uint32_t whole = ~0U;

    void read(const Instruction& instruction);
    void read_type(const Instruction& instruction);
    void read_constant(const Instruction& instruction);
    void read_late_constant(Instruction instruction);
    void decorate(Id id, uint32_t member, std::span<const uint32_t> decoration);

    std::vector<Instruction> instructions_;
    std::unordered_map<Id, const Instruction*> definitions_;
    std::unordered_map<Id, Type> types_;
    std::unordered_map<Id, std::vector<uint32_t>> constants_;
    std::vector<Instruction> late_constants_;
    std::map<std::pair<Id, uint32_t>, Decorations> decorations_;
    std::unordered_map<Id, Function> functions_;
    Function* open_function_ = nullptr;
};

/// "OpFAdd" and the like.
std::string name_of(spv::Op op);

}  // namespace tessera::translator
