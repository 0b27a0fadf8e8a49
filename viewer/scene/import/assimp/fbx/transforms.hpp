// What a node's properties make of it.
#pragma once

#include "scene/import/assimp/fbx/document.hpp"
#include "scene/model.hpp"

namespace tessera::scene::assimp::fbx {

/// A node's whole rotation from its three angles: in its order, between its pre- and post-rotations.
class Rotator {
public:
    explicit Rotator(const Properties& node);

    glm::dquat operator()(const glm::dvec3& degrees) const;

private:
    size_t order_ = 0;
    glm::dquat before_;
    glm::dquat after_;
};

void read_transform(Node& node, const Properties& properties);

/// It moves a node's mesh and not its children.
glm::dmat4 geometric_transform(const Properties& node);

}  // namespace tessera::scene::assimp::fbx
