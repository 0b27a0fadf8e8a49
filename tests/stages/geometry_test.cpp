// Geometry shaders and the topologies with adjacency, against Vulkan's "Drawing" and "Geometry Shading" chapters.
#include <algorithm>

#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

using Numbers = std::vector<uint32_t>;

/// The specification's table. `last` says that no triangle follows.
Numbers strip_triangle_with_adjacency(uint32_t i, bool last, bool first_provokes) {
    const uint32_t v = 2 * i, far = last ? v + 5 : v + 6;
    if (i % 2 == 0) return {v, i == 0 ? 1 : v - 2, v + 2, far, v + 4, v + 3};
    return first_provokes ? Numbers{v, v + 3, v + 4, far, v + 2, v - 2} : Numbers{v + 2, v - 2, v, v + 3, v + 4, far};
}

/// The vertices of primitive i, if there are `n` in all. Some are beyond those if there is no such primitive.
Numbers primitive_of(const PrimitiveState& state, uint32_t i, uint32_t n) {
    const bool first = state.provoking_vertex == ProvokingVertex::First;
    switch (state.topology) {
        case Topology::LineStrip: return {i, i + 1};
        case Topology::LineStripAdjacency: return {i, i + 1, i + 2, i + 3};
        case Topology::TriangleFan: return first ? Numbers{i + 1, i + 2, 0} : Numbers{0, i + 1, i + 2};
        case Topology::TriangleStrip:
            return first ? Numbers{i, i + 1 + i % 2, i + 2 - i % 2} : Numbers{i + i % 2, i + 1 - i % 2, i + 2};
        case Topology::TriangleStripAdjacency: return strip_triangle_with_adjacency(i, 2 * i + 7 >= n, first);
        default: break;
    }
    Numbers listed(vertices_per_primitive(state.topology));
    for (uint32_t k = 0; k < listed.size(); ++k) listed[k] = i * listed.size() + k;
    return listed;
}

/// The corners of all the primitives that `indices` make.
Numbers assembled(const PrimitiveState& state, const Numbers& indices) {
    Numbers corners;
    for (size_t start = 0; start < indices.size();) {
        const auto n = uint32_t(std::find(indices.begin() + start, indices.end(), restart) - indices.begin() - start);
        for (uint32_t i = 0;; ++i) {
            const Numbers primitive = primitive_of(state, i, n);
            if (std::ranges::max(primitive) >= n) break;
            for (const uint32_t k : primitive) corners.push_back(indices[start + k]);
        }
        start += n + 1;
    }
    return corners;
}

Numbers counting(uint32_t count) {
    Numbers numbers(count);
    for (uint32_t i = 0; i < count; ++i) numbers[i] = i;
    return numbers;
}

/// Short strips, and some that are longer than a chunk.
Numbers random_indices(bool restarts, Random& random) {
    Numbers indices;
    for (int strip = 0; strip < 150; ++strip) {
        for (int left = strip % 60 == 7 ? 1300 : random.between(0, 15); left > 0; --left) {
            indices.push_back(random.below(500));
        }
        if (restarts) indices.push_back(restart);
    }
    return indices;
}

/// A point for zigzag().
Vertex scripted(uint32_t count, uint32_t ends = 0, glm::vec2 at = {}) {
    return {.position = {at, 0.5F, 1}, .uv = {count, ends, 0, 0}};
}

constexpr PrimitiveState from_points{.topology = Topology::PointList};

}  // namespace

