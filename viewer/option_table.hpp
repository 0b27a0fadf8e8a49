// Every option: its names, its help, and where its value goes.
#pragma once

#include <functional>

#include "options.hpp"

namespace tessera::viewer {

struct OptionSpec {
    std::string name;  ///< With its dashes.
    std::string form;  ///< How --help shows the value. Empty for a flag, which is read only if it is on.
    std::string help;
    /// Called for each use, in order. Throws Expected.
    std::function<void(Options&, const std::string& text)> read;
    std::string alias{};
};

struct OptionGroup {
    std::string title;
    std::vector<Command> commands;
    std::vector<OptionSpec> options;
    bool needs_model = false;  ///< They mean nothing to a demo.
};

std::vector<OptionGroup> option_groups();

/// Such as "--depth-output".
std::string option_name(Output output);

}  // namespace tessera::viewer
