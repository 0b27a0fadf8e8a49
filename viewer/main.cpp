// The `tessera` command.
#include <unistd.h>

#include <cerrno>

#include "options.hpp"
#include "report.hpp"
#include "subject.hpp"

namespace tessera::viewer {
namespace {

void render(const Options& options) {
    const Device device({.threads = options.threads});
    Subject subject = load_subject(device, options);
    write_png(options.output, subject.renderer.render({options.width, options.height}, subject.camera));
    subject.print_warnings();
}

/// Replaces this process with the program that has the window, which lies beside it.
[[noreturn]] void view(char** argv) {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("tessera-view");
    execv(program.c_str(), argv);
    throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    return run_and_report([&] {
        const std::optional<Options> options = parse_options(argc, argv);
        if (!options) return;
        if (options->command == Command::View) view(argv);
        render(*options);
    });
}
