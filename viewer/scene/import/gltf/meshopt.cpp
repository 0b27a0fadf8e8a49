// The filters follow the extension's formulas. meshoptimizer's own round differently on each instruction set.
#include "scene/import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "scene/import/failure.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene::gltf {
namespace {

template <class Element>
void filter_each(std::vector<uint8_t>& bytes, Element (*filter)(Element)) {
    for (size_t at = 0; at < bytes.size(); at += sizeof(Element)) {
        Element element;
        std::memcpy(&element, &bytes[at], sizeof(Element));
        element = filter(element);
        std::memcpy(&bytes[at], &element, sizeof(Element));
    }
}

template <class T>
T to_normalized(float value) {
    return T(std::clamp(value, -1.0F, 1.0F) * std::numeric_limits<T>::max() + std::copysign(0.5F, value));
}

/// The third component holds what stands for 1, and the fourth passes through.
template <class T>
std::array<T, 4> unfold_octahedron(std::array<T, 4> in) {
    const float z = float(in[2] - std::abs(in[0]) - std::abs(in[1]));
    const float fold = std::min(z, 0.0F);
    const float x = float(in[0]) + (in[0] >= 0 ? fold : -fold);
    const float y = float(in[1]) + (in[1] >= 0 ? fold : -fold);
    const float scale = 1 / std::max(std::sqrt(x * x + y * y + z * z), 1.0F);
    return {to_normalized<T>(x * scale), to_normalized<T>(y * scale), to_normalized<T>(z * scale), in[3]};
}

/// The last component holds the others' scale and, in its two lowest bits, the place of the one that was left out.
std::array<int16_t, 4> complete_quaternion(std::array<int16_t, 4> in) {
    const float scale = 1 / (std::numbers::sqrt2_v<float> * float(in[3] | 3));
    const size_t left_out = in[3] & 3;
    std::array<int16_t, 4> out{};
    float rest = 1;
    for (size_t i = 0; i < 3; ++i) {
        const float value = float(in[i]) * scale;
        rest -= value * value;
        out[(left_out + 1 + i) % 4] = to_normalized<int16_t>(value);
    }
    out[left_out] = to_normalized<int16_t>(std::sqrt(std::max(rest, 0.0F)));
    return out;
}

/// From a signed exponent of 8 bits above a signed mantissa of 24, to a float's bits.
int32_t apply_exponent(int32_t in) {
    const auto power = std::bit_cast<float>(std::max((in >> 24) + 127, 0) << 23);
    return std::bit_cast<int32_t>(power * float(in << 8 >> 8));
}

void undo_filter(const Json& filter, size_t stride, std::vector<uint8_t>& bytes) {
    const std::string_view name = filter.text("NONE");
    if (name == "NONE") return;
    if (name == "OCTAHEDRAL" && stride == 4) return filter_each(bytes, unfold_octahedron<int8_t>);
    if (name == "OCTAHEDRAL" && stride == 8) return filter_each(bytes, unfold_octahedron<int16_t>);
    if (name == "QUATERNION" && stride == 8) return filter_each(bytes, complete_quaternion);
    if (name == "EXPONENTIAL" && stride % 4 == 0) return filter_each(bytes, apply_exponent);
    filter.refuse(fmt::format("a meshopt filter for elements of {} bytes", stride));
}

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);

/// The decoders assert what this checks.
MeshoptDecoder meshopt_decoder(const Json& mode, size_t count, size_t stride) {
    const bool fits_indices = stride == 2 || stride == 4;
    if (mode.text() == "ATTRIBUTES" && stride % 4 == 0) return meshopt_decodeVertexBuffer;
    if (mode.text() == "TRIANGLES" && fits_indices && count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (mode.text() == "INDICES" && fits_indices) return meshopt_decodeIndexSequence;
    mode.refuse(fmt::format("a meshopt mode for {} elements of {} bytes", count, stride));
}

}  // namespace

size_t meshopt_decoded_size(const Json& extension) {
    const size_t stride = extension["byteStride"].whole();
    if (stride == 0 || stride > 256) extension["byteStride"].refuse("from 1 to 256");
    return stride * extension["count"].whole();
}

std::vector<uint8_t> decode_meshopt(const Json& extension, Bytes compressed) {
    const size_t size = meshopt_decoded_size(extension);
    const size_t count = extension["count"].whole();
    const size_t stride = extension["byteStride"].whole();
    const auto decode = meshopt_decoder(extension["mode"], count, stride);
    std::vector<uint8_t> bytes;
    make_room(bytes, size);
    bytes.resize(size);
    if (decode(bytes.data(), count, stride, compressed.data(), compressed.size()) != 0) {
        fail("its meshopt data is broken");
    }
    undo_filter(extension["filter"], stride, bytes);
    return bytes;
}

}  // namespace tessera::scene::gltf
