// A model file as a Frame that every renderer can draw.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/frames/frame.hpp"
#include "scene/framing.hpp"

namespace tessera::bench {

struct ModelChoice {
    std::filesystem::path file{};
    scene::CameraChoice camera{};
};

/// One draw for each primitive of triangles, in the file's order and the rest pose, with nothing culled beforehand:
/// Blinn-Phong on the base colour and its trilinear sRGB map, into an sRGB picture. Masked and blended materials are
/// cut out. Adds to `warnings` what the file has wrong and what is left out. Throws Error if nothing can be drawn.
Frame build_model_frame(const ModelChoice& choice, Extent size, std::vector<std::string>& warnings);

}  // namespace tessera::bench
