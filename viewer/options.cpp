#include "options.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <tessera/core/limits.hpp>

#include "scene/import/files.hpp"

namespace tessera::viewer {
namespace {

constexpr unsigned most_threads = 1024;

/// An option's text is not what it takes; the message says what that is.
struct Expected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Exactly Count numbers from `low` to `high`, between commas, whatever the locale.
template <size_t Count, class Number>
std::array<Number, Count> numbers(std::string_view text, Number low, Number high, const std::string& expected) {
    std::array<Number, Count> values{};
    for (size_t i = 0; i < Count; ++i) {
        const size_t length = i + 1 < Count ? text.find(',') : text.size();
        if (length == std::string_view::npos) throw Expected(expected);
        std::string field = CLI::detail::trim_copy(std::string(text.substr(0, length)));
        if (field.starts_with('+')) field.erase(0, 1);
        const char* const last = field.data() + field.size();
        const auto [end, error] = std::from_chars(field.data(), last, values[i]);
        const bool in_range = values[i] >= low && values[i] <= high;
        if (error != std::errc() || end != last || !in_range) throw Expected(expected);
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return values;
}

glm::dvec3 point(std::string_view text) {
    const auto [x, y, z] = numbers<3>(text, -1e38, 1e38, "three numbers between commas, such as 9.5,1.8,-2");
    return {x, y, z};
}

std::filesystem::path output_path(const std::string& text) {
    const std::string extension = scene::lower_case_extension(text);
    // This also keeps a slip of the hand from overwriting a model.
    if (text.empty() || text == "-" || (!extension.empty() && extension != ".png")) {
        throw Expected("the name of a .png file");
    }
    return text;
}

/// Each option takes one word and reads it itself, so that a vector never swallows the model's name.
CLI::Option* add(CLI::App& command, const std::string& names, const std::string& form, const std::string& help,
                 const std::function<void(const std::string&)>& read) {
    const auto callback = [=](const CLI::results_t& words) {
        try {
            read(words.back());
        } catch (const Expected& expected) {
            throw UsageError(
                fmt::format("{} takes {}, not \"{}\"", names.substr(names.find("--")), expected.what(), words.back()));
        }
        return true;
    };
    return command.add_option(names, callback, help)->type_name(form)->take_last();
}

void add_shared_options(CLI::App& command, Options& options) {
    const auto set_model = [&](const CLI::results_t& words) {
        if (words.back().empty()) throw UsageError("the model's name is empty");
        options.model = words.back();
        return true;
    };
    command.add_option("MODEL", set_model, "A .gltf or .glb file; without one, the built-in scene");
    add(command, "--resolution", "W,H", fmt::format("Size in pixels (default {},{})", options.width, options.height),
        [&](const std::string& text) {
            const auto size =
                numbers<2>(text, 1U, limits::texture_size,
                           fmt::format("a width and a height from 1 to {}, such as 1920,1080", limits::texture_size));
            options.width = size[0];
            options.height = size[1];
        });
    add(command, "--camera-position", "X,Y,Z", "Where the camera is (default: where the model fills the picture)",
        [&](const std::string& text) { options.camera.position = point(text); });
    add(command, "--camera-focal-point", "X,Y,Z", "What it looks at (default: the middle of the model)",
        [&](const std::string& text) { options.camera.focal_point = point(text); });
    add(command, "--camera-view-angle", "DEG",
        fmt::format("Vertical field of view (default {})", options.camera.view_angle), [&](const std::string& text) {
            options.camera.view_angle = numbers<1>(text, 0.01, 179.0, "degrees from 0.01 to 179")[0];
        });
    add(command, "--threads", "N", "Threads to use (default: one for each CPU)", [&](const std::string& text) {
        options.threads = numbers<1>(text, 1U, most_threads, fmt::format("a number from 1 to {}", most_threads))[0];
    });
}

/// CLI11 would list every word that is left over, and in reverse.
void refuse_leftovers(const CLI::App& app) {
    std::vector<std::string> words = app.remaining(true);
    std::erase(words, "--");
    if (app.get_subcommands().empty()) {
        const std::string fault = words.empty() ? "a command is needed" : '"' + words[0] + "\" is not a command";
        throw UsageError(fault + ": use `tessera render [MODEL] -o OUT.png` or `tessera view [MODEL]`");
    }
    if (words.empty()) return;
    const std::string name = app.get_subcommands()[0]->get_name();
    if (!app.remaining().empty()) throw UsageError(fmt::format("{} has to come after \"{}\"", words[0], name));
    if (words[0].starts_with('-')) {
        throw UsageError(fmt::format("{} is not an option: see `tessera {} --help`", words[0], name));
    }
    throw UsageError(fmt::format("{} takes one model, but \"{}\" is a second", name, words[0]));
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Draws glTF models on the CPU, with the same pixels on every machine.", "tessera");
    app.set_version_flag("--version", "tessera " TESSERA_VERSION, "Print the version and exit");
    app.allow_extras()->require_subcommand(0, 1)->get_formatter()->column_width(32);

    CLI::App& render = *app.add_subcommand("render", "Draw a model to a PNG file; needs no display");
    add(render, "-o,--output", "OUT.png", "The file to write (required)",
        [&](const std::string& text) { options.output = output_path(text); });
    add_shared_options(render, options);
    CLI::App& view = *app.add_subcommand("view", "Show a model in a window");
    view.footer("Left drag orbits, right or middle drag pans, and the wheel zooms. Home resets and Esc closes.");
    add_shared_options(view, options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    refuse_leftovers(app);
    if (render.parsed() && options.output.empty()) throw UsageError("render needs a file to write: add -o OUT.png");
    options.command = view.parsed() ? Command::View : Command::Render;
    return options;
}

}  // namespace tessera::viewer
