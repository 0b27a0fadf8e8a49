// glTF's scenes, nodes and meshes.
#include "scene/import/gltf/gltf.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "scene/geometry.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/gltf/accessor.hpp"
#include "scene/import/gltf/materials.hpp"

namespace tessera::scene::gltf {
namespace {

/// Whether the node has the property.
bool has(const std::vector<double>& values, size_t size, std::string_view name, int node) {
    if (!values.empty() && values.size() != size) {
        fail("the {} of node {} has {} numbers instead of {}", name, node, values.size(), size);
    }
    return !values.empty();
}

glm::dmat4 transform_of(const tinygltf::Node& node, int index) {
    glm::dmat4 transform(1);
    if (has(node.matrix, 16, "matrix", index)) {
        for (int i = 0; i < 16; ++i) transform[i / 4][i % 4] = node.matrix[i];
        return transform;
    }
    if (const auto& q = node.rotation; has(q, 4, "rotation", index)) {
        transform = glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    }
    if (has(node.scale, 3, "scale", index)) {
        for (int i = 0; i < 3; ++i) transform[i] *= node.scale[i];
    }
    if (const auto& t = node.translation; has(t, 3, "translation", index)) transform[3] = {t[0], t[1], t[2], 1};
    return transform;
}

/// The default scene's, or the first scene's. A file with no scenes shows every node.
std::vector<int> root_nodes(const Document& document) {
    if (!document->scenes.empty() || document->defaultScene >= 0) {
        return look_up(document->scenes, std::max(document->defaultScene, 0), "scene").nodes;
    }
    std::vector<int> roots(document->nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : document->nodes) {
        for (const int child : node.children) {
            if (size_t(child) < roots.size()) roots[size_t(child)] = -1;
        }
    }
    std::erase(roots, -1);
    return roots;
}

/// A line loop is a strip that returns to its start.
Topology topology_of(int mode) {
    constexpr std::array by_mode{Topology::PointList,  Topology::LineList,     Topology::LineStrip,
                                 Topology::LineStrip,  Topology::TriangleList, Topology::TriangleStrip,
                                 Topology::TriangleFan};
    if (size_t(mode) >= by_mode.size()) fail("{} is not a primitive mode", mode);
    return by_mode[size_t(mode)];
}

/// The vertices that a primitive's indices span. Some files have many primitives share one long array.
struct VertexRange {
    size_t first = 0;
    size_t count = 0;
};

/// Makes the indices count from the range's start.
VertexRange narrow_to_used(std::vector<uint32_t>& indices, size_t vertex_count) {
    const auto [lowest, highest] = std::ranges::minmax(indices);
    if (highest >= vertex_count) fail("an index is {}, but its primitive has only {} vertices", highest, vertex_count);
    for (uint32_t& index : indices) index -= lowest;
    return {lowest, size_t{highest} - lowest + 1};
}

class SceneImporter {
public:
    SceneImporter(const Document& document, Imported& imported)
        : document_(document), imported_(imported), materials_(document, imported) {}

    void run(const ImportOptions& options) {
        for (const std::string& extension : document_->extensionsUsed) {
            if (!is_supported(extension)) imported_.warn(fmt::format("the extension {} is ignored", extension));
        }
        add_trees(root_nodes(document_));
        materials_.finish(options.threads);
    }

private:
    /// Depth first, with a stack of its own: a file may chain any number of nodes.
    void add_trees(const std::vector<int>& roots) {
        std::vector<std::pair<int, std::optional<uint32_t>>> pending;
        const auto push = [&](const std::vector<int>& nodes, std::optional<uint32_t> parent) {
            for (size_t i = nodes.size(); i-- > 0;) pending.emplace_back(nodes[i], parent);
        };
        std::vector<bool> visited(document_->nodes.size());
        for (push(roots, std::nullopt); !pending.empty();) {
            const auto [index, parent] = pending.back();
            pending.pop_back();
            const tinygltf::Node& node = look_up(document_->nodes, index, "node");
            if (visited[size_t(index)]) fail("node {} is part of a cycle or has two parents", index);
            visited[size_t(index)] = true;
            push(node.children, uint32_t(imported_.model.nodes.size()));
            imported_.model.nodes.push_back(
                {.parent = parent, .matrix = transform_of(node, index), .mesh = mesh_of(node)});
        }
    }

