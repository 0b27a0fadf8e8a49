#pragma once

#include "output_plan.hpp"

namespace tessera::viewer {

/// Throws UsageError, with a cure, if two outputs would be written to one file. It looks at the whole list, so every
/// shard gives the same answer.
void refuse_clashes(const OutputPlan& plan, const Options& options);

}  // namespace tessera::viewer
