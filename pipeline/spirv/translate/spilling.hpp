// A fiber that waits leaves the function's blocks and comes back later, so the values that it still needs go to its
// frame.
#pragma once

#include "pipeline/spirv/translate/code.hpp"

namespace tessera::translator {

/// Removes what no store, call or branch depends on, other than `kept`.
void remove_dead_code(const Code& code, const Words& kept);

/// Passes through the frame each value that is made from `body` on and used after one of the `resumptions`. Of the
/// frame, `used` bytes are taken already. Returns how many are taken then.
size_t spill_across(Code& code, Label body, std::span<const Label> resumptions, Word frame, size_t used);

}  // namespace tessera::translator
