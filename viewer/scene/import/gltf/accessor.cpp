#include "scene/import/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace tessera::scene::gltf {
namespace {

/// Calls `use` with a value of the component's type.
auto with_type_of(Component component, auto use) {
    switch (component) {
        case Component::Int8: return use(int8_t{});
        case Component::Uint8: return use(uint8_t{});
        case Component::Int16: return use(int16_t{});
        case Component::Uint16: return use(uint16_t{});
        case Component::Int32: return use(int32_t{});
        case Component::Uint32: return use(uint32_t{});
        case Component::Float: return use(float{});
    }
    fail("{} is not a component type", size_t(component));
}

size_t size_of(Component component) {
    return with_type_of(component, [](auto value) { return sizeof(value); });
}

/// Calls `use` with a value of the type, if indices can have it.
bool with_index_type(Component component, auto use) {
    return with_type_of(component, [&]<class T>(T value) {
        if constexpr (std::is_unsigned_v<T>) use(value);
        return std::is_unsigned_v<T>;
    });
}

template <class T>
T unaligned(const uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

/// Nothing in the core or the supported extensions uses the smaller matrices.
size_t components_of(const Json& type) {
    constexpr std::pair<std::string_view, size_t> types[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (const auto& [name, components] : types) {
        if (name == type.text()) return components;
    }
    type.refuse("SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// The part of a buffer view that `place` names, if it has room for the elements.
Bytes elements_in(const Document& document, const Json& place, size_t count, size_t stride, size_t size) {
    const Bytes view = document.view(document.views.index(place["bufferView"]));
    const size_t offset = place["byteOffset"].whole(0);
    if (count == 0) return {};
    if (offset + size > view.size() || count - 1 > (view.size() - offset - size) / stride) {
        fail("it has {} elements of {} bytes from byte {}, but its buffer view has only {} bytes", count, size, offset,
             view.size());
    }
    return view.subspan(offset);
}

}  // namespace

Accessor::Accessor(const Document& document, const Json& reference)
    : use_(reference.name()), index_(document.accessors.index(reference)) {
    document.accessors.read(index_, [&](const Json& source) { locate(document, source); });
}

Accessor::Accessor(const Document& document, const Json& reference, const DracoMesh::Attribute& decoded, size_t count)
    : use_(reference.name()),
      index_(document.accessors.index(reference)),
      component_(decoded.component),
      components_(decoded.components),
      count_(count),
      normalized_(document.accessors[index_]["normalized"].flag()),
      element_size_(components_ * size_of(component_)),
      stride_(element_size_),
      elements_(decoded.bytes) {
    // Draco widens integers, but their range is still the accessor's.
    const auto declared = Component(document.accessors[index_]["componentType"].whole());
    if (component_ == Component::Int32 && declared != Component::Float) meant_as_ = declared;
}

void Accessor::locate(const Document& document, const Json& source) {
    component_ = Component(source["componentType"].whole());
    components_ = components_of(source["type"]);
    count_ = source["count"].whole();
    if (count_ > UINT32_MAX) source["count"].refuse("within 32 bits");
    normalized_ = source["normalized"].flag();
    element_size_ = components_ * size_of(component_);
    if (const Json view = source["bufferView"]) {
        stride_ = document.views[document.views.index(view)]["byteStride"].whole(0);
        if (stride_ == 0) stride_ = element_size_;
        if (stride_ < element_size_) fail("it has elements of {} bytes, but a stride of {}", element_size_, stride_);
        elements_ = elements_in(document, source, count_, stride_, element_size_);
    } else {
        static constexpr std::array<uint8_t, sizeof(glm::mat4)> zeros{};
        elements_ = zeros;
    }
    if (const Json sparse = source["sparse"]) locate_sparse(document, sparse);
}

void Accessor::locate_sparse(const Document& document, const Json& sparse) {
    const size_t replaced = sparse["count"].whole();
    sparse_values_ = elements_in(document, sparse["values"], replaced, element_size_, element_size_);
    const bool valid = with_index_type(Component(sparse["indices"]["componentType"].whole()), [&]<class T>(T) {
        const Bytes indices = elements_in(document, sparse["indices"], replaced, sizeof(T), sizeof(T));
        document.allowance.claim(replaced, sizeof(uint32_t));
        sparse_indices_.resize(replaced);
        for (size_t i = 0; i < replaced; ++i) sparse_indices_[i] = unaligned<T>(&indices[i * sizeof(T)]);
    });
    if (!valid) fail("its sparse indices are not unsigned integers");
    for (const uint32_t element : sparse_indices_) {
        if (element >= count_) fail("it replaces element {}, but has only {}", element, count_);
    }
}

void Accessor::require_components(size_t components) const {
    if (components_ != components) fail("{} has {} components instead of {}", use_, components_, components);
}

void Accessor::require_elements(const Selection& selection) const {
    if (selection.count == 0) return;
    const size_t needed = selection[selection.count - 1] + 1;
    if (needed > count_) fail("{} has {} elements, but {} are needed", use_, count_, needed);
}

bool Accessor::is_array_of(Component component, size_t size) const {
    return component_ == component && element_size_ == size && stride_ == size && sparse_indices_.empty() &&
           reinterpret_cast<uintptr_t>(elements_.data()) % size_of(component) == 0;
}

void Accessor::for_each_element(const Selection& selection, auto visit) const {
    for (size_t i = 0; i < selection.count; ++i) visit(i, &elements_[selection[i] * stride_]);
    for (size_t i = 0; i < sparse_indices_.size(); ++i) {
        if (const auto place = selection.find(sparse_indices_[i])) visit(*place, &sparse_values_[i * element_size_]);
    }
}

std::vector<uint32_t> Accessor::read_indices() const {
    std::vector<uint32_t> indices;
    const auto read_as = [&]<class T>(T) {
        make_room(indices, count_);
        if (is_array_of(component_, sizeof(T))) {
            const auto* const first = reinterpret_cast<const T*>(elements_.data());
            return indices.assign(first, first + count_);
        }
        indices.resize(count_);
        for_each_element({.count = count_}, [&](size_t i, const uint8_t* bytes) { indices[i] = unaligned<T>(bytes); });
    };
    if (components_ != 1 || !with_index_type(component_, read_as)) {
        fail("accessor {} is used for indices, but does not hold unsigned integers", index_);
    }
    return indices;
}

void Accessor::convert(const Selection& selection, size_t width, float* out) const {
    const size_t shared = std::min(width, components_);
    const float one =
        with_type_of(meant_as_.value_or(component_), []<class T>(T) { return float(std::numeric_limits<T>::max()); });
    with_type_of(component_, [&]<class T>(T) {
        const bool is_fraction = std::is_integral_v<T> && normalized_;
        for_each_element(selection, [&](size_t i, const uint8_t* bytes) {
            for (size_t c = 0; c < shared; ++c) {
                const auto value = float(unaligned<T>(bytes + c * sizeof(T)));
                out[i * width + c] = is_fraction ? std::max(value / one, -1.0F) : value;
            }
        });
    });
}

std::vector<double> Accessor::read_numbers() const {
    std::vector<float> numbers(count_ * components_);
    convert({.count = count_}, components_, numbers.data());
    return {numbers.begin(), numbers.end()};
}

}  // namespace tessera::scene::gltf
