// From the options to what is drawn: the model, its light and its pose. `Options::look` is the look, and
// `scene::frame(figure, options.camera, options.aspect())` the camera.
#pragma once

#include "options/options.hpp"
#include "scene/import/import.hpp"
#include "scene/pose.hpp"
#include "scene/render/environment.hpp"

namespace tessera::viewer {

/// Without a path, the built-in scene. With --up it stays in the file's own axes.
scene::Imported load_model(const std::optional<std::filesystem::path>& path, const Options& options);

/// The studio, or the --hdri-file.
scene::Environment load_environment(const Device& device, const Options& options);

/// The index of the clip that --animation names, or else 0; nothing if the model has none. A name counts before an
/// index. Throws Error, with a list of the clips, if it names none.
std::optional<size_t> chosen_clip(const scene::Model& model, const Options& options);

/// The chosen clip at `seconds`, or without them the rest pose, and the --morph weights over that. Throws Error, with a
/// list of what there is, for an unknown clip or morph target.
scene::Pose chosen_pose(const scene::Model& model, const Options& options, std::optional<double> seconds);

/// Of all meshes, each once, in the order of the file.
std::vector<std::string> morph_names(const scene::Model& model);

}  // namespace tessera::viewer
