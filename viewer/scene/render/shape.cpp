#include "scene/render/shape.hpp"

namespace tessera::scene {

VertexBufferLayout Attribute::layout() const {
    constexpr std::array formats{VertexFormat::Float32, VertexFormat::Float32x2, VertexFormat::Float32x3,
                                 VertexFormat::Float32x4};
    return {.stride = stride, .attributes = {{formats[components - 1]}}};
}

ShapeUploader::ShapeUploader(const Device& device)
    : device_(device),
      zeros_(device.create_buffer(glm::vec4(0), BufferUsage::Vertex)),
      ones_(device.create_buffer(glm::vec4(1), BufferUsage::Vertex)) {}

Shape ShapeUploader::upload(const Primitive& primitive) const {
    const auto attribute = [&]<class Vector>(const std::vector<Vector>& values, const Buffer& otherwise) {
        if (values.empty()) return Attribute{otherwise, Vector::length(), 0};
        return Attribute{device_.create_buffer(values, BufferUsage::Vertex), Vector::length(), sizeof(Vector)};
    };
    Shape shape{.position = attribute(primitive.positions, zeros_),
                .normal = attribute(primitive.normals, zeros_),
                .tangent = attribute(primitive.tangents, zeros_),
                .color = attribute(primitive.colors, ones_),
                .indices = device_.create_buffer(primitive.indices, BufferUsage::Index)};
    for (const std::vector<glm::vec2>& set : primitive.uvs) shape.uvs.push_back(attribute(set, zeros_));
    shape.uvs.push_back({zeros_, 2, 0});
    return shape;
}

}  // namespace tessera::scene
