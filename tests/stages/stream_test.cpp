// Stream output, against Vulkan's "Transform Feedback" section.
#include <algorithm>
#include <bit>

#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

using Words = std::vector<uint32_t>;

struct StreamRig {
    static constexpr uint32_t untouched = 0xDEADBEEF;

    [[nodiscard]] Buffer buffer(size_t words) const {
        return device.create_buffer(Words(words, untouched),
                                    BufferUsage::StreamOutput | BufferUsage::Vertex | BufferUsage::Indirect);
    }
    void pass(const std::function<void(RenderPass&)>& draws) { encoder.render_pass({.colors = {{target}}}, draws); }
    void draw(RenderPass& into, const Job& job, const std::vector<StreamOutputLayout>& layouts = {{16, {{1, 0}}}}) {
        RenderPipelineDescriptor descriptor = describe(job);
        descriptor.stream_output = layouts;
        record(device, encoder, into, job, descriptor);
    }
    void submit() { device.queue().submit(encoder.finish()); }
    [[nodiscard]] Words words(const Buffer& from) const { return read_as<uint32_t>(device, from); }

    /// The colours of numbered() vertices, and then untouched words up to `size`.
    static Words colors(const Words& numbers, size_t size) {
        Words all;
        for (const uint32_t number : numbers) all.insert(all.end(), 4, std::bit_cast<uint32_t>(float(number)));
        all.resize(size, untouched);
        return all;
    }

    Device device = shared_device();
    Texture target = device.create_texture({.size = {64, 64}, .format = Format::Rgba8Unorm});
    Buffer counts = buffer(6);
    CommandEncoder encoder = device.create_command_encoder();
};

}  // namespace

TEST_CASE_FIXTURE(StreamRig, "stream output: four buffers, with their gaps left untouched") {
    Random random(8);
    Job job{.vertices = scattered(3000, random)};
    for (Vertex& vertex : job.vertices) vertex.uv = -vertex.position;
    const std::vector<StreamOutputLayout> layouts{
        {16, {{0, 0}}}, {28, {{1, 8}}}, {44, {{2, 24}, {0, 4}}}, {2048, {{1, 2032}, {1, 0}}}};
    StreamOutputTargets targets;
    for (const StreamOutputLayout& layout : layouts) {
        targets.buffers.push_back(buffer(3 + 3001 * layout.stride / 4).slice(12));
    }
    pass([&](RenderPass& p) { p.stream_output(targets, [&] { draw(p, job, layouts); }); });
    submit();
    for (size_t b = 0; b < 4; ++b) {
        Words expected(3 + 3001 * layouts[b].stride / 4, untouched);
        for (size_t v = 0; v < 3000; ++v) {
            const std::array outputs{job.vertices[v].position, job.vertices[v].color, job.vertices[v].uv};
            for (const auto [output, offset] : layouts[b].elements) {
                std::memcpy(&expected[3 + (v * layouts[b].stride + offset) / 4], &outputs[output], 16);
            }
        }
        CHECK(words(targets.buffers[b].buffer) == expected);
    }
}

TEST_CASE("stream output: order holds over many chunks and waves") {
    const Job job{.vertices = numbered(60000), .room = 60000};
    for (const Device& device : {Device({.threads = 7}), Device({.threads = 7, .tuning = {.bin_memory = 1}})}) {
        const Words numbers = numbers_of(run(job, device).streamed);
        REQUIRE(numbers.size() == 60000);
        CHECK(std::ranges::adjacent_find(numbers, [](uint32_t a, uint32_t b) { return b != a + 1; }) == numbers.end());
    }
}

TEST_CASE("stream output: it comes before clipping and culling, and leaves the picture alone") {
    Random random(9);
    Job job{.vertices = scattered(300, random), .primitive = {.cull_mode = CullMode::Back}};
    std::vector<Streamed> expected;
    for (Vertex& vertex : job.vertices) {
        vertex.position.z = random.real(-2, 2);
        expected.push_back({vertex.position, vertex.color, vertex.uv});
    }
    const Outcome plain = run(job);
    job.room = 300;
    const Outcome both = run(job);
    job.primitive.rasterizer_discard = true;
    const Outcome discarded = run(job);
    CHECK(both.colors == plain.colors);
    CHECK(both.streamed == expected);
    CHECK(discarded.streamed == expected);
    CHECK(discarded.colors == run({.vertices = numbered(3)}).colors);
    CHECK(discarded.statistics.streamed == 100);
    CHECK(discarded.explanation.empty());
}

