#include "pipeline/spirv/glsl/module.hpp"

#include <algorithm>
#include <cstring>

namespace tessera::glsl {

namespace {

constexpr size_t header_words = 5;

bool is_type(spv::Op op) { return op >= spv::OpTypeVoid && op <= spv::OpTypePipe; }
bool is_constant(spv::Op op) { return op >= spv::OpConstantTrue && op <= spv::OpSpecConstantOp; }

/// The first instruction whose operands start so, or null.
auto* find_instruction(auto& instructions, spv::Op op, std::initializer_list<uint32_t> start) {
    const auto found = std::ranges::find_if(instructions, [&](const Module::Instruction& instruction) {
        return instruction.op == op && std::equal(start.begin(), start.end(), instruction.operands.begin());
    });
    return found == instructions.end() ? nullptr : &*found;
}

std::optional<uint32_t> operand_after(const std::vector<Module::Instruction>& instructions, spv::Op op,
                                      std::initializer_list<uint32_t> start) {
    const Module::Instruction* found = find_instruction(instructions, op, start);
    if (found == nullptr) return std::nullopt;
    return found->operands.size() > start.size() ? found->operands[start.size()] : 0;
}

}  // namespace

Module::Module(std::span<const uint32_t> words) : header_(words.begin(), words.begin() + header_words) {
    words = words.subspan(header_words);
    while (!words.empty() && (words[0] & spv::OpCodeMask) != spv::OpFunction) {
        const auto op = spv::Op(words[0] & spv::OpCodeMask);
        const uint32_t length = words[0] >> spv::WordCountShift;
        if (is_type(op) || is_constant(op)) definitions_[words[is_type(op) ? 1 : 2]] = declarations_.size();
        (definitions_.empty() ? annotations_ : declarations_)
            .push_back({op, {words.begin() + 1, words.begin() + length}});
        words = words.subspan(length);
    }
    functions_.assign(words.begin(), words.end());
}

std::vector<uint32_t> Module::words() const {
    std::vector<uint32_t> words = header_;
    for (const auto* section : {&annotations_, &declarations_}) {
        for (const auto& [op, operands] : *section) {
            words.push_back(uint32_t(operands.size() + 1) << spv::WordCountShift | op);
            words.insert(words.end(), operands.begin(), operands.end());
        }
    }
    words.insert(words.end(), functions_.begin(), functions_.end());
    return words;
}

std::vector<Module::Variable> Module::variables() const {
    std::vector<Variable> variables;
    for (const auto& [op, operands] : declarations_) {
        if (op == spv::OpVariable) {
            variables.push_back({operands[1], definition(operands[0]).operands[2], spv::StorageClass(operands[2])});
        }
    }
    return variables;
}

std::optional<uint32_t> Module::decoration(uint32_t id, spv::Decoration kind) const {
    return operand_after(annotations_, spv::OpDecorate, {id, uint32_t(kind)});
}

std::optional<uint32_t> Module::member_decoration(uint32_t id, uint32_t member, spv::Decoration kind) const {
    return operand_after(annotations_, spv::OpMemberDecorate, {id, member, uint32_t(kind)});
}

void Module::decorate(uint32_t id, spv::Decoration kind, uint32_t value) {
    if (Instruction* found = find_instruction(annotations_, spv::OpDecorate, {id, uint32_t(kind)})) {
        found->operands.back() = value;
    } else {
        annotations_.push_back({spv::OpDecorate, {id, uint32_t(kind), value}});
    }
}

void Module::rename(const std::map<std::string, std::string>& new_names) {
    for (auto& [op, operands] : annotations_) {
        if (op != spv::OpName && op != spv::OpMemberName) continue;
        const size_t first = op == spv::OpName ? 1 : 2;
        const auto found = new_names.find(reinterpret_cast<const char*>(&operands[first]));
        if (found == new_names.end()) continue;
        const std::string& name = found->second;
        operands.resize(first);
        operands.resize(first + name.size() / 4 + 1);
        std::memcpy(&operands[first], name.c_str(), name.size() + 1);
    }
}

}  // namespace tessera::glsl
