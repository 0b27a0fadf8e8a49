// One font, through FreeType and HarfBuzz. Lengths are in ems, and y runs down.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "canvas/bitmap.hpp"
#include "canvas/box.hpp"
#include "canvas/runs.hpp"

// NOLINTBEGIN(readability-identifier-naming): the libraries' own names.
struct FT_LibraryRec_;
struct FT_FaceRec_;
struct FT_GlyphSlotRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace tessera::canvas {

struct Glyph {
    uint32_t id = 0;
    float darkness = 0;  ///< The share of `ink` that the outline fills.
    Point pen{0};
    Box ink;  ///< From the pen.
};

class Face {
public:
    Face(const std::filesystem::path& path, int index);

    /// Never used again for another face.
    [[nodiscard]] uint32_t serial() const { return serial_; }
    [[nodiscard]] double ascent() const;
    [[nodiscard]] double descent() const;
    [[nodiscard]] double line_height() const;

    /// Appends those of the run's glyphs that have ink, and returns where it leaves the pen.
    Point shape(const std::vector<uint32_t>& line, const Run& run, Point pen, std::vector<Glyph>& glyphs);
    /// This is slow: about a millisecond at 32 texels to the em, and ten at 512.
    Bitmap distance_field(uint32_t glyph, int texels_per_em);

private:
    /// Null if the glyph has no outline, or a broken one.
    FT_GlyphSlotRec_* load_outline(uint32_t glyph, int pixels_per_em);
    const Glyph& measured(uint32_t glyph);

    uint32_t serial_;
    std::mutex mutex_;
    std::shared_ptr<FT_LibraryRec_> library_;
    std::shared_ptr<FT_FaceRec_> outlines_;
    std::shared_ptr<hb_font_t> shaper_;
    std::unordered_map<uint32_t, Glyph> measured_;
};

}  // namespace tessera::canvas
