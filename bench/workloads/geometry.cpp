// Workloads whose cost lies in their vertices, primitives or draws.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <utility>

#include "bench/workloads/scenes.hpp"

namespace tessera::bench::scenes {

namespace {

struct SkinnedVertex {
    Vertex rest;
    glm::vec4 joints;
    glm::vec4 weights;
};

/// Four neighbouring joints up a column, weighted as in a cubic B-spline.
SkinnedVertex bind_to_joints(const Vertex& vertex) {
    const float along = vertex.position.y / column_height * float(Joints().size() - 4);
    const float t = glm::fract(along);
    const auto outer = [](float s) { return s * s * s / 6; };
    const auto inner = [](float s) { return (3 * s * s * s - 6 * s * s + 4) / 6; };
    return {vertex, glm::floor(along) + glm::vec4(0, 1, 2, 3), {outer(1 - t), inner(t), inner(1 - t), outer(t)}};
}

Joints swaying_pose(float phase) {
    Joints joints{};
    for (size_t i = 0; i < joints.size(); ++i) {
        const auto k = float(i);
        const Placement joint{
            .at = {0.4F * std::sin(phase + k / 5), 0, 0}, .yaw = k / 20, .pitch = 0.15F * std::sin(phase + k / 7)};
        joints.at(i) = joint.matrix();
    }
    return joints;
}

struct ScanPoint {
    glm::vec3 position;
    float size;
    glm::u8vec4 color;
};

/// A point of a hilly disc, coloured by its height.
ScanPoint scan_point(Random& random, float azimuth, float range) {
    const float x = range * std::cos(azimuth);
    const float z = range * std::sin(azimuth);
    const float height = 0.5F + 0.35F * std::sin(3 * x) * std::cos(4 * z) + 0.15F * std::sin(11 * x + 7 * z);
    const glm::vec3 color = mix(glm::vec3(30, 110, 60), glm::vec3(240, 220, 170), height) * random.between(0.85F, 1);
    return {{x, 0.5F * height, z}, random.between(1, 3), {color, 255}};
}

}  // namespace

void dense(FrameBuilder& frame, Random& random) {
    frame.simple_pass({{frame.pipeline(mesh_pipeline(plain_program(), Reads::Normal)),
                        frame.mesh(sphere(frame.scaled_side(707), 0.03F)),
                        {frame.camera({.eye = {0, 0.3F, 2.2F}}),
                         frame.object({.yaw = random.angle(), .pitch = 0.5F}, {0.8F, 0.6F, 0.4F})}}});
}

void draws(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(plain_program(), Reads::Normal);
    const PipelineId less = frame.pipeline(pipeline);
    pipeline.depth_stencil.depth_compare = Compare::LessEqual;
    const PipelineId less_equal = frame.pipeline(pipeline);
    const Geometry shape = frame.mesh(cube());
    const UniformBlock camera = frame.camera({.eye = {0, 0, 30}});

    constexpr glm::vec3 reach(28, 16, 8);
    std::vector<Draw> cubes;
    for (uint32_t i = 0; i < frame.scaled(10'000); ++i) {
        const Placement placement{random.between(-reach, reach), 0.18F, random.angle(), random.angle()};
        const UniformBlock object = frame.object(placement, random.color(0.3F, 1));
        cubes.push_back({i / 50 % 2 == 0 ? less : less_equal, shape, {camera, object}});
    }
    frame.simple_pass(std::move(cubes));
}

void skinned(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(skinned_program(), Reads::Normal);
    VertexBufferLayout& layout = pipeline.buffers.front();
    layout.stride = sizeof(SkinnedVertex);
    layout.attributes.push_back({VertexFormat::Float32x4, offsetof(SkinnedVertex, joints)});
    layout.attributes.push_back({VertexFormat::Float32x4, offsetof(SkinnedVertex, weights)});
    const PipelineId skinning = frame.pipeline(pipeline);

    const Mesh mesh = column(frame.scaled_side(32), frame.scaled_side(64));
    std::vector<SkinnedVertex> vertices(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, vertices.begin(), bind_to_joints);
    const Geometry shape = frame.indexed({frame.vertices(vertices)}, mesh.indices);
    const UniformBlock camera = frame.camera({.eye = {0, 14, 22}, .degrees = 50});

    std::vector<Draw> figures;
    for (int row = 0; row < 10; ++row) {
        for (int file = 0; file < 20; ++file) {
            const UniformBlock object = frame.object({{2 * file - 19, 0, 3 * row - 18}, 0.9F}, random.color(0.3F, 1));
            figures.push_back({skinning, shape, {camera, object, frame.uniform(swaying_pose(random.angle()))}});
        }
    }
    frame.simple_pass(std::move(figures));
}

void lines(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(wireframe_program(), Reads::Normal);
    pipeline.primitive = {.topology = Topology::LineList};

    // The first triangle of each cell gives two of the cell's sides.
    Mesh mesh = torus(frame.scaled_side(500), frame.scaled_side(200));
    const std::vector<uint32_t> cells = std::exchange(mesh.indices, {});
    for (size_t i = 0; i < cells.size(); i += 6) {
        mesh.indices.insert(mesh.indices.end(), {cells[i], cells[i + 1], cells[i], cells[i + 2]});
    }
    frame.simple_pass({{frame.pipeline(pipeline),
                        frame.mesh(mesh),
                        {frame.camera({{0, 1.1F, 1.7F}, {0, -0.2F, 0}}), frame.object({.yaw = random.angle()})}}},
                      {black});
}

void points(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(point_program(), Reads::Position);
    pipeline.primitive = {.topology = Topology::PointList};
    pipeline.buffers = {{.stride = sizeof(ScanPoint),
                         .attributes = {{VertexFormat::Float32x4, offsetof(ScanPoint, position)},
                                        {VertexFormat::Unorm8x4, offsetof(ScanPoint, color)}}}};

    // A scanner in the middle sweeps outwards, turns a little, and sweeps again.
    const uint32_t sweeps = frame.scaled_side(2000);
    const uint32_t steps = frame.scaled_side(500);
    std::vector<ScanPoint> scan;
    scan.reserve(size_t{sweeps} * steps);
    for (uint32_t sweep = 0; sweep < sweeps; ++sweep) {
        for (uint32_t step = 0; step < steps; ++step) {
            const float azimuth = tau * (float(sweep) + random.between(0, 1)) / float(sweeps);
            const float range = 1.6F * std::sqrt((float(step) + random.between(0, 1)) / float(steps));
            scan.push_back(scan_point(random, azimuth, range));
        }
    }
    frame.simple_pass({{frame.pipeline(pipeline),
                        {.vertices = {frame.vertices(scan)}, .count = uint32_t(scan.size())},
                        {frame.camera({{0, 1.5F, 1.4F}, {0, 0, 0.2F}}), frame.object({.yaw = random.angle()})}}},
                      {black});
}

}  // namespace tessera::bench::scenes