TEST_CASE("geometry shader: every topology gives it the specification's vertices and ids") {
    Random random(4);
    for (int i = 0; i < 40; ++i) {
        const PrimitiveState state{.topology = Topology(i % 10), .provoking_vertex = ProvokingVertex(i / 10 % 2)};
        INFO("topology ", i % 10, ", provoking vertex ", i / 10 % 2, ", indexed ", i >= 20);
        const uint32_t corners = vertices_per_primitive(state.topology);
        Job job{.vertices = numbered(3301),
                .instances = 2,
                .geometry = shaders::list_vertices(corners),
                .primitive = state};
        if (i >= 20) job.indices = random_indices(!is_list(state.topology), random);
        const Numbers expected = assembled(state, i >= 20 ? job.indices : counting(3301));

        const auto vertices = stream(job);
        REQUIRE(vertices.size() == 2 * expected.size());
        size_t wrong = 0;
        for (size_t v = 0; v < vertices.size(); ++v) {
            const size_t own = v % expected.size();
            wrong += uint32_t(vertices[v].color.x) != expected[own] || size_t(vertices[v].uv.x) != own / corners;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("geometry shader: short strips with adjacency") {
    const auto listed = [](uint32_t count) {
        return numbers_of(stream({.vertices = numbered(count),
                                  .geometry = shaders::list_vertices(6),
                                  .primitive = {.topology = Topology::TriangleStripAdjacency}}));
    };
    CHECK(listed(5).empty());
    CHECK(listed(6) == Numbers{0, 1, 2, 5, 4, 3});
    CHECK(listed(7) == listed(6));
    CHECK(listed(8) == Numbers{0, 1, 2, 6, 4, 3, 2, 5, 6, 7, 4, 0});
}

TEST_CASE("without a geometry shader, strips stream as lists and adjacent vertices are ignored") {
    Random random(5);
    for (int i = 0; i < 20; ++i) {
        const PrimitiveState state{.topology = Topology(i % 10), .provoking_vertex = ProvokingVertex(i / 10)};
        INFO("topology ", i % 10, ", provoking vertex ", i / 10);
        const Numbers indices = random_indices(!is_list(state.topology), random), all = assembled(state, indices);
        const uint32_t corners = vertices_per_primitive(state.topology);
        Numbers expected;
        for (size_t c = 0; c < all.size(); ++c) {
            const bool adjacent = corners == 4 ? c % 4 == 0 || c % 4 == 3 : corners == 6 && c % 2 == 1;
            if (!adjacent) expected.push_back(all[c]);
        }
        CHECK(numbers_of(stream({.vertices = numbered(500), .indices = indices, .primitive = state})) == expected);
    }
}

TEST_CASE("triangles with adjacency are drawn as the triangles alone") {
    Random random(6);
    Job job{.vertices = scattered(60, random), .fragment = shaders::flat_color()};
    for (const ProvokingVertex provoking : {ProvokingVertex::First, ProvokingVertex::Last}) {
        job.indices.clear();
        job.primitive = {
            .topology = Topology::TriangleStripAdjacency, .cull_mode = CullMode::Back, .provoking_vertex = provoking};
        const Image with_adjacency = run(job).colors[0];
        for (uint32_t i = 0; i < 60; i += 2) job.indices.push_back(i);
        job.primitive.topology = Topology::TriangleStrip;
        CHECK(run(job).colors[0] == with_adjacency);
    }
}

TEST_CASE("geometry shader: each lane emits its own strips, up to the maximum") {
    Random random(7);
    for (int i = 0; i < 6; ++i) {
        const PrimitiveState output{
            .topology = std::array{Topology::PointList, Topology::LineStrip, Topology::TriangleStrip}[i % 3],
            .provoking_vertex = ProvokingVertex(i / 3)};
        Job job{.geometry = shaders::zigzag(output.topology),
                .primitive = {.topology = Topology::PointList, .provoking_vertex = output.provoking_vertex}};
        Numbers emitted;
        for (uint32_t id = 0; id < 2500; ++id) {
            const uint32_t count = random.below(13), some = random.bits(), ends = some & some >> 12 & 0xFFF;
            job.vertices.push_back(scripted(count, ends));
            for (uint32_t k = 0; k < std::min(count, 8U); ++k) {
                emitted.push_back(16 * id + k);
                if ((ends >> k & 1) != 0) emitted.push_back(restart);
            }
            emitted.push_back(restart);
        }
        if (output.topology == Topology::PointList) std::erase(emitted, restart);
        Numbers streamed;
        for (const Streamed& vertex : stream(job)) streamed.push_back(uint32_t(16 * vertex.uv.x + vertex.uv.y));
        CHECK(streamed == assembled(output, emitted));
    }
}

TEST_CASE("geometry shader: invocations follow each other within each primitive") {
    const Outcome outcome =
        run({.vertices = numbered(3 * 1100), .geometry = shaders::count_invocations(), .room = 6000});
    std::vector<glm::vec4> expected, streamed;
    for (int i = 0; i < 5 * 1100; ++i) {
        for (int k = 0; k < (i / 5 + i % 5) % 3; ++k) expected.emplace_back(i / 5, i % 5, k, 0);
    }
    for (const Streamed& vertex : outcome.streamed) streamed.push_back(vertex.uv);
    CHECK(streamed == expected);
    CHECK(outcome.statistics.geometry_invocations == 5 * 1100);
    CHECK(outcome.statistics.primitives == expected.size());
}

TEST_CASE("geometry shader: emitted primitives are drawn in order, with the id that it gives or else their input's") {
    Job job{.vertices = Vertices(3000, scripted(4, 0, {-1, -1})),
            .geometry = shaders::sprite(),
            .fragment = shaders::primitive_id(),
            .primitive = from_points,
            .parameters = {0.25F, 9, 0, 0},
            .format = Format::Rgba32Float};
    CHECK(texel(run(job).colors[0], 2, 60).x == 100 + 2 * 2999);
    job.geometry = shaders::zigzag(Topology::TriangleStrip);
    CHECK(texel(run(job).colors[0], 2, 60).x == 2999);
}

TEST_CASE("geometry shader: flat varyings come from each emitted triangle's provoking vertex") {
    for (const int last : {0, 1}) {
        const Image image = run({.vertices = {scripted(4, 0, {-1, -1})},
                                 .geometry = shaders::zigzag(Topology::TriangleStrip),
                                 .fragment = shaders::flat_color(),
                                 .primitive = {.topology = Topology::PointList,
                                               .cull_mode = CullMode::Back,
                                               .provoking_vertex = ProvokingVertex(last)},
                                 .parameters = glm::vec4(2),
                                 .format = Format::Rgba32Float})
                                .colors[0];
        CHECK(texel(image, 5, 5).x == (1 + 2 * last) / 8.0);
        CHECK(texel(image, 58, 58).x == (2 + 2 * last) / 8.0);
    }
}

TEST_CASE("geometry shader: it sets the size of points") {
    const Outcome outcome = run({.vertices = {scripted(6, 0, {-0.5F, 0}), scripted(10, 0, {0.5F, 0})},
                                 .geometry = shaders::sized_point(),
                                 .primitive = from_points});
    CHECK(outcome.statistics.samples_written == 6 * 6 + 10 * 10);
}

TEST_CASE("geometry shader: what it emits is clipped, and what it takes is not") {
    const auto covered = [](glm::vec2 centre, float half_side, float clip_offset) {
        return run({.vertices = {scripted(0, 0, centre)},
                    .geometry = shaders::sprite(),
                    .primitive = from_points,
                    .parameters = {half_side, clip_offset, 0, 0}})
            .statistics.samples_written;
    };
    CHECK(covered({0, 0}, 0.5F, 9) == 32 * 32);
    CHECK(covered({1.25F, 0}, 0.5F, 9) == 8 * 32);
    CHECK(covered({0, 0}, 0.5F, 0.25F) == 24 * 32);
    CHECK(covered({0, 0}, 4096, 8192) == 64 * 64);
}

}  // namespace tessera::test
