#include "canvas/runs.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <new>

#include "canvas/owned.hpp"

namespace tessera::canvas {

namespace {

/// Spaces, digits and marks have no script of their own, and take that of the letter before them.
std::vector<hb_script_t> scripts_of(const std::vector<uint32_t>& line) {
    std::vector<hb_script_t> scripts;
    hb_script_t current = HB_SCRIPT_COMMON;
    for (const uint32_t code_point : line) {
        const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED) {
            if (current == HB_SCRIPT_COMMON) std::ranges::fill(scripts, own);
            current = own;
        }
        scripts.push_back(current);
    }
    return scripts;
}

}  // namespace

std::vector<uint32_t> code_points_of(std::string_view text) {
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), text.data(), int(text.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    std::vector<uint32_t> code_points(count);
    std::transform(infos, infos + count, code_points.begin(),
                   [](const hb_glyph_info_t& info) { return info.codepoint; });
    return code_points;
}

std::vector<Run> runs_of(const std::vector<uint32_t>& line) {
    if (line.empty()) return {};
    std::vector<FriBidiStrIndex> from_the_left(line.size());
    std::vector<FriBidiLevel> levels(line.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_log2vis(line.data(), FriBidiStrIndex(line.size()), &direction, nullptr, nullptr, from_the_left.data(),
                        levels.data()) == 0) {
        throw std::bad_alloc();
    }

    // Stretches are found in the order of the text, since reordering moves marks about within them.
    const std::vector<hb_script_t> scripts = scripts_of(line);
    std::vector<Run> stretches;
    std::vector<size_t> stretch_of(line.size());
    for (uint32_t i = 0; i < line.size(); ++i) {
        if (i == 0 || levels[i] != levels[i - 1] || scripts[i] != scripts[i - 1]) {
            stretches.push_back({i, 0, scripts[i], levels[i] % 2 != 0});
        }
        ++stretches.back().count;
        stretch_of[i] = stretches.size() - 1;
    }
    std::vector<Run> runs;
    for (const FriBidiStrIndex i : from_the_left) {
        const Run& stretch = stretches[stretch_of[i]];
        if (stretch.first == uint32_t(i)) runs.push_back(stretch);
    }
    return runs;
}

}  // namespace tessera::canvas
