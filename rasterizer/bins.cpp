#include "rasterizer/bins.hpp"

#include <algorithm>
#include <numeric>

namespace tessera::raster {

namespace {

/// Past these, a chunk uses larger bins, which bounds its memory whatever it draws. Tiles then see, and quickly reject,
/// some primitives that do not touch them.
constexpr size_t most_entries = 1 << 17;
constexpr size_t most_bins = 1 << 12;

Box box_of(const TileRange& range) { return {range.x0, range.y0, range.x1, range.y1}; }

}  // namespace

void Bins::clear() {
    vertices.set_size(0);
    primitives.set_size(0);
    ranges.set_size(0);
    extras.set_size(0);
    starts_.set_size(0);
    entries_.set_size(0);
    tiles_ = {};
}

/// Returns the number of entries.
size_t Bins::choose_bin_size() {
    for (shift_ = 0;; ++shift_) {
        size_t entries = 0;
        Box all{INT32_MAX, INT32_MAX, 0, 0};
        for (const TileRange& range : ranges.span()) {
            const Box box = box_of(range).coarser(shift_);
            all = {std::min(all.x0, box.x0), std::min(all.y0, box.y0), std::max(all.x1, box.x1),
                   std::max(all.y1, box.y1)};
            entries += uint32_t(box.width() * box.height());
        }
        bins_ = all;
        if (shift_ == 0) tiles_ = all;
        if (entries <= std::max(most_entries, 4 * ranges.size()) && bins_.area() <= most_bins) return entries;
    }
}

/// Calls visit(bin, primitive), from the last primitive to the first.
void Bins::for_each_entry(auto visit) const {
    const int shift = shift_;
    const int32_t stride = bins_.width(), origin = bins_.y0 * stride + bins_.x0;
    const TileRange* const all = ranges.data();
    for (size_t primitive = ranges.size(); primitive-- > 0;) {
        const Box box = box_of(all[primitive]).coarser(shift);
        if (box.x0 == box.x1 && box.y0 == box.y1) {
            visit(box.y0 * stride + box.x0 - origin, primitive);
            continue;
        }
        for (int32_t y = box.y0; y <= box.y1; ++y) {
            for (int32_t x = box.x0; x <= box.x1; ++x) visit(y * stride + x - origin, primitive);
        }
    }
}

// A counting sort: each bin's end is found first, and moves down to its start as the bin is filled from the back.
void Bins::sort() {
    if (primitives.size() == 0) return;
    const size_t entry_count = choose_bin_size(), bin_count = bins_.area();
    uint32_t* const starts = starts_.resize(bin_count + 1);
    uint32_t* const entries = entries_.resize(entry_count);
    std::fill_n(starts, bin_count + 1, 0);
    for_each_entry([=](int32_t bin, size_t) { ++starts[bin]; });
    std::partial_sum(starts, starts + bin_count + 1, starts);
    for_each_entry([=](int32_t bin, size_t primitive) { entries[--starts[bin]] = uint32_t(primitive); });
}

size_t Bins::bytes() const {
    return vertices.bytes() + primitives.bytes() + ranges.bytes() + extras.bytes() + starts_.bytes() + entries_.bytes();
}

size_t Bins::reserved_bytes() const {
    return vertices.reserved_bytes() + primitives.reserved_bytes() + ranges.reserved_bytes() + extras.reserved_bytes() +
           starts_.reserved_bytes() + entries_.reserved_bytes();
}

}  // namespace tessera::raster
