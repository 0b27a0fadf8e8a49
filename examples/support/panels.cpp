#include "panels.hpp"

#include <algorithm>

namespace example {

using namespace tessera;

namespace {

constexpr int letter_width = 6, letter_height = 7, letters_in_row = 13;
// clang-format off
constexpr std::string_view alphabet[] = {
    " ###  ####   ###  ####  ##### #####  ###  #   #  ###    ### #   # #     #   # ",
    "#   # #   # #   # #   # #     #     #   # #   #   #      #  #  #  #     ## ## ",
    "#   # #   # #     #   # #     #     #     #   #   #      #  # #   #     # # # ",
    "##### ####  #     #   # ####  ####  # ### #####   #      #  ##    #     # # # ",
    "#   # #   # #     #   # #     #     #   # #   #   #      #  # #   #     #   # ",
    "#   # #   # #   # #   # #     #     #   # #   #   #   #  #  #  #  #     #   # ",
    "#   # ####   ###  ####  ##### #      ###  #   #  ###   ##   #   # ##### #   # ",
    "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### ",
    "##  # #   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # ",
    "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  ",
    "# # # #   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   ",
    "#  ## #   # #     # # # # #       #   #   #   # #   # # # #  # #    #    #    ",
    "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ## #   #   #   #     ",
    "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### ",
};
// clang-format on

/// Whether this dot of the text is part of a letter.
bool is_ink(std::string_view text, int x, int y) {
    if (x < 0 || x >= int(text.size()) * letter_width || y < 0 || y >= letter_height) return false;
    const int letter = (text[x / letter_width] | ' ') - 'a';  // In ASCII this bit makes a capital small.
    if (letter < 0 || letter >= 2 * letters_in_row) return false;
    const std::string_view row = alphabet[letter / letters_in_row * letter_height + y];
    return row[letter % letters_in_row * letter_width + x % letter_width] == '#';
}

}  // namespace

Panels::Panels(const Frame& frame, uint32_t columns, uint32_t rows)
    : frame_(frame),
      columns_(columns),
      cell_{frame.target.size().width / columns, frame.target.size().height / rows},
      text_scale_(std::max(std::min(cell_.width, cell_.height) / 160, 1U)),
      bar_height_(std::min(16 * text_scale_, cell_.height / 2)),
      side_(std::max(std::min(cell_.width, cell_.height - bar_height_), 1U)) {}

Origin Panels::corner(size_t panel) const {
    const auto centred = [](uint32_t size, uint32_t room) { return (std::max(room, size) - size) / 2; };
    return {uint32_t(panel % columns_) * cell_.width + centred(side_, cell_.width),
            uint32_t(panel / columns_) * cell_.height + centred(side_ + bar_height_, cell_.height)};
}

Viewport Panels::viewport(size_t panel) const {
    const Origin at = corner(panel);
    return {float(at.x), float(at.y), float(side_), float(side_)};
}

Texture Panels::create_texture(const std::string& label) const {
    return frame_.device.create_texture({.size = {side_, side_}, .format = screen_format, .label = label});
}

void Panels::clear() const {
    auto encoder = frame_.device.create_command_encoder();
    encoder.render_pass({.colors = {{frame_.target, backdrop}}});
    frame_.device.queue().submit(encoder.finish());
}

void Panels::paste(size_t panel, const Texture& picture) const {
    auto encoder = frame_.device.create_command_encoder("paste");
    encoder.copy_texture_to_texture({picture}, {.texture = frame_.target, .origin = corner(panel)}, picture.size());
    frame_.device.queue().submit(encoder.finish());
}

void Panels::caption(size_t panel, std::string_view text) const {
    const Origin at = corner(panel);
    write_bar({at.x, at.y + side_}, text, 0xFF30343E);
}

void Panels::stamp(size_t panel, std::string_view text) const {
    const Origin at = corner(panel);
    write_bar({at.x, at.y + (side_ - std::min(bar_height_, side_)) / 2}, text, 0xFF8C2A30);
}

void Panels::write_bar(Origin at, std::string_view text, uint32_t color) const {
    if (bar_height_ == 0 || side_ <= 2) return;
    const Extent size{side_ - 2, bar_height_};  // The gaps show where a panel ends.
    const int left = (int(size.width / text_scale_) - int(text.size()) * letter_width + 1) / 2;
    const int top = (int(size.height / text_scale_) - letter_height) / 2;
    std::vector<uint32_t> pixels;
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            pixels.push_back(is_ink(text, int(x / text_scale_) - left, int(y / text_scale_) - top) ? 0xFFE4E6EB
                                                                                                   : color);
        }
    }
    frame_.device.queue().write_texture({.texture = frame_.target, .origin = {at.x + 1, at.y}}, pixels, {}, size);
}

}  // namespace example
