#include "options.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace example {
namespace {

/// A simulation runs from 0 to the time that is asked for, so that has to be near.
constexpr float latest_time = 600;

[[noreturn]] void print_help(const char* program, const Settings& settings) {
    std::printf(
        "Usage: %s [OPTIONS]\n"
        "  -o, --output FILE    The PNG to write (%s.png)\n"
        "  --window             Open a window instead; Escape closes it\n"
        "  --resolution W,H     The size in pixels (%u,%u)\n"
        "  --time SECONDS       The moment to show, if the example moves (%g)\n"
        "  --threads N          0 for one on each CPU (0)\n",
        program, settings.name, settings.size.width, settings.size.height, settings.time);
    if (const glm::vec3* color = settings.color) {
        std::printf("  --color R,G,B        In linear light, each from 0 to 1 (%g,%g,%g)\n", color->r, color->g,
                    color->b);
    }
    if (settings.keys != nullptr) std::printf("%s\n", settings.keys);
    std::exit(0);
}

/// An option, and the word after it.
struct Argument {
    std::string name;
    const char* next;

    [[nodiscard]] std::string text() const {
        if (next == nullptr || *next == '\0') throw UsageError(name + " needs a value; see --help");
        return next;
    }

    template <size_t Count, class T>
    [[nodiscard]] std::array<T, Count> numbers(T least, T most, const char* form) const {
        const std::string list = text() + ',';
        const char *at = list.data(), *const end = at + list.size();
        std::array<T, Count> values{};
        bool valid = true;
        for (T& value : values) {
            const auto [stop, error] = std::from_chars(at, end, value);
            valid = valid && error == std::errc() && *stop == ',' && value >= least && value <= most;
            if (valid) at = stop + 1;
        }
        if (valid && at == end) return values;
        throw UsageError(name + " is \"" + next + "\", but takes " + form + " from " + std::to_string(int(least)) +
                         " to " + std::to_string(int(most)));
    }
};

void set_option(Options& options, const Argument& argument) {
    if (argument.name == "-o" || argument.name == "--output") {
        options.output = argument.text();
    } else if (argument.name == "--resolution") {
        const auto [width, height] = argument.numbers<2>(1U, 16384U, "W,H, each");
        options.size = {width, height};
    } else if (argument.name == "--time") {
        options.time = argument.numbers<1>(0.0f, latest_time, "seconds")[0];
    } else if (argument.name == "--threads") {
        options.threads = argument.numbers<1>(0U, 1024U, "a count")[0];
    } else if (argument.name == "--color" && options.color != nullptr) {
        const auto [red, green, blue] = argument.numbers<3>(0.0f, 1.0f, "R,G,B, each");
        *options.color = {red, green, blue};
    } else {
        throw UsageError("there is no option \"" + argument.name + "\"; see --help");
    }
}

}  // namespace

Options parse_options(int argc, char** argv, const Settings& settings) {
    Options options{settings};
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "-h" || word == "--help") print_help(argv[0], settings);
        if (word == "--window") {
            options.window = true;
        } else if (const size_t equals = word.find('='); equals != std::string::npos) {
            set_option(options, {word.substr(0, equals), &word[equals + 1]});
        } else {
            set_option(options, {word, argv[++i]});  // argv[argc] is null.
        }
    }
    if (options.window && !options.output.empty()) throw UsageError("--window writes no file; leave out --output");
    if (options.output.empty()) options.output = std::string(settings.name) + ".png";
    return options;
}

}  // namespace example
