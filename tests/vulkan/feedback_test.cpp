// Transform feedback.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr const char* capturing_index = R"(
    layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 4) out uint index;
    void main() { index = gl_VertexIndex + 100 * gl_InstanceIndex; gl_PointSize = 1; })";

struct Feedback : Gpu {
    Pipeline capturing(VkPrimitiveTopology topology, PipelineDesc desc = {.vertex = capturing_index}) {
        desc.change = [&](State& state) {
            state.assembly.topology = topology;
            state.raster.rasterizerDiscardEnable = VK_TRUE;
        };
        return pipeline(empty, desc);
    }
    void bind_target(uint32_t binding, const Buffer& to, VkDeviceSize offset = 0,
                     VkDeviceSize size = VK_WHOLE_SIZE) const {
        EXTENSION(vkCmdBindTransformFeedbackBuffersEXT)(cmd, binding, 1, &to.handle, &offset, &size);
    }
    /// The counter of binding 0 is the second word of `counter`.
    void capture(const std::function<void()>& draws, bool resume = false, bool save = false) const {
        const VkDeviceSize offset = 4;
        EXTENSION(vkCmdBeginTransformFeedbackEXT)(cmd, 0, resume, resume ? &counter.handle : nullptr,
                                                  resume ? &offset : nullptr);
        draws();
        EXTENSION(vkCmdEndTransformFeedbackEXT)(cmd, 0, save, save ? &counter.handle : nullptr,
                                                save ? &offset : nullptr);
    }

    Pass empty = pass(PassDesc{});
    Buffer target = buffer(Words(12, 99)), counter = buffer(Words{99, 99});
};

TEST_CASE_FIXTURE(Feedback, "draws append whole primitives while they fit the bound range") {
    const Pipeline lines = capturing(VK_PRIMITIVE_TOPOLOGY_LINE_STRIP);
    render(empty, [&] {
        use(lines);
        bind_target(0, target, 4, 36);
        vkCmdDraw(cmd, 2, 1, 50, 0);
        capture(
            [&] {
                vkCmdDraw(cmd, 3, 1, 5, 0);
                vkCmdDraw(cmd, 2, 3, 0, 1);
            },
            false, true);
    });
    CHECK(read(target) == Words{99, 5, 6, 6, 7, 100, 101, 200, 201, 99, 99, 99});
}

