#include "tests/vulkan/rig/process.hpp"

#include <dlfcn.h>
#include <doctest/doctest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace tessera::test {

Variable::Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* const before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
}

Variable::~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

std::string errors_printed_by(const std::function<void()>& action) {
    struct Redirection {
        Redirection() { dup2(fileno(file), STDERR_FILENO); }
        ~Redirection() {
            dup2(original, STDERR_FILENO);
            close(original);
            std::fclose(file);
        }
        std::FILE* file = std::tmpfile();
        int original = dup(STDERR_FILENO);
    } const redirection;
    action();
    std::string text(4096, '\0');
    text.resize(size_t(pread(STDERR_FILENO, text.data(), text.size(), 0)));
    return text;
}

bool is_sanitized() { return dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr; }

bool in_own_process() {
    constexpr const char* marker = "TESSERA_TEST_CHILD";
    if (std::getenv(marker) != nullptr) return true;
    const Variable child_marker(marker, "1");
    std::string program = "/proc/self/exe", quiet = "--minimal";
    std::string filter = std::string("--test-case=") + doctest::getContextOptions()->currentTest->m_name;
    const std::array<char*, 4> arguments{program.data(), quiet.data(), filter.data()};
    pid_t child = 0;
    int status = -1;
    REQUIRE(filter.find(',') == std::string::npos);
    REQUIRE(posix_spawn(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0);
    waitpid(child, &status, 0);
    CHECK(status == 0);
    return false;
}

}  // namespace tessera::test
