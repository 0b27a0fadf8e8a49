#include "scene/import/gltf/nodes.hpp"

#include <algorithm>

#include "scene/import/gltf/accessor.hpp"
#include "scene/import/gltf/meshes.hpp"
#include "scene/pose.hpp"

namespace tessera::scene::gltf {
namespace {

/// From x, y, z and w. Zeros stand for no rotation.
glm::dquat rotation_of(const glm::dvec4& q) { return glm::normalize(glm::dquat(q.w, q.x, q.y, q.z)); }

void place(Node& node, const Json& source) {
    node.transform = {source["translation"].vector(glm::dvec3(0)),
                      rotation_of(source["rotation"].vector(glm::dvec4(0, 0, 0, 1))),
                      source["scale"].vector(glm::dvec3(1))};
    glm::dmat4 matrix(1);
    source["matrix"].read(&matrix[0].x, 16);
    // Some programs write the identity beside the three parts.
    if (matrix != glm::dmat4(1)) node.matrix = matrix;
}

/// How many joints a skin must have for the mesh.
size_t joints_needed(const Mesh& mesh) {
    size_t needed = 0;
    for (const Primitive& primitive : mesh.primitives) {
        for (const std::vector<Influences>& set : primitive.influences) {
            for (const auto& [joints, weights] : set) {
                needed = std::max(needed, size_t{1} + std::max({joints.x, joints.y, joints.z, joints.w}));
            }
        }
    }
    return needed;
}

class NodeImporter {
public:
    NodeImporter(Document& document, const NodeOrder& order, Imported& imported)
        : document_(document),
          order_(order),
          imported_(imported),
          model_(imported.model),
          meshes_(document, imported),
          skins_in_model_(document.skins.size()) {}

    void run() {
        make_room(model_.nodes, order_.entries.size());
        for (const NodeOrder::Entry& entry : order_.entries) {
            Node& node = model_.nodes.emplace_back();
            node.parent = entry.parent;
            node.hidden = entry.hidden;
            const Json& source = document_.nodes[entry.source];
            const auto mesh =
                document_.nodes.read(entry.source, [&](const Json&) { return describe_node(node, source); });
            if (!mesh) continue;
            node.mesh = meshes_.use(*mesh);
            document_.nodes.read(entry.source, [&](const Json&) { dress(node, source, document_.meshes[*mesh]); });
        }
        meshes_.finish();
        check_joints();
    }

private:
    /// Returns the file's index of its mesh.
    std::optional<uint32_t> describe_node(Node& node, const Json& source) const {
        node.name = source["name"].text();
        place(node, source);
        add_extras(source, node.properties);
        if (const Json camera = source["camera"]) node.camera = document_.cameras.index(camera);
        const Json light = source.extension("KHR_lights_punctual")["light"];
        if (light && !node.hidden) node.light = document_.lights.index(light);
        return source["mesh"] ? std::optional(document_.meshes.index(source["mesh"])) : std::nullopt;
    }

    /// What only a node with a mesh has.
    void dress(Node& node, const Json& source, const Json& mesh) {
        const size_t targets = model_.meshes[*node.mesh].target_names.size();
        if (targets > 0) node.weights = weights_of(source["weights"] ? source["weights"] : mesh["weights"], targets);
        if (const Json skin = source["skin"]) node.skin = use_skin(document_.skins.index(skin));
        add_copies(node, source.extension("EXT_mesh_gpu_instancing")["attributes"]);
    }

    std::vector<float> weights_of(const Json& given, size_t targets) {
        std::vector<float> weights;
        for (const Json& weight : given.items()) weights.push_back(float(weight.number()));
        document_.allowance.claim(std::max(targets, weights.size()), sizeof(float));
        if (!weights.empty() && weights.size() != targets) {
            imported_.warn("a mesh has more or fewer default weights than morph targets; those it lacks are 0");
        }
        weights.resize(targets);
        return weights;
    }

