// Patches through the public API.
#include <algorithm>
#include <map>

#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

constexpr TessellationState quad_points{.domain = Domain::Quads, .point_mode = true};

/// A jittered grid of patches over the whole viewport. Each starts at a random corner, and shares only the levels of
/// its edges with its neighbours.
Vertices quilt(Domain domain, float lowest_inner, Random& random) {
    constexpr int cells = 5, side = cells + 1;
    std::vector<glm::vec2> points;
    for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 node(i % side, i / side);
        const glm::vec2 jitter(random.real(-0.15F, 0.15F), random.real(-0.15F, 0.15F));
        points.push_back((glm::vec2(node) + jitter - cells / 2.0F) * 0.45F);
    }
    std::map<std::pair<int, int>, float> edge_levels;
    const auto edge = [&](int a, int b) {
        return edge_levels.try_emplace(std::minmax(a, b), random.real(0.5F, 9)).first->second;
    };
    Vertices vertices;
    const auto add = [&](std::vector<int> p) {
        std::ranges::rotate(p, p.begin() + random.below(p.size()));
        const float across = random.real(lowest_inner, 9), up = random.real(lowest_inner, 9);
        const Levels levels =
            p.size() == 3 ? Levels{edge(p[1], p[2]), edge(p[2], p[0]), edge(p[0], p[1]), 0, across, up}
                          : Levels{edge(p[3], p[0]), edge(p[0], p[1]), edge(p[1], p[2]), edge(p[2], p[3]), across, up};
        for (Vertex point : patch(levels, {points[p[0]], points[p[1]], points[p[2]], points[p.back()]})) {
            point.color = white;
            vertices.push_back(point);
        }
    };
    for (int cell = 0; cell < cells * cells; ++cell) {
        const int a = cell / cells * side + cell % cells, b = a + 1, c = b + side, d = a + side;
        if (domain == Domain::Quads) {
            add({a, b, c, d});
        } else {
            add({a, b, c});
            add({a, c, d});
        }
    }
    return vertices;
}

}  // namespace

TEST_CASE("tessellation: neighbours with equal edge levels cover each pixel exactly once") {
    for (uint32_t seed = 0; seed < 60; ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        const TessellationState state{Domain(seed % 2), Spacing(seed % 3)};
        const Outcome outcome =
            run({.vertices = quilt(state.domain, state.spacing == Spacing::FractionalOdd ? 1.25F : 0.5F, random),
                 .tessellation = tessellation(state),
                 .blend = additive_blending,
                 .size = 128,
                 .format = Format::R8Unorm});
        // Every pixel is lit, and there are no samples left over to light one twice.
        CHECK(std::ranges::count(outcome.colors[0].bytes, 0) == 0);
        CHECK(outcome.statistics.samples_written == 128 * 128);
    }
}

TEST_CASE("tessellation: slivers that snapping turns over leave no hole") {
    // With odd spacing, an inner level of 1 leaves a band without width along each edge.
    for (uint32_t seed = 0; seed < 40; ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        const TessellationState state{Domain(seed % 2), Spacing::FractionalOdd};
        Job job{.vertices = quilt(state.domain, -9, random), .tessellation = tessellation(state), .size = 128};
        job.primitive.cull_mode = CullMode::Back;
        const uint64_t front = run(job).statistics.samples_written;
        job.primitive.cull_mode = CullMode::Front;
        CHECK(front - run(job).statistics.samples_written == 128 * 128);
    }
}

TEST_CASE("tessellation: the winding decides which way the triangles face") {
    for (const Domain domain : {Domain::Triangles, Domain::Quads}) {
        for (const FrontFace winding : {FrontFace::Ccw, FrontFace::Cw}) {
            const DrawCounters counts = run({.vertices = patch(all_at(4)),
                                             .tessellation = tessellation({.domain = domain, .winding = winding}),
                                             .primitive = {.cull_mode = CullMode::Back}})
                                            .statistics;
            CHECK(counts.primitives == (domain == Domain::Quads ? 32 : 24));
            CHECK(counts.culled == (winding == FrontFace::Cw ? counts.primitives : 0));
        }
    }
}

TEST_CASE("tessellation: a triangle's coordinates sum to one, and the others' third is zero") {
    for (const Domain domain : {Domain::Triangles, Domain::Quads, Domain::Isolines}) {
        const auto vertices = stream({.vertices = patch({3.3F, 5, 7.7F, 2, 6.1F, 4}),
                                      .tessellation = tessellation({domain, Spacing::FractionalOdd})});
        CHECK(!vertices.empty());
        CHECK(std::ranges::all_of(vertices, [&](const Streamed& vertex) {
            return domain == Domain::Triangles ? vertex.uv.x + vertex.uv.y + vertex.uv.z == 1 : vertex.uv.z == 0;
        }));
    }
}

TEST_CASE("tessellation: dropped and incomplete patches leave the others their ids, in each instance") {
    Job job{.instances = 3, .tessellation = tessellation(quad_points)};
    std::vector<float> kept;
    for (int id = 0; id < 50; ++id) {
        const float level = id % 7 == 3 ? std::array{0.0F, -2.0F, not_a_number}[id % 3] : float(1 + id % 4);
        job.vertices = join({job.vertices, patch(all_at(level))});
        if (level > 0) kept.insert(kept.end(), size_t((level + 1) * (level + 1)), float(id));
    }
    job.vertices.resize(job.vertices.size() + 3);
    job.room = 10000;
    SUBCASE("in order") {}
    SUBCASE("indexed") {
        std::ranges::reverse(job.vertices);
        for (size_t i = job.vertices.size(); i-- > 0;) job.indices.push_back(uint32_t(i));
    }
    const Outcome outcome = run(job);
    CHECK(outcome.statistics.patches == 150);
    CHECK(outcome.statistics.patches_dropped == 21);
    REQUIRE(outcome.streamed.size() == 3 * kept.size());
    for (size_t i = 0; i < outcome.streamed.size(); ++i) CHECK(outcome.streamed[i].uv.w == kept[i % kept.size()]);
}

