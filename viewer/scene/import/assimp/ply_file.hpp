// Assimp hangs on a PLY header without an end, makes up the rest of a file that is cut short, loses a first byte that
// is a line feed, and drops or garbles strips, edges and what faces carry. So the file is gone through once before it.
#pragma once

#include "scene/import/assimp/job.hpp"

namespace tessera::scene::assimp {

struct PlainPly {
    std::string bytes;  ///< The vertices and the faces, checked, under a plain header.
    std::string texture;
    std::vector<uint32_t> strips;  ///< As a list of triangles.
    std::vector<uint32_t> edges;

    /// These are filled only if faces have UVs or colours.
    struct Faces {
        std::vector<uint32_t> sizes;
        std::vector<uint32_t> vertices;  ///< By corner.
        std::vector<glm::vec2> uvs;      ///< By corner.
        std::vector<glm::vec4> colors;
    } faces;
};

/// Also fills in the model's provenance. Throws Error if the file is broken.
PlainPly plain_ply(const Job& job);

}  // namespace tessera::scene::assimp
