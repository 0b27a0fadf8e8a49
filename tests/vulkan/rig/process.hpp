// The environment and the output of the test's own process.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace tessera::test {

/// Sets an environment variable while it lives.
class Variable {
public:
    Variable(const char* name, const std::string& value);
    ~Variable();
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    std::optional<std::string> before_;
};

/// What goes to the standard error stream meanwhile.
std::string errors_printed_by(const std::function<void()>& action);

/// Whether a sanitizer's run-time library is in the process.
bool is_sanitized();

/// Runs the current test alone in a new process and checks that it passes there. True only in that process.
bool in_own_process();

}  // namespace tessera::test
