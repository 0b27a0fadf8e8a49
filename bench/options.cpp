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

#include "bench/canvas_rows.hpp"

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

glm::dvec3 parse_point(Text text) {
    const std::vector<std::string> parts = split_at_commas(text);
    if (parts.size() != 3) throw std::invalid_argument(fmt::format("'{}' is not X,Y,Z, such as 0,1.5,-4", text));
    const auto part = [&](size_t i) { return parse_number(parts[i], -1e30, 1e30); };
    return {part(0), part(1), part(2)};
}

/// A run is long, so the likely mistakes are found before it.
std::filesystem::path parse_new_file(Text text) {
    std::filesystem::path file = text;
    if (!file.has_filename() || is_directory(file)) {
        throw std::invalid_argument(fmt::format("'{}' is not a file's name", text));
    }
    if (file.has_parent_path() && !is_directory(file.parent_path())) {
        throw std::invalid_argument("there is no folder " + file.parent_path().string());
    }
    return file;
}

std::string parse_choice(Text text, const std::vector<std::string>& choices) {
    if (std::ranges::find(choices, text) != choices.end()) return text;
    throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, fmt::join(choices, ", ")));
}

/// Each once, so that none counts twice in the mean.
std::vector<std::string> parse_choices(Text text, const std::vector<std::string>& choices) {
    std::vector<std::string> chosen;
    for (Text name : split_at_commas(text)) {
        if (std::ranges::count(chosen, name) == 0) chosen.push_back(parse_choice(name, choices));
    }
    return chosen;
}

std::vector<std::string> default_rows() {
    std::vector<std::string> rows = workload_names();
    rows.insert(rows.end(), demo_rows.begin(), demo_rows.end());
    return rows;
}

std::vector<std::string> all_rows() {
    std::vector<std::string> rows = default_rows();
    rows.insert(rows.end(), zoomed_rows.begin(), zoomed_rows.end());
    return rows;
}

std::vector<std::string> parse_rows(std::string text) {
    if (constexpr std::string_view word = "default,"; (text + ",").starts_with(word)) {
        text.replace(0, word.size() - 1, fmt::format("{}", fmt::join(default_rows(), ",")));
    }
    return parse_choices(text, all_rows());
}

std::vector<Peer> parse_peers(Text text) {
    if (text == "none") return {};
    std::vector<Peer> peers = system_peers();
    std::vector<std::string> names(peers.size());
    std::ranges::transform(peers, names.begin(), &Peer::name);
    const std::vector<std::string> chosen = parse_choices(text, names);
    std::erase_if(peers, [&](const Peer& peer) { return std::ranges::count(chosen, peer.name) == 0; });
    return peers;
}

/// Declares options. They are taken in the order of their declarations, whatever their order on the command line.
class Declarer {
public:
    using Take = std::function<void(Text)>;

    explicit Declarer(CLI::App& app) : app_(app) {}

    CLI::Option* once(Text name, Text value, Text help, const Take& take) const {
        return app_.add_option_function<std::string>(name, explained(name, take), help)->type_name(value);
    }
    void repeatable(Text name, Text value, Text help, const Take& take) const {
        const auto take_all = [take = explained(name, take)](const CLI::results_t& texts) {
            std::ranges::for_each(texts, take);
            return true;
        };
        app_.add_option(name, take_all, help)->type_name(value)->take_all();
    }

private:
    static Take explained(Text name, const Take& take) {
        return [name, take](Text text) {
            try {
                take(text);
            } catch (const std::invalid_argument& error) {
                throw std::runtime_error(name + ": " + error.what());
            }
        };
    }

    CLI::App& app_;
};

void declare_work(const Declarer& add, Options& options) {
    Recipe& recipe = options.recipe;
    add.once("--only", "A,B",
             "The workloads to run; the list may start with \"default\" (all but the zoomed ones, or only --model)",
             [&](Text text) { options.workloads = parse_rows(text); });
    add.once("--seed", "N", fmt::format("Varies the scenes' contents ({})", recipe.seed),
             [&](Text text) { recipe.seed = parse_number<uint64_t>(text, 0, std::numeric_limits<uint64_t>::max()); });
    add.once("--resolution", "W,H",
             fmt::format("Of every workload but thumbnail ({},{})", recipe.size.width, recipe.size.height),
             [&](Text text) { recipe.size = parse_resolution(text); });
    add.once("--scale", "X", fmt::format("Multiplies the counts of triangles, draws and instances ({})", recipe.scale),
             [&](Text text) { recipe.scale = parse_number(text, 0.01, 100.0); });
}

void declare_camera(const Declarer& add, CLI::Option* model, scene::CameraChoice& camera) {
    const auto part = [&](Text name, Text value, Text help, const Declarer::Take& take) {
        add.once("--camera-" + name, value, help, take)->needs(model);
    };
    part("position", "X,Y,Z", "Where the camera is (where the model fills the picture)",
         [&](Text text) { camera.position = parse_point(text); });
    part("focal-point", "X,Y,Z", "What it looks at (the middle of the model)",
         [&](Text text) { camera.focal_point = parse_point(text); });
    part("view-up", "X,Y,Z", "What is up in the picture (0,1,0)",
         [&](Text text) { camera.view_up = parse_point(text); });
    part("view-angle", "DEG", fmt::format("Its vertical field of view ({})", camera.view_angle),
         [&](Text text) { camera.view_angle = parse_number(text, 0.01, 179.0); });
    part("azimuth-angle", "DEG", "Circles to the right, from the front or from --camera-position",
         [&](Text text) { camera.azimuth = parse_number(text, -360.0, 360.0); });
    part("elevation-angle", "DEG", "Circles upwards, likewise",
         [&](Text text) { camera.elevation = parse_number(text, -90.0, 90.0); });
}

