// LLVM's part of the work.
#pragma once

#include <tessera/simd/isa.hpp>

#include "pipeline/spirv/translate/code.hpp"

namespace tessera::translator {

/// Gives an object file.
std::vector<uint8_t> generate_machine_code(const Code& code, Isa isa);

}  // namespace tessera::translator
