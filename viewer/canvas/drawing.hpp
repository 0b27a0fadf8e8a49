#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "canvas/shapes.hpp"

namespace tessera::canvas {

class Store;

/// Shapes that are kept from frame to frame, under a spatial index: drawing it costs what the shapes in view cost.
/// One thread at a time may use it.
class Drawing {
public:
    /// Counts from 0 in the order of adding, which is the order of painting.
    using Id = uint32_t;
    using Shape = std::variant<Rectangle, Circle, Line, Text>;

    Drawing();
    Drawing(Drawing&&) noexcept;
    Drawing& operator=(Drawing&&) noexcept;
    ~Drawing();

    Id add(const Shape& shape);
    /// The new shape takes the old one's place in the order. These two throw Error for an id that add() did not give.
    void replace(Id id, const Shape& shape);
    void erase(Id id);

    /// Not counting erased shapes.
    [[nodiscard]] size_t size() const;
    /// Around all shapes, taking lengths in pixels as zero. It looks at each one.
    [[nodiscard]] Box bounds() const;
    /// The shapes whose own such bounds touch `box`, in the order of painting.
    [[nodiscard]] std::vector<Id> find(const Box& box);

private:
    friend class Painter;
    std::unique_ptr<Store> store_;
};

}  // namespace tessera::canvas
