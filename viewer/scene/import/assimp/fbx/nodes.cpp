#include <nlohmann/json.hpp>

#include "scene/import/assimp/fbx/scene.hpp"
#include "scene/import/assimp/fbx/transforms.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

/// What the tree unfolds to, where a node with several parents is under each. Forty nodes can make a million so, and
/// Assimp unfolds the same tree without looking for cycles. This takes time only for the objects.
class TreeMeasure {
public:
    struct Size {
        size_t nodes = 0;
        size_t levels = 0;
        size_t bytes = 0;
    };

    /// Of all that is below `object`, which is `level` deep. Throws Error at a cycle, or past a limit.
    Size below(const Object& object, size_t level) {
        const auto [known, is_new] = sizes_.try_emplace(&object);
        if (!is_new && !known->second) fail("the nodes form a cycle at \"{}\"", object.name);
        model_limits::fbx_node_depth.check(double(level + (is_new ? 0 : known->second->levels)));
        if (!is_new) return *known->second;
        Size size;
        for (const Object* child : object.parts("Model")) {
            const Size branch = below(*child, level + 1);
            size = {size.nodes + 1 + branch.nodes, std::max(size.levels, 1 + branch.levels),
                    size.bytes + bytes_of(*child) + branch.bytes};
            model_limits::nodes.check(double(size.nodes));
        }
        return *(known->second = size);
    }

private:
    /// Of one node, here and in Assimp, whose every name takes a kilobyte. What is linked to it may get a helper node.
    static size_t bytes_of(const Object& object) {
        size_t bytes = (sizeof(Node) + object.name.size()) * (1 + object.sources.size()) + 1024;
        for (const Record& entry : object.properties.own()) {
            bytes += 1024 + entry.value().bytes.size() + entry.value(Properties::first_value).bytes.size();
        }
        return bytes;
    }

    std::map<const Object*, std::optional<Size>> sizes_;  ///< Nothing while the walk is below it.
};

std::string json_of(const Value& value, std::string_view type) {
    if (value.type == 'S') {
        return nlohmann::json(value.text()).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    if (type == "bool" || type == "Bool") return value.number() != 0 ? "true" : "false";
    return fmt::format("{}", value.number());
}

std::vector<Property> user_properties(const Object& object) {
    std::vector<Property> properties;
    for (const Record& entry : object.properties.own()) {
        if (entry.value(3).text().find('U') == std::string_view::npos) continue;
        const std::string_view type = entry.value(1).text();
        const auto value = [&](size_t i) { return json_of(entry.value(Properties::first_value + i), type); };
        // Other types may be followed by their limits.
        const bool triple = type.starts_with("Vector") || type.starts_with("Color");
        if (entry.values.size() <= Properties::first_value) continue;
        properties.push_back({std::string(entry.value().text()),
                              triple ? fmt::format("[{},{},{}]", value(0), value(1), value(2)) : value(0)});
    }
    return properties;
}

struct Branch {
    std::optional<uint32_t> parent{};
    bool invisible = false;
    bool coarse = false;  ///< It is in a level of detail other than the finest.
};

uint32_t add_branch(Scene& scene, const Object& object, Branch branch) {
    Model& model = scene.job.model;
    const Properties& properties = object.properties;
    const bool invisible = properties.number("Visibility", 1) == 0 || properties.number("Show", 1) == 0 ||
                           (branch.invisible && properties.number("Visibility Inheritance", 1) != 0);
    const auto index = uint32_t(model.nodes.size());
    model.nodes.push_back({.name = object.name,
                           .parent = branch.parent,
                           .properties = user_properties(object),
                           .hidden = invisible || branch.coarse});
    read_transform(model.nodes.back(), properties);
    scene.objects.push_back(&object);
    scene.nodes.emplace(&object, index);

    const bool has_levels = object.subkind() == "LodGroup";
    std::vector<uint32_t> children;
    for (const Object* child : object.parts("Model")) {
        const bool coarse = branch.coarse || (has_levels && !children.empty());
        children.push_back(add_branch(scene, *child, {index, invisible, coarse}));
    }
    if (has_levels && !children.empty()) {
        // Maya hides all levels but the one that its camera last chose.
        const size_t finest_end = children.size() > 1 ? children[1] : model.nodes.size();
        const bool reveal = model.nodes[children[0]].hidden && !model.nodes[index].hidden;
        for (size_t i = children[0]; reveal && i < finest_end; ++i) model.nodes[i].hidden = false;
        model.lod_groups.push_back({object.name, std::move(children)});
    }
    return index;
}

}  // namespace

void read_nodes(Scene& scene) {
    scene.job.allowance.claim(TreeMeasure().below(scene.document.root(), 0).bytes);
    for (const Object* object : scene.document.root().parts("Model")) add_branch(scene, *object, {});
}

}  // namespace tessera::scene::assimp::fbx
