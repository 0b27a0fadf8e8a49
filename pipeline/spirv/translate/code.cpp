#include "pipeline/spirv/translate/code.hpp"

#include <algorithm>
#include <array>
#include <tessera/simd/register.hpp>

namespace tessera::translator {

namespace {

thread_local Code* current_code = nullptr;

Word build_call(LLVMBuilderRef builder, LLVMTypeRef result, Word function, Words& arguments) {
    std::vector<LLVMTypeRef> types(arguments.size());
    std::ranges::transform(arguments, types.begin(), LLVMTypeOf);
    return LLVMBuildCall2(builder, LLVMFunctionType(result, types.data(), types.size(), 0), function, arguments.data(),
                          arguments.size(), "");
}

Word aligned(Word access, LLVMTypeRef type) {
    LLVMSetAlignment(access, LLVMGetTypeKind(type) == LLVMVectorTypeKind ? alignof(Register) : alignof(uint32_t));
    return access;
}

}  // namespace

Code::Code(LLVMContextRef context)
    : bit(LLVMInt1TypeInContext(context)),
      int32(LLVMInt32TypeInContext(context)),
      int64(LLVMInt64TypeInContext(context)),
      float32(LLVMFloatTypeInContext(context)),
      pointer(LLVMPointerTypeInContext(context, 0)),
      nothing(LLVMVoidTypeInContext(context)),
      context_(context),
      module_(LLVMModuleCreateWithNameInContext("shader", context)),
      entry_(LLVMCreateBuilderInContext(context)),
      prologue_(LLVMCreateBuilderInContext(context)),
      body_(LLVMCreateBuilderInContext(context)) {
    LLVMTypeRef parameter = pointer;
    function_ = LLVMAddFunction(module(), "tessera_shader", LLVMFunctionType(nothing, &parameter, 1, 0));
    for (const Builder* builder : {&entry_, &prologue_, &body_}) {
        start(label());
        LLVMPositionBuilderAtEnd(builder->get(), here());
    }
    first_body_block_ = here();
    current_code = this;
}

Code::~Code() {
    current_code = nullptr;
    // The module frees only the blocks that it has, and an error leaves some unstarted.
    for (Label block : labels_) {
        if (!positions_.contains(block)) LLVMAppendExistingBasicBlock(function_, block);
    }
}

Code& Code::current() { return *current_code; }

Word Code::per_lane(std::span<const uint32_t> values) const {
    Words lanes(values.size());
    std::ranges::transform(values, lanes.begin(), [&](uint32_t value) { return integer(value); });
    return LLVMConstVector(lanes.data(), lanes.size());
}

Word Code::table(std::span<const uint32_t> values) const {
    Word bytes =
        LLVMConstStringInContext(context_, reinterpret_cast<const char*>(values.data()), values.size_bytes(), 1);
    Word global = LLVMAddGlobal(module(), LLVMTypeOf(bytes), "");
    LLVMSetInitializer(global, bytes);
    LLVMSetGlobalConstant(global, 1);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetAlignment(global, alignof(uint32_t));
    return global;
}

Word Code::external(const std::string& name) const {
    Word known_already = LLVMGetNamedGlobal(module(), name.c_str());
    return known_already != nullptr ? known_already : LLVMAddGlobal(module(), pointer, name.c_str());
}

std::optional<uint32_t> Code::known(Word word) const {
    if (LLVMIsAConstantFP(word) != nullptr) word = LLVMConstBitCast(word, int32);
    if (LLVMIsAConstantInt(word) == nullptr) return std::nullopt;
    return uint32_t(LLVMConstIntGetZExtValue(word));
}

LLVMTypeRef Code::widened(LLVMTypeRef type) const {
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) return type;
    return LLVMVectorType(type == bit ? int32 : type, lane_count);
}

Word Code::widen(Word word) {
    if (varies(word)) return word;
    if (LLVMTypeOf(word) == bit) word = cast(LLVMSExt, word, int32);
    Word first = LLVMBuildInsertElement(body_.get(), LLVMGetPoison(widened(LLVMTypeOf(word))), word, integer(0), "");
    return shuffle(first, std::array<uint32_t, lane_count>{});
}

