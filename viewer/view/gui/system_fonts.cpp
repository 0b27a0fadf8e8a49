#include "view/gui/system_fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <optional>

namespace tessera::viewer {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// All the system's fonts, the most fitting first.
FontSet fonts_like(const char* description) {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    return {FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

/// Nothing for a font that Dear ImGui's rasterizer would abort on, such as one of bitmaps.
std::optional<FontFile> read_font(const FcPattern* pattern) {
    FontFile font;
    FcChar8* path = nullptr;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return std::nullopt;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &font.face);
    font.face &= 0xFFFF;  // The bits above choose among a variable font's styles.

    std::ifstream file(reinterpret_cast<const char*>(path), std::ios::binary | std::ios::ate);
    if (file.tellg() <= 100) return std::nullopt;
    font.bytes.resize(size_t(file.tellg()));
    file.seekg(0).read(reinterpret_cast<char*>(font.bytes.data()), std::streamsize(font.bytes.size()));

    stbtt_fontinfo info;
    const int offset = stbtt_GetFontOffsetForIndex(font.bytes.data(), font.face);
    if (offset < 0 || stbtt_InitFont(&info, font.bytes.data(), offset) == 0) return std::nullopt;
    return font;
}

}  // namespace

std::vector<FontFile> find_fonts(bool bold, std::set<char32_t> characters) {
    const FontSet candidates = fonts_like(bold ? "Roboto,sans\\-serif:bold" : "Roboto,sans\\-serif");
    std::vector<FontFile> fonts;
    characters.insert('a');
    for (int i = 0; candidates && i < candidates->nfont && !characters.empty(); ++i) {
        FcCharSet* coverage = nullptr;
        if (FcPatternGetCharSet(candidates->fonts[i], FC_CHARSET, 0, &coverage) != FcResultMatch) continue;
        const auto is_covered = [&](char32_t character) { return FcCharSetHasChar(coverage, character) != FcFalse; };
        if (std::ranges::none_of(characters, is_covered)) continue;
        if (std::optional<FontFile> font = read_font(candidates->fonts[i])) {
            fonts.push_back(std::move(*font));
            std::erase_if(characters, is_covered);
        }
    }
    return fonts;
}

}  // namespace tessera::viewer
