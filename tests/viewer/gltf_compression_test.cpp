// Draco and meshopt, on what their own encoders write.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "gltf_support.hpp"

namespace tessera::viewer_test {
namespace {

const Points far_apart{{-10, 0.5, 3}, {7, 2, -1}, {0.25, -4, 9}};
const Points directions{{0, 0.6, 0.8}, {-0.48, 0.6, -0.64}, {0.8, -0.6, 0}};

/// One triangle, with attributes 0 to 2: positions, normals, and colours of 8 bits.
std::string draco_triangle(int bits) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const auto add = [&](draco::GeometryAttribute::Type kind, draco::DataType type, const auto& values) {
        builder.SetAttributeValuesForFace(builder.AddAttribute(kind, 3, type), draco::FaceIndex(0), values.data(),
                                          &values[1], &values[2]);
    };
    add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32, far_apart);
    add(draco::GeometryAttribute::NORMAL, draco::DT_FLOAT32, directions);
    add(draco::GeometryAttribute::COLOR, draco::DT_UINT8,
        std::vector<glm::u8vec3>{{255, 51, 0}, {0, 0, 0}, {0, 0, 255}});
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, bits);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, bits);
    draco::EncoderBuffer buffer;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

Gltf with_draco(const std::string& compressed, int color_id = 2) {
    Gltf gltf;
    gltf.add_view(compressed);
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 3)");
    gltf.add_accessor(R"("componentType": 5121, "type": "VEC3", "count": 3, "normalized": true)");
    gltf.set("extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    return gltf.primitive(fmt::format(R"("attributes": {{"POSITION": 2, "NORMAL": 2, "COLOR_0": 3, "TEXCOORD_0": 1}},
        "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": 2,
            "attributes": {{"POSITION": 0, "NORMAL": 1, "COLOR_0": {}}}}}}})",
                                      color_id));
}

TEST_CASE("Draco: quantized or not, beside an attribute that is not compressed") {
    for (const int bits : {0, 14}) {
        const scene::Primitive primitive = only_primitive(with_draco(draco_triangle(bits)));
        CHECK(primitive.indices == std::vector<uint32_t>{0, 1, 2});
        // Half a step is 17 / 16383 / 2 on each axis.
        check_near(primitive.positions, far_apart, bits == 0 ? 0 : 9e-4F);
        check_near(primitive.normals, directions, bits == 0 ? 0 : 3e-4F);
        CHECK(primitive.colors.at(0) == glm::vec4(1, 0.2F, 0, 1));
        CHECK(primitive.uvs.at(0).at(1) == glm::vec2(1, 1));
    }
}

TEST_CASE("Draco: broken data is refused") {
    const std::string whole = draco_triangle(14);
    CHECK_CONTAINS(refusal(with_draco(whole.substr(0, whole.size() / 2))), "mesh 0: its Draco data is broken");
    CHECK_CONTAINS(refusal(with_draco(whole, 9)), "its Draco data lacks COLOR_0");
}

/// A file whose views from 2 on are compressed, with a fallback buffer that has no bytes.
class MeshoptFile {
public:
    /// Adds a view and an accessor, and returns the latter's index.
    int add(const std::vector<uint8_t>& compressed, const std::string& how, size_t count, size_t stride,
            const std::string& accessor) {
        const size_t offset = gltf_.buffer().size();
        const int view = gltf_.add_view(bytes_of(compressed));
        views_ += fmt::format(R"(, {{"buffer": 1, "byteLength": {0}, "byteStride": {1}, "extensions":
            {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}, "byteStride": {1},
                "count": {4}, {5}}}}}}})",
                              count * stride, stride, offset, compressed.size(), count, how);
        return gltf_.add_accessor(fmt::format(R"("bufferView": {}, "count": {}, {})", view, count, accessor));
    }

    /// For three vertices.
    int add_attribute(const void* filtered, size_t stride, const std::string& filter, const std::string& accessor) {
        std::vector<uint8_t> bytes(meshopt_encodeVertexBufferBound(3, stride));
        meshopt_encodeVertexVersion(0);
        bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered, 3, stride));
        return add(bytes, R"("mode": "ATTRIBUTES", "filter": ")" + filter + '"', 3, stride, accessor);
    }

    Gltf with_primitive(const std::string& members) {
        gltf_.set("extensionsRequired", R"(["EXT_meshopt_compression"])");
        gltf_.set("buffers", fmt::format(R"([{{"byteLength": {}}}, {{"byteLength": 999}}])", gltf_.buffer().size()));
        gltf_.set("bufferViews", R"([{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteLength": 4})" + views_ + "]");
        return gltf_.primitive(members);
    }