bool Code::is_invariant(std::span<const Word> words) const {
    return std::ranges::none_of(words,
                                [&](Word word) { return varies(word) || is_made_from(first_body_block_, word); });
}

LLVMBuilderRef Code::builder_for(std::span<const Word> operands) const {
    return is_invariant(operands) ? prologue_.get() : body_.get();
}

void Code::match(Word& a, Word& b) {
    if (varies(a) || varies(b)) a = widen(a), b = widen(b);
}

/// Null unless a constant `b` decides the result. Branches and unrolling depend on what this finds.
Word Code::shortcut(LLVMOpcode op, Word a, Word b) const {
    const std::optional<uint32_t> constant = known(b);
    if (!constant) return nullptr;
    if (op == LLVMAdd || op == LLVMOr || op == LLVMXor) {
        if (*constant == 0) return a;
    } else if (op == LLVMAnd && *constant == 0) {
        return b;
    }
    if (LLVMTypeOf(b) != bit) return nullptr;
    return op == LLVMAnd ? a : op == LLVMOr ? b : nullptr;
}

Word Code::binary(LLVMOpcode op, Word a, Word b) {
    if (Word result = shortcut(op, a, b)) return result;
    if (Word result = shortcut(op, b, a)) return result;
    match(a, b);
    return LLVMBuildBinOp(builder_for({a, b}), op, a, b, "");
}

// Masks are as wide as what they choose among, or else narrow targets would pack and unpack them between blocks.
Word Code::to_mask(Word compared) { return varies(compared) ? cast(LLVMSExt, compared, int32) : compared; }

Word Code::from_mask(Word mask) {
    if (LLVMIsASExtInst(mask) != nullptr) return LLVMGetOperand(mask, 0);
    return LLVMBuildICmp(body_.get(), LLVMIntSLT, mask, zero_like(mask), "");
}

Word Code::compare(LLVMIntPredicate predicate, Word a, Word b) {
    match(a, b);
    return to_mask(LLVMBuildICmp(builder_for({a, b}), predicate, a, b, ""));
}

Word Code::compare(LLVMRealPredicate predicate, Word a, Word b) {
    match(a, b);
    return to_mask(LLVMBuildFCmp(builder_for({a, b}), predicate, a, b, ""));
}

Word Code::select(Word condition, Word a, Word b) {
    if (const auto constant = known(condition)) return *constant != 0 ? a : b;
    if (a == b) return a;
    if (varies(condition)) condition = from_mask(condition), a = widen(a);
    match(a, b);
    return LLVMBuildSelect(builder_for({condition, a, b}), condition, a, b, "");
}

Word Code::cast(LLVMOpcode op, Word a, LLVMTypeRef to) {
    return LLVMBuildCast(builder_for({a}), op, a, varies(a) ? LLVMVectorType(to, lane_count) : to, "");
}

Word Code::intrinsic(std::string_view name, Words operands, Word flag) {
    if (std::ranges::any_of(operands, varies)) {
        for (Word& operand : operands) operand = widen(operand);
    }
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    if (flag != nullptr) operands.push_back(flag);
    Word function = LLVMGetIntrinsicDeclaration(module(), LLVMLookupIntrinsicID(name.data(), name.size()), &type, 1);
    return build_call(builder_for(operands), type, function, operands);
}

Word Code::shuffle(Word a, std::span<const uint32_t> from) {
    return varies(a) ? LLVMBuildShuffleVector(body_.get(), a, LLVMGetPoison(LLVMTypeOf(a)), per_lane(from), "") : a;
}

Word Code::lane_of(Word a, Word lane) { return varies(a) ? LLVMBuildExtractElement(body_.get(), a, lane, "") : a; }

Word Code::any(Word condition) {
    if (!varies(condition)) return condition;
    // Joining the halves first spares narrow targets packing all the lanes' bits.
    constexpr std::array<uint32_t, lane_count / 2> low{0, 1, 2, 3, 4, 5, 6, 7}, high{8, 9, 10, 11, 12, 13, 14, 15};
    Word either = from_mask(binary(LLVMOr, shuffle(condition, low), shuffle(condition, high)));
    Word bits = LLVMBuildBitCast(body_.get(), either, LLVMIntTypeInContext(context_, low.size()), "");
    return compare(LLVMIntNE, bits, zero_like(bits));
}