TEST_CASE("tessellation: patches of 1 and 32 points become patches of 32 and 1") {
    const auto spread = stream({.vertices = numbered(40),
                                .instances = 2,
                                .tessellation = {shaders::control_spread(), shaders::evaluate_sum(), quad_points}});
    REQUIRE(spread.size() == 2 * 40 * 4);
    for (size_t i = 0; i < spread.size(); ++i) CHECK(spread[i].color == glm::vec4(float(i / 4 % 40 * 496)));

    const auto summed = stream({.vertices = numbered(32 * 40 + 31),
                                .tessellation = {shaders::control_sum(), shaders::evaluate_single(), quad_points}});
    REQUIRE(summed.size() == 40 * 4);
    // The sums of k and of k squared below 32 are 496 and 10416.
    for (size_t i = 0; i < summed.size(); ++i) CHECK(numbers_of({summed[i]})[0] == i / 4 * 32 * 496 + 10416);
}

TEST_CASE("tessellation: the evaluation shader reads per-patch outputs, and the levels as they were given") {
    Job job{.tessellation = {shaders::control_tagging(), shaders::evaluate_tag(), {Domain::Isolines}}};
    for (int id = 0; id < 37; ++id) job.vertices = join({job.vertices, patch({0.5F, 1.5F, float(id), -4, 100, 6})});
    const auto vertices = stream(job);
    REQUIRE(vertices.size() == 37 * 4);
    for (size_t i = 0; i < vertices.size(); ++i) {
        const size_t id = i / 4;
        CHECK(vertices[i] == Streamed{{0.5F, 1.5F, id, -4}, yellow + glm::vec4(id, 0, 0, 0), {100, 6, 0, 0}});
    }
}

TEST_CASE("tessellation: the fragment shader's PrimitiveId is the patch's") {
    const Image image =
        run({.vertices =
                 join({patch(all_at(0)), patch(all_at(9)), patch(all_at(5), {{{0, -1}, {1, -1}, {1, 1}, {0, 1}}})}),
             .tessellation = tessellation({Domain::Quads}),
             .fragment = shaders::primitive_id(),
             .format = Format::Rgba32Float})
            .colors[0];
    for (int x = 0; x < 64; ++x) CHECK(texel(image, x, 63 - x).x == (x < 32 ? 1 : 2));
}

TEST_CASE("each stage has its own textures and uniforms") {
    const auto bindings = [](const Device& device) {
        const Texture texture = device.create_texture({.format = Format::R32Float});
        device.queue().write_texture({texture}, 2.0F);
        return std::vector<BindGroupEntry>{{0, TextureView(texture)},
                                           {1, device.create_buffer(glm::vec4(1, 2, 3, 0), BufferUsage::Uniform)}};
    };
    const auto vertices =
        stream({.vertices = numbered(4),
                .tessellation = {shaders::control_reading(), shaders::evaluate_reading(), quad_points},
                .geometry = shaders::geometry_reading(),
                .bindings = bindings});
    CHECK(numbers_of(vertices) == std::vector<uint32_t>(4, 0x246));
}

TEST_CASE("tessellation: a geometry shader gets every primitive once and in order") {
    // A shader with room for many vertices has each chunk's primitives dealt out in slices, which cut through patches.
    Job job{.instances = 2, .tessellation = tessellation({Domain::Quads}), .room = 1 << 18};
    for (int id = 0; id < 19; ++id) {
        job.vertices = join({job.vertices, patch(all_at(std::array{61.0F, 3.0F, 0.0F, 40.0F, 1.0F, 17.0F}[id % 6]))});
    }
    const auto expected = stream(job);
    REQUIRE(expected.size() == 2 * 3 * 2 * (4 * 61 * 61 + 3 * (9 + 1600 + 1 + 289)));

    job.geometry = shaders::copy_with_room();
    CHECK(stream(job) == expected);
    CHECK(stream(job, Device({.threads = 7, .tuning = {.bin_memory = 1}})) == expected);
    const DrawCounters counts = run(job).statistics;
    CHECK(counts.patches == 38);
    CHECK(counts.patches_dropped == 6);
    CHECK(counts.geometry_invocations == expected.size() / 3);
    CHECK(counts.primitives == expected.size() / 3);
}

TEST_CASE("tessellation: isolines reach a geometry shader as lines, with their patch's id") {
    const auto vertices = stream({.vertices = join({patch({2, 3}), patch({1, 2})}),
                                  .tessellation = tessellation({Domain::Isolines}),
                                  .geometry = shaders::list_vertices(2)});
    REQUIRE(vertices.size() == 16);
    for (size_t i = 0; i < 16; ++i) CHECK(vertices[i].uv.x == (i < 12 ? 0 : 1));
    for (size_t i = 0; i < 4; ++i) {
        CHECK(vertices[12 + i].position == glm::vec4(std::array{-1, 0, 0, 1}[i], -1, 0.5F, 1));
    }
}

}  // namespace tessera::test
