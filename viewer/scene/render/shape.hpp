// A primitive's vertices and indices as a device holds them.
#pragma once

#include <tessera/device.hpp>
#include <vector>

#include "scene/model.hpp"

namespace tessera::scene {

/// Floats with no padding. An attribute that the primitive lacks holds one value for all vertices, with a stride of 0.
struct Attribute {
    Buffer buffer{};
    uint32_t components = 0;
    uint32_t stride = 0;

    [[nodiscard]] bool varies() const { return stride != 0; }
    [[nodiscard]] VertexBufferLayout layout() const;
};

struct Shape {
    Attribute position{};
    Attribute normal{};
    Attribute tangent{};
    Attribute color{};
    std::vector<Attribute> uvs{};  ///< By set, and then one of zeros.
    Buffer indices{};

    [[nodiscard]] const Attribute& uv(uint32_t set) const { return uvs[std::min<size_t>(set, uvs.size() - 1)]; }
};

class ShapeUploader {
public:
    explicit ShapeUploader(const Device& device);

    [[nodiscard]] Shape upload(const Primitive& primitive) const;

private:
    Device device_;
    Buffer zeros_;
    Buffer ones_;
};

}  // namespace tessera::scene
