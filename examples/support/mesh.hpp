// Triangle meshes, and a few shapes. Front faces are counter-clockwise.
#pragma once

#include <functional>
#include <tessera/device.hpp>
#include <vector>

#include "maths.hpp"

namespace example {

struct MeshVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 color;
    glm::vec2 uv;
};

struct Mesh {
    std::vector<MeshVertex> vertices;
    std::vector<uint32_t> indices;

    void add(const Mesh& part, const glm::mat4& transform, const glm::vec3& color);
};

/// A grid over u and v from 0 to 1. Its front is the side from which u runs to the right and v up.
Mesh surface(uint32_t columns, uint32_t rows, const std::function<glm::vec3(float u, float v)>& point);
/// From -1 to 1, with a colour for each face.
Mesh cube();
/// Of radius 1.
Mesh sphere(uint32_t rows);
/// Turns an outline of (radius, height), from the bottom up, about the y axis.
Mesh lathe(const std::vector<glm::vec2>& outline, uint32_t sides);

/// A mesh in a device's buffers.
class MeshBuffers {
public:
    MeshBuffers(const tessera::Device& device, const Mesh& mesh);

    /// MeshVertex's members, in order. A vertex shader takes as many of them as it needs.
    static tessera::VertexBufferLayout layout();
    /// Uses vertex buffer 0.
    void draw(tessera::RenderPass& pass, uint32_t instances = 1) const;

private:
    tessera::Buffer vertices_;
    tessera::Buffer indices_;
};

}  // namespace example
