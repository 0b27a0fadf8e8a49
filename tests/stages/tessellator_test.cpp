// The tessellator by itself, against Vulkan's "Tessellation" chapter.
#include "pipeline/executor/geometry/tessellator.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

using executor::Tessellator;

constexpr int32_t unit = Tessellator::unit;
constexpr std::array spacings{Spacing::Equal, Spacing::FractionalOdd, Spacing::FractionalEven};
constexpr std::array domains{Domain::Triangles, Domain::Quads, Domain::Isolines};

int segments_at(float level, Spacing spacing) {
    const bool odd = spacing == Spacing::FractionalOdd;
    int count = spacing == Spacing::FractionalEven ? 2 : 1;
    while (float(count) < level && count < (odd ? 63 : 64)) count += spacing == Spacing::Equal ? 1 : 2;
    return count;
}

struct Counts {
    size_t points, primitives;
};

Counts expected_counts(Domain domain, Spacing spacing, const Levels& levels) {
    std::array<size_t, 6> n{};
    for (size_t i = 0; i < n.size(); ++i) n[i] = segments_at(levels[i], spacing);
    if (domain == Domain::Isolines) {
        const size_t lines = segments_at(levels[0], Spacing::Equal);
        return {lines * (n[1] + 1), lines * n[1]};
    }
    const bool quad = domain == Domain::Quads;
    const size_t border = n[0] + n[1] + n[2] + (quad ? n[3] : 0);
    const bool undivided = quad ? border + n[4] + n[5] == 6 : border + n[4] == 4;
    for (size_t i = 4; i < 6; ++i) n[i] = std::max<size_t>(n[i], segments_at(1.001F, spacing));
    size_t inside = quad ? (n[4] - 1) * (n[5] - 1) : 0;
    for (int side = int(n[4]) - 2; !quad && side >= 0; side -= 2) inside += side == 0 ? 1 : 3 * side;
    if (undivided) inside = 0;
    return {border + inside, border + 2 * inside - 2};  // Euler's formula
}

std::vector<Levels> many_levels() {
    std::vector<Levels> all;
    const auto notable = {0.25F, 1.0F,  1.000001F, 1.5F,  2.0F,  2.00001F, 2.5F,  3.0F,  3.00001F, 4.0F, 4.00001F,
                          5.0F,  7.25F, 16.0F,     62.0F, 62.5F, 63.0F,    63.5F, 64.0F, 65.0F,    1e30F};
    for (const float level : notable) {
        all.push_back(all_at(level));
        all.push_back({level, 1, 1, 1, 1, 1});
        all.push_back({1, 1, 1, 1, level, 1});
        all.push_back({1, 1, 1, 1, 1, level});
        all.push_back({level, level, level, level, not_a_number, -3});
    }
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        for (float& level : all.emplace_back()) level = random.one_in(4) ? random.pick(notable) : random.real(0.5F, 12);
    }
    return all;
}

std::string name_of(const TessellationState& state, const Levels& levels) {
    std::string name =
        "domain " + std::to_string(int(state.domain)) + ", spacing " + std::to_string(int(state.spacing));
    for (const float level : levels) name += ", " + std::to_string(level);
    return name;
}

/// Twice the area of each triangle, positive if it is counter-clockwise.
std::vector<int64_t> doubled_areas(const Tessellator& made) {
    const int32_t *const u = made.u().data(), *const v = made.v().data();
    std::vector<int64_t> areas(made.corners().size() / 3);
    const uint32_t* c = made.corners().data();
    for (int64_t& area : areas) {
        area = int64_t{u[c[1]] - u[c[0]]} * (v[c[2]] - v[c[0]]) - int64_t{u[c[2]] - u[c[0]]} * (v[c[1]] - v[c[0]]);
        c += 3;
    }
    return areas;
}

