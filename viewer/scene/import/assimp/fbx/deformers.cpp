#include "scene/import/assimp/fbx/deformers.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "scene/import/assimp/library.hpp"
#include "scene/import/assimp/meshes.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

std::vector<double> full_weights_of(const Object& channel, size_t shapes) {
    std::vector<double> full = channel.field("FullWeights").numbers();
    const bool usable = shapes > 1 && full.size() == shapes && full.back() > 0 && std::ranges::count(full, 0) == 0 &&
                        std::ranges::adjacent_find(full, std::greater_equal()) == full.end();
    if (usable) return full;
    full.resize(shapes);
    for (size_t i = 0; i < shapes; ++i) full[i] = 100 * double(i + 1) / double(shapes);
    return full;
}

/// Assimp gives whole attributes, and normals of length 1.
MorphTarget target_of(const aiAnimMesh& shape, const aiMesh& mesh) {
    MorphTarget target;
    bool moves = false;
    bool turns = false;
    for (size_t i = 0; i < mesh.mNumVertices; ++i) {
        target.positions.push_back(vector_of(shape.mVertices[i]) - vector_of(mesh.mVertices[i]));
        moves |= shape.mVertices[i] != mesh.mVertices[i];
        if (!mesh.HasNormals() || !shape.HasNormals()) continue;
        const glm::vec3 turn = vector_of(shape.mNormals[i]) - vector_of(mesh.mNormals[i]);
        const bool matters = glm::dot(turn, turn) > 1e-8F;
        target.normals.push_back(matters ? turn : glm::vec3(0));
        turns |= matters;
    }
    if (!moves) target.positions = {};
    if (!turns) target.normals = {};
    return target;
}

/// Blender can limit a shape to a vertex group, and then writes each vertex's share as the channel's full weights.
/// Assimp does not say which of the file's vertices its own came from, so they are known by their places.
void apply_vertex_shares(MorphTarget& target, const BlendChannel& channel, const Object& geometry, const aiMesh& mesh) {
    const std::vector<double> percents = channel.object->field("FullWeights").numbers();
    if (std::ranges::all_of(percents, [](double percent) { return percent == 100; })) return;
    const std::vector<double> indices = channel.shapes[0]->field("Indexes").numbers();
    if (channel.shapes.size() > 1 || percents.size() != indices.size()) return;

    const std::vector<double> coordinates = geometry.field("Vertices").numbers();
    std::map<std::array<float, 3>, float> shares;
    for (size_t i = 0; i < indices.size(); ++i) {
        const double* place = &coordinates[3 * size_t(indices[i])];
        shares[{float(place[0]), float(place[1]), float(place[2])}] = float(percents[i] / 100);
    }
    for (size_t i = 0; i < target.positions.size(); ++i) {
        const auto share = shares.find({mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z});
        if (share != shares.end()) target.positions[i] *= share->second;
    }
}

const Object* bone_of(const Object& cluster) {
    const std::vector<const Object*> bones = cluster.parts("Model");
    return bones.empty() ? nullptr : bones.front();
}

struct Weight {
    uint32_t vertex;
    uint32_t joint;
    float share;
};

std::vector<Weight> weights_by_vertex(const Scene& scene, std::span<const Cluster> clusters, const aiMesh& mesh) {
    std::vector<Weight> weights;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto node = scene.nodes.find(scene.document.labelled_object(view_of(bone->mName)));
        if (node == scene.nodes.end()) continue;
        const auto joint = uint32_t(std::ranges::find(clusters, node->second, &Cluster::bone) - clusters.begin());
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mWeight > 0 && std::isnormal(weight.mWeight) && weight.mVertexId < mesh.mNumVertices) {
                weights.push_back({weight.mVertexId, joint, weight.mWeight});
            }
        }
    }
    std::ranges::sort(weights, {}, [](const Weight& w) { return std::tuple(w.vertex, w.joint, w.share); });
    return weights;
}

}  // namespace

