// Builds one function of LLVM's code from operations on words.
//
// A word is a scalar if all lanes have the same value, and a vector of 16 otherwise; an operation gives a vector only
// if it takes one. A condition is an i1, or a vector of 32-bit masks. What depends only on constants and on memory that
// no shader writes is put in the prologue, and so is worked out once for a batch.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pipeline/spirv/translate/llvm.hpp"

namespace tessera::translator {

using Word = LLVMValueRef;
using Words = std::vector<Word>;
using Label = LLVMBasicBlockRef;

/// A std::unique_ptr to something of LLVM's.
template <auto Dispose>
struct Disposer {
    void operator()(auto* own) const { Dispose(own); }
};
template <class Reference, auto Dispose>
using Owned = std::unique_ptr<std::remove_pointer_t<Reference>, Disposer<Dispose>>;

class Code {
public:
    /// The function takes one pointer. While this exists, it is what lane arithmetic on this thread is added to.
    explicit Code(LLVMContextRef context);
    ~Code();
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;
    static Code& current();

    [[nodiscard]] LLVMModuleRef module() const { return module_.get(); }
    [[nodiscard]] LLVMValueRef function() const { return function_; }

    LLVMTypeRef bit, int32, int64, float32, pointer, nothing;

    [[nodiscard]] Word integer(uint32_t value) const { return LLVMConstInt(int32, value, 0); }
    [[nodiscard]] Word truth(bool value) const { return LLVMConstInt(bit, value ? 1 : 0, 0); }
    [[nodiscard]] Word per_lane(std::span<const uint32_t> values) const;
    /// Constant memory that holds these.
    [[nodiscard]] Word table(std::span<const uint32_t> values) const;
    /// The address of something that the loader supplies.
    [[nodiscard]] Word external(const std::string& name) const;

    static bool varies(Word word) { return LLVMGetTypeKind(LLVMTypeOf(word)) == LLVMVectorTypeKind; }
    /// Whether they are all the same throughout a batch.
    [[nodiscard]] bool is_invariant(std::span<const Word> words) const;
    /// The bits of a scalar constant.
    [[nodiscard]] std::optional<uint32_t> known(Word word) const;
    static Word zero_like(Word word) { return LLVMConstNull(LLVMTypeOf(word)); }
    [[nodiscard]] LLVMTypeRef widened(LLVMTypeRef type) const;
    Word widen(Word word);

    Word binary(LLVMOpcode op, Word a, Word b);
    Word compare(LLVMIntPredicate predicate, Word a, Word b);
    Word compare(LLVMRealPredicate predicate, Word a, Word b);
    Word select(Word condition, Word a, Word b);
    /// `to` is a scalar type.
    Word cast(LLVMOpcode op, Word a, LLVMTypeRef to);
    /// The operands and the result have one type. `flag` is for those that take one more.
    Word intrinsic(std::string_view name, Words operands, Word flag = nullptr);
    /// Lane i gets lane `from[i]`.
    Word shuffle(Word a, std::span<const uint32_t> from);
    Word lane_of(Word a, Word lane);
    Word any(Word condition);
    Word to_bits(Word condition);
    Word from_bits(Word bits);

    Word address(Word base, Word bytes);
    Word address(Word base, size_t bytes) { return address(base, LLVMConstInt(int64, bytes, 0)); }
    /// `index` counts things of `size` bytes.
    Word address(Word base, Word index, size_t size);
    Word load(LLVMTypeRef type, Word from);
    /// From memory that stays as it is during a batch, and can be read whichever way the shader goes.
    Word load_constant(LLVMTypeRef type, Word from);
    void store(Word value, Word to);
    void clear(Word to, size_t bytes);
    void fence() { LLVMBuildFence(body_.get(), LLVMAtomicOrderingSequentiallyConsistent, 0, ""); }
    Word call(LLVMTypeRef result, Word function, Words arguments);
    /// Stack memory, aligned for registers.
    Word reserve(size_t bytes);
    /// Stands for a value of the prologue that is not known yet.
    Word promise(LLVMTypeRef type);
    /// Removes an instruction, and gives its users `value`.
    static void settle(Word promised, Word value);
    /// A call that comes before the whole prologue.
    Word call_first(LLVMTypeRef result, Word function, Words arguments);

    // Blocks lie in the order in which they are started.
    Label label();
    void start(Label label);
    [[nodiscard]] Label here() const { return LLVMGetInsertBlock(body_.get()); }
    void jump(Label to) { LLVMBuildBr(body_.get(), to); }
    /// Ends this block and starts a new one, which it returns.
    Label go_on();
    void branch(Word condition, Label yes, Label no) { LLVMBuildCondBr(body_.get(), condition, yes, no); }
    /// Add its cases with LLVMAddCase().
    Word choose(Word value, Label otherwise) { return LLVMBuildSwitch(body_.get(), value, otherwise, 1); }
    Word phi(Word first, Label from);
    static void add_incoming(Word phi, Word value, Label from) { LLVMAddIncoming(phi, &value, &from, 1); }
    /// Whether the word is worked out in that block or a later one.
    [[nodiscard]] bool is_made_from(Label first, Word word) const;
    /// Returns from the function here, and completes the prologue.
    void finish();

    /// Further code goes before this instruction.
    void insert_before(Word instruction) { LLVMPositionBuilderBefore(body_.get(), instruction); }

private:
    using Builder = Owned<LLVMBuilderRef, LLVMDisposeBuilder>;

    /// Where an operation without effects belongs.
    [[nodiscard]] LLVMBuilderRef builder_for(std::span<const Word> operands) const;
    [[nodiscard]] LLVMBuilderRef builder_for(std::initializer_list<Word> operands) const {
        return builder_for(std::span(operands));
    }
    void match(Word& a, Word& b);
    [[nodiscard]] Word shortcut(LLVMOpcode op, Word a, Word b) const;
    Word to_mask(Word compared);
    Word from_mask(Word mask);

    LLVMContextRef context_;
    Owned<LLVMModuleRef, LLVMDisposeModule> module_;
    LLVMValueRef function_;
    Builder entry_, prologue_, body_;
    std::vector<Label> labels_;
    std::unordered_map<Label, size_t> positions_;  ///< Of those that have been started.
    Label first_body_block_;
};

}  // namespace tessera::translator
