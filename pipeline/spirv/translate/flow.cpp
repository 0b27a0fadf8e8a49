#include "pipeline/spirv/translate/flow.hpp"

#include <algorithm>

namespace tessera::translator {

namespace {

/// Or 0, if it heads no loop.
Id merge_of(const Block& block) {
    const auto found = std::ranges::find(block.instructions, spv::OpLoopMerge, &Instruction::op);
    return found != block.instructions.end() ? (*found)[0] : 0;
}

/// A loop's header counts as leading to its merge block, so that no block inside the loop dominates one after it.
std::vector<Id> successors(const Block& block) {
    const Instruction& branch = block.instructions.back();
    std::vector<Id> next;
    if (branch.op == spv::OpBranch) next = branch.ids;
    if (branch.op == spv::OpBranchConditional || branch.op == spv::OpSwitch) {
        next.assign(branch.ids.begin() + 1, branch.ids.end());
    }
    if (const Id merge = merge_of(block); merge != 0) next.push_back(merge);
    return next;
}

std::unordered_map<Id, Block> split_into_blocks(std::span<const Instruction> body) {
    std::unordered_map<Id, Block> blocks;
    for (auto label = body.begin(); label != body.end();) {
        const auto next = std::ranges::find(label + 1, body.end(), spv::OpLabel, &Instruction::op);
        auto end = next;
        while (end[-1].op == spv::OpLine || end[-1].op == spv::OpNoLine) --end;
        blocks[label->result] = {label->result, {label + 1, end}};
        label = next;
    }
    return blocks;
}

std::vector<Block> in_reverse_postorder(const Function& function) {
    std::unordered_map<Id, Block> unseen = split_into_blocks(function.body);
    std::vector<Block> order;
    std::vector<std::pair<Block, std::vector<Id>>> stack;
    const auto visit = [&](Id id) {
        if (const auto node = unseen.extract(id)) stack.emplace_back(node.mapped(), successors(node.mapped()));
    };
    visit(function.body[0].result);
    while (!stack.empty()) {
        auto& [block, rest] = stack.back();
        if (rest.empty()) {
            order.push_back(std::move(block));
            stack.pop_back();
        } else {
            const Id next = rest.back();
            rest.pop_back();
            visit(next);
        }
    }
    std::ranges::reverse(order);
    return order;
}

uint64_t cost_of(const Instruction& instruction) {
    const spv::Op op = instruction.op;
    const bool slow = op == spv::OpLoopMerge || op == spv::OpFunctionCall ||
                      (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageQueryLod) ||
                      (op >= spv::OpEmitVertex && op <= spv::OpAtomicXor);
    if (slow) return Flow::cost_of_branch;
    return op == spv::OpExtInst ? 8 : 1;
}

bool is_inside(const Block& block, const Block& header) {
    const Block* loop = block.loop;
    while (loop != nullptr && loop != &header) loop = loop->outer_loop;
    return loop != nullptr;
}

}  // namespace

Flow::Flow(const Function& function) : blocks_(in_reverse_postorder(function)) {
    for (size_t i = 0; i < blocks_.size(); ++i) positions_[blocks_[i].id] = i;
    build_tree(find_dominators());
    find_escaping();
}

/// Cooper, Harvey and Kennedy's algorithm. Structured code needs one round, without its back edges.
std::vector<size_t> Flow::find_dominators() const {
    constexpr size_t unknown = SIZE_MAX;
    std::vector<size_t> dominators(blocks_.size(), unknown);
    for (size_t from = 0; from < blocks_.size(); ++from) {
        for (const Id id : successors(blocks_[from])) {
            const size_t to = positions_.at(id);
            if (to <= from) continue;
            size_t a = from, b = dominators[to] == unknown ? from : dominators[to];
            while (a != b) a > b ? a = dominators[a] : b = dominators[b];
            dominators[to] = a;
        }
    }
    return dominators;
}

void Flow::build_tree(const std::vector<size_t>& dominators) {
    for (size_t i = 0; i < blocks_.size(); ++i) {
        Block& own = blocks_[i];
        if (i > 0) {
            Block& parent = blocks_[dominators[i]];
            own.loop = parent.merge == &own ? parent.outer_loop : parent.loop;
            if (parent.merge != &own) parent.children.push_back(&own);
        }
        if (const Id merge = merge_of(own); merge != 0) {
            own.merge = &block(merge), own.outer_loop = std::exchange(own.loop, &own);
        }
        for (const Instruction& instruction : own.instructions) own.cost += cost_of(instruction);
    }
    for (size_t i = blocks_.size(); i-- > 1;) blocks_[dominators[i]].cost += blocks_[i].cost;
}

void Flow::note_use(Id id, const Block* loop, Id where) {
    for (; loop != nullptr && positions_.contains(where) && !is_inside(block(where), *loop); loop = loop->outer_loop) {
        blocks_[positions_[loop->id]].escaping.insert(id);
    }
}

void Flow::find_escaping() {
    std::unordered_map<Id, const Block*> loop_of_definition;
    for (const Block& own : blocks_) {
        for (const Instruction& instruction : own.instructions) loop_of_definition[instruction.result] = own.loop;
    }
    for (const Block& own : blocks_) {
        for (const Instruction& instruction : own.instructions) {
            // A phi's operands are used at the ends of the blocks that they come from.
            const bool phi = instruction.op == spv::OpPhi;
            const std::vector<Id>& ids = instruction.ids;
            for (size_t i = 0; i < ids.size(); i += phi ? 2 : 1) {
                note_use(ids[i], loop_of_definition[ids[i]], phi ? ids[i + 1] : own.id);
            }
        }
    }
}

}  // namespace tessera::translator