TEST_CASE_FIXTURE(Feedback, "outputs and built-ins go to their buffers and offsets, and gaps are left") {
    const Buffer other = buffer(Floats(12, 99));
    const Pipeline points = capturing(VK_PRIMITIVE_TOPOLOGY_POINT_LIST, {.vertex = R"(
        layout(location = 3, xfb_buffer = 0, xfb_offset = 12, xfb_stride = 24) out uvec2 late;
        layout(location = 5, xfb_buffer = 0, xfb_offset = 0) out uint early[2];
        layout(xfb_buffer = 2, xfb_stride = 24) out gl_PerVertex { layout(xfb_offset = 4) vec4 gl_Position; layout(xfb_offset = 20) float gl_PointSize; };
        void main() {
            uint n = 10 * gl_VertexIndex;
            early = uint[](n + 1, n + 2);
            late = uvec2(n + 3, n + 4);
            gl_Position = vec4(n, -6, 7, 8);
            gl_PointSize = 2;
        })"});
    render(empty, [&] {
        use(points);
        bind_target(0, target);
        bind_target(1, counter);
        EXTENSION(vkCmdBindTransformFeedbackBuffersEXT)(cmd, 2, 1, &other.handle, std::array<VkDeviceSize, 1>{}.data(),
                                                        nullptr);
        capture([&] { vkCmdDraw(cmd, 2, 1, 0, 0); });
    });
    CHECK(read(target) == Words{1, 2, 99, 3, 4, 99, 11, 12, 99, 13, 14, 99});
    CHECK(read<float>(other) == Floats{99, 0, -6, 7, 8, 2, 99, 10, -6, 7, 8, 2});
    CHECK(read(counter) == Words{99, 99});
}

TEST_CASE_FIXTURE(Feedback,
                  "capture resumes from its counter, in the same pass or another submission, or else starts over") {
    const Pipeline points = capturing(VK_PRIMITIVE_TOPOLOGY_POINT_LIST);
    const auto append = [&](uint32_t first, uint32_t count, bool resume) {
        use(points);
        bind_target(0, target, 8);
        capture([&] { vkCmdDraw(cmd, count, 1, first, 0); }, resume, true);
    };
    render(empty, [&] { append(10, 2, false); });
    render(empty, [&] { append(20, 1, true); });
    finish();
    render(empty, [&] {
        append(30, 0, true);
        // Tessera needs no barrier here, for which the subpass would have to depend on itself.
        append(40, 2, true);
    });
    CHECK(read(target) == Words{99, 99, 10, 11, 20, 40, 41, 99, 99, 99, 99, 99});
    render(empty, [&] { append(50, 1, false); });
    CHECK(read(target) == Words{99, 99, 50, 11, 20, 40, 41, 99, 99, 99, 99, 99});
    CHECK(read(counter)[0] == 99);
}

TEST_CASE_FIXTURE(Feedback, "the last stage before the rasterizer is captured") {
    const Pipeline amplified = capturing(VK_PRIMITIVE_TOPOLOGY_POINT_LIST, {.vertex = "void main() {}", .geometry = R"(
        layout(points) in;
        layout(line_strip, max_vertices = 3) out;
        layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 4) out uint index;
        void main() { for (int i = 0; i < 3; ++i) index = 10 * gl_PrimitiveIDIn + i, EmitVertex(); })"});
    const Pipeline tessellated = capturing(
        VK_PRIMITIVE_TOPOLOGY_PATCH_LIST,
        {.vertex = "void main() {}",
         .control = "layout(vertices = 1) out; void main() { gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1; }",
         .evaluation = R"(
        layout(isolines) in;
        layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 4) out uint index;
        void main() { index = 70 + gl_PrimitiveID; })"});
    render(empty, [&] {
        use(amplified);
        bind_target(0, target);
        capture([&] { vkCmdDraw(cmd, 2, 1, 0, 0); });
        use(tessellated);
        bind_target(0, target, 32);
        capture([&] { vkCmdDraw(cmd, 2, 1, 0, 0); });
    });
    CHECK(read(target) == Words{0, 1, 1, 2, 10, 11, 11, 12, 70, 70, 71, 71});
}

TEST_CASE_FIXTURE(Feedback, "a query counts the primitives that were written and those that were needed") {
    VkQueryPool queries =
        create<VkQueryPool>({.queryType = VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT, .queryCount = 2});
    const Pipeline triangles = capturing(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP);
    const Buffer copied = buffer(Words(6));
    vkCmdResetQueryPool(cmd, queries, 0, 2);
    bind_target(0, target);
    vkCmdBeginQuery(cmd, queries, 0, 0);
    for (int i = 0; i < 2; ++i) {
        render(empty, [&] {
            use(triangles);
            capture([&] { vkCmdDraw(cmd, 3, 1, 0, 0); });
        });
    }
    vkCmdEndQuery(cmd, queries, 0);
    render(empty, [&] {
        EXTENSION(vkCmdBeginQueryIndexedEXT)(cmd, queries, 1, 0, 0);
        capture([&] { vkCmdDraw(cmd, 9, 1, 0, 0); });
        EXTENSION(vkCmdEndQueryIndexedEXT)(cmd, queries, 1, 0);
    });
    vkCmdCopyQueryPoolResults(cmd, queries, 0, 2, copied.handle, 0, 12,
                              VK_QUERY_RESULT_WAIT_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    CHECK(read(copied) == Words{2, 2, 1, 4, 7, 1});
}

TEST_CASE_FIXTURE(Feedback, "a draw takes its number of vertices from a counter") {
    const Pipeline points = capturing(VK_PRIMITIVE_TOPOLOGY_POINT_LIST);
    render(empty, [&] {
        use(points);
        bind_target(0, target);
        capture([&] { vkCmdDraw(cmd, 8, 1, 0, 0); }, false, true);
    });
    const PipelineDesc desc{.vertex =
                                "layout(location = 0) in uint n; void main() { gl_Position = place(vec2(n / 2, "
                                "gl_InstanceIndex) + 0.5); gl_PointSize = 17; }",
                            .change = [](State& state) {
                                state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
                                state.bindings = {{0, 8}};
                                state.attributes = {{0, 0, r32}};
                            }};
    CHECK(picture_of(desc, [&](const Pipeline& made) {
              use(made);
              bind_vertices(0, target);
              EXTENSION(vkCmdDrawIndirectByteCountEXT)(cmd, 1, 0, counter.handle, 4, 0, 8);
              EXTENSION(vkCmdDrawIndirectByteCountEXT)(cmd, 2, 2, counter.handle, 4, 12, 8);
              // lavapipe lets the difference wrap round.
              if (on_tessera()) EXTENSION(vkCmdDrawIndirectByteCountEXT)(cmd, 1, 1, counter.handle, 4, 40, 8);
          }) == "wwww .... ww.. ww..");
}

TEST_CASE_FIXTURE(Feedback, "captured primitives are drawn as well, and captured though they are culled") {
    const PipelineDesc desc{.vertex = R"(
        layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 4) out uint index;
        void main() { index = gl_VertexIndex; gl_Position = corner(); })",
                            .fragment = paint("colors[index / 3]", "layout(location = 0) flat in uint index;")};
    CHECK(picture_of(desc, [&](const Pipeline& made) {
              use(made, {white, {0, 0, 99, 1}});
              bind_target(0, target);
              capture([&] {
                  vkCmdDraw(cmd, 3, 1, 0, 0);
                  const Shape outside{white, {9, 9, 1, 1}}, whole{white, {0, 0, 9, 9}};
                  for (const Shape& shape : {whole, outside}) {
                      vkCmdPushConstants(cmd, made.layout, VK_SHADER_STAGE_ALL, 0, sizeof shape, &shape);
                      vkCmdDraw(cmd, 3, 1, 6, 0);
                  }
              });
          }) == all('b'));
    CHECK(read(target) == Words{0, 1, 2, 6, 7, 8, 6, 7, 8, 99, 99, 99});
}

}  // namespace
}  // namespace tessera::test
