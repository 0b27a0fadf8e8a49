// LLVM's C API, without linking to it. Loading the library takes longer than all else that a small program does before
// its first picture, so it is opened at the first call, which never comes if every shader is in the cache.
#pragma once

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

namespace tessera::translator {

/// Opens the library and sets it up for this CPU, if that has not been done. Throws Error.
void* find_in_llvm(const char* name);

/// LLVM ends the process if it runs out of memory. So this throws std::bad_alloc unless there is more room than all but
/// huge shaders need.
void require_room_for_llvm();

template <const char* Name, class Signature>
struct LlvmFunction;

template <const char* Name, class Result, class... Parameters>
struct LlvmFunction<Name, Result(Parameters...)> {
    Result operator()(Parameters... arguments) const {
        static const auto function = reinterpret_cast<Result (*)(Parameters...)>(find_in_llvm(Name));
        return function(arguments...);
    }
};

// In this namespace, an object hides each of these functions. A call to one that is not listed does not link.
// clang-format off
#define TESSERA_LLVM_FUNCTIONS(F) \
    F(LLVMAddAttributeAtIndex) F(LLVMAddCase) F(LLVMAddFunction) F(LLVMAddGlobal) F(LLVMAddIncoming) \
    F(LLVMAppendExistingBasicBlock) F(LLVMArrayType2) F(LLVMBuildAlloca) F(LLVMBuildBinOp) F(LLVMBuildBitCast) \
    F(LLVMBuildBr) F(LLVMBuildCall2) F(LLVMBuildCast) F(LLVMBuildCondBr) F(LLVMBuildExtractElement) F(LLVMBuildFCmp) \
    F(LLVMBuildFence) F(LLVMBuildFreeze) F(LLVMBuildGEP2) F(LLVMBuildICmp) F(LLVMBuildInsertElement) \
    F(LLVMBuildLoad2) F(LLVMBuildMemSet) F(LLVMBuildPhi) F(LLVMBuildRetVoid) F(LLVMBuildSelect) \
    F(LLVMBuildShuffleVector) F(LLVMBuildStore) F(LLVMBuildSwitch) F(LLVMConstBitCast) F(LLVMConstInt) \
    F(LLVMConstIntGetZExtValue) F(LLVMConstNull) F(LLVMConstStringInContext) F(LLVMConstVector) F(LLVMContextCreate) \
    F(LLVMContextDispose) F(LLVMCreateBasicBlockInContext) F(LLVMCreateBuilderInContext) F(LLVMCreateEnumAttribute) \
    F(LLVMCreatePassBuilderOptions) F(LLVMCreateTargetDataLayout) F(LLVMCreateTargetMachine) F(LLVMDisposeBuilder) \
    F(LLVMDisposeErrorMessage) F(LLVMDisposeMemoryBuffer) F(LLVMDisposeMessage) F(LLVMDisposeModule) \
    F(LLVMDisposePassBuilderOptions) F(LLVMDisposeTargetData) F(LLVMDisposeTargetMachine) F(LLVMFloatTypeInContext) \
    F(LLVMFunctionType) F(LLVMGetBasicBlockTerminator) F(LLVMGetBufferSize) F(LLVMGetBufferStart) \
    F(LLVMGetDefaultTargetTriple) F(LLVMGetEnumAttributeKindForName) F(LLVMGetErrorMessage) \
    F(LLVMGetFirstBasicBlock) F(LLVMGetFirstInstruction) F(LLVMGetFirstUse) F(LLVMGetIncomingBlock) \
    F(LLVMGetInsertBlock) F(LLVMGetInstructionParent) F(LLVMGetIntrinsicDeclaration) F(LLVMGetModuleContext) \
    F(LLVMGetNamedFunction) F(LLVMGetNamedGlobal) F(LLVMGetNextBasicBlock) F(LLVMGetNextInstruction) \
    F(LLVMGetNumArgOperands) F(LLVMGetNumOperands) F(LLVMGetNumSuccessors) F(LLVMGetOperand) F(LLVMGetParam) \
    F(LLVMGetPoison) F(LLVMGetSuccessor) F(LLVMGetTargetFromTriple) F(LLVMGetTypeKind) F(LLVMGetUser) \
    F(LLVMInstructionEraseFromParent) F(LLVMInt1TypeInContext) F(LLVMInt32TypeInContext) F(LLVMInt64TypeInContext) \
    F(LLVMInt8TypeInContext) F(LLVMIntTypeInContext) F(LLVMIsACallInst) F(LLVMIsAConstantFP) F(LLVMIsAConstantInt) \
    F(LLVMIsAFenceInst) F(LLVMIsAInstruction) F(LLVMIsAIntrinsicInst) F(LLVMIsAMemSetInst) F(LLVMIsAPHINode) \
    F(LLVMIsASExtInst) F(LLVMIsAStoreInst) F(LLVMIsATerminatorInst) F(LLVMLookupIntrinsicID) \
    F(LLVMModuleCreateWithNameInContext) F(LLVMPointerTypeInContext) F(LLVMPositionBuilderAtEnd) \
    F(LLVMPositionBuilderBefore) F(LLVMReplaceAllUsesWith) F(LLVMRunPasses) F(LLVMSetAlignment) \
    F(LLVMSetGlobalConstant) F(LLVMSetInitializer) F(LLVMSetLinkage) F(LLVMSetModuleDataLayout) F(LLVMSetOperand) \
    F(LLVMSetTarget) F(LLVMTargetMachineEmitToMemoryBuffer) F(LLVMTypeOf) F(LLVMVectorType) F(LLVMVerifyModule) \
    F(LLVMVoidTypeInContext)
// clang-format on

#define TESSERA_HIDE(function)                              \
    inline constexpr char name_of_##function[] = #function; \
    inline constexpr LlvmFunction<name_of_##function, decltype(::function)> function;
TESSERA_LLVM_FUNCTIONS(TESSERA_HIDE)  // NOLINT(readability-identifier-naming)
#undef TESSERA_HIDE
#undef TESSERA_LLVM_FUNCTIONS

}  // namespace tessera::translator
