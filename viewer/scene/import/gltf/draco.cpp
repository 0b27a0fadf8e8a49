// Quantized attributes are turned into floats here, since the library may have been compiled to fuse their arithmetic
// on one machine and not on another.
#include "scene/import/gltf/draco.hpp"

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "scene/import/failure.hpp"

namespace tessera::scene::gltf {
namespace {

Component component_of(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return Component::Int8;
        case draco::DT_UINT8: return Component::Uint8;
        case draco::DT_INT16: return Component::Int16;
        case draco::DT_UINT16: return Component::Uint16;
        case draco::DT_INT32: return Component::Int32;
        case draco::DT_UINT32: return Component::Uint32;
        case draco::DT_FLOAT32: return Component::Float;
        default: fail("its Draco data has a type of number that glTF lacks");
    }
}

/// Calls convert(stored, out) for each vertex, where `out` has room for `size` bytes.
std::vector<uint8_t> by_vertex(const draco::PointAttribute& source, uint32_t vertices, size_t size, auto convert) {
    if (!source.is_mapping_identity() && source.indices_map_size() < vertices) fail("its Draco data is broken");
    std::vector<uint8_t> bytes(vertices * size);
    for (uint32_t i = 0; i < vertices; ++i) {
        const draco::AttributeValueIndex value = source.mapped_index(draco::PointIndex(i));
        if (value.value() >= source.size()) fail("its Draco data is broken");
        convert(source.GetAddress(value), &bytes[i * size]);
    }
    return bytes;
}

float step_at(const uint8_t* stored, size_t component) {
    int32_t step = 0;
    std::memcpy(&step, stored + component * sizeof(step), sizeof(step));
    return float(step);
}

DracoMesh::Attribute dequantized(const draco::PointAttribute& source, uint32_t vertices,
                                 const draco::AttributeQuantizationTransform& grid) {
    const size_t components = source.num_components();
    const float step = grid.range() / float((uint64_t{1} << grid.quantization_bits()) - 1);
    const auto convert = [&](const uint8_t* stored, uint8_t* out) {
        for (size_t c = 0; c < components; ++c) {
            const float value = step_at(stored, c) * step + grid.min_value(int(c));
            std::memcpy(out + c * sizeof(float), &value, sizeof(float));
        }
    };
    return {Component::Float, components, by_vertex(source, vertices, components * sizeof(float), convert)};
}

/// The octahedron's top is +X, and its lower faces are folded out over the square's corners.
DracoMesh::Attribute unfolded(const draco::PointAttribute& source, uint32_t vertices, int bits) {
    if (bits < 2 || bits > 30) fail("its Draco data is broken");
    const float step = 2 / float((1 << bits) - 2);
    const auto convert = [&](const uint8_t* stored, uint8_t* out) {
        const float y = step_at(stored, 0) * step - 1;
        const float z = step_at(stored, 1) * step - 1;
        const float x = 1 - std::abs(y) - std::abs(z);
        const float fold = std::max(-x, 0.0F);
        const glm::vec3 normal = glm::normalize(glm::vec3(x, y - std::copysign(fold, y), z - std::copysign(fold, z)));
        std::memcpy(out, &normal, sizeof(normal));
    };
    return {Component::Float, 3, by_vertex(source, vertices, sizeof(glm::vec3), convert)};
}

DracoMesh::Attribute attribute_of(const draco::PointAttribute& source, uint32_t vertices) {
    if (draco::AttributeQuantizationTransform grid; grid.InitFromAttribute(source)) {
        return dequantized(source, vertices, grid);
    }
    if (draco::AttributeOctahedronTransform octahedron; octahedron.InitFromAttribute(source)) {
        return unfolded(source, vertices, octahedron.quantization_bits());
    }
    const size_t size = size_t(draco::DataTypeLength(source.data_type())) * source.num_components();
    const auto copy = [&](const uint8_t* stored, uint8_t* out) { std::memcpy(out, stored, size); };
    return {component_of(source.data_type()), source.num_components(), by_vertex(source, vertices, size, copy)};
}

draco::DecoderBuffer buffer_of(Bytes compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
    return buffer;
}

/// Also passes over the metadata.
draco::DracoHeader take_header(draco::DecoderBuffer& buffer) {
    draco::DracoHeader header{};
    const draco::Status status = draco::PointCloudDecoder::DecodeHeader(&buffer, &header);
    if (!status.ok()) fail("its Draco data is broken ({})", status.error_msg());
    if (header.encoder_type != draco::TRIANGULAR_MESH) fail("its Draco data is not a mesh");
    if (header.version_major < 2) fail("its Draco data has version {}, and glTF's is 2", header.version_major);
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        fail("its Draco data is broken");
    }
    return header;
}

}  // namespace

DracoCounts measure_draco(Bytes compressed) {
    draco::DecoderBuffer buffer = buffer_of(compressed);
    const draco::DracoHeader header = take_header(buffer);
    const bool is_old = header.version_major == 2 && header.version_minor < 2;
    const bool sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    const auto take_count = [&] {
        uint32_t count = 0;
        const bool found = is_old && sequential ? buffer.Decode(&count) : draco::DecodeVarint(&count, &buffer);
        if (!found) fail("its Draco data is broken");
        return count;
    };
    if (sequential) return {.triangles = take_count(), .vertices = take_count()};
    buffer.Advance(1);  // The kind of traversal.
    if (is_old) take_count();
    const size_t vertices = take_count();
    return {.triangles = take_count(), .vertices = vertices};
}

DracoMesh decode_draco(Bytes compressed) {
    draco::DecoderBuffer buffer = buffer_of(compressed);
    draco::Decoder decoder;
    for (int type = 0; type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT; ++type) {
        decoder.SetSkipAttributeTransform(draco::GeometryAttribute::Type(type));
    }
    draco::Mesh source;
    const draco::Status status = decoder.DecodeBufferToGeometry(&buffer, &source);
    if (!status.ok()) fail("its Draco data is broken ({})", status.error_msg());

    DracoMesh mesh{.vertex_count = source.num_points()};
    mesh.indices.reserve(size_t{3} * source.num_faces());
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (const draco::PointIndex& corner : source.face(face)) mesh.indices.push_back(corner.value());
    }
    for (int i = 0; i < source.num_attributes(); ++i) {
        mesh.attributes[source.attribute(i)->unique_id()] = attribute_of(*source.attribute(i), source.num_points());
    }
    return mesh;
}

}  // namespace tessera::scene::gltf
