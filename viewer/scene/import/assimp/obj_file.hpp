// OBJ's statements. Assimp takes several times as long over them, skips indented lines, skips vertices such as
// `v .5 0 0` and so shifts every later index, stumbles on comments after a face, and forgets smoothing groups.
#pragma once

#include "scene/import/assimp/job.hpp"

namespace tessera::scene::assimp {

struct ObjFile {
    /// Of a position, a UV and a normal. The first is in range; the others are if they are not `absent`.
    using Corner = glm::uvec3;
    static constexpr uint32_t absent = ~0U;

    /// What a batch's faces have in common.
    struct State {
        uint32_t object = 0;
        std::string material{};
        std::optional<uint32_t> smoothing_group{};  ///< 0 is `s off`; nothing if the file does not say.

        auto operator<=>(const State&) const = default;
    };

    struct Batch {
        State state;
        std::vector<Corner> points{};
        std::vector<Corner> lines{};  ///< Two for each.
        std::vector<Corner> faces{};
        std::vector<uint32_t> face_sizes{};
    };

    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors;  ///< By position, or none. As the file has them.
    std::vector<glm::vec2> uvs;     ///< With V down the image.
    std::vector<glm::vec3> normals;
    std::vector<Batch> batches;
    std::vector<std::string> objects;  ///< The names, from `o` and `g`.
    std::vector<std::string> libraries;
};

/// Vertices alone make a batch of points. Throws Error, with the line's number, at a statement that is broken.
ObjFile parse_obj(const Job& job);

}  // namespace tessera::scene::assimp
