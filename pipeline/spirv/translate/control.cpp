// Branches, loops and calls. Blocks are translated down the dominator tree. A branch only leaves paths on the edges to
// its targets, and each block joins those that reach it.
#include <algorithm>

#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

/// The target of an edge that returns.
constexpr Id function_end = 0;
/// A loop with constant bounds is unrolled if that takes no more instructions than this.
constexpr uint64_t most_unrolled_steps = 800;
constexpr uint32_t most_depth = 400;

struct Edge {
    Id target;
    Path path;
};

/// The phis at a loop's header for one path.
class Carried {
public:
    /// Call it before the header, with the values that the first iteration is to see.
    Carried(Code& code, Path first, LoopPlan::Changes& changes, bool lanes_change)
        : code_(code), lanes_change_(lanes_change), before_(code.here()) {
        // The plan may come from a call in which more was uniform.
        for (auto& [slot, type] : changes) {
            if (first.get(slot) != nullptr && Code::varies(first.get(slot))) type = code.widened(type);
        }
        changes_ = changes;
        path_ = fitted(std::move(first));
    }

    void add_phis() {
        if (lanes_change_) path_.mask.lanes = code_.phi(path_.mask.lanes, before_);
        for (const auto& [slot, type] : changes_) path_.set(slot, code_.phi(path_.get(slot), before_));
    }
    [[nodiscard]] const Path& path() const { return path_; }
    /// Call it in the block that branches back.
    void feed(const Path& next) const {
        const Path fit = fitted(next);
        if (lanes_change_) Code::add_incoming(path_.mask.lanes, fit.mask.lanes, code_.here());
        for (const auto& [slot, type] : changes_) Code::add_incoming(path_.get(slot), fit.get(slot), code_.here());
    }

private:
    [[nodiscard]] Path fitted(Path path) const {
        if (lanes_change_) path.mask = {code_.truth(true), code_.widen(word_of(path.mask.active()))};
        for (const auto& [slot, type] : changes_) {
            Word word = path.get(slot);
            path.set(slot, word == nullptr               ? LLVMConstNull(type)
                           : type == code_.widened(type) ? code_.widen(word)
                                                         : word);
        }
        return path;
    }

    Code& code_;
    LoopPlan::Changes changes_;
    bool lanes_change_;
    Path path_{};
    Label before_;
};

/// Notes the slots in which `now` differs from `before`. Returns whether `changes` knew all that already.
bool note_changes(const Code& code, LoopPlan::Changes& changes, const Path& before, const Path& now, bool wide) {
    bool known = true;
    for (size_t slot = 0; slot < now.slots.size(); ++slot) {
        Word word = now.slots[slot], first = before.get(slot);
        if (word == nullptr || word == first) continue;
        LLVMTypeRef &noted = changes[slot], type = LLVMTypeOf(word);
        if (wide || noted == code.widened(type) || (first != nullptr && Code::varies(first))) type = code.widened(type);
        known &= std::exchange(noted, type) == type;
    }
    return known;
}

/// One inlined call.
class Activation {
public:
    Activation(Translator& t, const Function& function)
        : t_(t), function_(function), flow_(t.knowledge.flows.try_emplace(function.id, function).first->second) {}

    Words run() {
        const Path caller = t_.path;
        walk(flow_.entry());
        const std::optional<Path> end = take(function_end, 0);
        t_.path = end.value_or(caller);
        t_.path.mask = caller.mask;
        const Type& type = t_.module.type_of(function_.id);
        return end ? t_.path.get(t_.slots_for(function_.id, type.words), type.words) : zeros(type);
    }

private:
    /// Translates a block and all that it dominates.
    void walk(const Block& first) {
        if (++t_.depth > most_depth) {
            refuse("its branches and calls are nested more than " + std::to_string(most_depth) + " deep");
        }
        for (const Block* block = &first; block != nullptr;) {
            const size_t first_edge = edges_.size();
            const Mask mask = t_.path.mask;
            block->merge != nullptr ? run_loop(*block) : run_block(*block);
            block = visit(block->merge != nullptr ? std::span(&block->merge, 1) : block->children, first_edge, mask);
        }
        --t_.depth;
    }

    /// The children of a block that was entered with `mask`. Returns the last of them, without translating it, if it
    /// needs no guard: so a long function is no deep recursion.
    const Block* visit(std::span<const Block* const> children, size_t first_edge, const Mask& mask) {
        for (const Block* child : children) {
            std::optional<Path> path = take(child->id, first_edge);
            if (!path) continue;
            t_.path = std::move(*path);
            // If no lane has gone elsewhere, all are back together, and those that were discarded go on as helpers.
            const bool reconverged = edges_.size() == first_edge;
            if (reconverged) t_.path.mask = mask;
            if (!reconverged && child->cost >= Flow::cost_of_branch) {
                walk_guarded(*child, t_.path.mask.lanes != mask.lanes);
            } else if (child != children.back()) {
                walk(*child);
            } else {
                return child;
            }
        }
        return nullptr;
    }

