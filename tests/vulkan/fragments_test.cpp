// Blending, multisampling, and what a fragment shader may leave out.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr Color incoming{0.25F, 0.5F, 0.75F, 0.125F}, second{0.5F, 0.125F, 0.25F, 0.375F},
    destination{0.75F, 0.375F, 0.125F, 0.625F}, constants{0.125F, 0.75F, 0.5F, 0.25F};

float factor_of(uint32_t factor, size_t channel) {
    if (factor == VK_BLEND_FACTOR_SRC_ALPHA_SATURATE) {
        return channel == 3 ? 1 : std::min(incoming[3], 1 - destination[3]);
    }
    // The others come in pairs, of a value and one minus it.
    const std::array values{0.0F,         incoming[channel], destination[channel],
                            incoming[3],  destination[3],    constants[channel],
                            constants[3], second[channel],   second[3]};
    const uint32_t index = factor - (factor > VK_BLEND_FACTOR_SRC_ALPHA_SATURATE);
    return index % 2 == 0 ? values.at(index / 2) : 1 - values.at(index / 2);
}

Floats blended_on_paper(const VkPipelineColorBlendAttachmentState& state) {
    Floats result(4);
    for (size_t c = 0; c < 4; ++c) {
        const float from = incoming[c] * factor_of(c < 3 ? state.srcColorBlendFactor : state.srcAlphaBlendFactor, c);
        const float to = destination[c] * factor_of(c < 3 ? state.dstColorBlendFactor : state.dstAlphaBlendFactor, c);
        result[c] = std::array{from + to, from - to, to - from, std::min(incoming[c], destination[c]),
                               std::max(incoming[c], destination[c])}
                        .at(c < 3 ? state.colorBlendOp : state.alphaBlendOp);
    }
    return result;
}

GPU_TEST("every blend factor and operation, with a second source, for colour and for alpha") {
    constexpr uint32_t factors = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA + 1;
    const Image color = image({rgba32f, {1, 1, 1}});
    const Pass tiny = pass({.attachments = {{.image = color, .clear = clear_to(destination)}}, .size = {1, 1}});
    for (uint32_t i = 0; i < factors + 2; ++i) {
        CAPTURE(i);
        const auto factor = [&](uint32_t step) { return VkBlendFactor((i + step) % factors); };
        const VkBlendOp op = VkBlendOp(i < factors ? i % 3 : i - factors + 3),
                        alpha_op = VkBlendOp(i < factors ? (i + 1) % 3 : factors + 4 - i);
        const VkPipelineColorBlendAttachmentState target{VK_TRUE,   factor(0),  factor(5), op,
                                                         factor(9), factor(14), alpha_op,  0xf};
        const Pipeline blending =
            pipeline(tiny, {.fragment = paint("shape.color; second = vec4(0.5, 0.125, 0.25, 0.375)",
                                              "layout(location = 0, index = 1) out vec4 second;"),
                            .change = [&](State& state) {
                                state.targets = {target};
                                std::ranges::copy(constants, state.blend.blendConstants);
                            }});
        render(tiny, [&] { draw(blending, {incoming}); });
        CHECK(read<float>(color) == blended_on_paper(target));
    }
}

GPU_TEST("each attachment has its own blending and write mask") {
    const Image added = filled(blue), masked = filled(green), replaced = filled(blue, {VK_FORMAT_R8G8B8A8_SRGB});
    const Pass three =
        pass({.attachments = {{replaced, load}, {added, load}, {masked, load}}, .subpasses = {{.colors = {1, 2, 0}}}});
    const Pipeline each = pipeline(three, {.change = [](State& state) {
                                       state.targets[0] = blend(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE);
                                       state.targets[1].colorWriteMask =
                                           VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_B_BIT;
                                   }});
    render(three, [&] { draw(each, {red}); });
    CHECK(picture(added) + picture(masked) + picture(replaced) == all('m') + all('y') + all('r'));
}

GPU_TEST("sample shading runs the shader at each standard location") {
    const Buffer places = buffer(Floats(8));
    const Pass pixel = pass({.attachments = {{image({.samples = four_samples})}}, .size = {1, 1}});
    const Pipeline each =
        pipeline(pixel, {.fragment = paint("red; places[findLSB(gl_SampleMaskIn[0])] = gl_FragCoord.xy",
                                           "layout(binding = 0) buffer Places { vec2 places[4]; };"),
                         .sets = {set({storage(places)})},
                         .change = [](State& state) {
                             state.multisample.sampleShadingEnable = VK_TRUE;
                             state.multisample.minSampleShading = 1;
                         }});
    render(pixel, [&] { draw(each); });
    CHECK(read<float>(places) == Floats{0.375F, 0.125F, 0.875F, 0.375F, 0.125F, 0.625F, 0.625F, 0.875F});
}

