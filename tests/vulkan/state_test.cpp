// Each piece of a graphics pipeline's fixed and dynamic state.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr const char* horizontal_line =
    "void main() { gl_Position = place(shape.cells.xy + vec2(4 * gl_VertexIndex, 0.5)); }";

struct DepthStencil : Gpu {
    Pipeline with(const std::function<void(State&)>& change) { return pipeline(both, {.change = change}); }

    Image color = image(), depth = image({d32s8});
    Pass both = pass({.attachments = {{color}, {.image = depth, .clear = clear_to(1, 6)}}});
};

/// Its triangles face the other way.
Shape mirrored(Shape shape) {
    shape.cells[0] += shape.cells[2];
    shape.cells[2] *= -1;
    return shape;
}

TEST_CASE_FIXTURE(DepthStencil, "viewports and scissors are fixed or dynamic, and a viewport clips") {
    const Pipeline fixed = with([](State& state) {
        state.viewport = {cell, 0, 2 * cell, cell, 0.8F, 0.4F};
        state.scissor = {{0, 0}, {INT32_MAX, INT32_MAX}};
    });
    const Pipeline moving = with([](State& state) {
        state.dynamic = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
        state.viewports.pViewports = nullptr;
        state.viewports.pScissors = nullptr;
    });
    const VkViewport large{-float(side), cell, 2 * side, 2 * side, 0, 0.4F};
    render(both, [&] {
        draw(fixed, {red, {-4, -4, 12, 12}, 0.25F});
        vkCmdSetViewport(cmd, 0, 1, &large);
        for (const VkRect2D scissor : {cells(0, 0, 1, 4), cells(3, 3, 9, 9), cells(2, 2, 0, 1)}) {
            vkCmdSetScissor(cmd, 0, 1, &scissor);
            draw(moving, {green});
        }
    });
    CHECK(picture(color) == ".rr. g... g... g..g");
    CHECK(picture(depth) == "f77f 2fff 2fff 2ff2");
}

GPU_TEST("faces are culled by their winding in the framebuffer, which a negative viewport height turns over") {
    const auto faces = [&](VkCullModeFlags cull, VkFrontFace front, bool flip) {
        return picture_of({.fragment = paint("gl_FrontFacing ? green : red"),
                           .change =
                               [&](State& state) {
                                   state.raster.cullMode = cull;
                                   state.raster.frontFace = front;
                                   if (flip) state.viewport = {0, side, side, -float(side), 0, 1};
                               }},
                          [&](const Pipeline& facing) {
                              draw(facing, {white, {0, 0, 2, 1}});
                              draw(facing, mirrored({white, {2, 0, 2, 1}}));
                          });
    };
    CHECK(faces(VK_CULL_MODE_NONE, VK_FRONT_FACE_CLOCKWISE, false) == "ggrr .... .... ....");
    CHECK(faces(VK_CULL_MODE_BACK_BIT, VK_FRONT_FACE_COUNTER_CLOCKWISE, false) == "..gg .... .... ....");
    CHECK(faces(VK_CULL_MODE_FRONT_BIT, VK_FRONT_FACE_CLOCKWISE, false) == "..rr .... .... ....");
    CHECK(faces(VK_CULL_MODE_BACK_BIT, VK_FRONT_FACE_COUNTER_CLOCKWISE, true) == ".... .... .... gg..");
    CHECK(faces(VK_CULL_MODE_FRONT_AND_BACK, VK_FRONT_FACE_CLOCKWISE, false) == all('.'));
}

GPU_TEST("fragment and point coordinates and derivatives run downwards, whatever the viewport's sign") {
    for (const bool flip : {false, true}) {
        CHECK(picture_of(
                  {.vertex = "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 34; }",
                   .fragment = paint("vec4(gl_PointCoord.y > 0.5, gl_FragCoord.x > 34, dFdy(gl_FragCoord.y) == 1, 1)"),
                   .change = [&](State& state) {
                       state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
                       if (flip) state.viewport = {0, side, side, -float(side), 0, 1};
                   }}) == ".... .bc. .mw. ....");
    }
}

