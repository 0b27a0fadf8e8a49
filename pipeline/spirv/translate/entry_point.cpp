#include "pipeline/spirv/translate/entry_point.hpp"

#include "pipeline/api/message.hpp"

namespace tessera::translator {

namespace {

// SPIR-V numbers its stages as Tessera does, and capabilities keep the others out.
static_assert(int(spv::ExecutionModelGLCompute) == int(ShaderStage::Compute));

const Instruction& choose_entry_point(const Module& module, const ShaderSource& source) {
    std::vector<const Instruction*> fitting;
    std::string listed;
    for (const Instruction* entry : module.all(spv::OpEntryPoint)) {
        const std::string name = entry->text_at(2);
        listed +=
            detail::message("{}{} ({})", listed.empty() ? "" : ", ", detail::quote(name), ShaderStage((*entry)[0]));
        if (source.stage && *source.stage != ShaderStage((*entry)[0])) continue;
        if (source.entry_point.empty() || source.entry_point == name) fitting.push_back(entry);
    }
    if (fitting.empty() && !source.entry_point.empty()) {
        refuse("it has no entry point " + detail::quote(source.entry_point) + " for that stage, only " + listed);
    }
    if (fitting.size() != 1) refuse("its entry points are " + listed + "; choose one with `stage` and `entry_point`");
    return *fitting[0];
}

}  // namespace

EntryPoint::EntryPoint(const Module& module, const ShaderSource& source)
    : declaration_(&choose_entry_point(module, source)), stage_(ShaderStage((*declaration_)[0])) {
    for (const Instruction& instruction : module.instructions()) {
        const bool is_mode = instruction.op == spv::OpExecutionMode || instruction.op == spv::OpExecutionModeId;
        if (is_mode && instruction[0] == function()) {
            modes_[spv::ExecutionMode(instruction[1])] = instruction.operands.subspan(2);
        }
    }
    std::vector<Id> unread{function()};
    std::set<Id> reached{function()};
    while (!unread.empty()) {
        const Function& next = module.function(unread.back());
        unread.pop_back();
        for (const Instruction& instruction : next.body) {
            ops_.insert(instruction.op);
            for (const Id id : instruction.ids) users_[id].push_back(&instruction);
            if (instruction.op == spv::OpFunctionCall && reached.insert(instruction[0]).second) {
                unread.push_back(instruction[0]);
            }
        }
    }
}

std::span<const uint32_t> EntryPoint::operands(spv::ExecutionMode mode) const {
    return has(mode) ? modes_.at(mode) : std::span<const uint32_t>();
}

std::span<const Instruction* const> EntryPoint::users(Id id) const {
    const auto found = users_.find(id);
    return found != users_.end() ? found->second : std::span<const Instruction* const>();
}

}  // namespace tessera::translator
