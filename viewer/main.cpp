// The `tessera` command.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "commands.hpp"
#include "options/completion.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

/// If a standard stream is closed, the next file to be opened gets its number, and with it the messages or pictures.
/// What takes its place here is open the wrong way round, so using the stream still fails.
void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

/// Replaces this process with one of the programs that lie beside it. `if_missing` tells how to get it.
[[noreturn]] void start(const char* name, char** argv, const char* if_missing = nullptr) {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
    execv(program.c_str(), argv);
    if (errno == ENOENT && if_missing != nullptr) throw Error(if_missing);
    throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

int run_command(const Options& options, char** argv) {
    bool passed = true;
    const int error = run_and_report([&] {
        switch (options.command) {
            case Command::Render:
                if (options.demo) start("tessera-demo", argv);
                passed = run_render(options);
                break;
            case Command::Info: run_info(options); break;
            case Command::Diff: passed = run_diff(options); break;
            case Command::Completion: print_result(bash_completion()); break;
            case Command::View: start("tessera-view", argv);
            case Command::Shade:
                start("tessera-shade", argv,
                      "shade needs the shader compiler, which this build lacks: use `./run shade`, or build "
                      "tessera-shade with the CMake option -DTESSERA_BUILD_COMPILER=ON");
        }
    });
    if (error == 0) return passed ? 0 : 1;
    // As with diff(1), status 1 means only that the two differ.
    return options.command == Command::Diff ? 2 : error;
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    reserve_standard_streams();
    std::optional<Options> options;
    const int error = run_and_report([&] { options = parse_options(argc, argv); });
    return options ? run_command(*options, argv) : error;
}
