// Reads glTF's typed arrays in all their forms: strided, sparse, normalized, quantized, or with no buffer view.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "scene/import/gltf/document.hpp"

namespace tessera::scene::gltf {

class Accessor {
public:
    /// Throws Error unless every element lies within its buffer.
    Accessor(const Document& document, int index);

    [[nodiscard]] size_t count() const { return accessor_.count; }
    [[nodiscard]] int components() const { return components_; }

    /// Throws Error unless the elements are unsigned scalars.
    [[nodiscard]] std::vector<uint32_t> read_indices() const;
    /// Elements from `first` on, which must exist. Components that they lack are 1.
    template <class Vector>
    [[nodiscard]] std::vector<Vector> read(size_t first, size_t count) const {
        std::vector<Vector> values(count, Vector(1));
        if (count > 0) read_floats(first, count, Vector::length(), &values[0].x);
        return values;
    }

private:
    void read_floats(size_t first, size_t count, int width, float* out) const;
    /// Calls visit(i, bytes) for each element i from `first` on, and again for those that a sparse value replaces.
    void for_each_element(size_t first, size_t count, auto visit) const;
    /// The part of a view that holds `count` elements from `offset` on.
    [[nodiscard]] Bytes elements_in(Bytes view, size_t offset, size_t count, size_t stride, size_t size) const;
    void locate_sparse(const Document& document);

    const tinygltf::Accessor& accessor_;
    int index_;
    int components_;
    size_t element_size_ = 0;
    size_t stride_ = 0;
    Bytes elements_;
    std::vector<uint32_t> sparse_indices_;
    Bytes sparse_values_;
};

}  // namespace tessera::scene::gltf
