// Which of the file's nodes the model gets, and in what order.
#pragma once

#include "scene/import/gltf/document.hpp"
#include "scene/model.hpp"

namespace tessera::scene::gltf {

/// The shown scene's nodes, depth first; then, hidden, its coarser levels of detail and joints that lie outside it.
struct NodeOrder {
    struct Entry {
        uint32_t source = 0;               ///< In the file.
        std::optional<uint32_t> parent{};  ///< In the model.
        bool hidden = false;
    };

    std::vector<Entry> entries{};                     ///< By the model's nodes.
    std::vector<std::optional<uint32_t>> in_model{};  ///< By the file's.
    std::vector<LodGroup> lod_groups{};
};

/// The default scene, or else the first. Absent if there is none; then every node is shown.
Json shown_scene(const Document& document);

/// Throws Error unless the nodes form trees.
NodeOrder order_nodes(const Document& document);

}  // namespace tessera::scene::gltf
