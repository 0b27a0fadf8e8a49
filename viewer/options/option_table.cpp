#include "options/option_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tessera/core/limits.hpp>

#include "demos/demo.hpp"
#include "options/name_template.hpp"
#include "options/option_values.hpp"
#include "scene/import/files.hpp"

namespace tessera::viewer {
namespace {

using Text = const std::string&;

constexpr uint32_t most_threads = 1024;
constexpr uint32_t most_turntable_frames = 100'000;

constexpr std::array<CommandSpec, 6> commands{{
    {Command::Render, "render", "Draw models to PNG files; needs no display", "MODEL",
     "glTF, GLB, FBX, OBJ, PLY or STL files; without any, the built-in scene",
     "Output names may hold {model}, {model.ext}, {model_ext}, {model_folder}, {model_path}, {model_index}\n"
     "and {frame}. {frame:4} has at least four digits. For example:\n"
     "  tessera render *.glb --turntable 36 -o 'out/{model}/{frame:2}.png'"},
    {Command::View, "view", "Show a model in a window", "MODEL", "One file; without it, the built-in scene",
     "Left drag orbits, right or middle drag pans, and the wheel zooms. Home resets and Esc closes."},
    {Command::Info, "info", "Tell what is in a model", "MODEL", "One glTF, GLB, FBX, OBJ, PLY or STL file", ""},
    {Command::Diff, "diff", "Compare two PNG files, exactly by default", "PICTURES",
     "EXPECTED.png ACTUAL.png [DIFF.png]",
     "The exit status is 0 if they are the same, 1 if not, and 2 after an error."},
    {Command::Shade, "shade", "Run a Shadertoy-style shader, to a PNG file or in a window", "SHADER",
     "GLSL ES 3.00 that defines mainImage", "Without -o, a window shows the shader and reloads it when it is saved."},
    {Command::Completion, "completion", "Print a script that completes these commands in a shell", "SHELL", "bash",
     "To use it, put this in ~/.bashrc:\n  source <(tessera completion bash)"},
}};

/// The value is the index of one of the words.
OptionSpec choice(Text name, const std::vector<std::string_view>& words, Text help, void (*set)(Options&, size_t)) {
    return {name, fmt::format("{}", fmt::join(words, "|")),
            help, [=](Options& options, Text text) { set(options, read_word(text, words)); },
            "",   words};
}

/// A name without an extension gets the first one's format. Refusing all others also keeps a slip of the hand from
/// overwriting a model.
OptionSpec output(Output which, const std::vector<std::string_view>& extensions, Text help, Text alias = "") {
    const auto read = [=](Options& options, Text text) {
        const std::string extension = scene::lower_case_extension(text);
        const bool known = extension.empty() || std::ranges::count(extensions, extension) > 0;
        if (!known || !std::filesystem::path(text).has_filename()) {
            throw Expected(fmt::format("the name of a {} file, or -", fmt::join(extensions, " or ")));
        }
        expand_name(text, {});
        options.outputs[size_t(which)] = text;
    };
    return {option_name(which), fmt::format("FILE{}", fmt::join(extensions, "|")), help, read, alias};
}

void read_resolution(Options& options, Text text) {
    const std::vector<uint32_t> size =
        read_integers(text, 2, 1, limits::texture_size,
                      fmt::format("a width and a height from 1 to {}, such as 1920,1080", limits::texture_size));
    options.width = size[0];
    options.height = size[1];
}

void read_up(Options& options, Text text) {
    options.up = read_direction(text);
    options.look.stage = options.camera.stage = scene::stage_on(*options.up);
}

void read_morph(Options& options, Text text) {
    const std::string expected = "a name and a weight, such as smile=0.5";
    const size_t sign = text.rfind('=');
    if (sign == std::string::npos) throw Expected(expected);
    options.morphs.push_back({read_name(text.substr(0, sign), expected),
                              float(read_numbers(text.substr(sign + 1), 1, -1e6, 1e6, expected)[0])});
}

void read_allowed_folder(Options& options, Text text) {
    std::error_code unreadable;
    if (!std::filesystem::is_directory(text, unreadable)) throw Expected("a folder that exists");
    options.allowed_folders.emplace_back(text);
}

void read_shard(Options& options, Text text) {
    const std::string expected = "a shard's number, from 0, and the count of shards: from 0/8 to 7/8, for example";
    const size_t slash = text.find('/');
    if (slash == std::string::npos) throw Expected(expected);
    options.shard.count = read_integers(text.substr(slash + 1), 1, 1, UINT32_MAX, expected)[0];
    options.shard.index = read_integers(text.substr(0, slash), 1, 0, options.shard.count - 1, expected)[0];
}

void read_list_name(Options& options, Text text) {
    if (options.list) throw Expected("one file in all");
    options.list = read_name(text, "the name of a file, or -");
}

OptionSpec resolution_option() {
    return {"--resolution", "W,H", fmt::format("Size in pixels (default {},{})", Options().width, Options().height),
            read_resolution};
}

OptionSpec threads_option() {
    return {"--threads", "N", "Threads to use (default: one for each CPU)",
            [](Options& o, Text text) { o.threads = read_integer(text, 1, most_threads); }};
}

std::vector<OptionSpec> picture_options() {
    return {
        resolution_option(),
        choice("--demo", {demos::names.begin(), demos::names.end()}, "A scene of the 2D canvas instead of a model",
               [](Options& o, size_t word) { o.demo = demos::names[word]; }),
    };
}

std::vector<OptionSpec> data_options() {
    return {
        output(Output::Depth, {".npy", ".pfm"}, "Each pixel's distance from the camera's plane"),
        output(Output::Normals, {".npy", ".pfm"}, "Each pixel's normal in the world"),
        output(Output::Ids, {".npy", ".png"}, "Each pixel's object id"),
        output(Output::Camera, {".json"}, "The camera's matrices, and the name of each id"),
        {"--turntable", "N", "N frames of one turn around the model",
         [](Options& o, Text text) { o.turntable = read_integer(text, 1, most_turntable_frames); }},
        {"--frame-rate", "FPS", "Frames of the clip, from --animation-time to its end",
         [](Options& o, Text text) { o.frame_rate = read_number(text, 0.001, 10'000, "frames a second"); }},
    };
}

std::vector<OptionSpec> batch_options() {
    return {
        {"--list", "FILE", "The models, one on each line; - is standard input", read_list_name},
        {"--shard", "I/N", "Only every Nth model, from the Ith; the first is 0", read_shard},
        {"--skip-existing", "", "Write only the files that are not there",
         [](Options& o, Text) { o.skip_existing = true; }},
        {"--log", "FILE", "Add a line of JSON for each model; - is standard output",
         [](Options& o, Text text) { o.log = read_name(text, "the name of a file, or -"); }},
        {"--timeout", "S",
         fmt::format("Seconds to read a model, or to draw a frame (default {:g})", Options().timeout.count()),
         [](Options& o, Text text) {
             o.timeout = std::chrono::duration<double>(read_number(text, 0.1, 1e9, "seconds"));
         }},
    };
}

std::vector<OptionSpec> camera_options() {
    return {
        {"--up", "+Y|+Z|...", "The model's up axis (default: what the file says, or +Y)", read_up},
        {"--camera-position", "X,Y,Z", "Where the camera is (default: where the model fills the picture)",
         [](Options& o, Text text) { o.camera.position = read_point(text); }},
        {"--camera-focal-point", "X,Y,Z", "What it looks at (default: the middle of the model)",
         [](Options& o, Text text) { o.camera.focal_point = read_point(text); }},
        {"--camera-view-up", "X,Y,Z", "What is up in the picture (default: the up axis)",
         [](Options& o, Text text) { o.camera.view_up = read_direction(text); }},
        {"--camera-view-angle", "DEG", fmt::format("Vertical field of view (default {})", Options().camera.view_angle),
         [](Options& o, Text text) { o.camera.view_angle = read_number(text, 0.01, 179, "degrees"); }},
        {"--camera-azimuth-angle", "DEG", "Circle to the right, from the front or from --camera-position",
         [](Options& o, Text text) { o.camera.azimuth = read_number(text, -36'000, 36'000, "degrees"); }},
        {"--camera-elevation-angle", "DEG", "Circle upwards, likewise",
         [](Options& o, Text text) { o.camera.elevation = read_number(text, -90, 90, "degrees"); }},
        {"--camera-orthographic", "", "No perspective", [](Options& o, Text) { o.camera.orthographic = true; }},
        {"--camera-index", "N", "Use one of the file's cameras",
         [](Options& o, Text text) { o.camera.index = read_integer(text, 0, INT32_MAX); }},
    };
}

std::vector<OptionSpec> look_options() {
    return {
        choice("--shading", {"pbr", "unlit", "normals", "wireframe"}, "How surfaces are drawn (default pbr)",
               [](Options& o, size_t word) { o.look.shading = scene::Shading(word); }),
        choice("--tone-mapping", {"neutral", "none"}, "Khronos PBR Neutral (default), or clipping at white",
               [](Options& o, size_t word) { o.look.tone_mapping = scene::ToneMapping(word); }),
        choice("--samples", {"1", "4"}, "Samples in each pixel (default 4)",
               [](Options& o, size_t word) { o.look.samples = word == 0 ? 1 : 4; }),
        {"--background-color", "R,G,B", "In sRGB, each from 0 to 1; or #RRGGBB",
         [](Options& o, Text text) { o.look.background = read_color(text); }, "--bg-color"},
        {"--hdri-file", "FILE", "A panorama that lights the model (default: a studio)",
         [](Options& o, Text text) { o.hdri_file = read_name(text, "the name of a file"); }, "--hdri"},
        {"--shadows", "", "Cast shadows", [](Options& o, Text) { o.look.shadows = true; }},
        {"--point-size", "PIXELS", fmt::format("The width of points (default {})", Options().look.point_size),
         [](Options& o, Text text) { o.look.point_size = float(read_number(text, 1, 256, "pixels")); }},
    };
}

std::vector<OptionSpec> pose_options() {
    return {
        {"--animation", "NAME|INDEX", "The clip (default: the first)",
         [](Options& o, Text text) { o.animation = read_name(text, "a clip's name or index"); }, "--animation-index"},
        {"--animation-time", "S", "Seconds into the clip (default: the rest pose)",
         [](Options& o, Text text) { o.animation_time = read_number(text, 0, 1e9, "seconds"); }},
        {"--morph", "NAME=WEIGHT", "Set a morph target's weight; may be repeated", read_morph},
    };
}

std::vector<OptionSpec> loading_options() {
    return {
        {"--allow-folder", "DIR", "Let models read files under DIR too; may be repeated", read_allowed_folder},
        threads_option(),
    };
}

std::vector<OptionSpec> shader_options() {
    std::vector<OptionSpec> options{
        resolution_option(),
        {"--time", "S", "iTime, or where it starts in a window (default 0)",
         [](Options& o, Text text) { o.shader_time = read_number(text, 0, 1e6, "seconds"); }},
    };
    for (size_t index = 0; index < Options().channels.size(); ++index) {
        options.push_back({fmt::format("--channel{}", index), "IMAGE", fmt::format("The image in iChannel{}", index),
                           [=](Options& o, Text text) { o.channels[index] = read_name(text, "the name of a file"); }});
    }
    options.push_back(threads_option());
    return options;
}

std::vector<OptionSpec> tolerance_options() {
    return {
        {"--tolerance-levels", "N", "A pixel is the same if each channel is within N of 255",
         [](Options& o, Text text) { o.tolerance.levels = int(read_integer(text, 0, 255)); }},
        {"--tolerance-pixels", "N", "Up to N pixels may differ",
         [](Options& o, Text text) { o.tolerance.pixels = read_integer(text, 0, UINT32_MAX); }},
        {"--tolerance-percent", "P", "Up to P% of the pixels may differ",
         [](Options& o, Text text) { o.tolerance.percent = read_number(text, 0, 100, "a percentage"); }},
    };
}

}  // namespace

std::span<const CommandSpec> command_specs() { return commands; }

std::vector<OptionGroup> option_groups() {
    using enum Command;
    const OptionSpec transparent{"--no-background", "", "Leave the background transparent",
                                 [](Options& o, Text) { o.look.transparent = true; }};
    const OptionSpec json{"--json", "", "Print JSON instead of text", [](Options& o, Text) { o.json = true; }};
    return {
        {"Options", {Render, Shade}, {output(Output::Picture, {".png"}, "The picture; - is standard output", "-o")}},
        {"Options", {Render, View}, picture_options()},
        {"Options", {Shade}, shader_options()},
        {"Options", {Info}, {json}},
        {"Options", {Render, View, Info}, loading_options()},
        {"Options", {Diff}, tolerance_options()},
        {"Camera", {Render, View}, camera_options(), true},
        {"Look", {Render, View}, look_options(), true},
        {"Look", {Render}, {transparent}, true},
        {"Pose", {Render, View}, pose_options(), true},
        {"Further outputs", {Render}, data_options(), true},
        {"Batches", {Render}, batch_options(), true},
    };
}

std::string option_name(Output output) {
    constexpr std::array names{"--output", "--depth-output", "--normals-output", "--ids-output", "--camera-output"};
    return names[size_t(output)];
}

}  // namespace tessera::viewer
