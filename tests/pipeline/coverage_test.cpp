// Which samples triangles cover, compared exactly with the oracle.
#include <algorithm>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

using glm::vec2;
using Corners = std::array<vec2, 3>;

struct Setting {
    uint32_t width = 128;
    uint32_t height = 128;
    Viewport viewport{0, 0, float(width), float(height)};
    Rect scissor{0, 0, width, height};
    Rect seen = scissor;  ///< What the viewport and the scissor leave.
};

/// Draws `count` triangles, each of which adds its own whole number to what it covers, and counts the wrong sums.
int wrong_samples(const Setting& setting, int samples, int count, Random& random,
                  const std::function<Corners()>& make) {
    const Pixels pixels{setting.viewport.width, std::abs(setting.viewport.height)};
    Draw draw{.viewport = setting.viewport, .scissor = setting.scissor};
    std::vector<double> sums(size_t{setting.width} * setting.height * samples);
    for (int i = 0; i < count; ++i) {
        const auto weight = float(random.between(1, 1000));
        Triangle triangle;
        for (int k = 0; const vec2 corner : make()) {
            draw.vertices.push_back(
                {pixels(corner.x, corner.y, 0.5F, random.pick({0.25F, 1.0F, 8.0F})), glm::vec4(weight)});
            triangle[k++] = to_window(draw.vertices.back().position, setting.viewport);
        }
        rasterize(triangle, setting.seen, samples,
                  [&](int x, int y, int s) { sums[(y * setting.width + x) * samples + s] += weight; });
    }
    CHECK(std::ranges::max(sums) > 0);
    const Image drawn = render(summing(draw, setting.width, setting.height, samples)).color_samples();
    return count_pixels(drawn, [&](int x, int y) { return texel(drawn, x, y).r != sums[y * drawn.width + x]; });
}

void check_exact(uint32_t seeds, int count, const std::function<Corners(Random&)>& make, const Setting& setting = {}) {
    for (uint32_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CHECK(wrong_samples(setting, seed % 2 == 0 ? 1 : 4, count, random, [&] { return make(random); }) == 0);
    }
}

Corners within(Random& random, vec2 low, vec2 high, float step = 1.0F / 256) {
    return {grid_point(random, low, high, step), grid_point(random, low, high, step),
            grid_point(random, low, high, step)};
}

Corners any_size(Random& random, vec2 extent) {
    const vec2 middle = grid_point(random, vec2(0), extent);
    const float reach = random.pick({1.0F, 6.0F, 30.0F, 200.0F});
    return within(random, middle - reach, middle + reach, random.pick({1.0F / 256, 0.125F, 0.5F}));
}

constexpr vec2 guard_band_low(-7168), guard_band_high(23552);

}  // namespace

TEST_CASE("the oracle follows the top-left rule") {
    // A right triangle whose three edges all run through pixel centres.
    const auto covered = [](const Triangle& triangle) {
        std::string rows = "....|....|....|....";
        rasterize(triangle, {0, 0, 4, 4}, 1, [&](int x, int y, int) { rows[5 * y + x] = '#'; });
        return rows;
    };
    const glm::dvec4 a(0.5, 0.5, 0, 1), b(3.5, 0.5, 0, 1), c(0.5, 3.5, 0, 1), d(3.5, 3.5, 0, 1);
    CHECK(covered({a, b, c}) == "###.|##..|#...|....");
    CHECK(covered({a, c, b}) == "###.|##..|#...|....");
    CHECK(covered({b, c, d}) == "....|..#.|.##.|....");
}

TEST_CASE("coverage: random triangles") {
    check_exact(12, 150, [](Random& random) { return within(random, vec2(-20), vec2(148)); });
}

TEST_CASE("coverage: edges and corners on sample positions") {
    check_exact(12, 1500, [](Random& random) {
        const vec2 low = grid_point(random, vec2(-8), vec2(128), 1);
        return within(random, low, low + random.pick({2.0F, 5.0F, 12.0F}), random.pick({0.125F, 0.5F}));
    });
}

