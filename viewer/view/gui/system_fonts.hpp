#pragma once

#include <cstdint>
#include <set>
#include <vector>

namespace tessera::viewer {

struct FontFile {
    std::vector<uint8_t> bytes{};
    int face = 0;  ///< In a collection.
};

/// The panel's typeface, and after it as many others as it takes to show these characters too. Dear ImGui can read
/// each. There are none on a system without fonts.
std::vector<FontFile> find_fonts(bool bold, std::set<char32_t> characters);

}  // namespace tessera::viewer
