// Statistics, and explain() for each reason that a draw writes nothing.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct ExplainRig : Rig {
    /// What explain() says of `instances` of one triangle, drawn with `state` over depth 0.25 and stencil 0.
    std::string why(const Corners& corners, uint32_t instances = 1, uint32_t vertices = 3) const {
        RenderPassDescriptor descriptor = main_pass();
        descriptor.depth_stencil = {texture("depth", Format::Depth32FloatStencil8), ClearDepth{0.25F}};
        descriptor.statistics = true;
        const std::vector<std::string> sentences =
            explain(render(descriptor, [&](RenderPass& pass) {
                        pass.set_pipeline(device.create_render_pipeline(state));
                        pass.set_vertex_buffer(0, device.create_buffer(corners, BufferUsage::Vertex));
                        pass.set_scissor_rect(scissor);
                        pass.draw(vertices, instances);
                    }).statistics());
        if (sentences.empty()) return "it drew";
        const std::string subject = "draw 0 of render pass \"main\" wrote nothing: ";
        REQUIRE(sentences.size() == 1);
        REQUIRE(sentences[0].starts_with(subject));
        return sentences[0].substr(subject.size());
    }

    RenderPipelineDescriptor state = painting(white(), pass_position());
    Rect scissor{0, 0, 4, 4};
};

}  // namespace

TEST_CASE_FIXTURE(ExplainRig, "explain: nothing to assemble") {
    CHECK(why(covering) == "it drew");
    CHECK(why(covering, 0) == "its count of vertices, indices or instances is 0");
    CHECK(why(covering, 1, 2) == "too few vertices for one triangle: it has 2");
}

TEST_CASE_FIXTURE(ExplainRig, "explain: positions") {
    CHECK(why({{{not_a_number, 0, 0, 1}, covering[1], covering[2]}}) ==
          "its only triangle was dropped for a NaN or infinite position");
    CHECK(why({{{0, 0, -1, 1}, {1, 0, -1, 1}, {0, 1, -1, 1}}}, 2) ==
          "both triangles were clipped away: x and y must be within -w to w, z within 0 to w, and clip distances not "
          "negative");
    CHECK(why({{{-1, -1, 0, 1}, {0, 0, 0, 1}, {1, 1, 0, 1}}}) ==
          "its only triangle was without area or length on the screen: the viewport is 4x4 at (0, 0)");
    CHECK(why({{{0, 0, 0, 1}, {0.1F, 0, 0, 1}, {0, 0.1F, 0, 1}}})
              .starts_with("its only triangle was too small to cover a sample"));
    scissor = {1, 1, 0, 0};
    CHECK(why(covering).ends_with("the scissor is 0x0 at (1, 1) and the viewport 4x4 at (0, 0)"));
}

TEST_CASE_FIXTURE(ExplainRig, "explain: culling") {
    state.primitive.cull_mode = CullMode::Back;
    CHECK(why({covering[0], covering[2], covering[1]}, 12) ==
          "all 12 triangles were culled as back faces: front_face is Ccw; if they should show, set front_face to Cw or "
          "reverse the order of the vertices");
    state.primitive = {.front_face = FrontFace::Cw, .cull_mode = CullMode::Front};
    CHECK(why({covering[0], covering[2], covering[1]}) ==
          "its only triangle was culled as a front face: front_face is Cw; if it should show, set front_face to Ccw or "
          "reverse the order of the vertices");
    state.primitive.cull_mode = CullMode::FrontAndBack;
    CHECK(why(covering) == "its only triangle was culled: cull_mode is FrontAndBack");
}

TEST_CASE_FIXTURE(ExplainRig, "explain: an empty sample mask") {
    state.multisample.mask = 2;
    CHECK(why(covering) == "multisample.mask leaves no sample");
}

TEST_CASE_FIXTURE(ExplainRig, "explain: a failed test that writes stencil is no fault") {
    state.depth_stencil = {.format = Format::Depth32FloatStencil8,
                           .stencil_front = {.depth_fail_op = StencilOp::IncrementWrap}};
    CHECK(why(covering) == "it drew");
}

