#include "pipeline/spirv/translate/missing_instructions.hpp"

namespace tessera::translator {

void call_for_missing_instructions(Code& code, const Fibers& fibers) {
    static constexpr std::array stand_ins{std::pair{"llvm.fma.v16f32", offsetof(Runtime, fma)},
                                          std::pair{"llvm.floor.v16f32", offsetof(Runtime, floor)},
                                          std::pair{"llvm.roundeven.v16f32", offsetof(Runtime, round)}};
    Word exchange = code.reserve(sizeof(Exchange));
    const auto value = [&](size_t i) {
        return code.address(exchange, offsetof(Exchange, values) + i * sizeof(Register));
    };
    for (const auto& [name, member] : stand_ins) {
        Word intrinsic = LLVMGetNamedFunction(code.module(), name);
        while (intrinsic != nullptr && LLVMGetFirstUse(intrinsic) != nullptr) {
            Word use = LLVMGetUser(LLVMGetFirstUse(intrinsic));
            code.insert_before(use);
            for (unsigned i = 0; i < LLVMGetNumArgOperands(use); ++i) code.store(LLVMGetOperand(use, i), value(i));
            fibers.call(member, {exchange});
            Code::settle(use, code.load(LLVMTypeOf(use), value(0)));
        }
    }
}

}  // namespace tessera::translator
