#include "scene/model.hpp"

namespace tessera::scene {

std::vector<Instance> instances_of(const Model& model) {
    std::vector<glm::dmat4> to_world;
    std::vector<Instance> instances;
    for (const Node& node : model.nodes) {
        const glm::dmat4 transform = node.parent ? to_world[*node.parent] * node.transform : node.transform;
        to_world.push_back(transform);
        if (node.mesh) instances.push_back({*node.mesh, transform, node.scenery});
    }
    return instances;
}

}  // namespace tessera::scene
