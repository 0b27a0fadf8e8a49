#include "canvas/face.hpp"

#include <freetype/freetype.h>
#include <freetype/ftbbox.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <hb-ft.h>

#include <atomic>
#include <numeric>
#include <tessera/error.hpp>

#include "canvas/owned.hpp"

namespace tessera::canvas {

namespace {

/// FreeType and HarfBuzz count in 64ths.
constexpr int subunits = 64;

uint32_t next_serial() {
    static std::atomic<uint32_t> count;
    return count++;
}

std::shared_ptr<FT_LibraryRec_> start_freetype() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw Error("FreeType cannot start");
    for (const char* renderer : {"sdf", "bsdf"}) FT_Property_Set(library, renderer, "spread", &field_spread);
    return {library, FT_Done_FreeType};
}

std::shared_ptr<FT_FaceRec_> open_outlines(FT_Library library, const std::filesystem::path& path, int index) {
    const auto failure = [&](const char* cause) {
        return Error("cannot use the font " + path.string() + ": " + cause);
    };
    FT_Face opened = nullptr;
    const FT_Error error = FT_New_Face(library, path.c_str(), std::max(index, 0), &opened);
    if (error == FT_Err_Cannot_Open_Resource) throw failure("the file cannot be opened");
    if (error != 0) throw failure(index > 0 ? "the file has no font of that index" : "it is damaged, or is not a font");
    std::shared_ptr<FT_FaceRec_> face(opened, FT_Done_Face);
    // At this size, shaping works in the font's own units and rounds nothing.
    if (!FT_IS_SCALABLE(face) || FT_Set_Pixel_Sizes(opened, 0, face->units_per_EM) != 0) {
        throw failure("it has no outlines");
    }
    return face;
}

/// Nothing for a null slot.
Bitmap rendered(FT_GlyphSlot slot, FT_Render_Mode mode) {
    if (slot == nullptr || FT_Render_Glyph(slot, mode) != 0) return {};
    Bitmap bitmap{{slot->bitmap.width, slot->bitmap.rows}, {slot->bitmap_left, -slot->bitmap_top}, {}};
    for (ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
        const uint8_t* const row = slot->bitmap.buffer + y * slot->bitmap.pitch;
        bitmap.texels.insert(bitmap.texels.end(), row, row + bitmap.size.x);
    }
    return bitmap;
}

/// The centre of a texel that is wholly inside or outside is half a texel from the outline, or more.
bool agrees_with_coverage(const Bitmap& field, const Bitmap& coverage) {
    if (field.texels.empty()) return false;
    constexpr int nearly_half_a_texel = field_edge / field_spread * 2 / 5;
    for (int y = 0; y < coverage.size.y; ++y) {
        for (int x = 0; x < coverage.size.x; ++x) {
            const int covered = coverage.at({x, y});
            const int depth = field.at(glm::ivec2(x, y) + coverage.corner - field.corner) - field_edge;
            if ((covered >= 254 && depth < nearly_half_a_texel) || (covered == 0 && depth > 0)) return false;
        }
    }
    return true;
}

}  // namespace

Face::Face(const std::filesystem::path& path, int index)
    : serial_(next_serial()),
      library_(start_freetype()),
      outlines_(open_outlines(library_.get(), path, index)),
      shaper_(hb_ft_font_create_referenced(outlines_.get()), hb_font_destroy) {
    hb_ft_font_set_load_flags(shaper_.get(), FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
}

double Face::ascent() const { return double(outlines_->ascender) / outlines_->units_per_EM; }
double Face::descent() const { return -double(outlines_->descender) / outlines_->units_per_EM; }
double Face::line_height() const { return double(outlines_->height) / outlines_->units_per_EM; }

Point Face::shape(const std::vector<uint32_t>& line, const Run& run, Point pen, std::vector<Glyph>& glyphs) {
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_codepoints(buffer.get(), line.data(), int(line.size()), run.first, int(run.count));
    // No language is set, so the process's locale does not choose among a font's forms.
    hb_buffer_set_script(buffer.get(), hb_script_t(run.script));
    hb_buffer_set_direction(buffer.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);

    const std::scoped_lock lock(mutex_);
    hb_shape(shaper_.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const Point to_ems = Point(1, -1) / double(subunits * outlines_->units_per_EM);
    for (unsigned i = 0; i < count; ++i) {
        Glyph glyph = measured(infos[i].codepoint);
        glyph.pen = pen + Point(places[i].x_offset, places[i].y_offset) * to_ems;
        if (glyph.darkness > 0) glyphs.push_back(glyph);
        pen += Point(places[i].x_advance, places[i].y_advance) * to_ems;
    }
    return pen;
}

Bitmap Face::distance_field(uint32_t glyph, int texels_per_em) {
    const std::scoped_lock lock(mutex_);
    Bitmap field = rendered(load_outline(glyph, texels_per_em), FT_RENDER_MODE_SDF);
    FT_GlyphSlot slot = load_outline(glyph, texels_per_em);
    if (agrees_with_coverage(field, rendered(slot, FT_RENDER_MODE_NORMAL))) return field;
    // FreeType takes contours that overlap, as in "ç" or a variable font, for edges. It gets them right when it starts
    // from the coverage that the slot now holds, which is less exact and for large fields much slower.
    return rendered(slot, FT_RENDER_MODE_SDF);
}

FT_GlyphSlot Face::load_outline(uint32_t glyph, int pixels_per_em) {
    FT_GlyphSlot slot = outlines_->glyph;
    if (FT_Load_Glyph(outlines_.get(), glyph, FT_LOAD_NO_SCALE) != 0) return nullptr;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE || slot->outline.n_points == 0) return nullptr;
    const FT_Fixed scale = FT_DivFix(pixels_per_em * subunits, outlines_->units_per_EM);
    const FT_Matrix matrix{scale, 0, 0, scale};
    FT_Outline_Transform(&slot->outline, &matrix);
    return slot;
}

const Glyph& Face::measured(uint32_t glyph) {
    constexpr int size = 64;
    const auto [entry, is_new] = measured_.try_emplace(glyph);
    Glyph& result = entry->second;
    FT_GlyphSlot slot = is_new ? load_outline(glyph, size) : nullptr;
    FT_BBox box{};
    if (slot == nullptr || FT_Outline_Get_BBox(&slot->outline, &box) != 0) return result;

    const std::vector<uint8_t> coverage = rendered(slot, FT_RENDER_MODE_NORMAL).texels;
    const double area = std::accumulate(coverage.begin(), coverage.end(), 0.0) / (255 * size * size);
    result.id = glyph;
    result.ink = {Point(box.xMin, -box.yMax) / double(size * subunits),
                  Point(box.xMax, -box.yMin) / double(size * subunits)};
    if (area > 0) result.darkness = float(std::min(area / (result.ink.size().x * result.ink.size().y), 1.0));
    return result;
}

}  // namespace tessera::canvas
