// The messages for draws, and for the buffers, state and queries that they use.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct DrawRig : Rig {
    /// The message for `record`, in a pass that has a pipeline and three vertices.
    std::string recording(const Record& record, const QuerySet& queries = {}) const {
        return REFUSAL(
            render(with(main_pass(), [&](auto& pass) { pass.occlusion_queries = queries; }), [&](RenderPass& pass) {
                pass.set_pipeline(pipeline(white(), pass_position()));
                pass.set_vertex_buffer(0, mesh);
                record(pass);
            }));
    }

    Buffer mesh = device.create_buffer(covering, BufferUsage::Vertex, "mesh");
    Buffer shorts = device.create_buffer(std::array<uint16_t, 3>{0, 1, 2}, BufferUsage::Index, "shorts");
    Buffer raw = buffer("raw", 18, BufferUsage::Index | BufferUsage::Indirect);
};

}  // namespace

TEST_CASE_FIXTURE(DrawRig, "refused: draws that lack something") {
    expect(REFUSAL(render(main_pass(), [](RenderPass& pass) { pass.draw(3); })), {"draw 0", "\"main\"", "no pipeline"});
    expect(REFUSAL(draw(main_pass(), pipeline(white(), pass_position()))), {"\"paint\"", "vertex buffer 0", "not set"});
    expect(recording([](RenderPass& pass) {
               pass.draw(3);
               pass.set_draw_label("teapot");
               pass.draw_indexed(3);
           }),
           {R"(draw 1 "teapot" of render pass "main")", "no index buffer"});
}

TEST_CASE_FIXTURE(DrawRig, "refused: vertex and index buffers") {
    expect(recording([&](RenderPass& pass) { pass.set_vertex_buffer(16, mesh); }), {"\"main\"", "slot is 16", "16"});
    expect(recording([&](RenderPass& pass) { pass.set_vertex_buffer(0, shorts); }),
           {"\"shorts\"", "Index", "needs Vertex"});
    expect(recording([&](RenderPass& pass) { pass.set_index_buffer(mesh); }), {"\"mesh\"", "Vertex", "needs Index"});
    expect(recording([&](RenderPass& pass) { pass.set_index_buffer(shorts, IndexFormat::Uint32); }),
           {"format is Uint32", "\"shorts\"", "Uint16"});
    expect(recording([&](RenderPass& pass) { pass.set_index_buffer(raw); }), {"\"raw\"", "pass an IndexFormat"});
    expect(recording([&](RenderPass& pass) { pass.set_index_buffer(raw.slice(2), IndexFormat::Uint32); }),
           {"\"raw\" is 2", "multiple of 4"});
    expect(REFUSAL(encode([&](CommandEncoder& encoder) {
               const BufferSlice words = encoder.upload(std::array{0U, 1U, 2U});
               encoder.render_pass(main_pass(),
                                   [&](RenderPass& pass) { pass.set_index_buffer(words, IndexFormat::Uint16); });
           })),
           {"format is Uint16", "\"uploads of frame\"", "Uint32"});
}

TEST_CASE_FIXTURE(DrawRig, "refused: a draw past a buffer's end") {
    expect(recording([](RenderPass& pass) { pass.draw(3, 1, 1); }),
           {"4 vertices", "48 bytes", "\"mesh\"", "hold 3", "16"});
    expect(recording([](RenderPass& pass) { pass.draw(2, 1, UINT32_MAX); }), {"4294967297 vertices", "hold 3"});
    expect(recording([&](RenderPass& pass) {
               pass.draw(3);
               pass.set_vertex_buffer(0, mesh.slice(0, 47));
               pass.draw(3);
           }),
           {"draw 1", "3 vertices", "47 bytes", "hold 2"});
    expect(recording([&](RenderPass& pass) {
               pass.set_index_buffer(shorts);
               pass.draw_indexed(3, 1, 2);
           }),
           {"5 indices", "6 bytes", "\"shorts\"", "hold 3"});
    expect(
        recording([&](RenderPass& pass) {
            pass.set_pipeline(device.create_render_pipeline(with(painting(white(), pass_position()), [](auto& state) {
                state.buffers[0].step_mode = StepMode::Instance;
            })));
            pass.draw(100, 2, 0, 2);
        }),
        {"4 instances", "\"mesh\"", "hold 3"});
}

TEST_CASE_FIXTURE(DrawRig, "the last vertex needs no padding, and stride 0 needs one element") {
    for (const auto& [stride, vertices] : {std::pair{32U, 2U}, std::pair{0U, 300U}}) {
        RenderPipelineDescriptor state = painting(white(), pass_position());
        state.buffers[0].stride = stride;
        CHECK(recording([&, count = vertices](RenderPass& pass) {
                  pass.set_pipeline(device.create_render_pipeline(state));
                  pass.draw(count);
              }) == "not refused");
    }
}

TEST_CASE_FIXTURE(DrawRig, "refused: indirect arguments") {
    expect(recording([&](RenderPass& pass) { pass.draw_indirect(mesh); }), {"\"mesh\"", "needs Indirect"});
    expect(recording([&](RenderPass& pass) { pass.draw_indexed_indirect(raw); }), {"18 bytes", "\"raw\"", "take 20"});
    expect(recording([&](RenderPass& pass) { pass.draw_indirect(raw.slice(2)); }), {"\"raw\" is 2", "multiple of 4"});
}

TEST_CASE_FIXTURE(DrawRig, "refused: dynamic state") {
    const auto viewport = [&](const Viewport& value) {
        return recording([&](RenderPass& pass) { pass.set_viewport(value); });
    };
    expect(viewport({0, 0, -4, 4}), {"set_viewport", "\"main\"", "-4x4", "16384"});
    expect(viewport({0, 0, 4, not_a_number}), {"\"main\"", "4xnan", "16384"});
    expect(viewport({infinity, 0, 4, 4}), {"\"main\"", "edge at inf", "32768"});
    expect(viewport({0, 0, 4, 4, -1, 1}), {"\"main\"", "-1 to 1", "0 to 1"});
    CHECK(viewport({0, 4, 4, -4, 1, 0}) == "not refused");
    expect(recording([](RenderPass& pass) { pass.set_scissor_rect({0, 0, uint32_t(-2), 4}); }),
           {"4294967294x4", "2147483647"});
    expect(recording([](RenderPass& pass) { pass.set_blend_constant({0, not_a_number, 0, 0}); }),
           {"\"main\"", "nan", "finite"});
}

TEST_CASE_FIXTURE(DrawRig, "refused: occlusion queries") {
    const QuerySet queries = device.create_query_set(2, "seen");
    expect(recording([](RenderPass& pass) { pass.occlusion_query(0, {}); }), {"\"main\"", "no query set"});
    expect(recording([](RenderPass& pass) { pass.occlusion_query(2, {}); }, queries),
           {"index is 2", "\"seen\"", "2 queries"});
    expect(recording([](RenderPass& pass) { pass.occlusion_query(1, [&] { pass.occlusion_query(0, {}); }); }, queries),
           {"query 0", "inside query 1", "\"seen\""});
    expect(recording(
               [](RenderPass& pass) {
                   pass.occlusion_query(1, {});
                   pass.occlusion_query(1, {});
               },
               queries),
           {"query 1", "\"seen\"", "already"});
}

}  // namespace tessera::test
