#include "report.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "options/options.hpp"

namespace tessera::viewer {
namespace {

void print_line(const char* kind, std::string_view message) {
    std::fprintf(stderr, "tessera: %s: %s\n", kind, printable(message).c_str());
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (uint8_t(c) < ' ' || c == '\x7F') c = '?';
    }
    return result;
}

void print_result(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw BrokenStream("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void print_warning(std::string_view message) { print_line("warning", message); }

void print_error(std::string_view message) { print_line("error", message); }

std::string message_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

int run_and_report(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const UsageError& error) {
        print_error(error.what());
        return 2;
    } catch (const std::exception& error) {
        print_error(message_of(error));
        return 1;
    }
}

}  // namespace tessera::viewer
