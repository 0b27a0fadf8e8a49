#include "pipeline/spirv/translate/machine_code.hpp"

#include <tessera/error.hpp>

namespace tessera::translator {

namespace {

using Message = Owned<char*, LLVMDisposeMessage>;
using Machine = Owned<LLVMTargetMachineRef, LLVMDisposeTargetMachine>;

[[noreturn]] void fail(const char* text) {
    throw Error(std::string("LLVM has failed, which is a fault in Tessera: ") + text);
}

/// Calls one of the functions that return true, and a message, when they fail.
void check_call(auto function) {
    char* text = nullptr;
    const bool failed = function(&text) != 0;
    const Message message(text);
    if (failed) fail(text);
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
    if (LLVMErrorRef error = LLVMRunPasses(module, "early-cse", machine, options.get())) {
        fail(Owned<char*, LLVMDisposeErrorMessage>(LLVMGetErrorMessage(error)).get());
    }
}

}  // namespace

std::vector<uint8_t> generate_machine_code(const Code& code, Isa isa) {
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