    template <class Vector>
    [[nodiscard]] std::vector<Vector> by_copy(const Json& reference, size_t count, Vector otherwise) const {
        if (!reference) return std::vector<Vector>(count, otherwise);
        const Accessor accessor(document_, reference);
        accessor.require_components(Vector::length());
        return accessor.read<Vector>({.count = count});
    }

    void add_copies(Node& node, const Json& attributes) {
        if (!attributes) return;
        size_t count = 0;
        for (const Json& attribute : attributes.members()) {
            count = std::max(count, Accessor(document_, attribute).count());
            if (attribute.name().starts_with('_')) imported_.ignore(fmt::format("the attribute {}", attribute.name()));
        }
        if (count == 0) node.hidden = true;
        if (!node.hidden) copies_.add(double(count));
        document_.allowance.claim(count, sizeof(glm::dmat4));
        const std::vector<glm::vec3> translations = by_copy(attributes["TRANSLATION"], count, glm::vec3(0));
        const std::vector<glm::vec4> rotations = by_copy(attributes["ROTATION"], count, glm::vec4(0, 0, 0, 1));
        const std::vector<glm::vec3> scales = by_copy(attributes["SCALE"], count, glm::vec3(1));
        make_room(node.copies, count);
        for (size_t i = 0; i < count; ++i) {
            node.copies.push_back(matrix_of({translations[i], rotation_of(rotations[i]), scales[i]}));
        }
    }

    uint32_t use_skin(size_t index) {
        if (!skins_in_model_[index]) {
            skins_in_model_[index] = uint32_t(model_.skins.size());
            model_.skins.push_back(document_.skins.read(index, [&](const Json& source) { return skin_of(source); }));
        }
        return *skins_in_model_[index];
    }

    [[nodiscard]] Skin skin_of(const Json& source) const {
        Skin skin{.name = std::string(source["name"].text())};
        for (const Json& joint : source["joints"].items()) {
            skin.joints.push_back({.node = *order_.in_model[document_.nodes.index(joint)]});
        }
        if (skin.joints.empty()) fail("it has no joints");
        if (const Json reference = source["inverseBindMatrices"]) {
            const Accessor accessor(document_, reference);
            accessor.require_components(16);
            const std::vector<glm::mat4> matrices = accessor.read<glm::mat4>({.count = skin.joints.size()});
            for (size_t i = 0; i < matrices.size(); ++i) skin.joints[i].inverse_bind = matrices[i];
        }
        return skin;
    }

    void check_joints() const {
        std::vector<std::optional<size_t>> needed_by_mesh(model_.meshes.size());
        for (size_t i = 0; i < model_.nodes.size(); ++i) {
            const Node& node = model_.nodes[i];
            if (!node.skin) continue;
            std::optional<size_t>& needed = needed_by_mesh[*node.mesh];
            if (!needed) needed = joints_needed(model_.meshes[*node.mesh]);
            if (const size_t joints = model_.skins[*node.skin].joints.size(); *needed > joints) {
                fail("node {}: its mesh uses joint {}, but its skin has only {}", order_.entries[i].source, *needed - 1,
                     joints);
            }
        }
    }

    Document& document_;
    const NodeOrder& order_;
    Imported& imported_;
    Model& model_;
    MeshImporter meshes_;
    std::vector<std::optional<uint32_t>> skins_in_model_;
    Tally copies_{model_limits::instances};
};

}  // namespace

void add_nodes(Document& document, const NodeOrder& order, Imported& imported) {
    NodeImporter(document, order, imported).run();
}

void add_extras(const Json& owner, std::vector<Property>& properties) {
    const Json extras = owner["extras"];
    if (!extras) return;
    for (const Json& property : extras.is_object() ? extras.members() : std::vector{extras}) {
        properties.push_back({std::string(property.name()), property.written()});
    }
}

}  // namespace tessera::scene::gltf
