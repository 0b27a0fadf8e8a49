// Finds the items near a box, in the order of their ids.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "canvas/box_tree.hpp"

namespace tessera::canvas {

/// A list of ids, or all up to a count without the memory for a list.
class Ids {
public:
    Ids(std::span<const uint32_t> list) : list_(list.data()), size_(list.size()) {}
    explicit Ids(uint32_t count) : size_(count) {}

    [[nodiscard]] size_t size() const { return size_; }
    uint32_t operator[](size_t i) const { return list_ != nullptr ? list_[i] : uint32_t(i); }

private:
    const uint32_t* list_ = nullptr;
    size_t size_;
};

/// Trees are packed once and never changed. New items get a tree of their own, which merges with older ones as it
/// nears their size (Bentley and Saxe's logarithmic method), and moved items are listed apart until they are many.
class SpatialIndex {
public:
    struct Found {
        Ids ids;  ///< Ascending: all that touch the box, and some more.
        uint64_t nodes_visited = 0;
    };

    void note_moved(uint32_t id);
    /// Takes in the ids up to `count`.
    void update(uint32_t count, const BoundsOf& bounds_of);
    /// The result lasts until the next search.
    Found search(const Box& box);

private:
    [[nodiscard]] uint32_t size() const { return trees_.empty() ? 0 : trees_.back().end(); }
    void list_by_sorting();
    void list_by_marking();

    std::vector<BoxTree> trees_;
    std::set<uint32_t> moved_;

    std::vector<std::span<const uint32_t>> runs_;
    std::vector<uint64_t> marks_;  ///< A bit for each id, all clear between searches.
    std::vector<uint32_t> ids_;
};

}  // namespace tessera::canvas
