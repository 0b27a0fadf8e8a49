// Tracks which levels, layers and aspects of each texture a DontCare store has discarded.
#pragma once

#include <span>

#include "pipeline/api/recording/command_list.hpp"

namespace tessera::detail {

/// Applies the uses in order or, if one of them reads discarded contents, refuses and applies none. It is called as
/// work enters the queue, by one thread at a time.
void track_contents(std::span<const ContentUse> uses, const Call& call);

}  // namespace tessera::detail
