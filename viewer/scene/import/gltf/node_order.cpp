#include "scene/import/gltf/node_order.hpp"

namespace tessera::scene::gltf {
namespace {

class NodeWalk {
public:
    explicit NodeWalk(const Document& document)
        : document_(document), nodes_(document.nodes), parents_(nodes_.size()), children_(nodes_.size()) {
        order_.in_model.resize(nodes_.size());
        for (uint32_t i = 0; i < nodes_.size(); ++i) nodes_.read(i, [&](const Json& node) { adopt_children(i, node); });
        check_for_cycles();
    }

    NodeOrder run() {
        for (const uint32_t root : shown_roots()) add_tree(root, std::nullopt, false);
        std::vector<bool> skins_seen(document_.skins.size());
        // Entries that are added here get their turn too.
        for (uint32_t i = 0; i < order_.entries.size(); ++i) {
            nodes_.read(order_.entries[i].source, [&](const Json& node) {
                add_levels(i, node);
                if (node["skin"]) add_joints(document_.skins.index(node["skin"]), skins_seen);
                if (!node.extension("KHR_node_visibility")["visible"].flag(true)) order_.entries[i].hidden = true;
            });
        }
        for (NodeOrder::Entry& entry : order_.entries) {
            entry.hidden |= entry.parent && order_.entries[*entry.parent].hidden;
        }
        return std::move(order_);
    }

private:
    void adopt_children(uint32_t parent, const Json& node) {
        for (const Json& reference : node["children"].items()) {
            const uint32_t child = nodes_.index(reference);
            if (parents_[child]) fail("its child, node {}, has two parents", child);
            parents_[child] = parent;
            children_[parent].push_back(child);
        }
    }

    /// Notes each node's root on the way. A climb that meets its own trail has gone round.
    void check_for_cycles() {
        std::vector<std::optional<uint32_t>> climber(nodes_.size());
        roots_.resize(nodes_.size());
        for (uint32_t start = 0; start < nodes_.size(); ++start) {
            uint32_t at = start;
            for (; !climber[at] && parents_[at]; at = *parents_[at]) climber[at] = start;
            if (climber[at] == start) fail("node {} is part of a cycle", at);
            const uint32_t root = parents_[at] ? roots_[at] : at;
            for (uint32_t below = start; below != at; below = *parents_[below]) roots_[below] = root;
            roots_[at] = root;
        }
    }

    [[nodiscard]] std::vector<uint32_t> shown_roots() const {
        std::vector<uint32_t> roots;
        const Json scene = shown_scene(document_);
        // Some programs list children among the roots. Those go last, to be found under their parents first.
        std::vector<uint32_t> children;
        for (const Json& reference : scene["nodes"].items()) {
            const uint32_t node = nodes_.index(reference);
            (parents_[node] ? children : roots).push_back(node);
        }
        roots.insert(roots.end(), children.begin(), children.end());
        for (uint32_t i = 0; !scene && i < nodes_.size(); ++i) {
            if (!parents_[i]) roots.push_back(i);
        }
        return roots;
    }

    /// Passes over nodes that are there already. It has a stack of its own, since a file may chain any number of nodes.
    void add_tree(uint32_t root, std::optional<uint32_t> parent, bool hidden) {
        std::vector<NodeOrder::Entry> pending{{root, parent, hidden}};
        while (!pending.empty()) {
            const NodeOrder::Entry entry = pending.back();
            pending.pop_back();
            std::optional<uint32_t>& place = order_.in_model[entry.source];
            if (place) continue;
            place = uint32_t(order_.entries.size());
            order_.entries.push_back(entry);
            const std::vector<uint32_t>& children = children_[entry.source];
            for (size_t i = children.size(); i-- > 0;) pending.push_back({children[i], place});
        }
    }

    /// MSFT_lod's nodes take the place of the finest one, beneath its parent.
    void add_levels(uint32_t finest, const Json& node) {
        LodGroup group{.levels = {finest}};
        for (const Json& reference : node.extension("MSFT_lod")["ids"].items()) {
            const uint32_t source = nodes_.index(reference);
            add_tree(source, order_.entries[finest].parent, true);
            const uint32_t level = *order_.in_model[source];
            if (level == finest) fail("it is its own coarser level of detail");
            order_.entries[level].hidden = true;
            group.levels.push_back(level);
        }
        if (group.levels.size() == 1) return;
        group.name = node["name"].text();
        order_.lod_groups.push_back(std::move(group));
    }

    void add_joints(uint32_t skin, std::vector<bool>& seen) {
        if (seen[skin]) return;
        seen[skin] = true;
        document_.skins.read(skin, [&](const Json& source) {
            for (const Json& reference : source["joints"].items()) {
                const uint32_t joint = nodes_.index(reference);
                if (!order_.in_model[joint]) add_tree(roots_[joint], std::nullopt, true);
            }
        });
    }

    const Document& document_;
    const List& nodes_;
    // By the file's nodes.
    std::vector<std::optional<uint32_t>> parents_;
    std::vector<std::vector<uint32_t>> children_;
    std::vector<uint32_t> roots_;
    NodeOrder order_;
};

}  // namespace

Json shown_scene(const Document& document) {
    const Json chosen = document.root["scene"];
    if (chosen) return document.scenes[document.scenes.index(chosen)];
    return document.scenes.size() > 0 ? document.scenes[0] : chosen;
}

NodeOrder order_nodes(const Document& document) { return NodeWalk(document).run(); }

}  // namespace tessera::scene::gltf
