// Meshes as engineering programs and scanners leave them, with no thought for a rasterizer.
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "bench/workloads/scenes.hpp"

namespace tessera::bench::scenes {

namespace {

/// As in an STL file: three vertices for each triangle, which carry its normal.
struct Solid {
    std::vector<Vertex> triangles;
    std::vector<glm::vec3> edges;  ///< In pairs.

    void add_facet(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        const glm::vec3 normal = normalize(cross(b - a, c - a));
        for (const glm::vec3& corner : {a, b, c}) triangles.push_back({corner, normal, {}});
    }
};

/// A wheel around the y axis, with long slivers for its sides and fans of them for its ends. With no teeth it is a
/// shaft.
Solid gear(uint32_t teeth, float radius, float half_length) {
    const uint32_t sides = teeth > 0 ? 4 * teeth : 48;
    const auto rim = [&](uint32_t i) {
        const float reach = radius * (teeth > 0 && i % 4 < 2 ? 0.88F : 1);
        const float angle = tau * float(i % sides) / float(sides);
        return glm::vec3(reach * std::cos(angle), 0, -reach * std::sin(angle));
    };
    const glm::vec3 up(0, half_length, 0);
    Solid solid;
    for (uint32_t i = 0; i < sides; ++i) {
        const glm::vec3 a = rim(i);
        const glm::vec3 b = rim(i + 1);
        solid.add_facet(a - up, b - up, b + up);
        solid.add_facet(a - up, b + up, a + up);
        solid.add_facet(up, a + up, b + up);
        solid.add_facet(-up, b - up, a - up);
        solid.edges.insert(solid.edges.end(), {a + up, b + up, a - up, b - up});
        if (teeth > 0) solid.edges.insert(solid.edges.end(), {a - up, a + up});
    }
    return solid;
}

/// Fisher and Yates's shuffle.
std::vector<uint32_t> permutation(Random& random, size_t count) {
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (auto left = uint32_t(count); left > 1; --left) std::swap(order[left - 1], order[random.below(left)]);
    return order;
}

Mesh shuffled(const Mesh& mesh, Random& random) {
    const std::vector<uint32_t> new_places = permutation(random, mesh.vertices.size());
    Mesh result{std::vector<Vertex>(mesh.vertices.size()), {}};
    for (size_t i = 0; i < new_places.size(); ++i) result.vertices[new_places[i]] = mesh.vertices[i];
    result.indices.reserve(mesh.indices.size());
    for (const size_t triangle : permutation(random, mesh.indices.size() / 3)) {
        for (size_t k = 0; k < 3; ++k) result.indices.push_back(new_places[mesh.indices[3 * triangle + k]]);
    }
    return result;
}

}  // namespace

void cad(FrameBuilder& frame, Random& random) {
    Pipeline faces = mesh_pipeline(plain_program(), Reads::Normal);
    faces.primitive.cull_mode = CullMode::None;
    faces.depth_stencil.bias = {.constant = 1, .slope_scale = 1};
    Pipeline edges = mesh_pipeline(solid_program(), Reads::Position);
    edges.buffers.front().stride = sizeof(glm::vec3);
    edges.primitive = {.topology = Topology::LineList};
    const std::array pipelines{frame.pipeline(faces), frame.pipeline(edges)};

    const auto unindexed = [&](const auto& list) {
        return Geometry{{frame.vertices(list)}, {}, uint32_t(list.size())};
    };
    std::vector<std::array<Geometry, 2>> kinds;
    for (const Solid& solid : {gear(48, 1.3F, 0.12F), gear(24, 0.7F, 0.3F), gear(12, 0.3F, 0.5F), gear(0, 0.15F, 3)}) {
        kinds.push_back({unindexed(solid.triangles), unindexed(solid.edges)});
    }

    // Each part has its faces drawn and then its edges, as a walk over the assembly's tree gives them.
    const UniformBlock camera = frame.camera({.eye = {17, 14, 24}, .degrees = 30});
    std::vector<Draw> parts;
    for (uint32_t i = 0; i < frame.scaled(800); ++i) {
        const auto& [solid, outline] = kinds[i % kinds.size()];
        const Placement placement{random.between({-13, -5, -6}, {13, 5, 6}), 1, tau / 4 * float(random.below(2)),
                                  tau / 4 * float(random.below(2))};
        parts.push_back({pipelines[0], solid, {camera, frame.object(placement, random.color(0.55F, 0.9F))}});
        parts.push_back({pipelines[1], outline, {camera, frame.object(placement, glm::vec3(0.15F))}});
    }
    frame.simple_pass(std::move(parts));
}

void scan(FrameBuilder& frame, Random& random) {
    Mesh mesh = sphere(frame.scaled_side(500), 0.05F);
    for (Vertex& vertex : mesh.vertices) vertex.position *= random.between(0.9995F, 1.0005F);
    smooth_normals(mesh);
    Pipeline pipeline = mesh_pipeline(plain_program(), Reads::Normal);
    pipeline.primitive.cull_mode = CullMode::None;  // A scan has holes, through which its inside shows.
    frame.simple_pass({{frame.pipeline(pipeline),
                        frame.mesh(shuffled(mesh, random)),
                        {frame.camera({.eye = {0, 0.3F, 2.2F}}),
                         frame.object({.yaw = random.angle(), .pitch = 0.5F}, {0.8F, 0.8F, 0.75F})}}});
}

}  // namespace tessera::bench::scenes