private:
    Gltf gltf_;
    std::string views_;
};

const std::string short_indices = R"("componentType": 5123, "type": "SCALAR")";
const std::string float_points = R"("componentType": 5126, "type": "VEC3")";

TEST_CASE("meshopt: every filter gives back what was encoded") {
    const std::vector<glm::vec4> units{{directions[0], 1}, {directions[1], -1}, {directions[2], 1}};
    const std::vector<glm::vec4> turns{{0.1, -0.7, 0.5, 0.5}, {0.8, 0, -0.6, 0}, {0, 0.28, 0, 0.96}};
    MeshoptFile file;
    alignas(float) std::array<uint8_t, 36> filtered{};
    meshopt_encodeFilterOct(filtered.data(), 3, 4, 8, &units[0].x);
    file.add_attribute(filtered.data(), 4, "OCTAHEDRAL",
                       R"("componentType": 5120, "type": "VEC3", "normalized": true)");
    const std::string fractions = R"("componentType": 5122, "type": "VEC4", "normalized": true)";
    meshopt_encodeFilterOct(filtered.data(), 3, 8, 14, &units[0].x);
    file.add_attribute(filtered.data(), 8, "OCTAHEDRAL", fractions);
    meshopt_encodeFilterQuat(filtered.data(), 3, 8, 14, &turns[0].x);
    file.add_attribute(filtered.data(), 8, "QUATERNION", fractions);
    // Exponents of 2, -1 and 0 above mantissas of 3, -5 and 0.
    const std::array<uint32_t, 9> exponential{0x02000003, 0xFFFFFFFB};
    file.add_attribute(exponential.data(), 12, "EXPONENTIAL", float_points);
    file.add_attribute(far_apart.data(), 12, "NONE", float_points);

    const scene::Primitive primitive = only_primitive(file.with_primitive(
        R"("attributes": {"NORMAL": 2, "TANGENT": 3, "COLOR_0": 4, "POSITION": 5}, "targets": [{"POSITION": 6}])"));
    check_near(primitive.normals, directions, 0.02F);
    CHECK(primitive.positions.at(0) == glm::vec3(12, -2.5, 0));
    CHECK(primitive.targets.at(0).positions == far_apart);
    for (size_t i = 0; i < 3; ++i) {
        CHECK(glm::distance(primitive.tangents.at(i), units[i]) < 3e-4F);
        // A quaternion and its negative are one rotation.
        CHECK(std::min(glm::distance(primitive.colors.at(i), turns[i]), glm::distance(-primitive.colors[i], turns[i])) <
              3e-4F);
    }
}

TEST_CASE("meshopt: both kinds of indices, and what is refused") {
    const std::vector<uint32_t> indices{0, 1, 2, 2, 1, 3};
    const auto encoded = [&](size_t (*encode)(unsigned char*, size_t, const unsigned*, size_t)) {
        std::vector<uint8_t> bytes(256);
        meshopt_encodeIndexVersion(1);
        bytes.resize(encode(bytes.data(), bytes.size(), indices.data(), indices.size()));
        return bytes;
    };
    const auto file_of = [](const std::vector<uint8_t>& bytes, const std::string& how, size_t count = 6,
                            size_t stride = 2) {
        MeshoptFile file;
        file.add(bytes, how, count, stride, short_indices);
        return file.with_primitive(R"("indices": 2, "attributes": {"POSITION": 0})");
    };
    const std::vector<uint8_t> triangles = encoded(meshopt_encodeIndexBuffer);
    const std::string as_triangles = R"("mode": "TRIANGLES")";
    CHECK(only_primitive(file_of(triangles, as_triangles)).indices == indices);
    CHECK(only_primitive(file_of(encoded(meshopt_encodeIndexSequence), R"("mode": "INDICES")")).indices == indices);

    CHECK_CONTAINS(refusal(file_of({1, 2, 3, 4}, as_triangles)), "buffer view 2: its meshopt data is broken");
    CHECK_CONTAINS(refusal(file_of(triangles, as_triangles, 5)), "not a meshopt mode for 5 elements");
    CHECK_CONTAINS(refusal(file_of(triangles, as_triangles, 6, 0)), "\"byteStride\" is 0");
    CHECK_CONTAINS(refusal(file_of(triangles, as_triangles, 3000000000)), "it unpacks to");
    CHECK_CONTAINS(refusal(file_of(triangles, as_triangles + R"(, "filter": "QUATERNION")")), "not a meshopt filter");
}

}  // namespace
}  // namespace tessera::viewer_test
