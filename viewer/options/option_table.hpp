// Every command and option: its names, its help, and where its value goes.
#pragma once

#include <functional>
#include <span>

#include "options/options.hpp"

namespace tessera::viewer {

struct CommandSpec {
    Command command;
    const char* name;
    const char* help;
    const char* files;
    const char* files_help;
    const char* footer;
};

std::span<const CommandSpec> command_specs();

/// What `tessera completion` takes.
inline constexpr std::string_view completed_shell = "bash";

struct OptionSpec {
    std::string name;  ///< With its dashes.
    std::string form;  ///< How --help shows the value. Empty for a flag, which is read only if it is on.
    std::string help;
    /// Called for each use, in order. Throws Expected.
    std::function<void(Options&, const std::string& text)> read;
    std::string alias{};
    std::vector<std::string_view> words{};  ///< All the values that it takes, if they can be listed.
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
