#include "scene/import/limits.hpp"

#include <algorithm>
#include <tessera/core/limits.hpp>

#include "scene/import/images.hpp"

namespace tessera::scene {
namespace {

/// Of skinning or morphing a mesh for one node.
struct PosingCost {
    double primitives = 0;
    double bytes = 0;
    double steps = 0;
};

struct MeshCost {
    double triangles = 0;  ///< With lines and points.
    double blended_triangles = 0;
    PosingCost unskinned{};
    PosingCost skinned{};
};

size_t offsets_in(const MorphTarget& target) {
    size_t count = target.positions.size() + target.normals.size() + target.tangents.size() + target.colors.size();
    for (const std::vector<glm::vec2>& set : target.uvs) count += set.size();
    return count;
}

size_t vertex_bytes(const Primitive& primitive) {
    const auto bytes = [](const auto& values) { return std::span(values).size_bytes(); };
    size_t sum = bytes(primitive.positions) + bytes(primitive.normals) + bytes(primitive.tangents);
    for (const std::vector<glm::vec2>& set : primitive.uvs) sum += bytes(set);
    return sum + bytes(primitive.colors);
}

void add_posing(PosingCost& cost, const Primitive& primitive, size_t influence_sets) {
    if (primitive.targets.empty() && influence_sets == 0) return;
    cost.primitives += 1;
    // The positions are read back too, for framing.
    cost.bytes += double(vertex_bytes(primitive) + primitive.positions.size() * sizeof(glm::vec3));
    cost.steps += double(4 * influence_sets * primitive.positions.size());
    // A target is looked at even if it is empty, and is applied to whole packets of vertices.
    for (const MorphTarget& target : primitive.targets) cost.steps += double(std::max<size_t>(offsets_in(target), 16));
}

MeshCost cost_of(const Model& model, const Mesh& mesh) {
    MeshCost cost;
    for (const Primitive& primitive : mesh.primitives) {
        const bool triangles = primitive.topology == Topology::TriangleList;
        const size_t count = primitive.indices.size() / (triangles                                  ? 3
                                                         : primitive.topology == Topology::LineList ? 2
                                                                                                    : 1);
        cost.triangles += double(count);
        if (triangles && model.materials[primitive.material].alpha_mode == AlphaMode::Blend) {
            cost.blended_triangles += double(count);
        }
        add_posing(cost.unskinned, primitive, 0);
        add_posing(cost.skinned, primitive, primitive.influences.size());
    }
    return cost;
}

void check_nodes(const std::vector<Node>& nodes) {
    model_limits::nodes.check(double(nodes.size()));
    std::vector<uint32_t> depths;
    uint32_t deepest = 0;
    for (const Node& node : nodes) {
        depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
        deepest = std::max(deepest, depths.back());
    }
    model_limits::node_depth.check(deepest);
    model_limits::lights.check(double(std::ranges::count_if(nodes, [](const Node& n) { return n.light.has_value(); })));
}

void check_instances(const Model& model, const std::vector<MeshCost>& costs) {
    double instances = 0;
    double triangles = 0;
    double blended_triangles = 0;
    PosingCost posing;
    for (const Node& node : model.nodes) {
        if (!node.mesh || node.hidden) continue;
        const MeshCost& cost = costs[*node.mesh];
        const auto copies = double(std::max<size_t>(node.copies.size(), 1));
        instances += copies * double(std::max<size_t>(model.meshes[*node.mesh].primitives.size(), 1));
        triangles += copies * cost.triangles;
        blended_triangles += copies * cost.blended_triangles;
        const PosingCost& own = node.skin ? cost.skinned : cost.unskinned;
        posing = {posing.primitives + own.primitives, posing.bytes + own.bytes, posing.steps + own.steps};
    }
    model_limits::instances.check(instances);
    model_limits::drawn_triangles.check(triangles);
    model_limits::blended_triangles.check(blended_triangles);
    model_limits::posed_primitives.check(posing.primitives);
    model_limits::posed_mebibytes.check(posing.bytes / 0x1p20);
    model_limits::posing_steps.check(posing.steps);
}

}  // namespace

void check_limits(const Model& model) {
    check_nodes(model.nodes);
    Tally stored(model_limits::stored_triangles);
    std::vector<MeshCost> costs;
    for (const Mesh& mesh : model.meshes) stored.add(costs.emplace_back(cost_of(model, mesh)).triangles);
    check_instances(model, costs);
}

void check_image_limits(std::span<const ModelImage> images) {
    double pixels = 0;
    for (const ModelImage& image : images) {
        const auto* file = std::get_if<std::vector<uint8_t>>(&image.content);
        const std::optional<ImageSize> size = file != nullptr ? measure_image(*file) : std::nullopt;
        if (!size) continue;
        if (std::max(size->width, size->height) > limits::texture_size) {
            fail("{} is {}x{} pixels, and the limit is {} a side", image.name, size->width, size->height,
                 limits::texture_size);
        }
        pixels += double(size->width * size->height);
    }
    model_limits::image_pixels.check(pixels);
}

}  // namespace tessera::scene
