// What the command says: results on standard output, and all else on standard error, one line at a time.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <tessera/error.hpp>

namespace tessera::viewer {

/// Names from files could hold line breaks or a terminal's escape codes. Such characters become question marks.
std::string printable(std::string_view text);

/// Standard output failed. Part of a result may be in it, so nothing can follow.
struct BrokenStream : Error {
    using Error::Error;
};

/// Throws BrokenStream if it does not all get there.
void print_result(std::string_view bytes);
void print_warning(std::string_view message);
void print_error(std::string_view message);

std::string message_of(const std::exception& error);

/// Runs `work` and gives the exit status: 0, or after printing the error, 2 for a wrong command line and 1 for the
/// rest.
int run_and_report(const std::function<void()>& work);

}  // namespace tessera::viewer