double BlendChannel::default_percent() const {
    constexpr std::string_view name = "DeformPercent";
    return object->properties.has_own(name) ? object->properties.number(name) : object->field(name).number();
}

void BlendChannel::add_weights(double percent, std::vector<double>& weights) const {
    // The plain mesh is one more shape, at 0. Beyond the ends, the last stretch goes on.
    std::vector<double> stops = full_at;
    const auto plain = std::ranges::lower_bound(stops, 0) - stops.begin();
    stops.insert(stops.begin() + plain, 0);
    const auto to = size_t(std::upper_bound(stops.begin() + 1, stops.end() - 1, percent) - stops.begin());
    std::vector<double> shares(stops.size());
    shares[to] = (percent - stops[to - 1]) / (stops[to] - stops[to - 1]);
    shares[to - 1] = 1 - shares[to];
    shares.erase(shares.begin() + plain);
    weights.insert(weights.end(), shares.begin(), shares.end());
}

std::vector<BlendChannel> blend_channels_of(const Object& geometry) {
    std::vector<BlendChannel> channels;
    for (const Object* deformer : geometry.parts("Deformer", "BlendShape")) {
        for (const Object* channel : deformer->parts("Deformer", "BlendShapeChannel")) {
            const std::vector<const Object*> shapes = channel->parts("Geometry", "Shape");
            if (!shapes.empty()) channels.push_back({channel, shapes, full_weights_of(*channel, shapes.size())});
        }
    }
    return channels;
}

std::vector<std::string> target_names_of(std::span<const BlendChannel> channels) {
    std::vector<std::string> names;
    for (const BlendChannel& channel : channels) {
        // Maya puts the deformer's name and a dot before a channel's.
        std::string name = channel.object->name;
        for (const Object::Link& link : channel.object->targets) {
            if (name.starts_with(link.object->name + '.')) name.erase(0, link.object->name.size() + 1);
        }
        for (size_t i = 0; i + 1 < channel.shapes.size(); ++i) {
            names.push_back(fmt::format("{}@{:g}", name, channel.full_at[i]));
        }
        names.push_back(name);
    }
    return names;
}

std::vector<float> default_weights_of(std::span<const BlendChannel> channels) {
    std::vector<double> weights;
    for (const BlendChannel& channel : channels) channel.add_weights(channel.default_percent(), weights);
    return {weights.begin(), weights.end()};
}

std::vector<MorphTarget> targets_of(const Scene& scene, const Object& geometry, std::span<const BlendChannel> channels,
                                    const aiMesh& mesh) {
    // Assimp names each after its channel or after its shape, as the mesh has one material or several.
    std::multimap<const Object*, const aiAnimMesh*> found;
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        found.emplace(scene.document.labelled_object(view_of(shape->mName)), shape);
    }
    const bool from_blender = scene.document.is_from("Blender");
    std::vector<MorphTarget> targets;
    for (const BlendChannel& channel : channels) {
        for (const Object* shape : channel.shapes) {
            const Object* label = found.contains(shape) ? shape : channel.object;
            if (found.contains(label)) {
                targets.push_back(target_of(*found.extract(found.lower_bound(label)).mapped(), mesh));
                if (from_blender) apply_vertex_shares(targets.back(), channel, geometry, mesh);
            } else {
                targets.emplace_back();
                if (shape->field("Indexes").numbers().empty()) continue;
                scene.job.imported.warn(
                    fmt::format("blend shape \"{}\" cannot be read, and has no effect", shape->name));
            }
        }
    }
    return targets;
}

