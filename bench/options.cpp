#include "bench/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <limits>
#include <stdexcept>
#include <type_traits>

#include "bench/workloads/workloads.hpp"

namespace tessera::bench {

namespace {

using Text = const std::string&;

template <class Number>
Number parse_number(std::string_view text, Number low, Number high) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high) return value;
    throw std::invalid_argument(fmt::format("'{}' is not a {}number from {} to {}", text,
                                            std::is_integral_v<Number> ? "whole " : "", low, high));
}

std::vector<std::string> split_at_commas(Text text) {
    std::vector<std::string> items(1);
    for (const char letter : text) {
        if (letter == ',') {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    return items;
}

Extent parse_resolution(Text text) {
    const std::vector<std::string> sides = split_at_commas(text);
    if (sides.size() != 2) throw std::invalid_argument(fmt::format("'{}' is not W,H, such as 1920,1080", text));
    return {parse_number(sides[0], 1U, limits::texture_size), parse_number(sides[1], 1U, limits::texture_size)};
}

std::string parse_choice(Text text, const std::vector<std::string>& choices) {
    if (std::ranges::find(choices, text) != choices.end()) return text;
    throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, fmt::join(choices, ", ")));
}

/// Each once, so that none counts twice in the mean.
std::vector<std::string> parse_workloads(Text text) {
    std::vector<std::string> chosen;
    for (Text name : split_at_commas(text)) {
        if (std::ranges::count(chosen, name) == 0) chosen.push_back(parse_choice(name, workload_names()));
    }
    return chosen;
}

void declare(CLI::App& app, Options& options) {
    const auto add = [&](Text name, Text value, Text help, const std::function<void(Text)>& take) {
        const auto take_or_explain = [name, take](Text text) {
            try {
                take(text);
            } catch (const std::invalid_argument& error) {
                throw std::runtime_error(name + ": " + error.what());
            }
        };
        app.add_option_function<std::string>(name, take_or_explain, help)->type_name(value);
    };
    const Options defaults;
    add("--only", "A,B", "The workloads to run (all)", [&](Text text) { options.workloads = parse_workloads(text); });
    add("--seed", "N", fmt::format("Varies the scenes' contents ({})", defaults.seed),
        [&](Text text) { options.seed = parse_number<uint64_t>(text, 0, std::numeric_limits<uint64_t>::max()); });
    add("--resolution", "W,H",
        fmt::format("Of every workload but thumbnail ({},{})", defaults.resolution.width, defaults.resolution.height),
        [&](Text text) { options.resolution = parse_resolution(text); });
    add("--threads", "N", "For every renderer (one for each CPU)",
        [&](Text text) { options.threads = parse_number(text, 1U, 1024U); });
    add("--peers", "llvmpipe|none", "What to compare with (llvmpipe)",
        [&](Text text) { options.llvmpipe = parse_choice(text, {"llvmpipe", "none"}) == "llvmpipe"; });
    add("--seconds", "S", fmt::format("For each renderer in each round ({})", defaults.seconds),
        [&](Text text) { options.seconds = parse_number(text, 0.0, 3600.0); });
    add("--rounds", "N", fmt::format("Turns for each renderer; 0 only checks the pictures ({})", defaults.rounds),
        [&](Text text) { options.rounds = parse_number(text, 0U, 1000U); });
    add("--pictures", "DIR", "Saves each picture as DIR/WORKLOAD-RENDERER.png",
        [&](Text text) { options.pictures = text; });
    app.add_flag("--json", options.json, "Prints JSON instead of a table");
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options{.workloads = workload_names()};
    CLI::App app("Times Tessera and llvmpipe on the same frames, and checks that their pictures agree.",
                 "tessera-bench");
    app.footer(fmt::format("Workloads: {}", fmt::join(options.workloads, ", ")));
    declare(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return std::nullopt;
    }
    return options;
}

}  // namespace tessera::bench
