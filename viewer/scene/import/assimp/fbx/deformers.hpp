// Skins and blend shapes. Assimp spreads their weights and offsets over its vertices; the rest is the document's.
#pragma once

#include <assimp/mesh.h>

#include "scene/import/assimp/fbx/scene.hpp"

namespace tessera::scene::assimp::fbx {

/// One slider. It passes through any in-between shapes on its way to the last, and each shape is a morph target.
struct BlendChannel {
    const Object* object;
    std::vector<const Object*> shapes;
    std::vector<double> full_at;  ///< By shape: the percentage at which it is reached. They rise.

    [[nodiscard]] double default_percent() const;
    /// Appends the shapes' weights.
    void add_weights(double percent, std::vector<double>& weights) const;
};

/// In the order of the mesh's targets.
std::vector<BlendChannel> blend_channels_of(const Object& geometry);
std::vector<std::string> target_names_of(std::span<const BlendChannel> channels);
std::vector<float> default_weights_of(std::span<const BlendChannel> channels);
std::vector<MorphTarget> targets_of(const Scene& scene, const Object& geometry, std::span<const BlendChannel> channels,
                                    const aiMesh& mesh);

/// What binds a mesh to each of its bones.
struct Cluster {
    const Object* object;
    uint32_t bone;  ///< A node.
};

/// Throws Error if a skin or a shape names a vertex that is not there, at which Assimp would abort, or if
/// the shapes are too many for Assimp to give each a copy of the whole mesh.
void check_deformers(const Document& document, Allowance& allowance);
/// Those that must be kept from Assimp, which frees a bone twice if one skin names it twice.
std::vector<const Object*> repeated_clusters(const Scene& scene);
std::vector<Cluster> clusters_of(const Scene& scene, const Object& geometry);
/// A vertex without weights gets the joint after the clusters', which in skin_of() is the mesh's own node.
std::vector<std::vector<Influences>> influences_of(const Scene& scene, std::span<const Cluster> clusters,
                                                   const aiMesh& mesh);
Skin skin_of(std::span<const Cluster> clusters, uint32_t node, const glm::dmat4& geometric);

}  // namespace tessera::scene::assimp::fbx
