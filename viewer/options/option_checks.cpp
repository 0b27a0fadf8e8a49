#include "options/option_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "options/name_template.hpp"
#include "options/option_table.hpp"

namespace tessera::viewer {
namespace {

void check_file_count(const Options& options) {
    const size_t count = options.files.size();
    if (std::ranges::any_of(options.files, &std::filesystem::path::empty)) throw UsageError("a file's name is empty");
    if (options.command == Command::Diff) {
        if (count != 2 && count != 3) throw UsageError("diff takes EXPECTED.png ACTUAL.png and perhaps DIFF.png");
        return;
    }
    if (options.command == Command::Completion && (count != 1 || options.files[0] != completed_shell)) {
        throw UsageError(fmt::format("completion takes the name of a shell, which has to be {}", completed_shell));
    }
    if (options.list && count > 0) {
        throw UsageError(fmt::format("--list names all the models, but \"{}\" is another", options.files[0].string()));
    }
    if (options.command == Command::Shade && count != 1) throw UsageError("shade takes one shader file");
    if (options.command == Command::Info && count == 0) throw UsageError("info needs a model");
    if (options.command != Command::Render && count > 1) {
        throw UsageError(fmt::format("{} takes one model, but \"{}\" is a second",
                                     options.command == Command::Info ? "info" : "view", options.files[1].string()));
    }
    if (options.demo && count > 0) {
        throw UsageError(
            fmt::format("--demo takes the place of a model, but \"{}\" is one", options.files[0].string()));
    }
}

void check_contradictions(const std::set<std::string>& given) {
    const auto refuse_both = [&](const std::string& first, const std::string& second, std::string_view reason) {
        if (given.contains(first) && given.contains(second)) {
            throw UsageError(fmt::format("{} and {} contradict each other: {}", first, second, reason));
        }
    };
    refuse_both("--no-background", "--background-color", "a transparent background has no colour");
    refuse_both("--tolerance-pixels", "--tolerance-percent", "both say how many pixels may differ");
    for (const char* name :
         {"--camera-position", "--camera-focal-point", "--camera-view-up", "--camera-view-angle",
          "--camera-azimuth-angle", "--camera-elevation-angle", "--camera-orthographic", "--turntable"}) {
        refuse_both("--camera-index", name, "the file's camera is used as it is");
    }
    for (const OptionGroup& group : option_groups()) {
        if (!group.needs_model) continue;
        for (const OptionSpec& option : group.options) refuse_both("--demo", option.name, "a demo has no model");
    }
}

void check_outputs(const Options& options) {
    if (std::ranges::all_of(options.outputs, &std::string::empty)) {
        throw UsageError("render needs a file to write: add -o OUT.png");
    }
    const auto streamed = std::ranges::count(options.outputs, standard_output);
    if (streamed + (options.log == standard_output ? 1 : 0) > 1) {
        throw UsageError("only one kind of output can go to standard output: give the others names");
    }
    if (streamed > 0 && options.skip_existing) {
        throw UsageError("--skip-existing cannot tell what standard output has had: give each output a name");
    }
}

}  // namespace

void check_options(const Options& options, const std::set<std::string>& given) {
    check_file_count(options);
    check_contradictions(given);
    if (options.command == Command::Render) check_outputs(options);
    if (options.camera.position && options.camera.position == options.camera.focal_point) {
        throw UsageError("--camera-position is also the focal point, so the camera looks nowhere: move one of them");
    }
}

}  // namespace tessera::viewer