GPU_TEST("line width is fixed or dynamic, and cull modes spare lines") {
    const auto lines = [](State& state) {
        state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
        state.raster.cullMode = VK_CULL_MODE_FRONT_AND_BACK;
        state.raster.lineWidth = cell;
    };
    CHECK(picture_of({.vertex = horizontal_line, .change = lines},
                     [&](const Pipeline& fixed) { draw(fixed, {red, {0, 1}}, 2); }) == ".... rrrr .... ....");
    const PipelineDesc moving{.vertex = horizontal_line, .change = [&](State& state) {
                                  lines(state);
                                  state.dynamic = {VK_DYNAMIC_STATE_LINE_WIDTH};
                              }};
    CHECK(picture_of(moving, [&](const Pipeline& made) {
              vkCmdSetLineWidth(cmd, 3 * cell);
              draw(made, {red, {0, 1}}, 2);
              vkCmdSetLineWidth(cmd, cell);
              draw(made, {green, {0, 1}}, 2);
          }) == "rrrr gggg rrrr ....");
}

GPU_TEST("polygons are drawn as lines or points") {
    const std::string sized = "void main() { gl_Position = corner(); gl_PointSize = 17; }";
    const auto outline = [&](VkPolygonMode mode, const Shape& shape, uint32_t vertices) {
        return picture_of({.vertex = sized,
                           .change =
                               [&](State& state) {
                                   state.raster.polygonMode = mode;
                                   state.raster.lineWidth = cell;
                               }},
                          [&](const Pipeline& made) { draw(made, shape, vertices); });
    };
    CHECK(outline(VK_POLYGON_MODE_LINE, {red, {-2, 1.5F, 99, 99}}, 3) == ".... rrrr .... ....");
    // Without maintenance5, such a point may have the shader's size or be one pixel.
    const std::string points = outline(VK_POLYGON_MODE_POINT, {red, {0.5F, 0.5F, 3, 2}}, 6);
    CHECK((points == "r..r .... r..r ...." || points == "?..? .... ?..? ...."));
}

TEST_CASE_FIXTURE(DepthStencil, "depth bias is fixed or dynamic, with a slope and a clamp") {
    // At a depth of 0.5, a unit is 2^-24.
    constexpr float tenth = 0.1F * (1 << 24);
    const auto biased = [](State& state) {
        state.raster.depthBiasEnable = VK_TRUE;
        state.raster.depthBiasConstantFactor = 3 * tenth;
        state.raster.depthBiasClamp = 0.2F;
    };
    const Pipeline fixed = with(biased), off = with([&](State& state) {
                                             biased(state);
                                             state.raster.depthBiasEnable = VK_FALSE;
                                         });
    const auto dynamic_bias = [&](State& state) {
        biased(state);
        state.dynamic = {VK_DYNAMIC_STATE_DEPTH_BIAS};
    };
    const Pipeline moving = with(dynamic_bias);
    const Pipeline sloped =
        pipeline(both, {.vertex = "void main() { gl_Position = corner(); gl_Position.z += unit_corner().x * 17e-6; }",
                        .change = dynamic_bias});
    render(both, [&] {
        draw(fixed, {red, {0, 0, 1, 4}});
        draw(off, {red, {1, 0, 1, 4}});
        vkCmdSetDepthBias(cmd, -tenth, 0, 0);
        draw(moving, {red, {2, 0, 1, 2}});
        vkCmdSetDepthBias(cmd, -4 * tenth, -0.3F, 0);
        draw(moving, {red, {2, 2, 1, 2}});
        vkCmdSetDepthBias(cmd, 0, 0.4F, 1e6F);
        draw(sloped, {red, {3, 0, 1, 4}});
    });
    CHECK(picture(depth) == "7549 7549 7529 7529");
}

TEST_CASE_FIXTURE(DepthStencil, "depth is clipped to 0..1 or -1..1, or clamped to the viewport's range") {
    const VkPipelineViewportDepthClipControlCreateInfoEXT symmetric{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT, nullptr, VK_TRUE};
    const std::array pipelines{with({}), with([&](State& state) { state.viewports.pNext = &symmetric; }),
                               with([](State& state) {
                                   state.raster.depthClampEnable = VK_TRUE;
                                   state.viewport.minDepth = 0.7F;
                                   state.viewport.maxDepth = 0.2F;
                               })};
    render(both, [&] {
        for (size_t row = 0; row < pipelines.size(); ++row) {
            float x = 0;
            for (const float z : {-1.2F, -0.6F, 0.6F, 1.2F}) draw(pipelines[row], {red, {x++, float(row), 1, 1}, z});
        }
    });
    CHECK(picture(depth) == "ff6f f28f 7742 ffff");
}