TEST_CASE_FIXTURE(StreamRig, "stream output: the fullest buffer stops all of them, at a whole primitive") {
    const Buffer roomy = buffer(100), tight = buffer(100);
    pass([&](RenderPass& p) {
        p.stream_output({{roomy, tight.slice(0, 9 * 16 - 4)}, counts},
                        [&] { draw(p, {.vertices = numbered(9000)}, {{16, {{1, 0}}}, {16, {{1, 0}}}}); });
    });
    submit();
    CHECK(words(roomy) == colors({0, 1, 2, 3, 4, 5}, 100));
    CHECK(words(tight) == words(roomy));
    CHECK(words(counts) == Words{6, 1, 0, 0, 2, 2998});
}

TEST_CASE_FIXTURE(StreamRig, "stream output: draws append within a scope, and each scope starts afresh") {
    const Buffer first = buffer(64), second = buffer(64), empty = buffer(64), no_counts = buffer(6);
    const Job strip{.vertices = numbered(4), .primitive = {.topology = Topology::TriangleStrip}};
    pass([&](RenderPass& p) {
        p.stream_output({{first}, counts}, [&] {
            draw(p, {.vertices = numbered(5)});
            draw(p, strip);
        });
        draw(p, strip);
        p.stream_output({{empty}, no_counts}, [] {});
        p.stream_output({{second}}, [&] { draw(p, {.vertices = numbered(3), .instances = 2}); });
    });
    submit();
    CHECK(words(first) == colors({0, 1, 2, 0, 1, 2, 1, 3, 2}, 64));
    CHECK(words(counts) == Words{9, 1, 0, 0, 3, 0});
    CHECK(words(second) == colors({0, 1, 2, 0, 1, 2}, 64));
    CHECK(words(empty) == colors({}, 64));
    CHECK(words(no_counts) == Words{0, 1, 0, 0, 0, 0});
}

TEST_CASE_FIXTURE(StreamRig, "stream output: a pass without draws still writes its counts") {
    pass([&](RenderPass& p) { p.stream_output({{buffer(4)}, counts}, [] {}); });
    submit();
    CHECK(words(counts) == Words{0, 1, 0, 0, 0, 0});
}

TEST_CASE_FIXTURE(StreamRig, "stream output: a later pass draws it, with the count that it left") {
    Job job{.vertices = patch(all_at(7)), .tessellation = tessellation({Domain::Quads}), .geometry = shaders::shrink()};
    const Image expected = run(job).colors[0];
    job.primitive.rasterizer_discard = true;
    const Buffer mesh = buffer(1000 * sizeof(Vertex) / 4);
    pass([&](RenderPass& p) {
        p.stream_output({{mesh}, counts}, [&] { draw(p, job, {{sizeof(Vertex), {{0, 0}, {1, 16}, {2, 32}}}}); });
    });
    encoder.render_pass({.colors = {{target, Clear{0, 0, 0, 1}}}}, [&](RenderPass& p) {
        p.set_pipeline(device.create_render_pipeline(describe({})));
        p.set_vertex_buffer(0, mesh);
        p.draw_indirect(counts);
    });
    submit();
    CHECK(words(counts)[0] == 3 * 2 * 49);
    CHECK(device.read(target) == expected);
}

TEST_CASE_FIXTURE(StreamRig, "stream output: every NaN is written as one NaN, and other values bit for bit") {
    Job job{.vertices = numbered(2), .primitive = {.topology = Topology::PointList}};
    const Words given{0xFFC00000, 0x7F800001, 0xFFFFFFFF, 0x7FC12345, 0x7F800000, 0xFF800000, 0x80000000, 1};
    for (size_t i = 0; i < 8; ++i) job.vertices[i / 4].color[int(i % 4)] = std::bit_cast<float>(given[i]);
    const Buffer out = buffer(8);
    pass([&](RenderPass& p) { p.stream_output({{out}}, [&] { draw(p, job); }); });
    submit();
    Words expected = given;
    std::fill_n(expected.begin(), 4, 0x7FC00000);
    CHECK(words(out) == expected);
}

TEST_CASE_FIXTURE(StreamRig, "stream output: a skipped buffer, and an integer that looks like a NaN") {
    const Job job{.vertices = numbered(1),
                  .first_instance = 0xFFC00001,
                  .vertex = shaders::place_on_face(),
                  .primitive = {.topology = Topology::PointList},
                  .bindings = surroundings().bindings};
    const Buffer out = buffer(2);
    pass([&](RenderPass& p) { p.stream_output({{{}, out}}, [&] { draw(p, job, {{}, {4, {{3, 0}}}}); }); });
    submit();
    CHECK(words(out) == Words{0xFFC00001, untouched});
}

}  // namespace tessera::test
