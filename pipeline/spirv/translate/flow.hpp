// A function's blocks as a dominator tree, with its loops.
#pragma once

#include <set>

#include "pipeline/spirv/translate/module.hpp"

namespace tessera::translator {

struct Block {
    Id id = 0;
    std::span<const Instruction> instructions{};  ///< After the label, up to and with the branch.
    /// The blocks that it dominates at once, each before any that it can lead to. A loop's merge block is not among
    /// them.
    std::vector<const Block*> children{};
    /// How many instructions it and all that it dominates have, where slow ones count as many.
    uint64_t cost = 0;

    const Block* loop = nullptr;  ///< The header of the innermost loop that it is in, which may be itself.

    // For a loop's header.
    const Block* merge = nullptr;
    const Block* outer_loop = nullptr;
    std::set<Id> escaping{};  ///< What is defined in the loop and used after it.
};

class Flow {
public:
    /// Code that costs less than this is sooner run for no lane than branched around.
    static constexpr uint64_t cost_of_branch = 24;

    explicit Flow(const Function& function);
    Flow(const Flow&) = delete;
    Flow& operator=(const Flow&) = delete;

    [[nodiscard]] const Block& entry() const { return blocks_[0]; }
    [[nodiscard]] const Block& block(Id id) const { return blocks_[positions_.at(id)]; }

private:
    [[nodiscard]] std::vector<size_t> find_dominators() const;
    void build_tree(const std::vector<size_t>& dominators);
    void find_escaping();
    /// Of an id that is defined in `loop`, by the block `where`.
    void note_use(Id id, const Block* loop, Id where);

    std::vector<Block> blocks_;  ///< Those that can be reached, in reverse postorder.
    std::unordered_map<Id, size_t> positions_;
};

}  // namespace tessera::translator
