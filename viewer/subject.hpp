// What both commands start from.
#pragma once

#include <string>
#include <vector>

#include "options.hpp"
#include "scene/render/renderer.hpp"

namespace tessera::viewer {

/// The model that the options name, ready to be drawn from the camera that they ask for.
struct Subject {
    scene::Camera camera;
    scene::Renderer renderer;
    std::vector<std::string> warnings;

    /// Call it once nothing more can fail, so that an error is the only line.
    void print_warnings() const;
};

Subject load_subject(const Device& device, const Options& options);

}  // namespace tessera::viewer
