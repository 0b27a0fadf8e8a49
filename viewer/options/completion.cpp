#include "options/completion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "options/option_table.hpp"

namespace tessera::viewer {
namespace {

/// Where nothing is offered, "-o default" offers files.
constexpr std::string_view script = R"(# Completion for tessera, from `tessera completion bash`.
_tessera() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    # Bash splits --name=value into three words.
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    if ((COMP_CWORD == 1)); then
        words='{commands} --help --version'
    else
        case "${{COMP_WORDS[1]}} $previous" in
{cases}        esac
    fi
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _tessera tessera
)";

std::string action_for_value(const OptionSpec& option) {
    if (!option.words.empty()) return fmt::format("words='{}'", fmt::join(option.words, " "));
    if (option.form.starts_with("FILE") || option.form == "IMAGE") return "";
    return option.form == "DIR" ? "compopt +o default -o dirnames 2>/dev/null" : "compopt +o default 2>/dev/null";
}

std::string cases_of(const CommandSpec& command, const std::vector<OptionGroup>& groups) {
    const auto line = [&](const std::string& previous, const std::string& action) {
        return fmt::format("            '{} '{}) {} ;;\n", command.name, previous, action);
    };
    if (command.command == Command::Completion) return line("*", fmt::format("words={}", completed_shell));
    std::string cases;
    std::string names = "--help";
    for (const OptionGroup& group : groups) {
        if (std::ranges::count(group.commands, command.command) == 0) continue;
        for (const OptionSpec& option : group.options) {
            names += ' ' + option.name;
            if (option.form.empty()) continue;
            cases += line(option.name, action_for_value(option));
            if (!option.alias.empty()) cases += line(option.alias, action_for_value(option));
        }
    }
    return cases + line("*", fmt::format("[[ $word != -* ]] || words='{}'", names));
}

}  // namespace

std::string bash_completion() {
    const std::vector<OptionGroup> groups = option_groups();
    std::vector<std::string_view> names;
    std::string cases;
    for (const CommandSpec& command : command_specs()) {
        names.emplace_back(command.name);
        cases += cases_of(command, groups);
    }
    return fmt::format(script, fmt::arg("commands", fmt::join(names, " ")), fmt::arg("cases", cases));
}

}  // namespace tessera::viewer
