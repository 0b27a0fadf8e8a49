// What a Drawing holds.
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "canvas/chunked_array.hpp"
#include "canvas/drawing.hpp"
#include "canvas/layout.hpp"
#include "canvas/spatial_index.hpp"

namespace tessera::canvas {

inline constexpr size_t longest_stretch = 64;

/// Each kind of shape has its own array, so a rectangle takes no more room than a rectangle needs.
class Store {
public:
    uint32_t add(const Drawing::Shape& shape);
    void replace(uint32_t id, const Drawing::Shape* shape);

    [[nodiscard]] size_t size() const { return slots_.size() - erased_; }
    [[nodiscard]] uint32_t id_count() const { return uint32_t(slots_.size()); }
    /// The farthest that a length in pixels takes any shape beyond its bounds.
    [[nodiscard]] double pixel_reach() const { return pixel_reach_; }

    /// Calls `use(first, shapes)` for short stretches of one kind, with pointers to the shapes of the ids from
    /// `ids[first]` on. Erased ones are left out.
    void each_stretch(const Ids& ids, auto use) const {
        for (size_t at = 0; at < ids.size();) {
            switch (slots_[ids[at]].kind) {
                case 0: at = use_stretch<0>(ids, at, use); break;
                case 1: at = use_stretch<1>(ids, at, use); break;
                case 2: at = use_stretch<2>(ids, at, use); break;
                case 3: at = use_stretch<3>(ids, at, use); break;
                default: ++at;
            }
        }
    }

    /// The ids of the shapes that may be seen in `box`, and some others.
    SpatialIndex::Found search(const Box& box);

private:
    /// Kinds are numbered as in Drawing::Shape.
    static constexpr uint32_t kinds = 4, erased_kind = kinds;
    static constexpr int index_bits = 29;
    struct Slot {
        uint32_t kind : 32 - index_bits;
        uint32_t index : index_bits;
    };

    /// Shapes that are near each other can be far apart in memory. Asking for a stretch of them before using any lets
    /// their cache misses overlap.
    template <uint32_t Kind>
    size_t use_stretch(const Ids& ids, size_t first, auto& use) const {
        const auto& all = std::get<Kind>(shapes_);
        std::array<decltype(&all[0]), longest_stretch> shapes;
        const size_t most = std::min(longest_stretch, ids.size() - first);
        size_t count = 0;
        for (; count < most && slots_[ids[first + count]].kind == Kind; ++count) {
            shapes[count] = &all[slots_[ids[first + count]].index];
            __builtin_prefetch(shapes[count]);
            __builtin_prefetch(&shapes[count]->color);
        }
        use(first, std::span(shapes.data(), count));
        return first + count;
    }

    Slot keep(const Drawing::Shape& shape);

    std::tuple<ChunkedArray<Rectangle>, ChunkedArray<Circle>, ChunkedArray<Line>, ChunkedArray<Label>> shapes_;
    std::array<std::vector<uint32_t>, kinds> vacant_;  ///< Places in `shapes_` that can be used again.
    std::vector<Slot> slots_;                          ///< By id.
    size_t erased_ = 0;
    double pixel_reach_ = 0;
    SpatialIndex index_;
};

}  // namespace tessera::canvas
