// What passes from one subpass to the next, and within one through barriers.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr const char* first_input = "layout(input_attachment_index = 0, binding = 0) uniform subpassInput source;";

GPU_TEST("subpasses read what earlier ones wrote as input attachments") {
    for (const bool by_region : {true, false}) {
        CAPTURE(by_region);
        const Image a = image(), b = image(), c = image();
        const Pass chain = pass({.attachments = {{c}, {.image = a, .store = discard}, {b}},
                                 .subpasses = {{.colors = {1}},
                                               {.colors = {2}, .inputs = {1}, .by_region = by_region},
                                               {.colors = {0}, .inputs = {2, unused, 1}, .by_region = by_region}}});
        const Pipeline plain = pipeline(chain);
        const Pipeline rotate = pipeline(
            chain,
            {.subpass = 1, .fragment = paint("subpassLoad(source).brga", first_input), .sets = {set({input(a)})}});
        const Pipeline mixed = pipeline(chain, {.subpass = 2,
                                                .fragment = paint("subpassLoad(a) * shape.color + subpassLoad(b)", R"(
            layout(input_attachment_index = 2, binding = 0) uniform subpassInput a;
            layout(input_attachment_index = 0, binding = 1) uniform subpassInput b;)"),
                                                .sets = {set({input(a), input(b)})}});
        render(chain, [&] {
            draw(plain, {red, {0, 0, 4, 2}});
            draw(plain, {blue, {0, 3, 4, 1}});
            next();
            draw(rotate, {white, {0, 0, 2, 4}});
            next();
            draw(mixed, {red});
        });
        CHECK(picture(b) == "gg.. gg.. .... rr..");
        CHECK(picture(c) == "yyrr yyrr .... rr..");
    }
}

GPU_TEST("an input attachment that no subpass writes is loaded, from its level and layer") {
    const Image source = filled(red, {.size = {2 * side, 2 * side, 1}, .levels = 2, .layers = 2}), color = image();
    clear(source, clear_to(green), {{VK_IMAGE_ASPECT_COLOR_BIT, 1, 1, 1, 1}});
    const Image inner = view(source, {.level = 1, .layer = 1});
    const Pass reading = pass({.attachments = {{color}, {inner, load}}, .subpasses = {{.colors = {0}, .inputs = {1}}}});
    const Pipeline copying =
        pipeline(reading, {.fragment = paint("subpassLoad(source)", first_input), .sets = {set({input(inner)})}});
    render(reading, [&] { draw(copying); });
    CHECK(picture(color) == all('g'));
    CHECK(picture(source, {.level = 1, .layer = 1}) == all('g'));
}

GPU_TEST("an array of input attachments has integers and takes consecutive indices") {
    const Image a = image({r32}), b = image({VK_FORMAT_R8G8_UINT}), color = image();
    const Pass two = pass({.attachments = {{.image = a, .clear = VkClearValue{.color = {.uint32 = {70000}}}},
                                           {.image = b, .clear = VkClearValue{.color = {.uint32 = {3, 200}}}},
                                           {color}},
                           .subpasses = {{.colors = {0, 1}}, {.colors = {2}, .inputs = {unused, 1, 0}}}});
    const Set inputs = empty_set({{0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 2, VK_SHADER_STAGE_FRAGMENT_BIT}});
    update(inputs, 0, 0, {input(b), input(a)});
    const Pipeline compare = pipeline(
        two, {.subpass = 1,
              .fragment = paint("vec4(subpassLoad(s[0]) == uvec4(3, 200, 0, 1), subpassLoad(s[1]).r == 70000, 0, 1)",
                                "layout(input_attachment_index = 1, binding = 0) uniform usubpassInput s[2];"),
              .sets = {inputs}});
    render(two, [&] {
        next();
        draw(compare);
    });
    CHECK(picture(color) == all('y'));
}

