#include "pipeline/spirv/translate/machine_code.hpp"

#include <llvm-c/Analysis.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <tessera/error.hpp>

namespace tessera::translator {

namespace {

using Message = Owned<char*, LLVMDisposeMessage>;
using Machine = Owned<LLVMTargetMachineRef, LLVMDisposeTargetMachine>;

/// Calls one of the functions that return true, and a message, when they fail.
void check_call(auto function) {
    char* text = nullptr;
    const bool failed = function(&text) != 0;
    const Message message(text);
    if (failed) throw Error(std::string("LLVM has failed, which is a fault in Tessera: ") + text);
}

Machine make_machine(const char* triple, Isa isa) {
    LLVMTargetRef target = nullptr;
    check_call([&](char** message) { return LLVMGetTargetFromTriple(triple, &target, message); });
    const std::string cpu(compiler_cpu_name(isa));
    return Machine(LLVMCreateTargetMachine(target, triple, cpu.c_str(), "", LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                           LLVMCodeModelSmall));
}

/// The translator has inlined, unrolled and hoisted already, and LLVM's usual passes would only take time.
void simplify(LLVMModuleRef module, LLVMTargetMachineRef machine) {
    const Owned<LLVMPassBuilderOptionsRef, LLVMDisposePassBuilderOptions> options(LLVMCreatePassBuilderOptions());
    throw_if_failed(LLVMRunPasses(module, "early-cse", machine, options.get()));
}

}  // namespace

void prepare_llvm() {
    [[maybe_unused]] static const bool failed =
        LLVMInitializeNativeTarget() != 0 || LLVMInitializeNativeAsmPrinter() != 0;
}

void throw_if_failed(LLVMErrorRef error) {
    if (error == nullptr) return;
    const Owned<char*, LLVMDisposeErrorMessage> message(LLVMGetErrorMessage(error));
    throw Error(std::string("LLVM has failed: ") + message.get());
}

std::vector<uint8_t> generate_machine_code(const Code& code, Isa isa) {
    prepare_llvm();
    const Message triple(LLVMGetDefaultTargetTriple());
    const Machine machine = make_machine(triple.get(), isa);
    const Owned<LLVMTargetDataRef, LLVMDisposeTargetData> layout(LLVMCreateTargetDataLayout(machine.get()));
    LLVMSetTarget(code.module(), triple.get());
    LLVMSetModuleDataLayout(code.module(), layout.get());
    constexpr std::string_view no_unwinding = "nounwind";
    LLVMAddAttributeAtIndex(
        code.function(), LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(LLVMGetModuleContext(code.module()),
                                LLVMGetEnumAttributeKindForName(no_unwinding.data(), no_unwinding.size()), 0));

    // Broken code would crash the process further on.
    check_call([&](char** message) { return LLVMVerifyModule(code.module(), LLVMReturnStatusAction, message); });
    simplify(code.module(), machine.get());
    LLVMMemoryBufferRef buffer = nullptr;
    check_call([&](char** message) {
        return LLVMTargetMachineEmitToMemoryBuffer(machine.get(), code.module(), LLVMObjectFile, message, &buffer);
    });
    const Owned<LLVMMemoryBufferRef, LLVMDisposeMemoryBuffer> object(buffer);
    const char* const bytes = LLVMGetBufferStart(buffer);
    return {bytes, bytes + LLVMGetBufferSize(buffer)};
}

}  // namespace tessera::translator
