#include "canvas/box_tree.hpp"

#include <array>
#include <bit>
#include <glm/common.hpp>
#include <numeric>
#include <utility>

namespace tessera::canvas {

namespace {

constexpr size_t fan_out_bits = 4, fan_out = size_t{1} << fan_out_bits;

/// Calls `use(i, box)` for each of the ids.
void each_box(std::span<const uint32_t> ids, const BoundsOf& bounds_of, auto use) {
    std::array<Box, 128> boxes;
    for (size_t first = 0; first < ids.size(); first += boxes.size()) {
        const size_t count = std::min(boxes.size(), ids.size() - first);
        bounds_of(ids.subspan(first, count), boxes.data());
        for (size_t i = 0; i < count; ++i) use(first + i, boxes[i]);
    }
}

/// Always finite, as is the difference of any two.
Point place_of(const Box& box) {
    constexpr double limit = std::numeric_limits<double>::max() / 2;
    return Box{glm::clamp(box.min, -limit, limit), glm::clamp(box.max, -limit, limit)}.center();
}

uint32_t spread_bits(uint32_t value) {
    value = (value | value << 8) & 0x00FF00FF;
    value = (value | value << 4) & 0x0F0F0F0F;
    value = (value | value << 2) & 0x33333333;
    return (value | value << 1) & 0x55555555;
}

/// Each id's cell in a Z-order grid over the ids' own extent; nothing if they are all in one place.
std::vector<uint32_t> cells_of(std::span<const uint32_t> ids, const BoundsOf& bounds_of, int bits_per_axis) {
    Box extent;
    each_box(ids, bounds_of, [&](size_t /*i*/, const Box& box) {
        const Point place = place_of(box);
        extent.include({place, place});
    });
    if (extent.size() == Point(0)) return {};

    const Point size = glm::max(extent.size(), std::numeric_limits<double>::denorm_min());
    const double last = (1 << bits_per_axis) - 0.5;
    std::vector<uint32_t> cells(ids.size());
    each_box(ids, bounds_of, [&](size_t i, const Box& box) {
        const glm::ivec2 cell((place_of(box) - extent.min) / size * last);
        cells[i] = spread_bits(cell.x) | spread_bits(cell.y) << 1;
    });
    return cells;
}

/// A stable radix sort of both arrays by `cells`, whose values have two digits.
void sort_by_cell(std::span<uint32_t> ids, std::span<uint32_t> cells, int digit_bits) {
    const uint32_t digits = 1U << digit_bits;
    std::vector<uint32_t> low(digits), high(digits);
    for (const uint32_t cell : cells) {
        ++low[cell & (digits - 1)];
        ++high[cell >> digit_bits];
    }
    std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
    std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);

    std::vector<std::pair<uint32_t, uint32_t>> halfway(ids.size());
    for (size_t i = 0; i < ids.size(); ++i) halfway[low[cells[i] & (digits - 1)]++] = {cells[i], ids[i]};
    for (const auto& [cell, id] : halfway) {
        const uint32_t to = high[cell >> digit_bits]++;
        cells[to] = cell;
        ids[to] = id;
    }
}

/// A crowded cell gets a grid of its own, so that a far outlier or a tight cluster does no harm.
void sort_along_curve(std::span<uint32_t> ids, const BoundsOf& bounds_of) {
    const int bits_per_axis = std::min(int(std::bit_width(ids.size())) / 2 + 2, 11);
    std::vector<uint32_t> cells = cells_of(ids, bounds_of, bits_per_axis);
    if (cells.empty()) return;
    sort_by_cell(ids, cells, bits_per_axis);
    for (size_t first = 0, end = 0; first < ids.size(); first = end) {
        while (end < ids.size() && cells[end] == cells[first]) ++end;
        if (end - first > 4 * fan_out) sort_along_curve(ids.subspan(first, end - first), bounds_of);
    }
}

size_t parents_of(size_t count) { return (count + fan_out - 1) / fan_out; }

}  // namespace

BoxTree::BoxTree(uint32_t first, uint32_t end, const BoundsOf& bounds_of) : end_(end), order_(end - first) {
    std::iota(order_.begin(), order_.end(), first);
    sort_along_curve(order_, bounds_of);

    std::vector<Box>& leaves = levels_.emplace_back(parents_of(order_.size()));
    each_box(order_, bounds_of, [&](size_t i, const Box& box) { leaves[i / fan_out].include(box); });
    while (levels_.back().size() > 1) {
        const std::vector<Box>& children = levels_.back();
        std::vector<Box> parents(parents_of(children.size()));
        for (size_t i = 0; i < children.size(); ++i) parents[i / fan_out].include(children[i]);
        levels_.push_back(std::move(parents));
    }
}

uint64_t BoxTree::search(const Box& box, std::vector<std::span<const uint32_t>>& runs) const {
    return search(box, levels_.size() - 1, 0, runs);
}

uint64_t BoxTree::search(const Box& box, size_t level, size_t node,
                         std::vector<std::span<const uint32_t>>& runs) const {
    uint64_t visited = 1;
    const Box& bounds = levels_[level][node];
    if (!box.touches(bounds)) return visited;
    if (level == 0 || box.contains(bounds)) {
        const size_t items = fan_out << (fan_out_bits * level), first = node * items;
        runs.push_back(std::span(order_).subspan(first, std::min(items, order_.size() - first)));
        return visited;
    }
    const size_t end = std::min((node + 1) * fan_out, levels_[level - 1].size());
    for (size_t child = node * fan_out; child < end; ++child) visited += search(box, level - 1, child, runs);
    return visited;
}

}  // namespace tessera::canvas
