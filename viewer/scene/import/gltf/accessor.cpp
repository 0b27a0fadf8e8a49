#include "scene/import/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "scene/import/failure.hpp"

namespace tessera::scene::gltf {
namespace {

/// No bytes in the file vouch for the count of an accessor without a buffer view.
constexpr size_t most_elements_without_view = size_t{1} << 24;

/// Calls `use` with a value of the component type.
auto with_component_type(int type, auto use) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return use(int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return use(uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT: return use(int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return use(uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return use(uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return use(float{});
        default: fail("{} is not a component type", type);
    }
}

size_t component_size(int type) {
    return with_component_type(type, [](auto value) { return sizeof(value); });
}

bool is_index_type(int type) {
    return with_component_type(type, [](auto value) { return std::is_unsigned_v<decltype(value)>; });
}

/// A little-endian unsigned integer of 1, 2 or 4 bytes.
uint32_t index_at(const uint8_t* bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; ++i) value |= uint32_t{bytes[i]} << (8 * i);
    return value;
}

template <class T>
float component_at(const uint8_t* bytes, bool normalized) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    if (!std::is_integral_v<T> || !normalized) return float(value);
    return std::max(float(value) / float(std::numeric_limits<T>::max()), -1.0F);
}

}  // namespace

Accessor::Accessor(const Document& document, int index)
    : accessor_(look_up(document->accessors, index, "accessor")),
      index_(index),
      components_(tinygltf::GetNumComponentsInType(uint32_t(accessor_.type))) {
    if (components_ < 1 || components_ > 4 || accessor_.type == TINYGLTF_TYPE_MAT2) {
        fail("accessor {} holds matrices, where scalars or vectors are needed", index);
    }
    element_size_ = components_ * component_size(accessor_.componentType);
    if (accessor_.bufferView >= 0) {
        const Bytes view = document.buffer_view(accessor_.bufferView);
        const size_t stride = document->bufferViews[size_t(accessor_.bufferView)].byteStride;
        stride_ = stride != 0 ? stride : element_size_;
        if (stride_ < element_size_) {
            fail("accessor {} has elements of {} bytes, but a stride of {}", index, element_size_, stride_);
        }
        elements_ = elements_in(view, accessor_.byteOffset, count(), stride_, element_size_);
    } else {
        if (count() > most_elements_without_view) {
            fail("accessor {} has {} elements and no buffer view; the limit is {}", index, count(),
                 most_elements_without_view);
        }
        static constexpr std::array<uint8_t, sizeof(glm::vec4)> zeros{};
        elements_ = zeros;
    }
    if (accessor_.sparse.isSparse) locate_sparse(document);
}

Bytes Accessor::elements_in(Bytes view, size_t offset, size_t count, size_t stride, size_t size) const {
    if (count == 0) return {};
    if (offset > view.size() || size > view.size() - offset || count - 1 > (view.size() - offset - size) / stride) {
        fail("accessor {} has {} elements of {} bytes from byte {}, but its buffer view has only {} bytes", index_,
             count, size, offset, view.size());
    }
    return view.subspan(offset);
}

void Accessor::locate_sparse(const Document& document) {
    const auto& sparse = accessor_.sparse;
    if (sparse.count < 0) fail("accessor {} has a sparse count of {}", index_, sparse.count);
    if (!is_index_type(sparse.indices.componentType)) fail("accessor {} has sparse indices with a sign", index_);
    const auto replaced = size_t(sparse.count);
    const size_t size = component_size(sparse.indices.componentType);
    const Bytes indices = elements_in(document.buffer_view(sparse.indices.bufferView),
                                      size_t(sparse.indices.byteOffset), replaced, size, size);
    sparse_values_ = elements_in(document.buffer_view(sparse.values.bufferView), size_t(sparse.values.byteOffset),
                                 replaced, element_size_, element_size_);
    for (size_t i = 0; i < replaced; ++i) {
        const uint32_t element = sparse_indices_.emplace_back(index_at(&indices[i * size], size));
        if (element >= count()) fail("accessor {} replaces element {}, but has only {}", index_, element, count());
    }
}

void Accessor::for_each_element(size_t first, size_t count, auto visit) const {
    for (size_t i = 0; i < count; ++i) visit(i, &elements_[(first + i) * stride_]);
    for (size_t i = 0; i < sparse_indices_.size(); ++i) {
        const size_t element = sparse_indices_[i];
        if (element >= first && element - first < count) visit(element - first, &sparse_values_[i * element_size_]);
    }
}

std::vector<uint32_t> Accessor::read_indices() const {
    if (components_ != 1 || !is_index_type(accessor_.componentType)) {
        fail("accessor {} is used for indices, but does not hold unsigned integers", index_);
    }
    std::vector<uint32_t> indices(count());
    for_each_element(0, count(), [&](size_t i, const uint8_t* bytes) { indices[i] = index_at(bytes, element_size_); });
    return indices;
}

void Accessor::read_floats(size_t first, size_t count, int width, float* out) const {
    const int shared = std::min(width, components_);
    with_component_type(accessor_.componentType, [&]<class T>(T /*type*/) {
        for_each_element(first, count, [&](size_t i, const uint8_t* bytes) {
            for (int c = 0; c < shared; ++c) {
                out[i * width + c] = component_at<T>(bytes + c * sizeof(T), accessor_.normalized);
            }
        });
    });
}

}  // namespace tessera::scene::gltf
