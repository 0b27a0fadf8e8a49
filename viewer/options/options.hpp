// The command line, as plain data. subject.hpp turns it into a model, a look, a pose and a camera.
#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <tessera/error.hpp>
#include <vector>

#include "scene/framing.hpp"
#include "scene/render/look.hpp"

namespace tessera::viewer {

enum class Command : uint8_t { Render, View, Info, Diff, Shade, Completion };

/// What `render` can write of each frame.
enum class Output : uint8_t { Picture, Depth, Normals, Ids, Camera };
inline constexpr std::array all_outputs{Output::Picture, Output::Depth, Output::Normals, Output::Ids, Output::Camera};

struct Morph {
    std::string name;
    float weight = 0;
};

/// Every `count`th model, from the one at `index`.
struct Shard {
    uint32_t index = 0;
    uint32_t count = 1;
};

/// What `diff` lets pass.
struct Tolerance {
    int levels = 0;  ///< Out of 255, in any channel.
    uint64_t pixels = 0;
    double percent = 0;  ///< Of the pixels.
};

struct Options {
    Command command = Command::Render;
    /// The models, the pictures of `diff`, or the shader. With no model, list or demo, it is the built-in scene.
    std::vector<std::filesystem::path> files{};
    std::optional<std::string> demo{};
    std::vector<std::filesystem::path> allowed_folders{};
    unsigned threads = 0;

    uint32_t width = 1280;
    uint32_t height = 720;
    scene::Look look{};
    std::optional<std::filesystem::path> hdri_file{};
    /// In the file's own axes. `look.stage` and `camera.stage` already stand on it.
    std::optional<glm::dvec3> up{};
    scene::CameraChoice camera{};

    std::optional<std::string> animation{};  ///< A name or an index.
    std::optional<double> animation_time{};
    std::vector<Morph> morphs{};

    std::optional<uint32_t> turntable{};
    std::optional<double> frame_rate{};
    /// Name templates, by Output; empty for what is not wanted.
    std::array<std::string, all_outputs.size()> outputs{};

    std::optional<std::filesystem::path> list{};
    Shard shard{};
    bool skip_existing = false;
    std::optional<std::filesystem::path> log{};
    std::chrono::duration<double> timeout = std::chrono::minutes(10);

    bool json = false;
    Tolerance tolerance{};

    double shader_time = 0;
    std::array<std::filesystem::path, 4> channels{};  ///< The images of iChannel0 to iChannel3; empty for none.

    [[nodiscard]] double aspect() const { return double(width) / height; }
    [[nodiscard]] const std::string& output(Output which) const { return outputs[size_t(which)]; }
};

/// The command line is wrong.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Gives nothing if it has answered --help or --version. Throws UsageError.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace tessera::viewer
