// One primitive's indices, attributes and morph targets.
#pragma once

#include "scene/import/gltf/document.hpp"
#include "scene/model.hpp"

namespace tessera::scene::gltf {

struct PrimitiveSize {
    size_t triangles = 0;  ///< Or lines, or points.
    size_t bytes = 0;
};

/// About what read_primitive() will make, from the counts alone.
PrimitiveSize measure_primitive(const Document& document, const Json& source);

/// Whether read_primitive() has a use for an attribute.
bool is_drawn(std::string_view attribute);

/// All but the material. It has no targets, or `target_count`.
Primitive read_primitive(const Document& document, const Json& source, size_t target_count);

}  // namespace tessera::scene::gltf