Word Code::to_bits(Word condition) {
    if (!varies(condition)) return select(condition, integer(all_lanes), integer(0));
    return cast(LLVMZExt,
                LLVMBuildBitCast(body_.get(), from_mask(condition), LLVMIntTypeInContext(context_, lane_count), ""),
                int32);
}

Word Code::from_bits(Word bits) {
    if (const auto constant = known(bits); constant == 0U || constant == all_lanes) return truth(constant != 0U);
    std::array<uint32_t, lane_count> own{};
    for (int lane = 0; lane < lane_count; ++lane) own[lane] = 1U << lane;
    return compare(LLVMIntEQ, binary(LLVMAnd, bits, per_lane(own)), per_lane(own));
}

Word Code::address(Word base, Word bytes) {
    if (known(bytes) == 0U) return base;
    return LLVMBuildGEP2(builder_for({base, bytes}), LLVMInt8TypeInContext(context_), base, &bytes, 1, "");
}

Word Code::address(Word base, Word index, size_t size) {
    return address(base, binary(LLVMMul, cast(LLVMZExt, index, int64), LLVMConstInt(int64, size, 0)));
}

Word Code::load(LLVMTypeRef type, Word from) { return aligned(LLVMBuildLoad2(body_.get(), type, from, ""), type); }

Word Code::load_constant(LLVMTypeRef type, Word from) {
    return aligned(LLVMBuildLoad2(builder_for({from}), type, from, ""), type);
}

void Code::store(Word value, Word to) { aligned(LLVMBuildStore(body_.get(), value, to), LLVMTypeOf(value)); }

void Code::clear(Word to, size_t bytes) {
    if (bytes == 0) return;
    LLVMBuildMemSet(body_.get(), to, LLVMConstNull(LLVMInt8TypeInContext(context_)), LLVMConstInt(int64, bytes, 0),
                    alignof(uint32_t));
}

Word Code::call(LLVMTypeRef result, Word function, Words arguments) {
    return build_call(body_.get(), result, function, arguments);
}

Word Code::call_first(LLVMTypeRef result, Word function, Words arguments) {
    return build_call(entry_.get(), result, function, arguments);
}

Word Code::reserve(size_t bytes) {
    Word memory = LLVMBuildAlloca(entry_.get(), LLVMArrayType2(LLVMInt8TypeInContext(context_), bytes), "");
    LLVMSetAlignment(memory, alignof(Register));
    return memory;
}

Word Code::promise(LLVMTypeRef type) { return LLVMBuildFreeze(prologue_.get(), LLVMGetPoison(type), ""); }

void Code::settle(Word promised, Word value) {
    LLVMReplaceAllUsesWith(promised, value);
    LLVMInstructionEraseFromParent(promised);
}

Label Code::label() { return labels_.emplace_back(LLVMCreateBasicBlockInContext(context_, "")); }

void Code::start(Label label) {
    LLVMAppendExistingBasicBlock(function_, label);
    LLVMPositionBuilderAtEnd(body_.get(), label);
    positions_.emplace(label, positions_.size());
}

Label Code::go_on() {
    Label next = label();
    jump(next);
    start(next);
    return next;
}

Word Code::phi(Word first, Label from) {
    Word merged = LLVMBuildPhi(body_.get(), LLVMTypeOf(first), "");
    add_incoming(merged, first, from);
    return merged;
}

bool Code::is_made_from(Label first, Word word) const {
    return LLVMIsAInstruction(word) != nullptr && positions_.at(LLVMGetInstructionParent(word)) >= positions_.at(first);
}

void Code::finish() {
    LLVMBuildRetVoid(body_.get());
    for (const Builder* builder : {&entry_, &prologue_}) {
        Word jump_on = LLVMBuildBr(builder->get(), LLVMGetNextBasicBlock(LLVMGetInsertBlock(builder->get())));
        LLVMPositionBuilderBefore(builder->get(), jump_on);
    }
}

}  // namespace tessera::translator
