// glTF accessors in all their forms. What is accepted must hold the values that a plain reading of the bytes gives.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <cstring>

#include "tests/fuzz/gltf_case.hpp"

namespace tessera::fuzz {
namespace {

struct NumberType {
    int code;
    size_t size;
    bool is_signed;

    [[nodiscard]] float read(std::string_view bytes, size_t at, bool normalized) const {
        require(at + size <= bytes.size(), "each element lies in its view");
        uint32_t bits = 0;
        std::memcpy(&bits, &bytes[at], size);
        if (code == 5126) return std::bit_cast<float>(bits);
        const size_t spare = 32 - 8 * size;
        const float value = is_signed ? float(int32_t(bits << spare) >> spare) : float(bits);
        return normalized ? std::max(value / float(UINT32_MAX >> spare >> is_signed), -1.0F) : value;
    }
};

constexpr std::array<NumberType, 7> number_types{{{5121, 1, false},
                                                  {5123, 2, false},
                                                  {5125, 4, false},
                                                  {5126, 4, true},
                                                  {5120, 1, true},
                                                  {5122, 2, true},
                                                  {5124, 4, true}}};

/// An accessor as it was written.
struct Array {
    NumberType type;
    size_t components = 1;
    bool normalized = false;
    uint64_t count = 0;
    size_t index = 0;
    std::optional<std::string> view{};
    uint64_t offset = 0;
    uint64_t stride = 0;
    std::vector<uint32_t> replaced{};
    std::string replacements{};

    [[nodiscard]] size_t element_size() const { return components * type.size; }

    [[nodiscard]] float at(size_t element, size_t component) const {
        require(element < count, "each index is of an element");
        for (size_t i = replaced.size(); i-- > 0;) {
            if (replaced[i] != element) continue;
            return type.read(replacements, i * element_size() + component * type.size, normalized);
        }
        return view ? type.read(*view, offset + element * stride + component * type.size, normalized) : 0;
    }
};

class AccessorCase {
public:
    explicit AccessorCase(Choices& choices) : choices_(choices) {}

    bool run() {
        const uint32_t vertices = 1 + choices_.below(40);
        const Array positions = add_array(choices_.element(number_types), 3, vertices);
        const Array uvs = add_array(choices_.element(number_types), 2, vertices);
        Array colors = add_array(choices_.element(number_types), 3 + choices_.below(2), vertices);
        colors.normalized = true;
        std::string members = fmt::format(R"("mode":0,"attributes":{{"POSITION":{},"TEXCOORD_0":{},"COLOR_0":{}}})",
                                          positions.index, uvs.index, colors.index);
        std::optional<Array> indices;
        if (!choices_.one_in(3)) {
            indices = add_array(index_type(), 1, 1 + choices_.below(40), vertices);
            indices->normalized = false;
            members += fmt::format(R"(,"indices":{})", indices->index);
        }
        if (choices_.one_in(6)) members += add_draco(vertices);
        file_.add("meshes", R"("primitives":[{)" + members + "}]");
        file_.add("nodes", R"("mesh":0)");

        const std::optional<scene::Model> model = file_.import();
        if (!model) return false;
        const scene::Primitive& points = model->meshes.at(0).primitives.at(0);
        check_primitive(points);
        if (!is_predictable_) return true;
        require(points.indices.size() == (indices ? indices->count : positions.count), "every point is there");
        for (size_t i = 0; i < points.indices.size(); ++i) {
            const size_t element = indices ? size_t(indices->at(i, 0)) : i;
            compare(points.positions[points.indices[i]], positions, element);
            compare(points.uvs.at(0)[points.indices[i]], uvs, element);
            compare(points.colors[points.indices[i]], colors, element);
        }
        return true;
    }

private:
    template <class Vector>
    static void compare(const Vector& decoded, const Array& array, size_t element) {
        for (int c = 0; c < Vector::length(); ++c) {
            const float expected = size_t(c) < array.components ? array.at(element, size_t(c)) : 1;
            require(decoded[c] == expected || (std::isnan(decoded[c]) && std::isnan(expected)), "the values are right");
        }
    }

    NumberType index_type() { return number_types[choices_.below(choices_.rarely() ? number_types.size() : 3)]; }

    /// Any bytes; or with `below`, each element starts with a number that is mostly less.
    std::string elements(const NumberType& type, size_t count, size_t stride, std::optional<uint32_t> below) {
        std::string bytes = bytes_of(choices_.bytes(count * stride));
        const bool stray = choices_.rarely();
        for (size_t i = 0; below && i < count; ++i) {
            const uint32_t number = choices_.below(*below + stray);
            std::memcpy(&bytes[i * stride], &number, type.size);
        }
        return bytes;
    }

    Array add_array(const NumberType& type, size_t components, uint32_t count, std::optional<uint32_t> below = {}) {
        if (choices_.rarely()) components = 1 + choices_.below(4);
        Array array{type, components, choices_.one_in(2), size_near(choices_, count)};
        std::string members =
            fmt::format(R"("componentType":{},"type":"{}","count":{},"normalized":{})", type.code,
                        components == 1 ? "SCALAR" : fmt::format("VEC{}", components), array.count, array.normalized);
        if (!choices_.one_in(8)) members += add_elements(array, count, below);
        if (choices_.one_in(3)) members += add_sparse(array, count, below);
        array.index = file_.add("accessors", members);
        return array;
    }