    void walk_guarded(const Block& block, bool fewer_lanes) {
        const size_t first_edge = edges_.size();
        Guard guard(t_.code, t_.path.mask, fewer_lanes);
        walk(block);
        join_parallel_edges(first_edge, guard);
        guard.close();
        for (Edge& edge : std::span(edges_).subspan(first_edge)) guard.let_out(edge.path);
    }

    /// Each edge costs phis in every guard that it leaves, so a chain of early returns would cost its length squared.
    /// Edges with lanes from outside the guard stay apart from the others, since they may yet join without a mask.
    void join_parallel_edges(size_t first_edge, const Guard& guard) {
        const auto kind = [&](const Edge& edge) {
            return std::pair(edge.target, guard.encloses(edge.path.mask.lanes) ? nullptr : edge.path.mask.lanes);
        };
        for (size_t i = edges_.size(); i-- > first_edge;) {
            const auto own = edges_.begin() + ptrdiff_t(i);
            const auto twin = std::ranges::find(edges_.begin() + ptrdiff_t(first_edge), own, kind(*own), kind);
            if (twin == own) continue;
            twin->path = join(twin->path, own->path, by_quads());
            edges_.erase(own);
        }
    }

    /// Removes and joins the edges to `target`, from `first_edge` on, but for any that have the lanes `spared`.
    std::optional<Path> take(Id target, size_t first_edge, Word spared = nullptr) {
        std::vector<Path> paths;
        for (auto edge = edges_.begin() + ptrdiff_t(first_edge); edge != edges_.end();) {
            const bool taken = edge->target == target && edge->path.mask.lanes != spared;
            if (taken) paths.push_back(std::move(edge->path));
            edge = taken ? edges_.erase(edge) : edge + 1;
        }
        if (paths.empty()) return std::nullopt;
        return join(std::move(paths), by_quads());
    }

    [[nodiscard]] bool by_quads() const { return t_.shader.traits.uses_derivatives; }

    void run_block(const Block& block) {
        for (const Instruction& instruction : block.instructions.first(block.instructions.size() - 1)) {
            execute(t_, instruction);
        }
        const Instruction& branch = block.instructions.back();
        switch (branch.op) {
            case spv::OpBranch: leave(block, branch[0], true); break;
            case spv::OpBranchConditional:
                leave(block, branch[1], as<Bool>(t_.words(branch[0])[0]));
                leave(block, branch[2], !as<Bool>(t_.words(branch[0])[0]));
                break;
            case spv::OpSwitch: run_switch(block, branch); break;
            case spv::OpReturnValue:
                t_.path.set(t_.slots_for(function_.id, t_.words(branch[0]).size()), t_.words(branch[0]));
                [[fallthrough]];
            case spv::OpReturn: edges_.push_back({function_end, t_.path}); break;
            case spv::OpKill:
            case spv::OpTerminateInvocation: t_.fibers.discard(t_.path.mask.active(), true); break;
            default: break;
        }
        ++t_.steps;
    }

    void run_switch(const Block& block, const Instruction& branch) {
        const UInt selector = as<UInt>(t_.words(branch[0])[0]);
        std::map<Id, Word> conditions;
        const auto add = [&](Id target, const Bool& condition) {
            Word& so_far = conditions[target];
            so_far = word_of(so_far != nullptr ? as<Bool>(so_far) | condition : condition);
        };
        Bool any_case = false;
        for (size_t i = 2; i < branch.operands.size(); i += 2) {
            const Bool matches = selector == branch[i];
            add(branch[i + 1], matches);
            any_case |= matches;
        }
        add(branch[1], !any_case);
        for (const auto& [target, condition] : conditions) leave(block, target, as<Bool>(condition));
    }

    void leave(const Block& from, Id target, const Bool& condition) {
        if (t_.code.known(word_of(condition)) == 0U) return;
        Path path{t_.path.mask.where(condition), t_.path.slots};
        const auto carry = [&](Id id, const Words& words) { path.set(t_.slots_for(id, words.size()), words); };
        for (const Instruction& phi : flow_.block(target).instructions) {
            for (size_t i = 0; phi.op == spv::OpPhi && i < phi.ids.size(); i += 2) {
                if (phi.ids[i + 1] == from.id) carry(phi.result, t_.words(phi.ids[i]));
            }
        }
        if (from.loop != nullptr && from.loop->merge->id == target) {
            for (const Id id : from.loop->escaping) {
                if (t_.values.contains(id)) carry(id, t_.words(id));
            }
        }
        edges_.push_back({target, std::move(path)});
    }

