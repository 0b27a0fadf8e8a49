// The only file that includes CLI11, which is slow to compile.
#include "options/options.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <sstream>

#include "options/option_checks.hpp"
#include "options/option_table.hpp"
#include "options/option_values.hpp"
#include "options/spelling.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

struct Parsed {
    Options options;
    std::set<std::string> given;

    void read(const OptionSpec& spec, const std::string& text) {
        try {
            spec.read(options, text);
        } catch (const Expected& expected) {
            throw UsageError(fmt::format("{} takes {}, not \"{}\"", spec.name, expected.what(), text));
        }
        given.insert(spec.name);
    }
};

/// Each use takes one word, which the option reads itself, so that a vector never swallows a model's name.
CLI::Option* add_option(CLI::App& app, const OptionSpec& spec, Parsed& parsed) {
    const std::string names = spec.alias.empty() ? spec.name : spec.name + ',' + spec.alias;
    if (spec.form.empty()) {
        return app.add_flag_callback(names, [spec, &parsed] { parsed.read(spec, ""); }, spec.help);
    }
    const auto read_each = [spec, &parsed](const CLI::results_t& words) {
        for (const std::string& word : words) parsed.read(spec, word);
        return true;
    };
    return app.add_option(names, read_each, spec.help)->type_name(spec.form)->take_all();
}

void add_command(CLI::App& app, const CommandSpec& spec, const std::vector<OptionGroup>& groups, Parsed& parsed) {
    CLI::App& command = *app.add_subcommand(spec.name, spec.help);
    command.footer(spec.footer)->callback([&] { parsed.options.command = spec.command; });
    const auto read_files = [&](const CLI::results_t& words) {
        parsed.options.files.assign(words.begin(), words.end());
        return true;
    };
    command.add_option(spec.files, read_files, spec.files_help)
        ->expected(1, CLI::detail::expected_max_vector_size)
        ->take_all();
    for (const OptionGroup& group : groups) {
        if (std::ranges::count(group.commands, spec.command) == 0) continue;
        for (const OptionSpec& option : group.options) add_option(command, option, parsed)->group(group.title);
    }
}

[[noreturn]] void refuse_option(const std::string& word, const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        if (!option->get_lnames().empty()) names.push_back("--" + option->get_lnames()[0]);
    }
    const std::optional<std::string> meant = meant_by(word.substr(0, word.find('=')), names);
    throw UsageError(meant ? fmt::format("{} is not an option: did you mean {}?", word, *meant)
                           : fmt::format("{} is not an option: see `tessera {} --help`", word, command.get_name()));
}

/// All files but the first are left over, since an option with many values would take a name such as "[a,b]" apart.
void read_leftovers(const CLI::App& app, Options& options) {
    const std::vector<std::string> words = app.remaining(true);
    if (app.get_subcommands().empty()) {
        const std::string fault = words.empty() ? "a command is needed" : '"' + words[0] + "\" is not a command";
        throw UsageError(fault + ": use render, view, info, diff or shade, as in `tessera render MODEL -o OUT.png`");
    }
    const CLI::App& command = *app.get_subcommands()[0];
    if (!app.remaining().empty()) {
        throw UsageError(fmt::format("{} has to come after \"{}\"", words[0], command.get_name()));
    }
    for (const std::string& word : words) {
        if (word.starts_with('-')) refuse_option(word, command);
        options.files.emplace_back(word);
    }
}

/// `tessera help render` means `tessera render --help`.
std::vector<const char*> with_help_as_option(std::vector<const char*> words) {
    if (words.size() > 1 && words[1] == std::string_view("help")) {
        words.erase(words.begin() + 1);
        words.push_back("--help");
    }
    return words;
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Parsed parsed;
    CLI::App app("Draws 3D models on the CPU, with the same pixels on every machine.", "tessera");
    app.set_version_flag("--version", "tessera " TESSERA_VERSION, "Print the version and exit");
    app.allow_extras()->require_subcommand(0, 1)->get_formatter()->column_width(36);
    const std::vector<OptionGroup> groups = option_groups();
    for (const CommandSpec& command : command_specs()) add_command(app, command, groups, parsed);

    // All that follows "--" is files.
    const char* const* const end = argv + argc;
    const char* const* const mark = std::find(argv, end, std::string_view("--"));
    const std::vector<const char*> words = with_help_as_option({argv, mark});
    try {
        app.parse(int(words.size()), words.data());
    } catch (const CLI::Success& answer) {
        std::ostringstream text;
        app.exit(answer, text);
        print_result(text.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    read_leftovers(app, parsed.options);
    if (mark != end) parsed.options.files.insert(parsed.options.files.end(), mark + 1, end);
    check_options(parsed.options, parsed.given);
    return std::move(parsed.options);
}

}  // namespace tessera::viewer