GPU_TEST("depth and stencil are input attachments, also while they are tested against") {
    for (const uint32_t attached : {unused, 1U}) {
        CAPTURE(attached);
        const Image color = image(), depth = image({d32s8});
        const Pass two = pass({.attachments = {{color}, {.image = depth, .store = discard}},
                               .subpasses = {{.depth = 1}, {.colors = {0}, .depth = attached, .inputs = {1}}}});
        const Pipeline marking = pipeline(two, {.change = [](State& state) {
                                              state.depth.stencilTestEnable = VK_TRUE;
                                              state.depth.front = state.depth.back =
                                                  stencil(VK_COMPARE_OP_ALWAYS, 0, VK_STENCIL_OP_INCREMENT_AND_CLAMP);
                                          }});
        const Pipeline reading =
            pipeline(two, {.subpass = 1,
                           .fragment = paint("vec4(subpassLoad(depth).r == 0.5, subpassLoad(marks).r == 2, 1, 1)", R"(
                      layout(input_attachment_index = 0, binding = 0) uniform subpassInput depth;
                      layout(input_attachment_index = 0, binding = 1) uniform usubpassInput marks;)"),
                           .sets = {set({input(view(depth, {.aspects = VK_IMAGE_ASPECT_DEPTH_BIT})),
                                         input(view(depth, {.aspects = VK_IMAGE_ASPECT_STENCIL_BIT}))})},
                           .change = [](State& state) { state.depth.depthWriteEnable = VK_FALSE; }});
        render(two, [&] {
            draw(marking, {white, {0, 0, 4, 2}});
            draw(marking, {white, {0, 1, 2, 2}});
            draw(marking, {white, {3, 3, 1, 1}, 0.125F});
            next();
            draw(reading, {white, {0, 0, 4, 4}, 0.25F});
        });
        CHECK(picture(color) == (attached == unused ? "mmmm wwmm mmbb bbbb" : "mmmm wwmm mmbb bbb."));
    }
}

GPU_TEST("any sample of a multisampled input attachment can be read, at either sample count") {
    for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, four_samples}) {
        CAPTURE(samples);
        const Image source = image({.samples = four_samples}), depth = image({.format = d32, .samples = four_samples});
        const Image color = image({.samples = samples});
        const Pass two = pass({.attachments = {{.image = source, .store = discard}, {depth}, {color}},
                               .subpasses = {{.colors = {0}, .depth = 1}, {.colors = {2}, .inputs = {0, 1}}}});
        const Pipeline each =
            pipeline(two, {.fragment = paint("colors[gl_SampleID]; gl_FragDepth = gl_SampleID / 4.0")});
        const Pipeline by_column = pipeline(two, {.subpass = 1,
                                                  .fragment = R"(
            layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS source;
            layout(input_attachment_index = 1, binding = 1) uniform subpassInputMS depth;
            layout(location = 0) out vec4 color;
            void main() {
                ivec2 at = ivec2(gl_FragCoord.xy) / 17;
                color = at.y < 2 ? subpassLoad(source, at.x) : colors[int(subpassLoad(depth, 3 - at.x).r * 4)];
            })",
                                                  .sets = {set({input(source), input(depth)})}});
        render(two, [&] {
            draw(each);
            next();
            draw(by_column);
        });
        CHECK(picture(color) == "rgbw rgbw wbgr wbgr");
    }
}

GPU_TEST("a shader that runs for each sample reads its own sample of an input attachment") {
    const Image source = image({.samples = four_samples}), color = image({.samples = four_samples}), resolved = image();
    const Pass two = pass({.attachments = {{source}, {color}, {resolved}},
                           .subpasses = {{.colors = {0}}, {.colors = {1}, .inputs = {0}, .resolves = {2}}}});
    const Pipeline each = pipeline(two, {.fragment = paint("colors[gl_SampleID]")});
    const Pipeline compare = pipeline(
        two, {.subpass = 1,
              .fragment = paint("subpassLoad(source, gl_SampleID) == colors[gl_SampleID] ? green : red",
                                "layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS source;"),
              .sets = {set({input(source)})}});
    render(two, [&] {
        draw(each, {white, {0, 0, 3, 4}});
        next();
        draw(compare);
    });
    CHECK(picture(resolved) == "gggr gggr gggr gggr");
}

GPU_TEST("subpasses take turns with depth attachments, each of which is cleared once") {
    const Image color = image(), a = image({d32}), b = image({VK_FORMAT_D16_UNORM});
    const Pass turns = pass({.attachments = {{color}, {.image = a, .store = discard}, {b}},
                             .subpasses = {{{0}, 1}, {{0}, 2}, {{0}}, {{0}, 1}}});
    const std::array<Shape, 4> shapes{{{red, {0, 0, 2, 4}, 0.2F},
                                       {green, {0, 0, 4, 2}, 0.6F},
                                       {blue, {0, 1, 4, 1}, 0.9F},
                                       {white, {1, 0, 2, 3}, 0.5F}}};
    render(turns, [&] {
        for (uint32_t i = 0; i < shapes.size(); ++i) {
            if (i > 0) next();
            draw(pipeline(turns, {.subpass = i}), shapes[i]);
        }
    });
    CHECK(picture(color) == "ggwg bbwb rrw. rr..");
    CHECK(picture(b) == "6666 6666 ffff ffff");
}

