#pragma once

#include "output/output_plan.hpp"

namespace tessera::viewer {

/// One model's picture could replace another's texture. Only reading that model tells, so any model of the whole list
/// is read beforehand if this shard replaces a file within its reach. Throws UsageError if that is one of its files.
void protect_textures(OutputPlan& plan, const Options& options);

}  // namespace tessera::viewer
