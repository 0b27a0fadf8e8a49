// The JSON file that says how a frame was made. docs/command-line.md gives its conventions.
#pragma once

#include "options/options.hpp"

namespace tessera::viewer {

struct Shot {
    std::optional<std::filesystem::path> model;
    size_t frame = 0;
    std::optional<size_t> clip;
    std::optional<double> seconds;
    scene::Camera camera;
};

/// One line, so that many frames on standard output are JSON Lines. The figure is in the shot's pose.
std::string camera_file(const Shot& shot, const scene::Figure& figure, const Options& options);

}  // namespace tessera::viewer
