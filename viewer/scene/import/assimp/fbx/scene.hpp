// The steps from a Document to a Model, in the order in which they are taken.
#pragma once

#include "scene/import/assimp/fbx/document.hpp"
#include "scene/import/assimp/job.hpp"

namespace tessera::scene::assimp::fbx {

struct Scene {
    const Job& job;
    const Document& document;
    std::vector<const Object*> objects{};  ///< By node, without the helpers, which come after all others.
    std::map<const Object*, uint32_t> nodes{};
};

/// With their transforms, visibility, levels of detail and user properties.
void read_nodes(Scene& scene);
void read_meshes(const Scene& scene);
void read_cameras_and_lights(const Scene& scene);
void read_clips(const Scene& scene);

}  // namespace tessera::scene::assimp::fbx
