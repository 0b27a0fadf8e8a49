// The rules that hold between options.
#pragma once

#include <set>

#include "options/options.hpp"

namespace tessera::viewer {

/// `given` has the names of the options that were used. Throws UsageError.
void check_options(const Options& options, const std::set<std::string>& given);

}  // namespace tessera::viewer
