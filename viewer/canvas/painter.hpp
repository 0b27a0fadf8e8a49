#pragma once

#include <optional>
#include <tessera/resources.hpp>

#include "canvas/camera.hpp"
#include "canvas/drawing.hpp"
#include "canvas/shapes.hpp"

namespace tessera::canvas {

class Placer;

struct Counts {
    uint64_t objects = 0;   ///< Shapes given, alone or in drawings.
    uint64_t examined = 0;  ///< Shapes and nodes of spatial indices that were compared with the view.
    uint64_t visible = 0;   ///< Shapes submitted.
    uint64_t draw_calls = 0;

    bool operator==(const Counts&) const = default;
};

/// Takes the shapes of one frame. Later ones paint over earlier ones, and those of one kind in a row share a draw call.
class Painter {
public:
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    /// For the shapes that follow. A frame starts with the default camera, whose units are pixels. Throws Error if the
    /// camera is not valid.
    void set_camera(const Camera& camera);
    /// Keeps the shapes that follow inside these pixels; without any, inside the target.
    void set_clip(const std::optional<Box>& clip);

    void draw(const Rectangle& rectangle);
    void draw(const Circle& circle);
    void draw(const Line& line);
    void draw(const Text& text);
    /// Draws what is in view of it, after bringing its index up to date.
    void draw(Drawing& drawing);

    /// The target's.
    [[nodiscard]] Point size() const { return size_; }
    /// So far.
    [[nodiscard]] Counts counts() const;

private:
    friend class Canvas;
    Painter(Placer& placer, Extent size);
    void count(bool visible);

    Placer& placer_;
    Point size_;
    Counts counts_;
};

}  // namespace tessera::canvas