GPU_TEST("a resolve in the middle sees only what came before it, and feeds later subpasses") {
    const Image samples = image({.samples = four_samples}), early = image(), late = image(), color = image();
    const Pass three = pass(
        {.attachments = {{.image = samples, .store = discard}, {early, dont_care}, {late, dont_care}, {color}},
         .subpasses = {
             {.colors = {0}, .resolves = {1}}, {.colors = {0}, .resolves = {2}}, {.colors = {3, 2}, .inputs = {1}}}});
    const Pipeline first = pipeline(three), second = pipeline(three, {.subpass = 1});
    const Pipeline third =
        pipeline(three, {.subpass = 2,
                         .fragment = paint("subpassLoad(source); other = blue",
                                           first_input + std::string("layout(location = 1) out vec4 other;")),
                         .sets = {set({input(early)})}});
    render(three, [&] {
        draw(first, {red, {0, 0, 4, 2}});
        next();
        draw(second, {green, {0, 1, 4, 2}});
        next();
        draw(third, {white, {3, 0, 1, 4}});
    });
    CHECK(picture(early) == "rrrr rrrr .... ....");
    CHECK(picture(late) == "rrrb gggb gggb ...b");
    CHECK(picture(color) == "...r ...r .... ....");
}

GPU_TEST("a resolve replaces what an earlier subpass drew there") {
    const Image color = image(), samples = image({.samples = four_samples});
    const Pass two = pass({.attachments = {{color}, {.image = samples, .clear = clear_to(blue)}},
                           .subpasses = {{.colors = {0}}, {.colors = {1}, .resolves = {0}}}});
    render(two, [&] {
        draw(pipeline(two), {red});
        next();
    });
    CHECK(picture(color) == all('b'));
}

GPU_TEST("a later subpass samples any pixel of an earlier one's attachment") {
    const Image source = image(), color = image();
    const Pass two = pass({.attachments = {{source}, {color}},
                           .subpasses = {{.colors = {0}}, {.colors = {1}, .inputs = {0}, .by_region = false}}});
    const Pipeline plain = pipeline(two);
    const Pipeline turned = pipeline(two, {.subpass = 1,
                                           .fragment = paint("texelFetch(source, 67 - ivec2(gl_FragCoord.xy), 0)",
                                                             "layout(binding = 0) uniform texture2D source;"),
                                           .sets = {set({sampled(source)})}});
    render(two, [&] {
        draw(plain, {red, {0, 0, 2, 1}});
        draw(plain, {green, {3, 2, 1, 2}});
        next();
        draw(turned);
    });
    CHECK(picture(color) == "g... g... .... ..rr");
}

GPU_TEST("a later subpass's vertices and indirect draws read what an earlier one's fragments stored") {
    const Buffer shared = buffer(Words(8));
    const Image color = image();
    const Pass two =
        pass({.attachments = {{color}}, .subpasses = {{.colors = {0}}, {.colors = {0}, .by_region = false}}});
    const std::vector sets{set({storage(shared)})};
    const std::string block = "layout(binding = 0) buffer Shared { uvec4 draw; vec4 shift; };";
    const Pipeline storing = pipeline(
        two, {.fragment = paint("red; draw = uvec4(6, 1, 0, 0); shift = vec4(1, 0, 0, 0)", block), .sets = sets});
    const Pipeline shifted = pipeline(
        two, {.subpass = 1, .vertex = block + "void main() { gl_Position = corner() + shift; }", .sets = sets});
    render(two, [&] {
        draw(storing, {white, {3, 3, 1, 1}});
        next();
        use(shifted, {green, {0, 0, 1, 2}});
        vkCmdDrawIndirect(cmd, shared.handle, 0, 1, 0);
    });
    CHECK(picture(color) == "..g. ..g. .... ...r");
}

GPU_TEST("a dependency by region orders a pixel's stores with its later loads") {
    const Image color = image(), scratch = filled(black, {.usage = VK_IMAGE_USAGE_STORAGE_BIT});
    const Pass two =
        pass({.attachments = {{color}}, .subpasses = {{.colors = {0}}, {.colors = {0}, .self_dependent = true}}});
    const std::vector sets{set({storage(scratch)})};
    const std::string adding =
        paint("imageLoad(scratch, at) + shape.color; imageStore(scratch, at, painted)",
              "layout(binding = 0, rgba8) uniform image2D scratch; ivec2 at = ivec2(gl_FragCoord.xy);");
    const Pipeline first = pipeline(two, {.fragment = adding, .sets = sets});
    const Pipeline second = pipeline(two, {.subpass = 1, .fragment = adding, .sets = sets});
    render(two, [&] {
        draw(first, {red, {0, 0, 4, 2}});
        next();
        draw(second, {green, {0, 0, 2, 4}});
        barrier_in_pass();
        draw(second, {blue, {1, 1, 2, 2}});
    });
    CHECK(picture(color) == "yyrr ywmr gcb. gg..");
}

