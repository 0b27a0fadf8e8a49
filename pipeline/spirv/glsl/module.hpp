// Small edits to the SPIR-V that glslang makes. The module must be valid.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace tessera::glsl {

class Module {
public:
    struct Instruction {
        spv::Op op;
        std::vector<uint32_t> operands;
    };
    struct Variable {
        uint32_t id;
        uint32_t type;  ///< Of its value.
        spv::StorageClass storage;
    };

    explicit Module(std::span<const uint32_t> words);
    [[nodiscard]] std::vector<uint32_t> words() const;

    /// Those outside functions.
    [[nodiscard]] std::vector<Variable> variables() const;
    /// Of a type or a constant.
    [[nodiscard]] const Instruction& definition(uint32_t id) const { return declarations_[definitions_.at(id)]; }

    /// Its value, which is 0 for a decoration that has none.
    [[nodiscard]] std::optional<uint32_t> decoration(uint32_t id, spv::Decoration kind) const;
    [[nodiscard]] std::optional<uint32_t> member_decoration(uint32_t id, uint32_t member, spv::Decoration kind) const;
    /// Adds the decoration, or changes its value.
    void decorate(uint32_t id, spv::Decoration kind, uint32_t value);

    /// Replaces the names of variables, types and members.
    void rename(const std::map<std::string, std::string>& new_names);

private:
    std::vector<uint32_t> header_;
    std::vector<Instruction> annotations_;   ///< Everything before the first type. Decorations come last.
    std::vector<Instruction> declarations_;  ///< Types, constants and variables.
    std::vector<uint32_t> functions_;
    std::map<uint32_t, size_t> definitions_;  ///< Indices into declarations_, by id.
};

}  // namespace tessera::glsl
