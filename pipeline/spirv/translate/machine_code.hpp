// LLVM's part of the work.
#pragma once

#include <llvm-c/Error.h>

#include <tessera/simd/isa.hpp>

#include "pipeline/spirv/translate/code.hpp"

namespace tessera::translator {

/// Gives an object file.
std::vector<uint8_t> generate_machine_code(const Code& code, Isa isa);

/// Call it before anything that needs to know this CPU.
void prepare_llvm();

/// Throws Error, unless `error` is null.
void throw_if_failed(LLVMErrorRef error);

}  // namespace tessera::translator
