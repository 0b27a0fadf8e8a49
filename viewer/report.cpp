#include "report.hpp"

#include <cstdio>
#include <string>

#include "options.hpp"

namespace tessera::viewer {
namespace {

/// Messages quote names from files, which could hold line breaks or a terminal's escape codes.
void print_line(const char* kind, std::string_view message) {
    std::string line(message);
    for (char& c : line) {
        if (uint8_t(c) < ' ' || c == '\x7F') c = '?';
    }
    std::fprintf(stderr, "tessera: %s: %s\n", kind, line.c_str());
}

}  // namespace

void print_warning(std::string_view message) { print_line("warning", message); }

int run_and_report(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const UsageError& error) {
        print_line("error", error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        print_line("error", "out of memory");
    } catch (const std::exception& error) {
        print_line("error", error.what());
    }
    return 1;
}

}  // namespace tessera::viewer
