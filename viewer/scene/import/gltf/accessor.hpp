// Reads glTF's typed arrays in all their forms: strided, sparse, normalized, quantized, or with no buffer view.
#pragma once

#include "scene/geometry.hpp"
#include "scene/import/gltf/document.hpp"
#include "scene/import/gltf/draco.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene::gltf {

class Accessor {
public:
    /// Throws Error unless every element lies within its buffer.
    Accessor(const Document& document, const Json& reference);
    /// With the elements that Draco has decoded for it.
    Accessor(const Document& document, const Json& reference, const DracoMesh::Attribute& decoded, size_t count);

    [[nodiscard]] size_t count() const { return count_; }
    [[nodiscard]] size_t components() const { return components_; }
    /// Throws Error, with the name of the property that refers to it, unless it has this many.
    void require_components(size_t components) const;
    /// Makes integers stand for fractions, whatever the file says.
    void normalize() { normalized_ = true; }

    /// Throws Error unless the elements are unsigned scalars.
    [[nodiscard]] std::vector<uint32_t> read_indices() const;

    /// `Element` is made of floats. Those that the file's elements lack are `filler`.
    template <class Element>
    [[nodiscard]] std::vector<Element> read(const Selection& selection, float filler = 0) const {
        require_elements(selection);
        std::vector<Element> elements;
        if (selection.count == 0) return elements;
        make_room(elements, selection.count);
        if (selection.scattered.empty() && is_array_of(Component::Float, sizeof(Element))) {
            const auto* const first = reinterpret_cast<const Element*>(elements_.data()) + selection.first;
            elements.assign(first, first + selection.count);
        } else {
            elements.assign(selection.count, Element(filler));
            convert(selection, sizeof(Element) / sizeof(float), reinterpret_cast<float*>(elements.data()));
        }
        return elements;
    }
    /// All components of all elements, one after the other.
    [[nodiscard]] std::vector<double> read_numbers() const;

private:
    void locate(const Document& document, const Json& source);
    void locate_sparse(const Document& document, const Json& sparse);
    void require_elements(const Selection& selection) const;
    /// Whether the bytes can be taken as they are, for aligned elements of this size.
    [[nodiscard]] bool is_array_of(Component component, size_t size) const;
    void convert(const Selection& selection, size_t width, float* out) const;
    /// Calls visit(i, bytes) for the i-th element selected, and again for each that a sparse value replaces.
    void for_each_element(const Selection& selection, auto visit) const;

    std::string_view use_;
    size_t index_;
    Component component_ = Component::Float;
    std::optional<Component> meant_as_;  ///< The type whose range counts, if it is another.
    size_t components_ = 0;
    size_t count_ = 0;
    bool normalized_ = false;
    size_t element_size_ = 0;
    size_t stride_ = 0;
    Bytes elements_;
    std::vector<uint32_t> sparse_indices_;
    Bytes sparse_values_;
};

}  // namespace tessera::scene::gltf