GPU_TEST("the pipeline's sample mask, the shader's, and alpha all take from the coverage") {
    const Image color = image({.samples = four_samples});
    const Pass only = pass(color);
    const VkSampleMask mask = 0b0111, none = 0b1110;
    const Pipeline masked = pipeline(only, {.fragment = paint("white; gl_SampleMask[0] = 14"),
                                            .change = [&](State& state) { state.multisample.pSampleMask = &mask; }});
    const Pipeline by_alpha =
        pipeline(only, {.change = [](State& state) { state.multisample.alphaToCoverageEnable = VK_TRUE; }});
    render(only, [&] {
        draw(masked, {white, {0, 0, 4, 1}});
        draw(by_alpha, {{1, 1, 1, 0}, {0, 1, 4, 1}});
        draw(by_alpha, {red, {0, 2, 4, 1}});
    });
    CHECK(picture(color) == "hhhh .... rrrr ....");
    CHECK(picture_of({.change = [&](State& state) { state.multisample.pSampleMask = &none; }}) == all('.'));
}

GPU_TEST("a demoted fragment writes nothing, but still serves derivatives") {
    const Buffer count = buffer(Words{0});
    const Pass empty = pass({.size = {8, 8}});
    const Pipeline demoting = pipeline(empty, {.fragment = R"(
        layout(binding = 0) buffer Count { uint count; };
        void main() {
            if (int(gl_FragCoord.x) % 2 == 0) demote;
            atomicAdd(count, uint(dFdx(helperInvocationEXT() ? 1.0 : 4.0)));
        })",
                                               .sets = {set({storage(count)})}});
    // One triangle covers it all, so that no other invocation is a helper.
    render(empty, [&] { draw(demoting, {white, {0, 0, 9, 9}}, 3); });
    CHECK(read(count) == Words{32 * 3});
}

GPU_TEST("stores happen for hidden fragments, unless the tests are early") {
    for (const bool early : {false, true}) {
        const Buffer count = buffer(Words{0});
        const Pass tested = pass({.attachments = {{image({d32})}}});
        const Pipeline counter = pipeline(
            tested,
            {.fragment = std::string(early ? "layout(early_fragment_tests) in;" : "") +
                         "layout(binding = 0) buffer Count { uint count; }; void main() { atomicAdd(count, 1); }",
             .sets = {set({storage(count)})}});
        render(tested, [&] {
            draw(counter, {white, {0, 0, 1, 1}, 0.5F});
            draw(counter, {white, {0, 0, 2, 1}, 0.7F});
            draw(counter, {white, {0, 0, 2, 1}, 0.1F});
        });
        CHECK(read(count) == Words{(early ? 4 : 5) * cell * cell});
    }
}

GPU_TEST("stages are matched by location and component, not by name or order") {
    CHECK(picture_of({.vertex = R"(
        layout(location = 7, component = 2) out vec2 a;
        layout(location = 7) out float b;
        layout(location = 2) out Block { flat ivec2 pair; mat2 square; } block;
        void main() { gl_Position = corner(); a = vec2(0, 1); b = 0; block.pair = ivec2(3, -4); block.square = mat2(1, 2, 3, 4); })",
                      .fragment = paint(
                          "vec4(round(x.y - y), other.pair == ivec2(3, -4), round(other.square[1][0]) - 3, 1)", R"(
        layout(location = 2) in Block { flat ivec2 pair; mat2 square; } other;
        layout(location = 7) in float y;
        layout(location = 7, component = 2) in vec2 x;)")}) == all('y'));
}

GPU_TEST("clip distances cut primitives and cull distances drop them") {
    const PipelineDesc desc{.vertex = R"(
        out float gl_ClipDistance[2], gl_CullDistance[1];
        void main() {
            gl_Position = corner();
            gl_ClipDistance = float[](1, 0.5 - gl_Position.x);
            gl_CullDistance[0] = -gl_Position.y;
        })"};
    CHECK(picture_of(desc, [&](const Pipeline& made) {
              draw(made, {red, {0, 1, 4, 2}});
              draw(made, {green, {0, 3, 4, 1}});
          }) == ".... rrr. rrr. ....");
}

}  // namespace
}  // namespace tessera::test