TEST_CASE("coverage: tiny triangles") {
    check_exact(8, 10000, [](Random& random) {
        const vec2 middle = grid_point(random, vec2(0), vec2(128), 0.125F);
        const float reach = random.pick({1.0F / 256, 1.0F / 32, 1.0F});
        return within(random, middle - reach, middle + reach);
    });
}

TEST_CASE("coverage: corners snap to the nearest subpixel, and ties to the even one") {
    check_exact(8, 10000, [](Random& random) {
        const vec2 middle = grid_point(random, vec2(0), vec2(128), 0.125F);
        return within(random, middle - 0.01F, middle + 0.01F, 1.0F / 1024);
    });
}

TEST_CASE("coverage: thin triangles") {
    check_exact(12, 200, [](Random& random) {
        const Corners ends = within(random, vec2(-100), vec2(228), random.pick({1.0F / 256, 0.5F}));
        const float width = random.pick({1.0F / 256, 0.05F, 0.6F});
        return Corners{ends[0], ends[1], ends[1] + grid_point(random, vec2(-width), vec2(width))};
    });
}

TEST_CASE("coverage: huge triangles, to the ends of the guard band") {
    check_exact(8, 60, [](Random& random) {
        Corners corners = within(random, guard_band_low, guard_band_high);
        if (random.one_in(2)) corners[0] = grid_point(random, vec2(0), vec2(128));
        if (random.one_in(4)) corners[1].x = random.pick({guard_band_low.x, guard_band_high.x});
        return corners;
    });
}

TEST_CASE("coverage: edges that cross the target from far away on both sides") {
    check_exact(12, 60, [](Random& random) {
        const vec2 through = grid_point(random, vec2(0), vec2(128), 0.125F),
                   way = grid_point(random, vec2(-7000), vec2(7000));
        const vec2 sliver = through + way + grid_point(random, vec2(-2), vec2(2));
        return Corners{through - way, through + way,
                       random.one_in(2) ? sliver : grid_point(random, guard_band_low, guard_band_high)};
    });
}

TEST_CASE("coverage: targets of odd sizes") {
    for (const glm::uvec2 size : {glm::uvec2(1, 1), {1, 70}, {3, 5}, {63, 65}, {65, 33}, {127, 2}, {193, 67}}) {
        CAPTURE(size);
        check_exact(2, 150, [&](Random& random) { return any_size(random, size); }, {size.x, size.y});
    }
}

TEST_CASE("coverage: scissors and viewports") {
    Random layout(1);
    const auto random_rect = [&] {
        const uint32_t x = layout.below(60), y = layout.below(45);
        return Rect{int(x), int(y), 61 - x + layout.below(89), 46 - y + layout.below(54)};
    };
    for (int i = 0; i < 20; ++i) {
        CAPTURE(i);
        const Rect view = random_rect(), scissor = random_rect();
        const vec2 size(view.width, view.height);
        const bool flipped = i % 2 == 1;
        const Viewport viewport{float(view.x), float(view.y) + (flipped ? size.y : 0), size.x,
                                flipped ? -size.y : size.y};
        check_exact(2, 80, [&](Random& random) { return any_size(random, size); },
                    {150, 100, viewport, scissor, overlap(view, scissor)});
    }
}

TEST_CASE("coverage: targets of 16384 pixels on a side") {
    for (const glm::uvec2 size : {glm::uvec2(16384, 16), {16, 16384}}) {
        CAPTURE(size);
        const auto make = [&](Random& random) {
            return random.one_in(60) ? within(random, vec2(-4000), vec2(size) + 4000.0F) : any_size(random, size);
        };
        check_exact(1, 1500, make, {size.x, size.y});
    }
}

TEST_CASE("coverage: culling goes by the snapped winding") {
    Random random(2);
    for (const CullMode cull : {CullMode::Front, CullMode::Back}) {
        const Draw draw{.vertices = scatter(random, {.count = 20000, .reach = 0.7F}),
                        .fragment = shaders::facing(),
                        .primitive = {.cull_mode = cull}};
        CHECK_CLEAN(differences_from_model({.samples = 4, .draws = {draw}}));
    }
}

}  // namespace tessera::test
