#include "canvas/spatial_index.hpp"

#include <bit>

namespace tessera::canvas {

void SpatialIndex::note_moved(uint32_t id) {
    if (id >= size()) return;
    moved_.insert(id);
    // Each search goes through all that have moved, so in the end it is cheaper to index everything again.
    if (moved_.size() > 256 + size() / 256) {
        trees_.clear();
        moved_.clear();
    }
}

void SpatialIndex::update(uint32_t count, const BoundsOf& bounds_of) {
    if (count == size()) return;
    while (!trees_.empty() && trees_.back().size() <= 2 * (count - size())) trees_.pop_back();
    moved_.erase(moved_.lower_bound(size()), moved_.end());
    trees_.emplace_back(size(), count, bounds_of);
}

SpatialIndex::Found SpatialIndex::search(const Box& box) {
    runs_.clear();
    ids_.clear();
    uint64_t nodes_visited = 0;
    for (const BoxTree& tree : trees_) nodes_visited += tree.search(box, runs_);
    const std::vector<uint32_t> moved(moved_.begin(), moved_.end());
    runs_.emplace_back(moved);

    size_t count = 0;
    for (const std::span<const uint32_t> run : runs_) count += run.size();
    // With so much in view, going through everything is quicker than listing it.
    if (count > size() / 2) return {Ids(size()), nodes_visited};
    // Sorting an id costs about as much as scanning this many clear marks, so either way the work follows `count`.
    constexpr size_t marks_per_sorted_id = 4096;
    if (count * marks_per_sorted_id < size()) {
        list_by_sorting();
    } else {
        list_by_marking();
    }
    return {Ids(ids_), nodes_visited};
}

void SpatialIndex::list_by_sorting() {
    for (const std::span<const uint32_t> run : runs_) ids_.insert(ids_.end(), run.begin(), run.end());
    std::ranges::sort(ids_);
    ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());
}

void SpatialIndex::list_by_marking() {
    marks_.resize(size() / 64 + 1);
    for (const std::span<const uint32_t> run : runs_) {
        for (const uint32_t id : run) marks_[id / 64] |= uint64_t{1} << id % 64;
    }
    uint32_t first = 0;
    for (uint64_t& word : marks_) {
        for (; word != 0; word &= word - 1) ids_.push_back(first + std::countr_zero(word));
        first += 64;
    }
}

}  // namespace tessera::canvas