void declare_model(const Declarer& add, Options& options) {
    CLI::Option* model = add.once("--model", "FILE", "Times a model, in any format that tessera opens", [&](Text text) {
        if (!std::filesystem::is_regular_file(text)) throw std::invalid_argument("there is no file " + text);
        options.model.file = text;
        if (std::ranges::count(all_rows(), model_row(options)) > 0) {
            throw std::invalid_argument(
                fmt::format("'{}' is also a workload's name: give the file an extension", text));
        }
        options.workloads.insert(options.workloads.begin(), model_row(options));
    });
    declare_camera(add, model, options.model.camera);
}

void declare_renderers(const Declarer& add, Options& options) {
    add.once("--threads", "N", "For Tessera, llvmpipe and lavapipe (one for each CPU)",
             [&](Text text) { options.threads = parse_number(text, 1U, 1024U); });
    add.once("--shaders", "cpp|glsl", "Whether Tessera runs the C++ shaders or compiles the peers' GLSL (cpp)",
             [&](Text text) {
                 options.glsl = parse_choice(text, {"cpp", "glsl"}) == "glsl";
#ifndef TESSERA_BENCH_HAS_COMPILER
                 if (options.glsl) {
                     throw std::invalid_argument("this build has no compiler: set TESSERA_BUILD_COMPILER=ON");
                 }
#endif
             });
    add.once("--peers", "A,B|none", "Which of the system's llvmpipe, lavapipe and swiftshader to compare with (all)",
             [&](Text text) { options.peers = parse_peers(text); });
    add.repeatable("--mesa", "PREFIX", "Adds the llvmpipe and lavapipe of the Mesa installed there", [&](Text text) {
        for (const Peer& peer : mesa_peers(text)) add_peer(options.peers, peer);
    });
    add.repeatable("--icd", "FILE", "Adds the Vulkan driver that has this manifest",
                   [&](Text text) { add_peer(options.peers, vulkan_peer(text)); });
}

void declare(CLI::App& app, Options& options) {
    const Declarer add(app);
    declare_work(add, options);
    declare_model(add, options);
    declare_renderers(add, options);
    add.once("--seconds", "S", fmt::format("For each renderer in each round ({})", options.seconds),
             [&](Text text) { options.seconds = parse_number(text, 0.0, 3600.0); });
    add.once("--rounds", "N", fmt::format("Turns for each renderer; 0 only checks the pictures ({})", options.rounds),
             [&](Text text) { options.rounds = parse_number(text, 0U, 1000U); });
    add.once("--pictures", "DIR", "Saves each picture as DIR/WORKLOAD-RENDERER.png",
             [&](Text text) { options.pictures = text; });
    add.once("--chart", "FILE.svg", "Draws the ratios as a bar chart",
             [&](Text text) { options.chart = parse_new_file(text); });
    app.add_flag("--breakdown", options.breakdown, "Also shows where Tessera's time goes, from frames of its own");
    app.add_flag_callback("--no-driver", [&] { options.driver.reset(); }, "Leaves out Tessera's Vulkan driver");
    app.add_flag("--speedup", options.speedup, "Also times Tessera on one thread");
    app.add_flag("--startup", options.startup,
                 "Times set-up and the first frame instead, with cold and warm shader caches");
    app.add_flag("--json", options.json, "Prints JSON instead of a table");
    app.add_flag(serve_flag, options.serve)->group("");
}

void prepare_startup(Options& options) {
    if (options.rounds == 0 || options.breakdown || options.speedup || !options.chart.empty() ||
        !options.pictures.empty()) {
        throw std::runtime_error(
            "--startup: it does not go with --rounds 0, --breakdown, --speedup, --chart or --pictures");
    }
    options.driver.reset();
    std::erase_if(options.workloads, is_canvas_row);
    if (options.workloads.empty()) throw std::runtime_error("--startup: it does not time the rows of the canvas");
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options{.command_line = {argv, argv + argc}, .peers = system_peers(), .driver = own_driver()};
    CLI::App app("Times Tessera and other rasterizers on the same frames, and checks that their pictures agree.",
                 "tessera-bench");
    app.footer(fmt::format("Workloads: {}", fmt::join(all_rows(), ", ")));
    declare(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return std::nullopt;
    }
    if (options.rounds == 0 && (options.breakdown || options.speedup)) {
        throw std::runtime_error("--rounds: 0 times nothing, but --breakdown and --speedup need times");
    }
    if (!options.chart.empty() && (options.rounds == 0 || options.peers.empty())) {
        throw std::runtime_error("--chart: there are no ratios to draw with --rounds 0 or --peers none");
    }
    if (options.workloads.empty()) options.workloads = default_rows();
    if (options.startup) prepare_startup(options);
    return options;
}

}  // namespace tessera::bench
