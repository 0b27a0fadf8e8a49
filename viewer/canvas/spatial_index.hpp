// Finds the items near a box, in the order of their ids.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "canvas/box_tree.hpp"

namespace tessera::canvas {

/// Trees are packed once and never changed. New items get a tree of their own, which merges with older ones as it
/// nears their size (Bentley and Saxe's logarithmic method), and moved items are listed apart until they are many.
class SpatialIndex {
public:
    struct Found {
        bool everything = false;    ///< So much is near that going through all items is quicker than listing them.
        std::vector<uint32_t> ids;  ///< Otherwise these, ascending: all that touch the box, and a few more.
        uint64_t nodes_visited = 0;
    };

    void note_moved(uint32_t id);
    /// Takes in the ids up to `count`.
    void update(uint32_t count, const BoundsOf& bounds_of);
    /// The result lasts until the next search.
    const Found& search(const Box& box);

private:
    [[nodiscard]] uint32_t size() const { return trees_.empty() ? 0 : trees_.back().end(); }
    void list_by_sorting();
    void list_by_marking();

    std::vector<BoxTree> trees_;
    std::set<uint32_t> moved_;

    std::vector<std::span<const uint32_t>> runs_;
    std::vector<uint64_t> marks_;  ///< A bit for each id, all clear between searches.
    Found found_;
};

}  // namespace tessera::canvas
