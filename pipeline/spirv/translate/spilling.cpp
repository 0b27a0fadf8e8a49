#include "pipeline/spirv/translate/spilling.hpp"

#include <algorithm>
#include <numeric>
#include <tessera/simd/register.hpp>
#include <unordered_set>

namespace tessera::translator {

namespace {

std::vector<Label> blocks_from(Label first) {
    std::vector<Label> blocks;
    for (Label block = first; block != nullptr; block = LLVMGetNextBasicBlock(block)) blocks.push_back(block);
    return blocks;
}

Words instructions_from(Label first) {
    Words all;
    for (Label block : blocks_from(first)) {
        for (Word own = LLVMGetFirstInstruction(block); own != nullptr; own = LLVMGetNextInstruction(own)) {
            all.push_back(own);
        }
    }
    return all;
}

bool has_effect(Word instruction) {
    if (LLVMIsACallInst(instruction) != nullptr) {
        return LLVMIsAIntrinsicInst(instruction) == nullptr || LLVMIsAMemSetInst(instruction) != nullptr;
    }
    return LLVMIsAStoreInst(instruction) != nullptr || LLVMIsAFenceInst(instruction) != nullptr ||
           LLVMIsATerminatorInst(instruction) != nullptr;
}

/// Numbers the blocks so that, between a value and a use of it with the same number, no fiber waits. That takes a new
/// number at each resumption, and at the header of each loop around one.
std::unordered_map<Label, size_t> number_stretches(Label body, std::span<const Label> resumptions) {
    const std::vector<Label> blocks = blocks_from(body);
    const std::unordered_set<Label> resumed(resumptions.begin(), resumptions.end());
    std::unordered_map<Label, size_t> positions;
    std::vector<size_t> starts(blocks.size());
    size_t last_resumption = 0;
    for (size_t i = 0; i < blocks.size(); ++i) {
        positions[blocks[i]] = i;
        if (resumed.contains(blocks[i])) starts[i] = 1, last_resumption = i;
        Word branch = LLVMGetBasicBlockTerminator(blocks[i]);
        for (unsigned k = 0; k < LLVMGetNumSuccessors(branch); ++k) {
            const auto header = positions.find(LLVMGetSuccessor(branch, k));
            if (header != positions.end() && header->second < last_resumption) starts[header->second] = 1;
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto& [block, position] : positions) position = starts[position];
    return positions;
}

class FrameSlots {
public:
    FrameSlots(Code& code, Word frame, size_t used) : code_(code), frame_(frame), end_(used), next_scalar_(used) {}

    /// Loads the value before `user`, and the first time also stores it where it is made.
    Word reload(Word value, Word user) {
        const auto [slot, is_new] = offsets_.try_emplace(value);
        if (is_new) {
            slot->second = claim(Code::varies(value));
            Word after = LLVMGetNextInstruction(value);
            while (LLVMIsAPHINode(after) != nullptr) after = LLVMGetNextInstruction(after);
            code_.insert_before(after);
            code_.store(value, code_.address(frame_, slot->second));
        }
        code_.insert_before(user);
        return code_.load(LLVMTypeOf(value), code_.address(frame_, slot->second));
    }
    [[nodiscard]] size_t used() const { return end_; }

private:
    size_t claim(bool whole_register) {
        if (whole_register) return std::exchange(end_, end_ + sizeof(Register));
        if (next_scalar_ % sizeof(Register) == 0) next_scalar_ = claim(true);
        return std::exchange(next_scalar_, next_scalar_ + sizeof(uint64_t));
    }

    Code& code_;
    Word frame_;
    size_t end_, next_scalar_;
    std::unordered_map<Word, size_t> offsets_;
};

}  // namespace

void remove_dead_code(const Code& code, const Words& kept) {
    Words all = instructions_from(LLVMGetFirstBasicBlock(code.function())), unread = kept;
    std::ranges::copy_if(all, std::back_inserter(unread), has_effect);
    std::unordered_set<Word> needed(unread.begin(), unread.end());
    while (!unread.empty()) {
        Word user = unread.back();
        unread.pop_back();
        for (int i = 0; i < LLVMGetNumOperands(user); ++i) {
            Word operand = LLVMGetOperand(user, i);
            if (LLVMIsAInstruction(operand) != nullptr && needed.insert(operand).second) unread.push_back(operand);
        }
    }
    std::erase_if(all, [&](Word instruction) { return needed.contains(instruction); });
    for (Word dead : all) LLVMReplaceAllUsesWith(dead, LLVMGetPoison(LLVMTypeOf(dead)));
    for (Word dead : all) LLVMInstructionEraseFromParent(dead);
}

size_t spill_across(Code& code, Label body, std::span<const Label> resumptions, Word frame, size_t used) {
    if (resumptions.empty()) return used;
    const std::unordered_map<Label, size_t> stretches = number_stretches(body, resumptions);
    FrameSlots slots(code, frame, used);
    for (Word user : instructions_from(body)) {
        for (int i = 0; i < LLVMGetNumOperands(user); ++i) {
            Word value = LLVMGetOperand(user, i);
            if (!code.is_made_from(body, value)) continue;
            Word place =
                LLVMIsAPHINode(user) != nullptr ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, i)) : user;
            if (stretches.at(LLVMGetInstructionParent(value)) != stretches.at(LLVMGetInstructionParent(place))) {
                LLVMSetOperand(user, i, slots.reload(value, place));
            }
        }
    }
    return slots.used();
}

}  // namespace tessera::translator