void check_deformers(const Document& document, Allowance& allowance) {
    for (const Object& geometry : document.objects()) {
        if (geometry.kind() != "Geometry" || geometry.parts("Deformer").empty()) continue;
        const size_t count = geometry.field("Vertices").numbers().size() / 3;
        const size_t corners = geometry.field("PolygonVertexIndex").numbers().size();
        const auto check = [&](const Object* part) {
            const std::vector<double> indices = part->field("Indexes").numbers();
            // Any number of meshes may share a deformer.
            allowance.claim(1 + indices.size(), sizeof(double));
            if (part->kind() == "Geometry") allowance.claim(corners, sizeof(glm::vec3));
            for (const double index : indices) {
                if (index >= 0 && index < double(count)) continue;
                fail("\"{}\" moves vertex {}, but its mesh has only {}", part->name, index, count);
            }
        };
        for (const Object* deformer : geometry.parts("Deformer")) {
            for (const Object* part : deformer->parts("Deformer")) {
                check(part);
                std::ranges::for_each(part->parts("Geometry"), check);
            }
        }
    }
}

std::vector<const Object*> repeated_clusters(const Scene& scene) {
    std::vector<const Object*> repeated;
    for (const Object& skin : scene.document.objects()) {
        std::set<const Object*> bones;
        for (const Object* cluster : skin.parts("Deformer", "Cluster")) {
            const Object* bone = bone_of(*cluster);
            if (!bone || bones.insert(bone).second) continue;
            repeated.push_back(cluster);
            scene.job.imported.warn(
                fmt::format("a skin has two sets of weights for \"{}\"; the second is left out", bone->name));
        }
    }
    return repeated;
}

std::vector<Cluster> clusters_of(const Scene& scene, const Object& geometry) {
    const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
    if (skins.empty()) return {};
    if (skins.size() > 1) scene.job.imported.warn("of a mesh's several skins, only the last moves it");
    const std::string_view method = skins.back()->field("SkinningType").text();
    const std::vector<double> blends = skins.back()->field("BlendWeights").numbers();
    if (method == "DualQuaternion" || (method == "Blend" && std::ranges::any_of(blends, std::identity()))) {
        scene.job.imported.ignore("dual-quaternion skinning");
        scene.job.imported.warn("dual-quaternion skinning is drawn as linear, so twisted joints are thinner");
    }
    std::vector<Cluster> clusters;
    for (const Object* cluster : skins.back()->parts("Deformer", "Cluster")) {
        const auto node = scene.nodes.find(bone_of(*cluster));
        if (node != scene.nodes.end()) clusters.push_back({cluster, node->second});
    }
    return clusters;
}

std::vector<std::vector<Influences>> influences_of(const Scene& scene, std::span<const Cluster> clusters,
                                                   const aiMesh& mesh) {
    if (clusters.empty()) return {};
    const Influences unweighted{{uint32_t(clusters.size()), 0, 0, 0}, {1, 0, 0, 0}};
    std::vector<std::vector<Influences>> sets{std::vector(mesh.mNumVertices, unweighted)};
    const std::vector<Weight> weights = weights_by_vertex(scene, clusters, mesh);
    for (size_t first = 0, end = 0; first < weights.size(); first = end) {
        const uint32_t vertex = weights[first].vertex;
        double sum = 0;
        for (; end < weights.size() && weights[end].vertex == vertex; ++end) sum += weights[end].share;
        for (size_t i = 0; i < end - first; ++i) {
            if (i / 4 == sets.size()) {
                scene.job.allowance.claim(mesh.mNumVertices, sizeof(Influences));
                sets.emplace_back(mesh.mNumVertices);
            }
            sets[i / 4][vertex].joints[int(i % 4)] = weights[first + i].joint;
            sets[i / 4][vertex].weights[int(i % 4)] = float(weights[first + i].share / sum);
        }
    }
    return sets;
}

Skin skin_of(std::span<const Cluster> clusters, uint32_t node, const glm::dmat4& geometric) {
    Skin skin;
    for (const Cluster& cluster : clusters) {
        // From the mesh's node to the bone, as they were when bound.
        const std::vector<double> to_bone = cluster.object->field("Transform").numbers();
        if (to_bone.size() != 16) fail("a skin's bind matrix has {} numbers, not 16", to_bone.size());
        skin.joints.push_back({cluster.bone, glm::make_mat4(to_bone.data()) * geometric});
    }
    skin.joints.push_back({node, geometric});
    return skin;
}

}  // namespace tessera::scene::assimp::fbx