TEST_CASE_FIXTURE(ExplainRig, "explain: samples") {
    state.depth_stencil = {Format::Depth32FloatStencil8};
    CHECK(
        why(covering) ==
        "all 16 covered samples were stopped by the depth test: depth_compare is Less, and depth was cleared to 0.25");
    state.depth_stencil.stencil_front.compare = Compare::NotEqual;
    CHECK(why(covering) ==
          "all 16 covered samples were stopped by the stencil test: compare is NotEqual for front faces and Always for "
          "back faces");
    state.depth_stencil = {};
    state.targets[0].write_mask = ColorWrite::None;
    CHECK(why(covering) ==
          "all 16 passing samples were masked: no target has a write_mask, and depth and stencil writes are off");
    state = painting(discard_all(), pass_position());
    CHECK(why(covering) == "all 16 covered samples were discarded by the shader, a sample mask or alpha-to-coverage");
}

TEST_CASE_FIXTURE(ExplainRig, "explain: the depth's clear value is named until a draw has written depth") {
    const auto sentence = [&](float cleared, Compare compare, int draws) {
        state.depth_stencil = {.format = Format::Depth32Float, .depth_compare = compare};
        RenderPassDescriptor descriptor = main_pass();
        descriptor.depth_stencil = {texture("depth", Format::Depth32Float), ClearDepth{cleared}};
        descriptor.statistics = true;
        const Fence fence = render(descriptor, [&](RenderPass& pass) {
            pass.set_pipeline(device.create_render_pipeline(state));
            pass.set_vertex_buffer(0, device.create_buffer(covering, BufferUsage::Vertex));
            for (int i = 0; i < draws; ++i) pass.draw(3);
        });
        return explain(fence.statistics()).at(0);
    };
    CHECK(sentence(0, Compare::Less, 1).ends_with("is Less, and depth was cleared to 0; clear it to 1"));
    CHECK(sentence(1, Compare::Greater, 1).ends_with("is Greater, and depth was cleared to 1; clear it to 0"));
    CHECK(sentence(1, Compare::Less, 2).ends_with("depth_compare is Less"));
}

TEST_CASE("explain: several causes come largest first") {
    PassStatistics pass{};
    DrawStatistics& draw = pass.draws.emplace_back();
    draw.label = "teapot";
    draw.vertices = 12;
    draw.primitives = 4;
    draw.not_finite = 1;
    draw.culled = 3;
    draw.primitive.cull_mode = CullMode::Back;
    CHECK(explain({pass}).at(0) ==
          "draw 0 \"teapot\" of unlabelled render pass wrote nothing: of 4 triangles, 3 were culled as back faces: "
          "front_face is Ccw; 1 was dropped for a NaN or infinite position");
}

TEST_CASE_FIXTURE(Rig, "statistics have an entry for each pass, with draws only where they were asked for") {
    const Record two_draws = [&](RenderPass& pass) {
        pass.set_pipeline(pipeline());
        pass.draw(3);
        pass.set_draw_label("stripe");
        column(pass, 2);
        pass.draw(3, 2);
    };
    const std::vector<PassStatistics> passes =
        encode([&](CommandEncoder& encoder) {
            encoder.render_pass(main_pass(), two_draws);
            encoder.clear_buffer(buffer("between", 4));
            encoder.render_pass({.colors = {{target, LoadOp::Load}}, .statistics = true, .label = "counted"},
                                two_draws);
        }).statistics();
    REQUIRE(passes.size() == 2);
    CHECK(passes[0].draws.empty());
    CHECK(passes[0].bytes_loaded == 0);
    CHECK(passes[0].bytes_stored == 64);
    CHECK(passes[1].label == "counted");
    CHECK(passes[1].milliseconds > 0);
    CHECK(passes[1].bytes_loaded == 64);
    REQUIRE(passes[1].draws.size() == 2);
    CHECK(passes[1].draws[0].label.empty());
    CHECK(passes[1].draws[0].samples_written == 16);
    CHECK(passes[1].draws[1].label == "stripe");
    CHECK(passes[1].draws[1].vertices == 6);
    CHECK(passes[1].draws[1].samples_written == 8);
    CHECK(passes[1].draws[1].scissor == Rect{2, 0, 1, 4});
}

}  // namespace tessera::test