    std::string add_elements(Array& array, uint32_t count, std::optional<uint32_t> below) {
        const size_t stride = array.element_size() + choices_.among<size_t>({0, 0, 1, 2, 4, 12});
        const size_t offset = choices_.among<size_t>({0, 0, 1, stride});
        array.view = std::string(offset, '\0') + elements(array.type, count, stride, below);
        // The last element needs no padding.
        if (choices_.one_in(2)) array.view->resize(array.view->size() - stride + array.element_size());
        array.offset = size_near(choices_, offset);
        const uint64_t stated = size_near(choices_, stride == array.element_size() && choices_.one_in(2) ? 0 : stride);
        array.stride = stated == 0 ? array.element_size() : stated;
        const std::string place = choices_.one_in(6) ? store_with_meshopt(*array.view) : store(*array.view);
        const size_t view = file_.add("bufferViews", fmt::format(R"({},"byteStride":{})", place, stated));
        return fmt::format(R"(,"bufferView":{},"byteOffset":{})", view, array.offset);
    }

    std::string add_sparse(Array& array, uint32_t count, std::optional<uint32_t> below) {
        const NumberType type = index_type();
        const size_t size = 1 + choices_.below(5);
        const std::string indices = elements(type, size, type.size, count);
        array.replacements = elements(array.type, size, array.element_size(), below);
        const uint64_t stated = size_near(choices_, size);
        for (size_t i = 0; i < std::min<uint64_t>(size, stated); ++i) {
            array.replaced.push_back(uint8_t(indices[i * type.size]));
        }
        const size_t index_view = file_.add_view(indices);
        return fmt::format(
            R"(,"sparse":{{"count":{},"indices":{{"bufferView":{},"componentType":{}}},"values":{{"bufferView":{}}}}})",
            stated, index_view, type.code, file_.add_view(array.replacements));
    }

    std::string store(const std::string& bytes) { return file_.store(bytes, changed(bytes.size())); }

    /// Pads the bytes to whole elements.
    std::string store_with_meshopt(std::string& bytes) {
        const size_t stride = choices_.among<size_t>({4, 8, 12});
        const size_t count = (bytes.size() + stride - 1) / stride;
        bytes.resize(count * stride);
        std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(count, stride));
        packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), bytes.data(), count, stride));
        const bool plain = !choices_.one_in(3);
        is_predictable_ = is_predictable_ && plain;
        const char* filter = plain ? "NONE" : choices_.among({"OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"});
        const char* mode = plain || !choices_.one_in(8) ? "ATTRIBUTES" : choices_.among({"TRIANGLES", "INDICES"});
        const std::string place = store(damaged(bytes_of(packed)));
        const uint64_t stated_count = changed(count);
        return fmt::format(R"("extensions":{{"EXT_meshopt_compression":{{{},"count":{},"byteStride":{},)"
                           R"("mode":"{}","filter":"{}"}}}})",
                           place, stated_count, changed(stride), mode, filter);
    }

    /// Gives the primitive's further member.
    std::string add_draco(uint32_t triangles) {
        is_predictable_ = false;
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(int(triangles));
        for (const auto kind : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::NORMAL}) {
            const int attribute = builder.AddAttribute(kind, 3, draco::DT_FLOAT32);
            for (draco::FaceIndex face(0); face < triangles; ++face) {
                // A strip, so that triangles share vertices.
                const auto corner = [&](uint32_t i) { return glm::vec3((face.value() + i) % 2, face.value() + i, 1); };
                const std::array corners{corner(0), corner(1), corner(2)};
                builder.SetAttributeValuesForFace(attribute, face, corners.data(), &corners[1], &corners[2]);
            }
        }
        draco::Encoder encoder;
        encoder.SetEncodingMethod(choices_.among({draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}));
        encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, choices_.among({11, 0, 16}));
        encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, choices_.among({8, 0, 2}));
        draco::EncoderBuffer buffer;
        require(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok(), "Draco encodes the strip");
        const size_t view = file_.add_view(damaged({buffer.data(), buffer.size()}));
        return fmt::format(R"(,"extensions":{{"KHR_draco_mesh_compression":{{"bufferView":{},)"
                           R"("attributes":{{"POSITION":0,"COLOR_0":{}}}}}}})",
                           view, size_near(choices_, 1));
    }

    uint64_t changed(uint64_t size) {
        const uint64_t stated = size_near(choices_, size);
        is_predictable_ = is_predictable_ && stated == size;
        return stated;
    }

    std::string damaged(std::string bytes) {
        while (choices_.one_in(3)) {
            is_predictable_ = false;
            const auto value = char(choices_.byte());
            choices_.element(bytes) = value;
        }
        return bytes;
    }

    Choices& choices_;
    GlbFile file_;
    bool is_predictable_ = true;
};

}  // namespace

bool run_case(Choices& choices) { return AccessorCase(choices).run(); }

}  // namespace tessera::fuzz
