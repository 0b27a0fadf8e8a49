#include <algorithm>
#include <set>

#include "scene/import/assimp/fbx/deformers.hpp"
#include "scene/import/assimp/fbx/shaders.hpp"
#include "scene/import/assimp/fbx/transforms.hpp"
#include "scene/import/assimp/library.hpp"
#include "scene/import/assimp/meshes.hpp"
#include "scene/import/assimp/normals.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

std::vector<std::string_view> uv_sets_of(const Object& geometry) {
    std::vector<std::string_view> names;
    for (const Record& layer : geometry.record->children) {
        if (layer.name == "LayerElementUV") names.push_back(layer["Name"].value().text());
    }
    return names;
}

/// Places in a node's list of materials. Assimp makes a mesh for each, in the order in which polygons first use them.
std::vector<double> material_slots_of(const Object& geometry) {
    std::vector<double> slots;
    std::set<double> seen;
    for (const double slot : (*geometry.record)["LayerElementMaterial"]["Materials"].value().numbers()) {
        if (seen.insert(slot).second) slots.push_back(slot);
    }
    return slots;
}

class MeshReader {
public:
    explicit MeshReader(const Scene& scene)
        : scene_(scene), parsed_(scene.document.labelled(repeated_clusters(scene)), "fbx", scene.job.imported) {
        for (const aiMesh* mesh : parsed_.meshes()) {
            pieces_[scene.document.labelled_object(view_of(mesh->mName))].push_back(mesh);
        }
    }

    void read(uint32_t index) {
        const Object& object = *scene_.objects[index];
        const std::vector<const Object*> geometries = object.parts("Geometry");
        if (geometries.empty() || !is_drawable(*geometries[0], object.name)) return;
        if (geometries.size() > 1) warn(fmt::format("of the meshes of \"{}\", only the first is drawn", object.name));
        const Source source{geometries[0], clusters_of(scene_, *geometries[0]), blend_channels_of(*geometries[0])};
        scene_.job.allowance.claim(source.clusters.size() + source.channels.size(), sizeof(Skin::Joint));

        // Materials belong to nodes, so the same geometry may make several meshes.
        const std::vector<const Object*> materials = object.parts("Material");
        const auto [mesh, is_new] = meshes_.try_emplace({source.geometry, materials}, model_.meshes.size());
        if (is_new) model_.meshes.push_back(mesh_of(source, materials, object.name));

        Node& node = model_.nodes[index];
        node.mesh = mesh->second;
        node.weights = default_weights_of(source.channels);
        // Beside a skin, lines are the handles of its rig.
        node.hidden |= source.geometry->subkind() == "Line" && is_rigged_;
        const glm::dmat4 geometric = geometric_transform(object.properties);
        if (!source.clusters.empty()) {
            node.skin = uint32_t(model_.skins.size());
            model_.skins.push_back(skin_of(source.clusters, index, geometric));
            model_.skins.back().name = object.name;
        } else if (geometric != glm::dmat4(1)) {
            node.copies = {geometric};
        }
    }

private:
    struct Source {
        const Object* geometry;
        std::vector<Cluster> clusters;
        std::vector<BlendChannel> channels;
    };

    void warn(const std::string& warning) const { scene_.job.imported.warn(warning); }

    [[nodiscard]] bool is_drawable(const Object& geometry, const std::string& name) const {
        if (!geometry.parts("Deformer", "VertexCacheDeformer").empty()) {
            scene_.job.imported.ignore("vertex caches");
            warn(fmt::format("\"{}\" is not moved by its vertex cache", name));
        }
        if (pieces_.contains(&geometry)) return true;
        if (geometry.subkind() != "Mesh" && geometry.subkind() != "Line") {
            scene_.job.imported.ignore("NURBS");
            // Curves are mostly the handles of a rig, which no renderer draws.
            if (geometry.subkind() != "NurbsCurve") {
                warn(fmt::format("\"{}\" is a NURBS surface, and is not drawn", name));
            }
        } else if (!geometry.field("PolygonVertexIndex").numbers().empty()) {
            fail("the mesh of \"{}\" is broken: an array is damaged, or an index is out of range", name);
        }
        return false;
    }

