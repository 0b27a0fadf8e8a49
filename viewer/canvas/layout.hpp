// Text as placed glyphs.
#pragma once

#include <vector>

#include "canvas/face.hpp"
#include "canvas/shapes.hpp"

namespace tessera::canvas {

/// In ems from the anchor, with y down.
struct Layout {
    std::vector<Glyph> glyphs;
    Point size{0};
    Box ink;
};

Layout lay_out(const Font& font, std::string_view text, Point anchor);

/// A Text that is ready to be drawn any number of times.
struct Label {
    explicit Label(const Text& text)
        : font(text.font),
          layout(lay_out(text.font, text.text, text.anchor)),
          position(text.position),
          size(text.size),
          color(text.color) {}

    Font font;
    Layout layout;
    Point position;
    Length size;
    Color color;
};

}  // namespace tessera::canvas
