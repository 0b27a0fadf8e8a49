// The tessera command, run as a user runs it.
#pragma once

#include <sys/wait.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support.hpp"
#include "viewer/diff/read_png.hpp"

namespace tessera::viewer_test {

using Json = nlohmann::json;

/// A folder with square.glb in it, and no display.
class Shell {
public:
    Shell() { folder.write("square.glb", Gltf().unlit(R"("name": "")").glb()); }

    /// Gives the exit status.
    [[nodiscard]] int run(const std::string& arguments, const std::string& environment = "") const {
        const std::string line =
            fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER {} '{}' {} >stdout 2>stderr",
                        (folder / "").string(), environment, TESSERA_COMMAND, arguments);
        const int status = std::system(line.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] Image render(const std::string& arguments, const std::string& environment = "") const {
        std::filesystem::remove(folder / "out.png");
        CHECK(run("render -o out.png " + arguments, environment) == 0);
        CHECK(folder.read("stderr") == "");
        return picture("out.png");
    }

    /// Checks that it succeeds without a word on standard error, and gives its standard output.
    std::string pass(const std::string& arguments) const {
        INFO(arguments);
        CHECK(run(arguments) == 0);
        CHECK(folder.read("stderr") == "");
        return folder.read("stdout");
    }

    [[nodiscard]] Image picture(const std::string& name) const { return diff::read_png(folder / name); }
    [[nodiscard]] Json json(const std::string& name) const { return Json::parse(folder.read(name)); }

    /// Checks that it fails with one line and changes no file, and gives the line.
    [[nodiscard]] std::string fail(int status, const std::string& arguments,
                                   const std::string& environment = "") const {
        INFO(arguments);
        for (const char* name : {"out.png", "stdout", "stderr"}) folder.write(name, "before");
        const auto before = file_count();
        CHECK(run(arguments, environment) == status);
        CHECK(folder.read("out.png") == "before");
        CHECK(folder.read("stdout") == "");
        CHECK(file_count() == before);
        std::string line = folder.read("stderr");
        CHECK(line.starts_with("tessera: error: "));
        CHECK(std::ranges::count(line, '\n') == 1);
        return line;
    }

    [[nodiscard]] ptrdiff_t file_count(const std::string& under = "") const {
        return std::distance(std::filesystem::recursive_directory_iterator(folder / under), {});
    }

    Folder folder;
};

/// The square takes pixels 8 to 23 of the 32, and a unit is 8 pixels.
inline const std::string from_front =
    " --resolution 32,32 --camera-position 0,0,2 --camera-focal-point 0,0,0 "
    "--camera-view-angle 90 ";

/// Left, top, right and bottom, inclusive.
using Box = std::array<uint32_t, 4>;

/// Around the pixels that differ from the top left one.
inline Box drawn_box(const Image& image) {
    Box box{image.width, image.height, 0, 0};
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            if (pixel_at(image, x, y) == pixel_at(image, 0, 0)) continue;
            box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
        }
    }
    return box;
}

/// Gives the square's node two clips of a second: "right" moves it by 1 along X, and "up" along Y.
inline Gltf moving_square() {
    Gltf gltf;
    gltf.unlit(R"("doubleSided": true)");
    const int times =
        gltf.add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "type": "SCALAR", "count": 2)",
                                      gltf.add_view(bytes_of<float>({0, 1}))));
    const auto clip = [&](const char* name, float x, float y) {
        return fmt::format(R"({{"name": "{}", "samplers": [{{"input": {}, "output": {}}}],
                               "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}})",
                           name, times, gltf.add_floats({0, 0, 0, x, y, 0}, 3));
    };
    const std::string right = clip("right", 1, 0);
    return gltf.set("animations", fmt::format("[{}, {}]", right, clip("up", 0, 1)));
}

}  // namespace tessera::viewer_test