TEST_CASE_FIXTURE(DepthStencil, "each comparison of depth passes what it should, and no test means no write") {
    for (uint32_t op = VK_COMPARE_OP_NEVER; op <= VK_COMPARE_OP_ALWAYS; ++op) {
        const Pipeline untested = with([](State& state) { state.depth.depthTestEnable = VK_FALSE; });
        const Pipeline compared = with([&](State& state) { state.depth.depthCompareOp = VkCompareOp(op); });
        render(both, [&] {
            draw(with({}), {black});
            draw(untested, {black, {0, 0, 4, 4}, 0});
            for (const float x : {0.0F, 1.0F, 2.0F}) draw(compared, {red, {x, 0, 1, 1}, 0.25F * (x + 1)});
        });
        CHECK(picture(color).substr(0, 3) == std::string{".r"[op & 1], ".r"[op >> 1 & 1], ".r"[op >> 2]});
    }
}

TEST_CASE_FIXTURE(DepthStencil, "each stencil operation serves each outcome and face") {
    const std::array<uint8_t, 8> from_6{6, 0, 3, 7, 5, 0xf9, 7, 5}, from_0{0, 0, 3, 1, 0, 0xff, 1, 0xff},
        from_255{255, 0, 3, 255, 254, 0, 0, 254};
    for (const auto& [first, results] : {std::pair{6U, from_6}, {0U, from_0}, {255U, from_255}}) {
        both.attachments[1].clear = clear_to(0.5F, first);
        for (uint32_t op = 0; op < 8; ++op) {
            const auto after = [&](uint32_t steps) { return VkStencilOp((op + steps) % 8); };
            const Pipeline marking = with([&](State& state) {
                state.depth.stencilTestEnable = VK_TRUE;
                state.depth.back = {after(0), after(1), after(2), VK_COMPARE_OP_ALWAYS, 255, 255, 3};
                state.depth.front = {after(3), after(4), after(5), VK_COMPARE_OP_NEVER, 255, 255, 3};
            });
            render(both, [&] {
                draw(marking, {red, {0, 0, 1, 1}, 0.1F});
                draw(marking, {red, {1, 0, 1, 1}, 0.9F});
                draw(marking, mirrored({red, {2, 0, 1, 1}}));
            });
            const Bytes marks = read<uint8_t>(depth, stencil_part);
            CHECK(Bytes{marks[0], marks[cell], marks[2 * cell]} ==
                  Bytes{results[after(1)], results[after(2)], results[after(3)]});
        }
    }
}