    /// Assimp passes over a layer that is mapped in a way that it does not know.
    void check_layers(const Object& geometry, const aiMesh& mesh, const std::string& name) const {
        const auto check = [&](const char* layer, const char* array, bool arrived, const char* content) {
            if (arrived || (*geometry.record)[layer][array].value().numbers().empty()) return;
            warn(fmt::format("the {} of \"{}\" cannot be read, and are left out", content, name));
        };
        check("LayerElementUV", "UV", mesh.HasTextureCoords(0), "UVs");
        check("LayerElementColor", "Colors", mesh.HasVertexColors(0), "vertex colours");
        check("LayerElementNormal", "Normals", mesh.HasNormals(), "normals");
    }

    Mesh mesh_of(const Source& source, const std::vector<const Object*>& materials, const std::string& node_name) {
        const std::string& name = source.geometry->name;
        Mesh mesh{.name = name.empty() ? node_name : name, .target_names = target_names_of(source.channels)};
        const std::vector<const aiMesh*>& pieces = pieces_.at(source.geometry);
        check_layers(*source.geometry, *pieces[0], mesh.name);
        std::vector<double> slots = material_slots_of(*source.geometry);
        slots.resize(pieces.size());
        for (size_t i = 0; i < pieces.size(); ++i) {
            // A position and a normal, and about as much again for each UV set.
            scene_.job.allowance.claim(pieces[i]->mNumVertices,
                                       sizeof(glm::vec3) * (2 + pieces[i]->GetNumUVChannels()));
            Primitive vertices = vertices_of(*pieces[i]);
            vertices.influences = influences_of(scene_, source.clusters, *pieces[i]);
            vertices.targets = targets_of(scene_, *source.geometry, source.channels, *pieces[i]);
            const bool has_material = slots[i] >= 0 && slots[i] < double(materials.size());
            set_material(vertices, has_material ? materials[size_t(slots[i])] : nullptr, *source.geometry);
            for (Primitive& primitive : with_faces(std::move(vertices), *pieces[i])) {
                weld(primitive);
                if (colors_are_srgb_) decode_colors(primitive.colors);
                settle_normals(primitive, Smoothing::ByAngle);
                mesh.primitives.push_back(std::move(primitive));
            }
        }
        return mesh;
    }

    void set_material(Primitive& primitive, const Object* material, const Object& geometry) {
        // Colours that are all black or all white were never painted.
        const auto all_are = [&](float level) {
            return std::ranges::all_of(primitive.colors,
                                       [&](const glm::vec3& color) { return color == glm::vec3(level); });
        };
        if (all_are(0) || all_are(1)) primitive.colors = {};
        if (!material) {
            primitive.material = scene_.job.materials.plain(primitive);
            return;
        }
        const auto [known, is_new] = materials_.try_emplace({material, uv_sets_of(geometry)});
        if (is_new) {
            Draft draft = draft_of(scene_, *material, known->first.second);
            known->second.textured = draft.material.map(Map::BaseColor).has_value();
            known->second.index = scene_.job.materials.add(std::move(draft));
        }
        primitive.material = known->second.index;
        // Under a texture they are mostly masks for a game's shaders, which the authoring programs do not show.
        if (known->second.textured && !primitive.colors.empty()) {
            scene_.job.imported.ignore("vertex colours under a texture");
            primitive.colors = {};
        }
    }

    struct KnownMaterial {
        uint32_t index = 0;
        bool textured = false;
    };

    const Scene& scene_;
    Model& model_ = scene_.job.model;
    Parsed parsed_;
    bool is_rigged_ = std::ranges::count(scene_.document.objects(), "Skin", &Object::subkind) > 0;
    bool colors_are_srgb_ = !scene_.document.is_from("Maya");
    std::map<const Object*, std::vector<const aiMesh*>> pieces_;
    std::map<std::pair<const Object*, std::vector<const Object*>>, uint32_t> meshes_;
    std::map<std::pair<const Object*, std::vector<std::string_view>>, KnownMaterial> materials_;
};

}  // namespace

void read_meshes(const Scene& scene) {
    check_deformers(scene.document, scene.job.allowance);
    MeshReader reader(scene);
    for (uint32_t node = 0; node < scene.objects.size(); ++node) reader.read(node);
}

}  // namespace tessera::scene::assimp::fbx
