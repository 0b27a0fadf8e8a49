// A Model as a device holds it: buffers, textures and bind groups.
#pragma once

#include <span>
#include <tessera/device.hpp>
#include <vector>

#include "scene/bounds.hpp"
#include "scene/model.hpp"

namespace tessera::scene {

struct ResidentMaterial : Material {
    BindGroup trilinear{};
    BindGroup anisotropic{};
};

struct ResidentPrimitive {
    /// Positions, normals, UVs and colours. One that the primitive lacks holds a single value, and has a stride of 0.
    struct Attribute {
        Buffer buffer;
        VertexFormat format;
        uint32_t stride;
    };
    /// Kept for blended triangles, which are sorted for each picture.
    struct Triangle {
        glm::vec3 center;
        std::array<uint32_t, 3> indices;
    };

    Topology topology{};
    std::array<Attribute, 4> attributes{};
    Buffer indices{};
    uint32_t index_count = 0;
    uint32_t material = 0;
    bool lit = false;
    Bounds bounds{};
    std::vector<Triangle> triangles_to_sort{};
};

struct ResidentModel {
    /// Copies what it needs: the model may go afterwards.
    ResidentModel(const Device& device, const Model& model);

    std::vector<ResidentMaterial> materials;
    std::vector<std::vector<ResidentPrimitive>> meshes;
    std::vector<Instance> instances;
    Bounds bounds;  ///< In the world, without the scenery.
    glm::vec3 background;
};

}  // namespace tessera::scene
