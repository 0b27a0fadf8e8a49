// The programs that `tessera` starts with its own arguments, so that it need not load their libraries itself.
#pragma once

#include "options/options.hpp"
#include "report.hpp"

namespace tessera::viewer {

struct Subprogram {
    const char* started_by;  ///< The command line, for whoever starts the program by hand.
    bool (*serves)(const Options&);
    std::function<void(const Options&)> work;

    /// Gives the exit status.
    [[nodiscard]] int run(int argc, const char* const* argv) const {
        return run_and_report([&] {
            const std::optional<Options> options = parse_options(argc, argv);
            if (!options) return;
            if (!serves(*options)) throw UsageError(std::string("this program is started by `") + started_by + "`");
            work(*options);
        });
    }
};

}  // namespace tessera::viewer
