#include "subject.hpp"

#include <fmt/format.h>

#include <set>

#include "scene/built_in/still_life.hpp"
#include "scene/import/images.hpp"
#include "scene/listing.hpp"

namespace tessera::viewer {

scene::Imported load_model(const std::optional<std::filesystem::path>& path, const Options& options) {
    scene::Imported imported = path ? scene::import_model(*path, {.threads = options.threads,
                                                                  .allowed_folders = options.allowed_folders,
                                                                  .must_draw = options.command != Command::Info})
                                    : scene::Imported{scene::make_still_life(options.threads), {}};
    if (options.up) imported.model.provenance.axes.reset();
    return imported;
}

scene::Environment load_environment(const Device& device, const Options& options) {
    if (!options.hdri_file) return scene::make_studio(device);
    return scene::make_environment(device, scene::read_panorama(*options.hdri_file));
}

std::optional<size_t> chosen_clip(const scene::Model& model, const Options& options) {
    if (!options.animation) return model.clips.empty() ? std::nullopt : std::optional<size_t>(0);
    for (size_t i = 0; i < model.clips.size(); ++i) {
        if (model.clips[i].name == *options.animation) return i;
    }
    for (size_t i = 0; i < model.clips.size(); ++i) {
        if (std::to_string(i) == *options.animation) return i;
    }
    throw Error(fmt::format("there is no clip \"{}\": the model has {}", *options.animation,
                            scene::numbered_listing(model.clips)));
}

scene::Pose chosen_pose(const scene::Model& model, const Options& options, std::optional<double> seconds) {
    const std::optional<size_t> clip = chosen_clip(model, options);
    scene::Pose pose = clip && seconds ? scene::pose_at(model, model.clips[*clip], *seconds) : scene::rest_pose(model);
    for (const Morph& morph : options.morphs) {
        if (scene::set_morph(pose, model, morph.name, morph.weight)) continue;
        std::vector<std::string> names = morph_names(model);
        for (std::string& name : names) name = fmt::format("\"{}\"", name);
        throw Error(
            fmt::format("there is no morph target \"{}\": the model has {}", morph.name, scene::listing(names)));
    }
    return pose;
}

std::vector<std::string> morph_names(const scene::Model& model) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const scene::Mesh& mesh : model.meshes) {
        for (size_t target = 0; target < mesh.target_names.size(); ++target) {
            std::string name = scene::morph_name(mesh, target);
            if (seen.insert(name).second) names.push_back(std::move(name));
        }
    }
    return names;
}

}  // namespace tessera::viewer