    std::optional<uint32_t> mesh_of(const tinygltf::Node& node) {
        if (node.mesh < 0) return std::nullopt;
        const tinygltf::Mesh& mesh = look_up(document_->meshes, node.mesh, "mesh");
        if (node.skin >= 0) imported_.warn("skinning is ignored: skinned meshes are drawn as they were modelled");
        if (std::ranges::any_of(node.weights.empty() ? mesh.weights : node.weights, [](double w) { return w != 0; })) {
            imported_.warn("morph weights are ignored: meshes are drawn in their base shape");
        }
        std::vector<Mesh>& meshes = imported_.model.meshes;
        const auto [entry, is_new] = meshes_.try_emplace(node.mesh, uint32_t(meshes.size()));
        if (is_new) meshes.push_back(convert(mesh, node.mesh));
        return entry->second;
    }

    Mesh convert(const tinygltf::Mesh& source, int index) {
        Mesh mesh;
        try {
            for (const tinygltf::Primitive& primitive : source.primitives) {
                if (primitive.attributes.contains("POSITION")) {
                    mesh.primitives.push_back(convert(primitive));
                } else {
                    imported_.warn("primitives without positions are not drawn");
                }
            }
        } catch (const Error& error) {
            fail("mesh {}: {}", index, error.what());
        }
        return mesh;
    }

    Primitive convert(const tinygltf::Primitive& source) {
        const size_t vertex_count = Accessor(document_, source.attributes.at("POSITION")).count();
        const MaterialImporter::Use use = materials_.use(source.material);
        Primitive primitive{.topology = topology_of(source.mode),
                            .indices = indices_of(source, vertex_count),
                            .material = use.material};
        convert_to_list(primitive);
        if (primitive.indices.empty()) return primitive;

        const VertexRange range = narrow_to_used(primitive.indices, vertex_count);
        primitive.positions = attribute<glm::vec3>(source, "POSITION", range);
        primitive.normals = attribute<glm::vec3>(source, "NORMAL", range);
        primitive.colors = attribute<glm::vec4>(source, "COLOR_0", range);
        if (use.uv_set) {
            const std::string name = fmt::format("TEXCOORD_{}", *use.uv_set);
            primitive.uvs = {attribute<glm::vec2>(source, name, range)};
            if (primitive.uvs[0].empty())
                imported_.warn("a textured primitive lacks " + name + ", so it has one colour");
        }

        return primitive;
    }

    [[nodiscard]] std::vector<uint32_t> indices_of(const tinygltf::Primitive& source, size_t vertex_count) const {
        std::vector<uint32_t> indices;
        if (source.indices >= 0) {
            indices = Accessor(document_, source.indices).read_indices();
        } else {
            indices.resize(vertex_count);
            std::iota(indices.begin(), indices.end(), 0U);
        }
        if (source.mode == TINYGLTF_MODE_LINE_LOOP && indices.size() > 1) indices.push_back(indices.front());
        return indices;
    }

    /// Empty if the primitive lacks it.
    template <class Vector>
    [[nodiscard]] std::vector<Vector> attribute(const tinygltf::Primitive& source, const std::string& name,
                                                VertexRange range) const {
        const auto found = source.attributes.find(name);
        if (found == source.attributes.end()) return {};
        const Accessor accessor(document_, found->second);
        // A colour may lack its alpha.
        if (accessor.components() != Vector::length() && (Vector::length() != 4 || accessor.components() != 3)) {
            fail("{} has {} components instead of {}", name, accessor.components(), Vector::length());
        }
        if (accessor.count() < range.first + range.count) {
            fail("{} has {} elements, but vertex {} is drawn", name, accessor.count(), range.first + range.count - 1);
        }
        return accessor.read<Vector>(range.first, range.count);
    }

    const Document& document_;
    Imported& imported_;
    MaterialImporter materials_;
    std::map<int, uint32_t> meshes_;  ///< The model's index for each of the file's that is used.
};

}  // namespace

Imported read(std::span<const uint8_t> file, const ModelFolder& folder, const ImportOptions& options) {
    const Document document(file, folder);
    Imported imported;
    SceneImporter(document, imported).run(options);
    return imported;
}

}  // namespace tessera::scene::gltf
