// A model at one moment.
#pragma once

#include "scene/model.hpp"

namespace tessera::scene {

/// By node.
struct Pose {
    std::vector<Transform> transforms;
    std::vector<std::vector<float>> weights;
};

Pose rest_pose(const Model& model);

/// The rest pose, with what the clip animates as it is at `seconds`. A channel holds its first and last values.
Pose pose_at(const Model& model, const Clip& clip, double seconds);

/// Gives every morph target with this name, in all meshes, the weight. Returns whether there is one.
bool set_morph(Pose& pose, const Model& model, std::string_view name, float weight);

/// A target's own name or, if it has none, its index in its mesh.
std::string morph_name(const Mesh& mesh, size_t target);

glm::dmat4 matrix_of(const Transform& transform);

/// From each node's space to the world, which is in metres.
std::vector<glm::dmat4> world_transforms(const Model& model, const Pose& pose);

/// A mesh at one place in the world.
struct Instance {
    uint32_t node = 0;
    glm::dmat4 transform{1};
};

/// Those that are drawn, in the order of the nodes and of their copies.
std::vector<Instance> instances_of(const Model& model, const std::vector<glm::dmat4>& to_world);

}  // namespace tessera::scene
