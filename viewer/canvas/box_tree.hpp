// A packed R-tree (Kamel and Faloutsos, "On packing R-trees", 1993), with its items along a Z-order curve.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "canvas/box.hpp"

namespace tessera::canvas {

/// Writes the box of each id. An item that is nowhere has the default box.
using BoundsOf = std::function<void(std::span<const uint32_t> ids, Box* bounds)>;

/// It keeps no box for an item, only for each 16 of them: about 6 bytes an item in all.
class BoxTree {
public:
    /// Over the ids from `first` to before `end`, of which there must be one.
    BoxTree(uint32_t first, uint32_t end, const BoundsOf& bounds_of);

    [[nodiscard]] uint32_t size() const { return uint32_t(order_.size()); }
    [[nodiscard]] uint32_t end() const { return end_; }

    /// Appends the ids in the leaves that touch the box, and returns how many nodes it visited.
    uint64_t search(const Box& box, std::vector<std::span<const uint32_t>>& runs) const;

private:
    uint64_t search(const Box& box, size_t level, size_t node, std::vector<std::span<const uint32_t>>& runs) const;

    uint32_t end_;
    std::vector<uint32_t> order_;
    std::vector<std::vector<Box>> levels_;  ///< From the leaves to the root.
};

}  // namespace tessera::canvas
