// A figure with a skeleton and morph targets, laid out as glTF would have it.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "mesh.hpp"

namespace example {

struct Joint {
    uint32_t parent;     ///< An earlier joint. The first is the root, and names itself.
    glm::vec3 position;  ///< In the rest pose.
    glm::vec3 hinge;     ///< Turning about this curls the arm upwards.
    float along;         ///< From 0 at the shoulder to 1 at the arm's tip.
};

/// The joints that move a vertex. The weights add up to 1.
struct Influence {
    glm::u8vec4 joints;
    glm::vec4 weights;
};

/// What a morph target adds to a vertex.
struct Displacement {
    glm::vec3 position;
    glm::vec3 normal;
};

struct Octopus {
    static constexpr uint32_t target_count = 2;  ///< A puffed-up head, and closed eyes.

    Mesh mesh;  ///< In the rest pose, with straight arms.
    std::vector<Joint> joints;
    std::vector<Influence> influences;        ///< One for each vertex.
    std::vector<Displacement> displacements;  ///< `target_count` for each vertex.
};

Octopus make_octopus();

}  // namespace example