/// How far along an edge its points lie, in order. The edges are numbered as their outer levels.
std::vector<int32_t> points_on_edge(const Tessellator& made, Domain domain, size_t edge) {
    std::vector<int32_t> found;
    for (size_t i = 0; i < made.u().size(); ++i) {
        const int32_t u = made.u()[i], v = made.v()[i];
        const std::array distance{u, v, domain == Domain::Quads ? unit - u : unit - u - v, unit - v};
        if (distance.at(edge) == 0) found.push_back(edge % 2 == 0 ? v : u);
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

TEST_CASE("tessellator: counts of points and primitives") {
    Tessellator made;
    for (const Levels& levels : many_levels()) {
        for (int i = 0; i < 18; ++i) {
            const TessellationState state{domains[i % 3], spacings[i / 3 % 3], FrontFace::Ccw, i >= 9};
            INFO(name_of(state, levels));
            const Counts expected = expected_counts(state.domain, state.spacing, levels);
            REQUIRE(made.tessellate(state, levels));
            CHECK(made.u().size() == expected.points);
            CHECK(made.corners().size() ==
                  (state.point_mode ? expected.points : expected.primitives * vertices_per_primitive(state)));
        }
    }
}

TEST_CASE("tessellator: triangles of one winding tile the domain") {
    Tessellator made;
    for (const Levels& levels : many_levels()) {
        for (int i = 0; i < 12; ++i) {
            const TessellationState state{domains[i % 2], spacings[i / 2 % 3], i < 6 ? FrontFace::Ccw : FrontFace::Cw};
            INFO(name_of(state, levels));
            REQUIRE(made.tessellate(state, levels));
            int64_t total = 0, smallest = INT64_MAX;
            for (const int64_t area : doubled_areas(made)) {
                total += i < 6 ? area : -area;
                smallest = std::min(smallest, i < 6 ? area : -area);
            }
            CHECK(total == int64_t{unit} * unit * (state.domain == Domain::Quads ? 2 : 1));
            // A fractional level can make segments of no length.
            CHECK(smallest >= (state.spacing == Spacing::Equal ? 1 : 0));
        }
    }
}

TEST_CASE("tessellator: each edge inside the domain joins two triangles") {
    Tessellator made;
    Random random(2);
    for (int i = 0; i < 120; ++i) {
        Levels levels;
        for (float& level : levels) level = random.real(0.5F, 10);
        const TessellationState state{domains[i % 2], spacings[i % 3]};
        INFO(name_of(state, levels));
        REQUIRE(made.tessellate(state, levels));
        std::set<std::pair<uint32_t, uint32_t>> edges;
        const std::span corners = made.corners();
        for (size_t c = 0; c < corners.size(); ++c) edges.emplace(corners[c], corners[c / 3 * 3 + (c + 1) % 3]);
        CHECK(edges.size() == corners.size());
        int open = 0;
        for (const auto& [from, to] : edges) open += edges.contains({to, from}) ? 0 : 1;
        for (int edge = 0; edge < 3 + i % 2; ++edge) open -= segments_at(levels[edge], state.spacing);
        CHECK(open == 0);
    }
}

TEST_CASE("tessellator: an edge depends on its own level alone, and is symmetric") {
    Tessellator made, isoline;
    Random random(3);
    for (int i = 0; i < 300; ++i) {
        Levels levels;
        for (float& level : levels) level = random.real(1.1F, i < 270 ? 12 : 70);
        const TessellationState state{domains[i % 2], spacings[i % 3]};
        INFO(name_of(state, levels));
        REQUIRE(made.tessellate(state, levels));
        for (int edge = 0; edge < 3 + i % 2; ++edge) {
            const std::vector<int32_t> points = points_on_edge(made, state.domain, edge);
            CHECK(points.size() == segments_at(levels[edge], state.spacing) + 1);
            CHECK(
                std::equal(points.begin(), points.end(), points.rbegin(), [](int a, int b) { return a + b == unit; }));
            REQUIRE(isoline.tessellate({Domain::Isolines, state.spacing}, {1, levels[edge]}));
            CHECK(std::ranges::equal(points, isoline.u()));
        }
    }
}

TEST_CASE("tessellator: two segments grow with a fractional level, and the rest are equal") {
    Tessellator made;
    for (const Spacing spacing : spacings) {
        int last_count = 0, last_short = 0;
        for (int eighths = 16; eighths <= 8 * 63; ++eighths) {
            const float level = float(eighths) / 8;
            INFO(name_of({Domain::Isolines, spacing}, {level}));
            REQUIRE(made.tessellate({Domain::Isolines, spacing}, {1, level}));
            std::vector<int> lengths;
            for (size_t p = 1; p < made.u().size(); ++p) lengths.push_back(made.u()[p] - made.u()[p - 1]);
            std::ranges::sort(lengths);
            const int count = int(lengths.size());
            // Rounding each point to a whole unit moves a length by up to one.
            const bool all_equal = spacing == Spacing::Equal || level == float(count);
            CHECK(lengths.back() - lengths[all_equal ? 0 : 2] <= 2);
            CHECK(lengths[1] - lengths[0] <= 1);
            if (spacing != Spacing::Equal && count == last_count) CHECK(lengths[0] > last_short);
            last_count = count, last_short = lengths[0];
        }
    }
}

TEST_CASE("tessellator: inner levels and isolines run along the right axes") {
    Tessellator made;
    const auto distinct = [](std::span<const int32_t> values) { return std::set(values.begin(), values.end()); };
    const std::set halves{0, unit / 2, unit}, quarters{0, unit / 4, unit / 2, 3 * unit / 4, unit};
    REQUIRE(made.tessellate({Domain::Quads}, {1, 1, 1, 1, 4, 2}));
    CHECK(distinct(made.u()) == quarters);
    CHECK(distinct(made.v()) == halves);
    REQUIRE(made.tessellate({Domain::Isolines}, {2, 4}));
    CHECK(distinct(made.u()) == quarters);
    CHECK(distinct(made.v()) == std::set{0, unit / 2});
}

TEST_CASE("tessellator: a triangle's inner corners lie on the perpendiculars through its edges' points") {
    Tessellator made;
    REQUIRE(made.tessellate({}, {1, 1, 1, 0, 3, 0}));
    REQUIRE(made.u().size() == 6);
    for (size_t i = 3; i < 6; ++i) {
        std::array weights{made.u()[i], made.v()[i], unit - made.u()[i] - made.v()[i]};
        std::ranges::sort(weights);
        CHECK(std::abs(weights[0] - unit * 2 / 9) <= 2);
        CHECK(weights[1] == weights[0]);
    }
}

TEST_CASE("tessellator: only the domain's own outer levels drop a patch") {
    Tessellator made;
    for (const auto& [domain, used] : {std::pair(Domain::Triangles, 3), {Domain::Quads, 4}, {Domain::Isolines, 2}}) {
        for (const float bad : {0.0F, -0.0F, -1.0F, not_a_number}) {
            for (int i = 0; i < 6; ++i) {
                Levels levels = all_at(3);
                levels[i] = bad;
                CHECK(made.tessellate({domain}, levels) == (i >= used));
            }
        }
    }
}

}  // namespace tessera::test
