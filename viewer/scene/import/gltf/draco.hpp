// The bit stream of KHR_draco_mesh_compression.
#pragma once

#include <map>
#include <vector>

#include "scene/import/gltf/component.hpp"
#include "scene/import/gltf/glb.hpp"

namespace tessera::scene::gltf {

struct DracoMesh {
    struct Attribute {
        Component component = Component::Float;
        size_t components = 0;
        std::vector<uint8_t> bytes{};  ///< For each vertex, with no gaps.
    };

    size_t vertex_count = 0;
    std::vector<uint32_t> indices{};           ///< Of a list of triangles.
    std::map<size_t, Attribute> attributes{};  ///< By their ids.
};

struct DracoCounts {
    size_t triangles = 0;
    size_t vertices = 0;  ///< Seams between attributes may add more, up to one for each corner.
};

/// From the header alone. The decoder takes memory for them before it reads on.
DracoCounts measure_draco(Bytes compressed);

DracoMesh decode_draco(Bytes compressed);

}  // namespace tessera::scene::gltf
