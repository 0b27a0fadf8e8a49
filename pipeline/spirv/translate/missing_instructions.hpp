// The portable instruction set cannot fuse or round, and LLVM would call the C library for each lane.
#pragma once

#include "pipeline/spirv/translate/fibers.hpp"

namespace tessera::translator {

/// In finished code, has the runtime do those to whole registers.
void call_for_missing_instructions(Code& code, const Fibers& fibers);

}  // namespace tessera::translator
