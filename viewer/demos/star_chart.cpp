#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <tessera/simd/scalar_math.hpp>

#include "demos/scenes.hpp"

namespace tessera::demos {

namespace {

using namespace canvas;

constexpr int columns = 20, rows = 10;

struct Star {
    Point place;
    double radius;
};

/// A named star among eight lesser ones.
struct Group {
    Star chief;
    std::array<Star, 8> others;
    uint32_t hue;
};

Group make_group(int column, int row, Dice& dice) {
    constexpr uint32_t hues[] = {0x4CC9F0, 0x4895EF, 0x8E7DFF, 0xD65DB1, 0xFF6F91, 0xFF9671, 0xFFC75F};
    const Point cell{column + 0.85 + dice(-0.25, 0.25), row + 0.55 + column % 2 * 0.45 + dice(-0.12, 0.12)};
    const Point place = cell * world_size / Point(columns + 0.7, rows + 0.55);
    const double tint = (place.x + place.y) / (world_size.x + world_size.y) * 7 + dice(-0.6, 0.6);
    Group group{{place, dice(6, 14)}, {}, hues[std::clamp(int(tint), 0, 6)]};
    for (Star& star : group.others) {
        const auto angle = float(dice(0, 6.283));
        const double orbit = dice(24, 54);
        star = {place + orbit * Point(exact::cos(angle), 0.8 * exact::sin(angle)), dice(2, 9)};
    }
    return group;
}

std::string name_of(size_t group) {
    constexpr std::string_view letters[] = {"α", "β", "γ", "δ", "ε", "ζ", "η", "θ", "λ", "ω"};
    constexpr std::string_view constellations[] = {"Andromedae",  "Aquilae",   "Aurigae",  "Boötis", "Carinae",
                                                   "Cassiopeiae", "Centauri",  "Cephei",   "Cygni",  "Draconis",
                                                   "Eridani",     "Geminorum", "Herculis", "Leonis", "Lyrae",
                                                   "Orionis",     "Pegasi",    "Persei",   "Tauri",  "Virginis"};
    return fmt::format("{} {}", letters[group % rows], constellations[(group / rows + 7 * (group % rows)) % columns]);
}

}  // namespace

Drawing star_chart(const Font& font) {
    Dice dice;
    std::vector<Group> groups;
    groups.reserve(size_t{columns} * rows);
    for (int i = 0; i < columns * rows; ++i) groups.push_back(make_group(i / rows, i % rows, dice));

    Drawing drawing;
    for (size_t i = 0; i < groups.size(); ++i) {
        const Group& group = groups[i];
        const Group& neighbour = groups[i + rows < groups.size() ? i + rows : i - rows];
        drawing.add(Line{group.chief.place, neighbour.chief.place, 3, rgb(group.hue, 90)});
        for (size_t k = 0; k < 4; ++k) {
            drawing.add(Line{group.chief.place, group.others[k].place, 1.5, rgb(group.hue, 170)});
        }
    }
    for (const Group& group : groups) {
        drawing.add(Circle{group.chief.place, 3 * group.chief.radius, rgb(group.hue, 40)});
        for (const Star& star : group.others) drawing.add(Circle{star.place, star.radius, rgb(group.hue, 190)});
        drawing.add(Circle{group.chief.place, group.chief.radius, rgb(0xFFF6E0)});
    }
    for (size_t i = 0; i < groups.size(); ++i) {
        const Star& star = groups[i].chief;
        drawing.add(Text{font, name_of(i), star.place + Point(0, star.radius + 2), 14, rgb(0xFFFFFF), {0.5, 0}});
    }
    return drawing;
}

}  // namespace tessera::demos
