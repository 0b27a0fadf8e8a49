// Steps that bring any format's geometry into the form that Primitive asks for.
#pragma once

#include "scene/model.hpp"

namespace tessera::scene {

/// Rewrites a strip or a fan as a list with the same winding, and drops indices that make no whole line or triangle.
void convert_to_list(Primitive& primitive);

/// Some of an array's elements, in rising order.
struct Selection {
    size_t first = 0;
    size_t count = 0;
    std::vector<uint32_t> scattered{};  ///< All of them; or none, if they follow `first` without a gap.

    size_t operator[](size_t i) const { return scattered.empty() ? first + i : scattered[i]; }
    /// The inverse of that.
    [[nodiscard]] std::optional<size_t> find(size_t element) const;
};

/// Returns the vertices that `indices` use, and makes the indices count among those. Time and memory depend on the
/// number of indices alone, since some files have many primitives share one long array.
Selection renumber_vertices(std::vector<uint32_t>& indices);

/// From every attribute and morph target. The others keep their order.
void drop_unused_vertices(Primitive& primitive);

}  // namespace tessera::scene
