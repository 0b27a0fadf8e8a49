#include "mesh.hpp"

#include <glm/common.hpp>

namespace example {

using namespace tessera;

void Mesh::add(const Mesh& part, const glm::mat4& transform, const glm::vec3& color) {
    const glm::mat3 for_normals(glm::transpose(inverted(transform)));
    for (const uint32_t index : part.indices) indices.push_back(index + uint32_t(vertices.size()));
    for (const MeshVertex& vertex : part.vertices) {
        vertices.push_back({glm::vec3(transform * glm::vec4(vertex.position, 1)),
                            glm::normalize(for_normals * vertex.normal), color, vertex.uv});
    }
}

Mesh surface(uint32_t columns, uint32_t rows, const std::function<glm::vec3(float u, float v)>& point) {
    constexpr float step = 1.0f / 256;
    Mesh mesh;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const float u = float(column) / float(columns), v = float(row) / float(rows);
            const float inner_v = glm::clamp(v, step, 1 - step);  // At a pole, u leads nowhere.
            const glm::vec3 normal = glm::cross(point(u + step, inner_v) - point(u - step, inner_v),
                                                point(u, inner_v + step) - point(u, inner_v - step));
            mesh.vertices.push_back({point(u, v), glm::normalize(normal), glm::vec3(1), {u, 1 - v}});
            if (row == rows || column == columns) continue;
            const uint32_t low = row * (columns + 1) + column, high = low + columns + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
    return mesh;
}

Mesh cube() {
    constexpr glm::vec3 colors[] = {{1, 0.2f, 0.1f},  {0.1f, 0.7f, 0.3f}, {0.7f, 0.2f, 0.8f},
                                    {0.08f, 0.4f, 1}, {0.1f, 0.7f, 0.8f}, {1, 0.65f, 0.08f}};
    const Mesh face = surface(1, 1, [](float u, float v) { return glm::vec3(2 * u - 1, 2 * v - 1, 1); });
    Mesh mesh;
    for (int i = 0; i < 4; ++i) mesh.add(face, rotation(float(i) * pi / 2, {0, 1, 0}), colors[i]);
    mesh.add(face, rotation(pi / 2, {1, 0, 0}), colors[4]);
    mesh.add(face, rotation(-pi / 2, {1, 0, 0}), colors[5]);
    return mesh;
}

Mesh sphere(uint32_t rows) {
    return surface(2 * rows, rows, [](float u, float v) { return direction(2 * pi * u, pi * (v - 0.5f)); });
}

Mesh lathe(const std::vector<glm::vec2>& outline, uint32_t sides) {
    Mesh mesh;
    for (size_t i = 1; i < outline.size(); ++i) {
        const auto band = [&](float u, float v) {
            const glm::vec2 at = glm::mix(outline[i - 1], outline[i], v);
            return direction(2 * pi * u) * at.x + glm::vec3(0, at.y, 0);
        };
        mesh.add(surface(sides, 1, band), glm::mat4(1), glm::vec3(1));
    }
    return mesh;
}

MeshBuffers::MeshBuffers(const Device& device, const Mesh& mesh)
    : vertices_(device.create_buffer(mesh.vertices, BufferUsage::Vertex, "mesh vertices")),
      indices_(device.create_buffer(mesh.indices, BufferUsage::Index, "mesh indices")) {}

VertexBufferLayout MeshBuffers::layout() {
    return {.stride = sizeof(MeshVertex),
            .attributes = {{VertexFormat::Float32x3, offsetof(MeshVertex, position)},
                           {VertexFormat::Float32x3, offsetof(MeshVertex, normal)},
                           {VertexFormat::Float32x3, offsetof(MeshVertex, color)},
                           {VertexFormat::Float32x2, offsetof(MeshVertex, uv)}}};
}

void MeshBuffers::draw(RenderPass& pass, uint32_t instances) const {
    pass.set_vertex_buffer(0, vertices_);
    pass.set_index_buffer(indices_);
    pass.draw_indexed(uint32_t(indices_.size() / sizeof(uint32_t)), instances);
}

}  // namespace example