    void run_loop(const Block& header) {
        LoopPlan& plan = t_.knowledge.loops[header.id];
        const Path entry = t_.path;
        const size_t first_edge = edges_.size();
        while (!(plan.unrolled ? unroll(header, plan) : roll(header, plan))) {
            t_.spoilt = true;
            t_.path = entry;
            edges_.erase(edges_.begin() + ptrdiff_t(first_edge), edges_.end());
        }
        std::optional<Path> exit = take(header.merge->id, first_edge);
        if (!exit) return;
        for (const Id id : header.escaping) {
            if (!t_.values.contains(id)) continue;
            Words& words = t_.values[id].words;
            words = exit->get(t_.slots_for(id, words.size()), words.size());
        }
        edges_.push_back({header.merge->id, std::move(*exit)});
    }

    /// Returns the path back to the header, and leaves the edges that go out.
    std::optional<Path> run_iteration(const Block& header) {
        const size_t first_edge = edges_.size();
        const Mask mask = t_.path.mask;
        run_block(header);
        if (const Block* last = visit(header.children, first_edge, mask)) walk(*last);
        return take(header.id, first_edge);
    }

    // Each of these returns false if it has had to change the plan.

    bool unroll(const Block& header, LoopPlan& plan) {
        const size_t first_edge = edges_.size();
        const Mask mask = t_.path.mask;
        const uint64_t last_step = t_.steps + most_unrolled_steps;
        while (std::optional<Path> again = run_iteration(header)) {
            if (edges_.size() != first_edge || t_.steps > last_step) return plan.unrolled = false;
            t_.path = {mask, std::move(again->slots)};
        }
        return true;
    }

    bool roll(const Block& header, LoopPlan& plan) {
        const size_t first_edge = edges_.size();
        const uint64_t discards = t_.fibers.discards();
        const Path entry = t_.path;
        // A lane that nobody wants may have values on which the loop never ends.
        Path first = entry;
        if (plan.divergent) first.mask = entry.mask.where(t_.fibers.wanted());
        const bool may_be_unwanted = Code::varies(entry.mask.lanes) || t_.shader.traits.may_discard;
        const Bool worth_it =
            plan.divergent || !may_be_unwanted ? Bool(true) : in_any_lane(entry.mask.active() & t_.fibers.wanted());

        Carried inside(t_.code, first, plan.carried, plan.divergent);
        std::map<Id, Carried> gone;
        for (auto& [target, changes] : plan.exits) {
            gone.try_emplace(target, t_.code, Path{entry.mask.where(false), entry.slots}, changes, true);
        }
        Label top = t_.code.go_on();
        inside.add_phis();
        for (auto& [target, carried] : gone) carried.add_phis();

        const Path& start = inside.path();
        t_.path = start;
        Path again = run_iteration(header).value_or(Path{start.mask.where(false), start.slots});
        if (!confirm(plan, entry, start, again, first_edge)) return false;

        // Lanes that leave before the others are gathered. An edge that all take is right as the last iteration left
        // it.
        for (const auto& [target, carried] : gone) {
            const std::optional<Path> now = take(target, first_edge, start.mask.lanes);
            edges_.push_back({target, now ? join(*now, carried.path(), by_quads()) : carried.path()});
            carried.feed(edges_.back().path);
        }
        if (t_.fibers.discards() != discards) again.mask = again.mask.where(t_.fibers.wanted());
        const Bool some_left = again.mask.lanes == start.mask.lanes && !plan.divergent
                                   ? worth_it
                                   : in_any_lane(as<Bool>(again.mask.lanes));
        Word goes_on = word_of(as<Bool>(again.mask.taken) & some_left);
        inside.feed(again);
        Label after = t_.code.label();
        t_.code.branch(goes_on, top, after);
        t_.code.start(after);
        return true;
    }

    /// Whether an iteration from `start` to `again`, and to the edges that it left, has gone as the plan says.
    bool confirm(LoopPlan& plan, const Path& entry, const Path& start, const Path& again, size_t first_edge) const {
        bool right = note_changes(t_.code, plan.carried, start, again, false);
        if (again.mask.lanes != start.mask.lanes) right &= std::exchange(plan.divergent, true);
        for (const Edge& edge : std::span(edges_).subspan(first_edge)) {
            if (!plan.divergent || edge.path.mask.lanes == start.mask.lanes) continue;
            right &= plan.exits.contains(edge.target);
            right &= note_changes(t_.code, plan.exits[edge.target], entry, edge.path, true);
        }
        return right;
    }

    Translator& t_;
    const Function& function_;
    const Flow& flow_;
    std::vector<Edge> edges_;  ///< Those whose targets are still to come.
};

}  // namespace

Words call(Translator& t, Id function, std::span<const Id> arguments) {
    const Function& callee = t.module.function(function);
    for (size_t i = 0; i < arguments.size(); ++i) t.values[callee.parameters[i]] = Value(t.value(arguments[i]));
    return Activation(t, callee).run();
}

}  // namespace tessera::translator