TEST_CASE_FIXTURE(DepthStencil, "stencil masks and references are fixed or dynamic for each face") {
    const VkStencilOpState front{.passOp = VK_STENCIL_OP_REPLACE,
                                 .compareOp = VK_COMPARE_OP_EQUAL,
                                 .compareMask = 0b0010,
                                 .writeMask = 0b1100,
                                 .reference = 0x10b};
    const VkStencilOpState back{.passOp = VK_STENCIL_OP_REPLACE,
                                .compareOp = VK_COMPARE_OP_LESS,
                                .compareMask = 0b0111,
                                .writeMask = 0b0011,
                                .reference = 0b1101};
    const auto fixed_state = [&](State& state) {
        state.depth.stencilTestEnable = VK_TRUE;
        state.depth.front = front;
        state.depth.back = back;
    };
    const Pipeline fixed = with(fixed_state), by_reference = with([&](State& state) {
                                                  fixed_state(state);
                                                  state.dynamic = {VK_DYNAMIC_STATE_STENCIL_REFERENCE};
                                              });
    const Pipeline moving = with([&](State& state) {
        fixed_state(state);
        state.dynamic = {VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK, VK_DYNAMIC_STATE_STENCIL_WRITE_MASK,
                         VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    });
    const auto draw_row = [&](const Pipeline& marking, float y) {
        draw(marking, mirrored({red, {0, y, 2, 1}}));
        draw(marking, {red, {2, y, 2, 1}});
    };
    render(both, [&] {
        draw_row(fixed, 0);
        vkCmdSetStencilReference(cmd, VK_STENCIL_FACE_FRONT_AND_BACK, 0b1110);
        draw_row(by_reference, 1);
        vkCmdSetStencilCompareMask(cmd, VK_STENCIL_FACE_FRONT_BIT, 0);
        vkCmdSetStencilCompareMask(cmd, VK_STENCIL_FACE_BACK_BIT, 0b0011);
        vkCmdSetStencilWriteMask(cmd, VK_STENCIL_FACE_FRONT_AND_BACK, 0b1111);
        vkCmdSetStencilReference(cmd, VK_STENCIL_FACE_BACK_BIT, 0b1101);
        draw_row(moving, 2);
        vkCmdSetStencilWriteMask(cmd, VK_STENCIL_FACE_FRONT_BIT, 0b0101);
        vkCmdSetStencilReference(cmd, VK_STENCIL_FACE_FRONT_BIT, 0b0001);
        draw_row(moving, 3);
    });
    CHECK(picture(depth, stencil_part) == "aa55 ee66 eedd 33dd");
}

GPU_TEST("tests of an aspect that the attachment lacks always pass") {
    const Image color = image();
    const Pass depth_only = pass({.attachments = {{color}, {image({d32})}}});
    const auto failing = [](State& state) {
        state.depth.stencilTestEnable = VK_TRUE;
        state.depth.front = state.depth.back = stencil(VK_COMPARE_OP_NEVER, 1);
    };
    render(depth_only, [&] { draw(pipeline(depth_only, {.change = failing}), {green}); });
    CHECK(picture(color) == all('g'));
    CHECK(picture_of({.change = [&](State& state) {
              failing(state);
              state.depth.depthCompareOp = VK_COMPARE_OP_NEVER;
          }}) == all('w'));
}

GPU_TEST("dynamic state lasts from before a pass, and through pipelines that leave it dynamic") {
    const Image color = image();
    const Pass only = pass(color);
    const auto constant = [](State& state) {
        state.targets = {blend(VK_BLEND_FACTOR_CONSTANT_COLOR, VK_BLEND_FACTOR_ZERO)};
        std::ranges::copy(blue, state.blend.blendConstants);
    };
    const auto moving = [&](State& state) {
        constant(state);
        state.dynamic = {VK_DYNAMIC_STATE_BLEND_CONSTANTS, VK_DYNAMIC_STATE_DEPTH_BOUNDS};
    };
    const Pipeline first = pipeline(only, {.change = moving}), second = pipeline(only, {.change = moving}),
                   fixed = pipeline(only, {.change = constant});
    vkCmdSetBlendConstants(cmd, red.data());
    vkCmdSetDepthBounds(cmd, 0, 1);
    render(only, [&] {
        draw(first, {white, {0, 0, 4, 1}});
        draw(second, {white, {0, 1, 2, 1}});
        vkCmdSetBlendConstants(cmd, green.data());
        draw(second, {white, {2, 1, 2, 1}});
        draw(fixed, {white, {0, 2, 4, 1}});
        vkCmdSetBlendConstants(cmd, yellow.data());
        vkCmdSetDepthBounds(cmd, 0, 1);
        draw(first, {white, {0, 3, 4, 1}});
    });
    CHECK(picture(color) == "rrrr rrgg bbbb yyyy");
}

TEST_CASE("state that does not apply is not read") {
    // No program could read from there.
    const auto wild = [](auto*& pointer) { std::memset(static_cast<void*>(&pointer), 0xf8, sizeof(void*)); };
    Gpu plain({.validate = false});
    const Buffer count = plain.buffer(Words{0});
    const Image depth = plain.image({d32});
    const Pass colorless = plain.pass(depth);
    const Pipeline discarding = plain.pipeline(
        colorless,
        {.vertex =
             "layout(binding = 0) buffer Count { uint count; }; void main() { count = 1; gl_Position = corner(); }",
         .sets = {plain.set({storage(count)})},
         .change = [&](State& state) {
             state.raster.rasterizerDiscardEnable = VK_TRUE;
             wild(state.info.pViewportState), wild(state.info.pDepthStencilState), wild(state.info.pColorBlendState);
             state.info.pMultisampleState = nullptr;
         }});
    const Pipeline depth_only = plain.pipeline(colorless, {.change = [&](State& state) {
                                                   wild(state.info.pColorBlendState),
                                                       wild(state.info.pTessellationState);
                                                   state.info.pDynamicState = nullptr;
                                               }});
    plain.render(colorless, [&] {
        plain.draw(discarding);
        plain.draw(depth_only, {red, {0, 0, 4, 1}});
    });
    CHECK(plain.read(count) == Words{1});
    CHECK(plain.picture(depth) == "5555 ffff ffff ffff");
    CHECK(plain.picture_of({.change = [&](State& state) { wild(state.info.pDepthStencilState); }}) == all('w'));
}

}  // namespace
}  // namespace tessera::test
