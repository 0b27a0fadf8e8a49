// One entry point of a module, and what the functions that it can reach make use of.
#pragma once

#include <set>

#include "pipeline/spirv/translate/module.hpp"

namespace tessera::translator {

class EntryPoint {
public:
    /// Refuses unless the source's stage and entry point single one out.
    EntryPoint(const Module& module, const ShaderSource& source);

    [[nodiscard]] ShaderStage stage() const { return stage_; }
    [[nodiscard]] Id function() const { return declaration_->ids[0]; }
    /// The inputs and outputs that it lists, and from SPIR-V 1.4 on its other global variables.
    [[nodiscard]] std::span<const Id> listed_variables() const { return std::span(declaration_->ids).subspan(1); }
    [[nodiscard]] bool has(spv::ExecutionMode mode) const { return modes_.contains(mode); }
    /// An execution mode's operands; none if it lacks that mode.
    [[nodiscard]] std::span<const uint32_t> operands(spv::ExecutionMode mode) const;

    /// The instructions that have the id as an operand.
    [[nodiscard]] std::span<const Instruction* const> users(Id id) const;
    /// Whether it has an instruction in this range of opcodes.
    [[nodiscard]] bool uses(spv::Op first, spv::Op last) const {
        return ops_.lower_bound(first) != ops_.upper_bound(last);
    }
    [[nodiscard]] bool uses(spv::Op op) const { return ops_.contains(op); }

private:
    const Instruction* declaration_;
    ShaderStage stage_;
    std::map<spv::ExecutionMode, std::span<const uint32_t>> modes_;
    std::unordered_map<Id, std::vector<const Instruction*>> users_;
    std::set<spv::Op> ops_;
};

}  // namespace tessera::translator
