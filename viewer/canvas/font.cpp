#include "canvas/font.hpp"

#include <fontconfig/fontconfig.h>

#include <tessera/error.hpp>

#include "canvas/face.hpp"
#include "canvas/layout.hpp"
#include "canvas/owned.hpp"

namespace tessera::canvas {

namespace {

using Pattern = Owned<FcPattern, FcPatternDestroy>;

Pattern best_match(const std::string& family, FontStyle style) {
    const Pattern wanted(FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, family.c_str(), FC_WEIGHT, FcTypeInteger,
                                        style.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT, FcTypeInteger,
                                        style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, FC_SCALABLE, FcTypeBool,
                                        FcTrue, nullptr));
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    return Pattern(FcFontMatch(nullptr, wanted.get(), &result));
}

/// Fontconfig always offers something, but another family would silently give another picture.
bool belongs_to(const FcPattern* font, const std::string& family) {
    if (family == "sans-serif" || family == "serif" || family == "monospace") return true;
    FcChar8* name = nullptr;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; ++i) {
        if (FcStrCmpIgnoreCase(name, reinterpret_cast<const FcChar8*>(family.c_str())) == 0) return true;
    }
    return false;
}

}  // namespace

Font Font::system(const std::string& family, FontStyle style) {
    const Pattern font = best_match(family, style);
    FcChar8* file = nullptr;
    if (!font || !belongs_to(font.get(), family) ||
        FcPatternGetString(font.get(), FC_FILE, 0, &file) != FcResultMatch) {
        throw Error("the font family \"" + family + "\" is not installed; `fc-list : family` shows those that are");
    }
    int index = 0;
    FcPatternGetInteger(font.get(), FC_INDEX, 0, &index);
    return from_file(reinterpret_cast<const char*>(file), index);
}

Font Font::from_file(const std::filesystem::path& path, int index) { return Font(std::make_shared<Face>(path, index)); }

TextMetrics Font::measure(std::string_view text, double size) const {
    return {lay_out(*this, text, Point(0)).size * size, face_->ascent() * size};
}

}  // namespace tessera::canvas
