#include "canvas/layout.hpp"

#include <cmath>
#include <span>

namespace tessera::canvas {

namespace {

/// Returns the line's width.
double set_line(Face& face, std::string_view line, double baseline, std::vector<Glyph>& glyphs) {
    constexpr double tab_stop = 2;
    for (Point pen(0, baseline);;) {
        const size_t tab = line.find('\t');
        const std::vector<uint32_t> column = code_points_of(line.substr(0, tab));
        for (const Run& run : runs_of(column)) pen = face.shape(column, run, pen, glyphs);
        if (tab == std::string_view::npos) return pen.x;
        pen.x = (std::floor(pen.x / tab_stop) + 1) * tab_stop;
        line.remove_prefix(tab + 1);
    }
}

}  // namespace

Layout lay_out(const Font& font, std::string_view text, Point anchor) {
    Face& face = font.face();
    Layout layout;
    for (double baseline = face.ascent();; baseline += face.line_height()) {
        const size_t end = text.find_first_of("\r\n"), first = layout.glyphs.size();
        const double width = set_line(face, text.substr(0, end), baseline, layout.glyphs);
        for (Glyph& glyph : std::span(layout.glyphs).subspan(first)) glyph.pen.x -= anchor.x * width;
        layout.size = {std::max(layout.size.x, width), baseline + face.descent()};
        if (end == std::string_view::npos) break;
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    for (Glyph& glyph : layout.glyphs) {
        glyph.pen.y -= anchor.y * layout.size.y;
        layout.ink.include({glyph.pen + glyph.ink.min, glyph.pen + glyph.ink.max});
    }
    return layout;
}

}  // namespace tessera::canvas
