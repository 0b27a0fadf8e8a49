// What a Drawing holds.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "canvas/drawing.hpp"
#include "canvas/layout.hpp"
#include "canvas/spatial_index.hpp"

namespace tessera::canvas {

/// Each kind of shape has its own array, so a rectangle takes no more room than a rectangle needs.
class Store {
public:
    uint32_t add(const Drawing::Shape& shape);
    void replace(uint32_t id, const Drawing::Shape* shape);

    [[nodiscard]] size_t size() const { return slots_.size() - erased_; }
    [[nodiscard]] uint32_t id_count() const { return uint32_t(slots_.size()); }
    /// The farthest that a length in pixels takes any shape beyond its bounds.
    [[nodiscard]] double pixel_reach() const { return pixel_reach_; }

    /// Calls `use` with the shape, unless it is erased.
    void visit(uint32_t id, auto&& use) const {
        const Slot slot = slots_[id];
        switch (slot.kind) {
            case 0: return use(std::get<0>(shapes_)[slot.index]);
            case 1: return use(std::get<1>(shapes_)[slot.index]);
            case 2: return use(std::get<2>(shapes_)[slot.index]);
            case 3: return use(std::get<3>(shapes_)[slot.index]);
            default: return;
        }
    }

    /// Calls `use(id, shape)` in order, for each shape that may be seen in `box` and for some others. Returns how many
    /// shapes and nodes that took.
    uint64_t each_near(const Box& box, auto&& use) {
        const auto use_id = [&](uint32_t id) { visit(id, [&](const auto& shape) { use(id, shape); }); };
        const SpatialIndex::Found& found = search(box);
        if (!found.everything) {
            for (const uint32_t id : found.ids) use_id(id);
            return found.nodes_visited + found.ids.size();
        }
        const uint32_t count = id_count();
        for (uint32_t id = 0; id < count; ++id) use_id(id);
        return found.nodes_visited + count;
    }

private:
    /// Kinds are numbered as in Drawing::Shape.
    static constexpr uint32_t kinds = 4, erased_kind = kinds;
    static constexpr int index_bits = 29;
    struct Slot {
        uint32_t kind : 32 - index_bits;
        uint32_t index : index_bits;
    };

    Slot keep(const Drawing::Shape& shape);
    const SpatialIndex::Found& search(const Box& box);

    std::tuple<std::vector<Rectangle>, std::vector<Circle>, std::vector<Line>, std::vector<Label>> shapes_;
    std::array<std::vector<uint32_t>, kinds> vacant_;  ///< Places in `shapes_` that can be used again.
    std::vector<Slot> slots_;                          ///< By id.
    size_t erased_ = 0;
    double pixel_reach_ = 0;
    SpatialIndex index_;
};

}  // namespace tessera::canvas
