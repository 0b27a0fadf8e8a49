// Vertices that are shaded ahead, numberings that are kept and stores that pass the caches, against the general paths.
#include <atomic>
#include <tessera/shader.hpp>

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

namespace {

struct Carried {
    Vec4 color, uv;
};

std::atomic<size_t> lanes_shaded = 0;

Shader place_and_count() {
    return make_vertex_shader([](Vec4 position, Carried in) {
        lanes_shaded += lane_count;
        return VertexOutput{position, in};
    });
}

Draw shuffled(Draw draw, uint32_t seed) {
    Random random(seed);
    const auto triangle = [&](size_t i) { return draw.indices.begin() + ptrdiff_t(3 * i); };
    for (size_t i = 1; i < draw.indices.size() / 3; ++i) {
        std::swap_ranges(triangle(i), triangle(i + 1), triangle(random.below(i)));
    }
    return draw;
}

Draw unindexed(Draw draw) {
    const Vertices vertices = std::exchange(draw.vertices, {});
    for (const uint32_t index : std::exchange(draw.indices, {})) draw.vertices.push_back(vertices.at(index));
    return draw;
}

/// Blending shows a primitive that is out of order.
Frame blended(Draw draw) {
    draw.blend = alpha_blending;
    return {.width = 200, .height = 150, .formats = {Format::Rgba32Float}, .draws = {draw}};
}

Draw ring(glm::vec3 eye = {0, 1.5F, 1.5F}, int cells = 110) { return torus(camera(eye, 0, 0.125), cells, 0.5F); }

/// Draws from buffers that outlive the pass, as the fixture's do not.
class KeptBuffers {
public:
    explicit KeptBuffers(const Draw& draw)
        : vertices_(device_.create_buffer(draw.vertices, BufferUsage::Vertex)),
          indices_(device_.create_buffer(draw.indices, BufferUsage::Index)) {}

    void set_indices(const std::vector<uint32_t>& indices) const { device_.queue().write_buffer(indices_, 0, indices); }

    Image draw(const std::function<void(RenderPass&)>& draws) const {
        const Texture target = device_.create_texture({.size = {200, 150}, .format = Format::Rgba32Float});
        const RenderPipeline pipeline =
            device_.create_render_pipeline({.shaders = {place_and_count(), shaders::color()},
                                            .buffers = {vertex_layout()},
                                            .targets = {{target.format(), alpha_blending}}});
        CommandEncoder encoder = device_.create_command_encoder();
        encoder.render_pass({.colors = {{.view = target, .load = Clear{}}}}, [&](RenderPass& pass) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, vertices_);
            pass.set_index_buffer(indices_, IndexFormat::Uint32);
            draws(pass);
        });
        lanes_shaded = 0;
        device_.queue().submit(encoder.finish());
        return device_.read(target);
    }

private:
    Device device_{{.threads = 2}};
    Buffer vertices_;
    Buffer indices_;
};

}  // namespace

TEST_CASE("reuse: a large mesh in no order has each vertex shaded once") {
    Draw draw = shuffled(ring(), 1);
    const Image expected = render(blended(unindexed(draw))).color();
    REQUIRE(count_color(expected, glm::dvec4(0)) < 200 * 150 - 5000);
    const auto count = uint32_t(draw.indices.size());
    for (const int32_t base_vertex : {0, 37, -5}) {
        CAPTURE(base_vertex);
        Draw moved = draw;
        for (uint32_t& index : moved.indices) index -= base_vertex;
        const auto whole = [&](RenderPass& pass) { pass.draw_indexed(count, 1, 0, base_vertex); };
        CHECK(KeptBuffers(moved).draw(whole) == expected);
        CHECK(lanes_shaded < draw.vertices.size() + lane_count);
    }
}

TEST_CASE("reuse: an index past the shared vertices reads zeros") {
    Draw draw = shuffled(ring(), 2);
    draw.indices[5000] = uint32_t(draw.vertices.size());
    draw.indices[40'000] = 1U << 31;
    const Image image = KeptBuffers(draw).draw([&](RenderPass& pass) { pass.draw_indexed(draw.indices.size()); });
    draw.indices[40'000] = draw.indices[5000];
    draw.vertices.push_back({glm::vec4(0), glm::vec4(0)});
    CHECK(image == render(blended(unindexed(draw))).color());
}

TEST_CASE("reuse: meshes in no order draw what plain lists do") {
    Draw lines = shuffled(ring(), 3);
    lines.primitive.topology = Topology::LineList;
    Draw culled = shuffled(ring(), 4);
    culled.primitive = {.cull_mode = CullMode::Back, .provoking_vertex = ProvokingVertex::Last};
    culled.fragment = shaders::flat_color();
    const Draw cut_by_near_plane = shuffled(ring({0, 0.3F, 1}), 5);
    Draw with_rectangle = shuffled(ring(), 6);
    for (const Vertex& corner : Pixels{200, 150}.rectangle({3.3F, 7.1F}, {171.7F, 99.9F})) {
        with_rectangle.indices.push_back(uint32_t(with_rectangle.vertices.size()));
        with_rectangle.vertices.push_back({corner.position, {corner.uv.x, corner.uv.y, 0, 0.5F}});
    }
    for (const Draw& draw : {lines, culled, cut_by_near_plane, with_rectangle}) {
        Frame frame = blended(draw), plain = blended(unindexed(draw));
        for (Frame* const each : {&frame, &plain}) {
            each->draws.push_back({.vertices = full_screen({0, 1, 0, 0.25F}), .blend = alpha_blending});
            each->draws.push_back(each->draws.front());
        }
        CHECK(render(frame).color() == render(plain).color());
    }
    CHECK_CLEAN(differing_configurations(blended(culled)));
}

TEST_CASE("reuse: a mesh that is drawn many times follows its indices from pass to pass") {
    const Draw first = ring({0, 1.5F, 1.5F}, 30);
    const KeptBuffers buffers(first);
    for (const Draw& draw : {first, shuffled(first, 7), shuffled(first, 8)}) {
        // Ranges that start at the same index, and differ in length.
        const std::array<uint32_t, 3> counts{uint32_t(draw.indices.size()), 900, 1500};
        Draw all{.vertices = draw.vertices};
        for (size_t i = 0; i < 24; ++i) {
            all.indices.insert(all.indices.end(), draw.indices.begin(), draw.indices.begin() + counts.at(i % 3));
        }
        buffers.set_indices(draw.indices);
        const Image image = buffers.draw([&](RenderPass& pass) {
            for (size_t i = 0; i < 24; ++i) pass.draw_indexed(counts.at(i % 3));
        });
        CHECK(image == render(blended(unindexed(all))).color());
    }
}

TEST_CASE("reuse: a picture too large for the caches is stored as a loaded one is") {
    Random random(9);
    for (const Format format : {Format::Rgba8Unorm, Format::Rgba16Float}) {
        Frame frame{.width = 1600, .height = 1500, .formats = {format}, .area = Rect{5, 3, 1581, 1490}};
        frame.draws = {{.vertices = scatter(random, {.pixels = {1600, 1500}, .count = 300, .reach = 80})}};
        const Image streamed = render(frame).color();
        frame.load = LoadOp::Load;
        CHECK(bool(streamed.bytes == render(frame).color().bytes));
    }
}

}  // namespace tessera::test
