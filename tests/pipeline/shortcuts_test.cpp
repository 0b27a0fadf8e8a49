// Joined rectangles and solid primitives against the general path, and the profile that shows which was taken.
#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "tests/pipeline/model/texture.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {
namespace {

constexpr Pixels wide{128, 128};

Frame frame_with(const Draw& draw, Format format = Format::Rgba32Float) {
    return {.width = 128, .height = 128, .formats = {format}, .load = Clear{0.2, 0.4, 0.6, 0.8}, .draws = {draw}};
}

PassStatistics profile_of(const Frame& frame) {
    static const Device device({.tuning = {.profile = true}});
    return Targets(device, frame).draw(frame).statistics().at(0);
}

glm::vec4 any_color(Random& random) {
    return {random.real(-0.1F, 1.1F), random.real(0, 1), random.real(0, 1), random.real(0, 1.2F)};
}

/// With either diagonal, winding and first vertex. Many edges pass through pixel centres.
Vertices any_rectangle(Random& random) {
    const auto place = [&] { return random.one_in(2) ? float(random.between(-20, 280)) / 2 : random.real(-10, 140); };
    const glm::vec2 from(place(), place());
    const glm::vec2 to = random.one_in(4) ? glm::vec2(place(), place()) : from + random.real(0, 12);
    const Vertices two = wide.rectangle(from, to, any_color(random), random.real(0, 1));
    std::array corners{two[0], two[1], two[2], two[5]};
    std::ranges::rotate(corners, corners.begin() + random.below(4));
    Vertices result = quad(corners[0], corners[1], corners[2], corners[3]);
    std::rotate(result.begin(), result.begin() + random.below(3), result.begin() + 3);
    return result;
}

/// A triangle with no area after each keeps any two from joining.
Vertices kept_apart(const Vertices& triangles) {
    Vertices result;
    for (size_t i = 0; i < triangles.size(); i += 3) {
        result.insert(result.end(), {triangles[i], triangles[i + 1], triangles[i + 2], {}, {}, {}});
    }
    return result;
}

double largest_difference(const Image& a, const Image& b) {
    double largest = 0;
    for (int i = 0; i < int(a.width * a.height); ++i) {
        const glm::dvec4 difference =
            texel(a, i % int(a.width), i / int(a.width)) - texel(b, i % int(a.width), i / int(a.width));
        for (int c = 0; c < 4; ++c) largest = std::max(largest, std::abs(difference[c]));
    }
    return largest;
}

TEST_CASE("joined rectangles draw what their triangles do") {
    Random random(5);
    for (int round = 0; round < 24; ++round) {
        Draw draw{.fragment = random.pick({shaders::color(), shaders::flat_color(), shaders::cutout()}),
                  .primitive = {.cull_mode = random.pick({CullMode::None, CullMode::Back})},
                  .depth_stencil = {.depth_compare = random.pick({Compare::Less, Compare::Always, Compare::NotEqual})},
                  .blend = alpha_blending,
                  .scissor = random.one_in(2) ? Rect{3, 9, 101, 77} : Rect{0, 0, 128, 128}};
        for (int i = 0; i < 60; ++i) {
            Vertices rectangle = any_rectangle(random);
            // A gradient along one side, which may join; or one corner that is out of line, which may not.
            for (Vertex& vertex : rectangle) vertex.color.g = i % 3 == 0 ? vertex.uv.y : vertex.color.g;
            if (i % 4 == 1) rectangle[3 + random.below(3)].color.b += 0.5F;
            if (i % 8 == 2) rectangle[3 + random.below(3)].position[int(random.below(4))] += 0.25F;
            draw.vertices.insert(draw.vertices.end(), rectangle.begin(), rectangle.end());
        }
        Frame frame = frame_with(draw);
        frame.depth_format = Format::Depth32Float;
        frame.statistics = round % 2 == 0;
        const Targets joined = render(frame);
        frame.draws[0].vertices = kept_apart(draw.vertices);
        const Targets apart = render(frame);
        INFO("round ", round);
        CHECK(joined.depth() == apart.depth());
        CHECK(largest_difference(joined.color(), apart.color()) < 1e-5);
    }
}

TEST_CASE("indexed rectangles join as listed ones do, whatever the order of their four vertices") {
    Random random(6);
    std::array<uint32_t, 4> place{0, 1, 2, 3};
    do {
        Draw indexed{.blend = alpha_blending}, listed = indexed;
        for (uint32_t first = 0; first < 4 * 40; first += 4) {
            const glm::vec2 from(random.real(0, 100), random.real(0, 100));
            const Vertices two = wide.rectangle(from, from + random.real(5, 28), any_color(random));
            std::array corners{two[0], two[1], two[2], two[5]};
            // A gradient along a side may join; one across the diagonal, or at one corner, may not.
            const uint32_t tinted = random.below(16);
            indexed.vertices.resize(first + 4);
            for (uint32_t k = 0; k < 4; ++k) {
                corners.at(k).color.g = float((tinted >> k) & 1);
                indexed.vertices[first + place.at(k)] = corners.at(k);
            }
            for (const uint32_t k : {0, 1, 2, 0, 2, 3}) {
                indexed.indices.push_back(first + place.at(k));
                listed.vertices.push_back(corners.at(k));
            }
        }
        CHECK(render(frame_with(indexed)).color() == render(frame_with(listed)).color());
    } while (std::ranges::next_permutation(place).found);
}

TEST_CASE("a joined rectangle shades no quad twice, and counts as two triangles") {
    Frame frame = frame_with({.vertices = full_screen(), .fragment = shaders::derivatives()});
    CHECK(profile_of(frame).profile.lanes_shaded == 128 * 128);
    frame.draws[0].vertices = kept_apart(full_screen());
    CHECK(profile_of(frame).profile.lanes_shaded == 128 * 128 + 64 * 4);

    frame.draws[0] = {.vertices = full_screen(), .primitive = {.cull_mode = CullMode::Front}};
    frame.statistics = true;
    CHECK(profile_of(frame).draws.at(0).culled == 2);
}

TEST_CASE("solid primitives get the bits that their pixels would") {
    Random random(9);
    const std::initializer_list<std::optional<BlendState>> blends{std::nullopt, alpha_blending, premultiplied_blending,
                                                                  additive_blending};
    for (int round = 0; round < 48; ++round) {
        Draw draw{
            .primitive = {.topology = random.pick({Topology::TriangleList, Topology::LineList, Topology::PointList})},
            .blend = blends.begin()[round % 4]};
        for (int i = 0; i < 50; ++i) {
            const glm::vec4 color = any_color(random);
            for (int k = 0; k < 6; ++k) {
                const glm::vec4 at = wide(random.real(0, 128), random.real(0, 128), 0.5F, random.real(1, 3));
                draw.vertices.push_back({at, i == 40 ? any_color(random) : color, {}, 7});
            }
        }
        draw.vertex = shaders::place_sized();
        Frame frame = frame_with(draw, random.pick({Format::Rgba8Unorm, Format::Bgra8Unorm, Format::Rgba16Float}));
        frame.samples = random.pick({1U, 4U});
        // Shading that is not deferred is never solid.
        static const Device general({.tuning = {.deferred_shading = false}});
        INFO("round ", round);
        CHECK(render(frame).color() == render(general, frame).color());
    }
}

TEST_CASE("a constant varying stays so where a pixel's centre lies far outside the triangle") {
    const glm::vec4 color(0.25F, -0.0F, 1, 1);
    Draw slivers;
    for (const float y : {0, 1, 2, 3}) {
        // At the pixels' centres, 1 / w is 0 in the first, and both weights are negative in the second.
        slivers.vertices.insert(slivers.vertices.end(),
                                {{wide(0, y), color}, {wide(4, y), color}, {wide(0, y + 0.25F, 0.5F, 2), color}});
        slivers.vertices.insert(
            slivers.vertices.end(),
            {{wide(8.55F, y + 0.6F), color}, {wide(9, y + 0.6F), color}, {wide(8.55F, y + 1), color}});
    }
    Frame frame = frame_with(slivers);
    frame.samples = 4;
    const Image general = render(Device({.tuning = {.deferred_shading = false}}), frame).color_samples();
    CHECK(texel(general, 0, 0) == glm::dvec4(color));
    CHECK(render(frame).color_samples() == general);
}

TEST_CASE("a solid primitive is shaded once in each tile") {
    const PassProfile profile = profile_of(frame_with({.vertices = full_screen(red)})).profile;
    CHECK(profile.lanes_useful == 4);
    CHECK(profile.lanes_shaded == 4 * 16);
}

TEST_CASE("solid primitives among others are shaded once even if the shader takes derivatives") {
    Random random(4);
    Draw draw{.fragment = shaders::texture_2d(), .blend = alpha_blending};
    draw.bindings = sampled(shared_device(), colored_levels({16, 16}, 4).upload(shared_device()));
    for (int i = 0; i < 40; ++i) {
        Vertices rectangle = any_rectangle(random);
        for (Vertex& vertex : rectangle) vertex.uv = i % 3 == 0 ? vertex.uv * 9.0F : glm::vec4(0.3F);
        draw.vertices.insert(draw.vertices.end(), rectangle.begin(), rectangle.end());
    }
    const Image shortened = render(frame_with(draw, Format::Rgba8Unorm)).color();
    const Device general({.tuning = {.deferred_shading = false}});
    draw.bindings = sampled(general, colored_levels({16, 16}, 4).upload(general));
    CHECK(render(general, frame_with(draw, Format::Rgba8Unorm)).color() == shortened);

    Vertices fill = full_screen();
    for (Vertex& vertex : fill) vertex.uv = {};
    const Draw over_glyph{.vertices = join({wide.rectangle({0, 0}, {4, 4}), fill}),
                          .fragment = shaders::derivatives(),
                          .blend = alpha_blending};
    CHECK(profile_of(frame_with(over_glyph, Format::Rgba8Unorm)).profile.lanes_shaded == 16 + 4 * 16);
}

/// Half of them lie in a few planes, so that many tie.
Vertices any_cards(Random& random, int count) {
    Vertices vertices;
    for (int i = 0; i < count; ++i) {
        const glm::vec2 centre(random.real(0, 90), random.real(0, 90));
        const float plane = float(1 + random.below(3)) / 4;
        for (int k = 0; k < 3; ++k) {
            const float depth = i % 2 == 0 ? plane : random.real(0, 1);
            vertices.push_back(
                {wide(centre.x + random.real(-20, 20), centre.y + random.real(-20, 20), depth), any_color(random)});
        }
    }
    return vertices;
}

TEST_CASE("triangles that are taken nearest first draw what they would in order, ties included") {
    Random random(6);
    const Device general({.tuning = {.deferred_shading = false}});
    constexpr std::array compares{Compare::Less, Compare::LessEqual, Compare::Greater, Compare::GreaterEqual};
    for (int round = 0; round < 24; ++round) {
        const DepthStencilState depth{.depth_compare = compares.at(round % 4)};
        const Draw opaque{.vertices = any_cards(random, 8), .depth_stencil = depth};
        const auto cut = [&](int count) {
            return Draw{.vertices = any_cards(random, count), .fragment = shaders::cutout(), .depth_stencil = depth};
        };
        Frame frame = frame_with(opaque, Format::Rgba8Unorm);
        frame.draws.insert(frame.draws.end(), {cut(round < 4 ? 5000 : 150), cut(5), opaque, cut(60)});
        frame.depth_format = random.pick({Format::Depth32Float, Format::Depth16Unorm});
        frame.depth_load = ClearDepth{round % 4 < 2 ? 0.75F : 0.25F};
        frame.samples = random.pick({1U, 4U});
        const Targets sorted = render(frame), in_order = render(general, frame);
        INFO("round ", round);
        CHECK(sorted.color() == in_order.color());
        CHECK(sorted.depth() == in_order.depth());
    }
}

TEST_CASE("of many layers that may discard, those behind are not shaded") {
    Draw layers{.fragment = shaders::cutout()};
    for (int i = 200; i > 0; --i) layers.vertices = join({layers.vertices, full_screen(white, float(i) / 256)});
    Frame frame = frame_with(layers);
    frame.depth_format = Format::Depth32Float;
    // A batch is tested before any of it is shaded.
    CHECK(profile_of(frame).profile.lanes_shaded <= 16 * 128 * 128);
}

TEST_CASE("draws that all mask one channel hide each other, but not a draw that writes it") {
    Draw layers{.fragment = shaders::facing(), .write_mask = ColorWrite::Color};
    for (int i = 0; i < 10; ++i) layers.vertices = join({layers.vertices, full_screen()});
    CHECK(profile_of(frame_with(layers)).profile.lanes_useful == 128 * 128);

    Frame frame = frame_with({.vertices = full_screen({1, 1, 0, 0.25F})});
    frame.draws.push_back({.vertices = full_screen({0, 0.5F, 1, 1}), .write_mask = ColorWrite::Color});
    CHECK(texel(render(frame).color(), 70, 9) == glm::dvec4(0, 0.5, 1, 0.25));
}

TEST_CASE("a profile accounts for every thread's time") {
    const PassStatistics pass = profile_of(frame_with({.vertices = full_screen(), .fragment = shaders::derivatives()}));
    const auto& times = pass.profile.milliseconds;
    for (size_t i = 0; i < size_t(Activity::Idle); ++i) CHECK(times[i] > 0);
    CHECK(times.back() >= 0);
    CHECK(std::reduce(times.begin(), times.end()) == doctest::Approx(pass.milliseconds * shared_device().threads()));
    CHECK(pass.profile.serial_milliseconds < pass.milliseconds);
}

}  // namespace
}  // namespace tessera::test