GPU_TEST("after a barrier a subpass reads its own colour attachment") {
    const Image color = image();
    const Pass loop =
        pass({.attachments = {{color}}, .subpasses = {{.colors = {0}, .inputs = {0}, .self_dependent = true}}});
    const Pipeline plain = pipeline(loop);
    const Pipeline rotate =
        pipeline(loop, {.fragment = paint("subpassLoad(source).brga", first_input), .sets = {set({input(color)})}});
    render(loop, [&] {
        draw(plain, {red});
        for (const float width : {3.0F, 2.0F, 1.0F}) {
            barrier_in_pass();
            draw(rotate, {white, {0, 0, width, 3}});
        }
    });
    CHECK(picture(color) == "rbgr rbgr rbgr rrrr");
}

GPU_TEST("after a barrier a subpass reads its own depth, and resolves only at its end") {
    const Image color = image({.samples = four_samples}), resolved = image();
    const Image depth = image({.format = d32, .samples = four_samples});
    const Pass loop =
        pass({.attachments = {{.image = color, .store = discard}, {.image = depth, .store = discard}, {resolved}},
              .subpasses = {{.colors = {0}, .depth = 1, .inputs = {1}, .resolves = {2}, .self_dependent = true}}});
    const Pipeline plain = pipeline(loop);
    const Pipeline reading = pipeline(
        loop, {.fragment = paint("colors[int(subpassLoad(depth, 1).r * 2)]",
                                 "layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS depth;"),
               .sets = {set({input(depth)})},
               .change = [](State& state) { state.depth.depthWriteEnable = VK_FALSE; }});
    render(loop, [&] {
        draw(plain, {white, {0, 0, 2, 4}});
        barrier_in_pass();
        draw(reading, {white, {0, 0, 4, 1}, 0});
        barrier_in_pass();
        draw(plain, {white, {1, 0, 2, 4}, 0});
        barrier_in_pass();
        draw(reading, {white, {0, 3, 4, 1}, 0});
    });
    CHECK(picture(resolved) == "gwwb www. www. grrb");
}

GPU_TEST("a long chain of subpasses uses more attachments than one subpass could") {
    constexpr uint32_t count = 41;
    PassDesc desc{.attachments = {{.image = image(), .clear = clear_to(red)}}, .subpasses = {{.colors = {0}}}};
    for (uint32_t i = 1; i < count; ++i) {
        desc.attachments.push_back({.image = image(), .store = i % 20 == 0 ? VK_ATTACHMENT_STORE_OP_STORE : discard});
        desc.subpasses.push_back({.colors = {i}, .inputs = {i - 1}});
    }
    const Pass chain = pass(desc);
    render(chain, [&] {
        for (uint32_t i = 1; i < count; ++i) {
            next();
            draw(pipeline(chain, {.subpass = i,
                                  .fragment = paint("subpassLoad(source).brga", first_input),
                                  .sets = {set({input(desc.attachments[i - 1].image)})}}));
        }
    });
    CHECK(picture(desc.attachments[20].image) == all('b'));
    CHECK(picture(desc.attachments[40].image) == all('g'));
}

GPU_TEST("an attachment is cleared by the first subpass that uses it, within the render area") {
    const Image a = filled(red), b = filled(red);
    const Pass three = pass(
        {.attachments = {{a}, {.image = b, .clear = clear_to(blue)}},
         .subpasses = {{.colors = {0}}, {.colors = {1}, .by_region = false}, {.colors = {1, 0}, .by_region = false}}});
    const VkClearAttachment first{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(white)};
    const VkClearRect rectangle{cells(3, 1, 1, 1), 0, 1};
    const Pipeline last =
        pipeline(three, {.subpass = 2, .change = [](State& state) { state.scissor = cells(1, 1, 3, 3); }});
    render(
        three,
        [&] {
            next();
            vkCmdClearAttachments(cmd, 1, &first, 1, &rectangle);
            next();
            draw(last, {green, {0, 3, 4, 1}});
        },
        cells(1, 1, 3, 3));
    CHECK(picture(a) == "rrrr r... r... rggg");
    CHECK(picture(b) == "rrrr rbbw rbbb rggg");
}

}  // namespace
}  // namespace tessera::test
