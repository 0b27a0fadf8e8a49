// Everything that the command says on standard error, one line at a time.
#pragma once

#include <functional>
#include <string_view>

namespace tessera::viewer {

void print_warning(std::string_view message);

/// Runs `work` and gives the exit status: 0, or after printing the error, 2 for a wrong command line and 1 for the
/// rest.
int run_and_report(const std::function<void()>& work);

}  // namespace tessera::viewer
