#include "view/gui/fonts.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace tessera::viewer {
namespace {

constexpr float font_points = 15;
constexpr ImWchar last_latin = 0xFF;

/// First and last characters in pairs, ended by a zero.
std::vector<ImWchar> ranges_of(const std::set<char32_t>& beyond_latin) {
    std::vector<ImWchar> ranges{' ', last_latin};
    for (const char32_t character : beyond_latin) ranges.insert(ranges.end(), 2, ImWchar(character));
    ranges.push_back(0);
    return ranges;
}

}  // namespace

struct Fonts::Sources {
    std::vector<ImWchar> ranges;
    std::vector<FontFile> regular;
    std::vector<FontFile> bold;
};

Fonts::Fonts() = default;
Fonts::~Fonts() = default;

void Fonts::need(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return uint8_t(c) < 0x80; }) || !seen_.emplace(text).second) return;
    ImFontGlyphRangesBuilder characters;
    characters.AddText(text.data(), text.data() + text.size());
    for (char32_t character = last_latin + 1; character < IM_UNICODE_CODEPOINT_MAX; ++character) {
        if (characters.GetBit(character) && beyond_latin_.insert(character).second) complete_ = false;
    }
}

std::optional<Image> Fonts::update(float scale) {
    if (complete_ && scale == scale_) return std::nullopt;
    complete_ = true;
    scale_ = scale;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    sources_ = std::make_unique<Sources>(
        Sources{ranges_of(beyond_latin_), find_fonts(false, beyond_latin_), find_fonts(true, beyond_latin_)});
    add(sources_->regular);
    bold_ = add(sources_->bold);

    uint8_t* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
    return Image{uint32_t(width), uint32_t(height), Format::R8Unorm, {pixels, pixels + width * height}};
}

ImFont* Fonts::add(std::vector<FontFile>& files) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(font_points * scale_);
    if (files.empty()) return atlas.AddFontDefault(&config);

    config.FontDataOwnedByAtlas = false;
    ImFont* font = nullptr;
    for (FontFile& file : files) {
        config.FontNo = file.face;
        config.MergeMode = font != nullptr;
        font = atlas.AddFontFromMemoryTTF(file.bytes.data(), int(file.bytes.size()), config.SizePixels, &config,
                                          sources_->ranges.data());
    }
    return font;
}

}  // namespace tessera::viewer
