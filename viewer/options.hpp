// The command line.
#pragma once

#include <filesystem>
#include <optional>
#include <tessera/error.hpp>

#include "scene/framing.hpp"

namespace tessera::viewer {

enum class Command : uint8_t { Render, View };

struct Options {
    Command command = Command::Render;
    std::optional<std::filesystem::path> model{};  ///< Without one, the built-in scene.
    std::filesystem::path output{};
    uint32_t width = 1280;
    uint32_t height = 720;
    scene::CameraChoice camera{};
    unsigned threads = 0;
};

/// The command line is wrong.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Gives nothing if it has answered --help or --version. Throws UsageError.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace tessera::viewer
