#pragma once

#include <string>

namespace tessera::viewer {

/// A script that completes the commands, options and values of the option table, in bash.
std::string bash_completion();

}  // namespace tessera::viewer
