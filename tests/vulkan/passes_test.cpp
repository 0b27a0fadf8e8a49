// Render passes of one subpass: loads and stores, areas, resolves and clears.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

GPU_TEST("an attachment is cleared or loaded, drawn on and stored") {
    const Image cleared = filled(red), loaded = filled(red), covered = filled(red);
    const Pass three =
        pass({.attachments = {{.image = cleared, .clear = clear_to(blue)}, {loaded, load}, {covered, dont_care}}});
    const Pipeline plain = pipeline(three);
    render(three, [&] { draw(plain, {green, {1, 1, 3, 2}}); });
    CHECK(picture(cleared) == "bbbb bggg bggg bbbb");
    CHECK(picture(loaded) == "rrrr rggg rggg rrrr");
    CHECK(picture(covered).substr(6, 3) == "ggg");
}

GPU_TEST("a pass without draws still clears, and keeps what it loads") {
    const Image cleared = filled(red), loaded = filled(red), depth = image({d32s8});
    render(pass({.attachments = {{loaded, load},
                                 {.image = depth, .clear = clear_to(0.3F, 0x107)},
                                 {.image = cleared, .clear = clear_to(green)}}}),
           {});
    CHECK(picture(loaded) == all('r'));
    CHECK(picture(cleared) == all('g'));
    CHECK(picture(depth) == all('3'));
    CHECK(picture(depth, stencil_part) == all('7'));
}

GPU_TEST("depth and stencil have their own load and store operations") {
    const Image depth = image({d32s8});
    clear(depth, clear_to(0.2F, 2));
    const auto run = [&](Attachment attachment) {
        attachment.image = depth;
        attachment.clear = clear_to(0.7F, 7);
        render(pass({.attachments = {attachment}}), {});
    };
    SUBCASE("depth is cleared") {
        run({.stencil_load = load});
        CHECK(picture(depth) + picture(depth, stencil_part) == all('7') + all('2'));
    }
    SUBCASE("stencil is cleared") {
        run({.load = load, .stencil_load = VK_ATTACHMENT_LOAD_OP_CLEAR});
        CHECK(picture(depth) + picture(depth, stencil_part) == all('2') + all('7'));
    }
    SUBCASE("only stencil matters") {
        run({.load = dont_care,
             .store = discard,
             .stencil_load = VK_ATTACHMENT_LOAD_OP_CLEAR,
             .stencil_store = VK_ATTACHMENT_STORE_OP_STORE});
        CHECK(picture(depth, stencil_part) == all('7'));
    }
    SUBCASE("only depth matters") {
        run({.stencil_load = dont_care, .stencil_store = discard});
        CHECK(picture(depth) == all('7'));
    }
    SUBCASE("stencil is left alone") {
        run({.stencil_load = VK_ATTACHMENT_LOAD_OP_NONE_EXT, .stencil_store = VK_ATTACHMENT_STORE_OP_NONE});
        CHECK(picture(depth) + picture(depth, stencil_part) == all('7') + all('2'));
    }
}

GPU_TEST("what is neither written nor stored keeps its contents") {
    const Image color = image(), masked = filled(red), depth = image({d32});
    clear(depth, clear_to(0.5F, 0));
    const Pass reading = pass({.attachments = {{color},
                                               {masked, VK_ATTACHMENT_LOAD_OP_NONE_EXT, VK_ATTACHMENT_STORE_OP_NONE},
                                               {depth, load, VK_ATTACHMENT_STORE_OP_NONE}}});
    const Pipeline tested = pipeline(reading, {.change = [](State& state) {
                                         state.depth.depthWriteEnable = VK_FALSE;
                                         state.targets[1].colorWriteMask = 0;
                                     }});
    render(reading, [&] {
        draw(tested, {green, {0, 0, 4, 2}, 0.4F});
        draw(tested, {blue, {0, 1, 4, 3}, 0.6F});
    });
    CHECK(picture(color) == "gggg gggg .... ....");
    CHECK(picture(masked) == all('r'));
    CHECK(picture(depth) == all('5'));
}

GPU_TEST("an attachment that is not loaded but stored keeps what is not drawn on") {
    const Image color = filled(red);
    const Pass keeping = pass({.attachments = {{color, VK_ATTACHMENT_LOAD_OP_NONE_EXT}}});
    const Pipeline plain = pipeline(keeping);
    render(keeping, [&] { draw(plain, {green, {1, 1, 2, 2}}); });
    CHECK(picture(color) == "rrrr rggr rggr rrrr");
}

GPU_TEST("nothing changes outside the render area") {
    for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, four_samples}) {
        CAPTURE(samples);
        const Image cleared = filled(red, {.samples = samples}), dropped = filled(red, {.samples = samples});
        const Pass two =
            pass({.attachments = {{.image = cleared, .clear = clear_to(blue)}, {dropped, dont_care, discard}}});
        const Pipeline inside = pipeline(two, {.change = [](State& state) { state.scissor = cells(1, 1, 3, 2); }});
        render(two, [&] { draw(inside, {green, {0, 0, 2, 4}}); }, cells(1, 1, 3, 2));
        CHECK(picture(cleared) == "rrrr rgbb rgbb rrrr");
        const std::string kept = picture(dropped);
        CHECK(kept.substr(0, 6) + kept[10] + kept.substr(15) == "rrrr rrrrrr");
    }
}

GPU_TEST("depth, stencil and resolves keep to the render area too") {
    const Image color = image({.samples = four_samples}), resolved = filled(red), depth = image({d32s8});
    clear(depth, clear_to(0.2F, 2));
    render(pass({.attachments = {{.image = depth, .clear = clear_to(0.7F, 7)}}}), {}, cells(2, 1, 1, 3));
    CHECK(picture(depth) == "2222 2272 2272 2272");
    CHECK(picture(depth, stencil_part) == "2222 2272 2272 2272");
    render(pass({.attachments = {{.image = color, .clear = clear_to(blue)}, {resolved, dont_care}},
                 .subpasses = {{.colors = {0}, .resolves = {1}}}}),
           {}, cells(2, 1, 1, 3));
    CHECK(picture(resolved) == "rrrr rrbr rrbr rrbr");
}

GPU_TEST("a framebuffer may be smaller than its attachments, which may differ in size") {
    const Image large = filled(red, {.size = {2 * side, 4 * side, 1}}), small = filled(red);
    const Image depth = image({d32, {3 * side, side + 1, 1}});
    const Pass corner = pass({.attachments = {{large}, {small}, {depth}}, .size = {side / 2, side}});
    const Pipeline plain = pipeline(corner);
    render(corner, [&] { draw(plain, {green}); });
    CHECK(picture(large) == "grrr rrrr rrrr rrrr");
    CHECK(picture(small) == "ggrr ggrr ggrr ggrr");
}

GPU_TEST("an attachment is one level and layer of its image") {
    const ImageDesc desc{.size = {2 * side, 2 * side, 1}, .levels = 3, .layers = 3};
    const Image color = filled(red, desc), depth = image({d32s8, desc.size, 3, 3});
    clear(depth, clear_to(0.2F, 2));
    const Pass inner =
        pass({.attachments = {{view(color, {.level = 1, .layer = 2})}, {view(depth, {.level = 1, .layer = 1})}}});
    const Pipeline plain = pipeline(inner);
    render(inner, [&] { draw(plain, {green, {0, 0, 1, 4}}); });
    CHECK(picture(color, {.level = 1, .layer = 2}) == "g... g... g... g...");
    CHECK(picture(depth, {.level = 1, .layer = 1}) == "5fff 5fff 5fff 5fff");
    CHECK(picture(depth, {VK_IMAGE_ASPECT_STENCIL_BIT, 1, 1}) == all('0'));
    CHECK(picture(depth, {VK_IMAGE_ASPECT_STENCIL_BIT, 1, 2}) == all('2'));
    for (const Part other : {Part{0, 0, 2}, Part{0, 1, 1}, Part{0, 2, 2}}) CHECK(picture(color, other) == all('r'));
}

GPU_TEST("colour locations map to attachments in any order, with gaps") {
    const Image first = image(), second = image(), idle = filled(yellow);
    const Pass mapped =
        pass({.attachments = {{first}, {idle}, {second}}, .subpasses = {{.colors = {unused, 2, unused, 0}}}});
    const Pipeline two = pipeline(mapped, {.fragment = R"(
        layout(location = 1) out vec4 one;
        layout(location = 3) out vec4 three;
        void main() { one = red; three = green; })"});
    render(mapped, [&] { draw(two); });
    CHECK(picture(second) == all('r'));
    CHECK(picture(first) == all('g'));
    // No subpass uses it, so it is not cleared.
    CHECK(picture(idle) == all('y'));
}

GPU_TEST("a pass writes as many colour attachments as the limit says") {
    PassDesc desc;
    for (uint32_t i = 0; i < limits.maxColorAttachments; ++i) desc.attachments.push_back({image()});
    const Pass many = pass(desc);
    const Pipeline each =
        pipeline(many, {.fragment = "const int count = " + std::to_string(limits.maxColorAttachments) + R"(;
        layout(location = 0) out vec4 outputs[count];
        void main() { for (int i = 0; i < count; ++i) outputs[i] = vec4(ivec4(i) >> ivec4(0, 1, 2, 3) & 1); })"});
    render(many, [&] { draw(each); });
    for (size_t i = 0; i < desc.attachments.size(); ++i) {
        CHECK(picture(desc.attachments[i].image) == all(".rgybmcw"[i % 8]));
    }
}

GPU_TEST("a pass without attachments runs fragment shaders, at the pipeline's sample count") {
    const Buffer counts = buffer(Words(2));
    const Pass empty = pass({.size = {100, 40}});
    PipelineDesc desc{.fragment = R"(
        layout(binding = 0) buffer Counts { uint counts[2]; };
        void main() { atomicAdd(counts[int(shape.color.r)], bitCount(gl_SampleMaskIn[0])); })",
                      .sets = {set({storage(counts)})}};
    const Pipeline single = pipeline(empty, desc);
    desc.change = [](State& state) { state.multisample.rasterizationSamples = four_samples; };
    const Pipeline multiple = pipeline(empty, desc);
    render(empty, [&] { draw(single, {black, {0, 0, 4, 2}}); });
    render(empty, [&] { draw(multiple, {red, {0, 0, 4, 2}}); });
    CHECK(read(counts) == Words{100 * 20, 4 * 100 * 20});
}

GPU_TEST("a resolve averages the samples, whether or not they are stored") {
    for (const VkAttachmentStoreOp store : {VK_ATTACHMENT_STORE_OP_STORE, discard}) {
        const Image kept = image({.samples = four_samples}), color = image({.samples = four_samples}),
                    resolved = filled(red);
        const Pass resolving = pass({.attachments = {{resolved}, {kept}, {.image = color, .store = store}},
                                     .subpasses = {{.colors = {1, 2}, .resolves = {unused, 0}}}});
        const VkSampleMask two_samples = 0b0110;
        const Pipeline half =
            pipeline(resolving, {.change = [&](State& state) { state.multisample.pSampleMask = &two_samples; }});
        const Pipeline plain = pipeline(resolving);
        render(resolving, [&] {
            draw(half, {white, {0, 0, 4, 2}});
            draw(plain, {green, {3, 0, 1, 4}});
        });
        CHECK(picture(resolved) == "hhhg hhhg ...g ...g");
        CHECK(picture(kept) == "hhhg hhhg ...g ...g");
        if (store == VK_ATTACHMENT_STORE_OP_STORE) CHECK(picture(color) == "hhhg hhhg ...g ...g");
    }
}

GPU_TEST("a pass without draws resolves what it loads") {
    const Image color = filled(green, {.samples = four_samples}), resolved = filled(red, {.levels = 2, .layers = 2});
    render(pass({.attachments = {{color, load, discard}, {view(resolved, {.level = 1, .layer = 1}), load}},
                 .subpasses = {{.colors = {0}, .resolves = {1}}},
                 .size = {side / 2, side / 2}}),
           {});
    CHECK(picture(resolved, {.level = 1, .layer = 1}) == all('g'));
    CHECK(picture(resolved, {.layer = 1}) == all('r'));
}

GPU_TEST("a pipeline and a framebuffer serve any compatible pass, and outlive their own") {
    const Image color = filled(red);
    const Pass clearing = pass(color);
    Pass loading = pass({.attachments = {{color, load}}});
    const Pipeline plain = pipeline(clearing);
    loading.framebuffer = clearing.framebuffer;
    destroy(clearing.handle);
    render(loading, [&] { draw(plain, {green, {0, 0, 4, 1}}); });
    CHECK(picture(color) == "gggg rrrr rrrr rrrr");
}

GPU_TEST("vkCmdClearAttachments clears rectangles in order with draws, whatever the state") {
    for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, four_samples}) {
        const Image first = image({.samples = samples}), second = image({.samples = samples});
        const Pass mapped = pass({.attachments = {{first}, {second}}, .subpasses = {{.colors = {1, unused, 0}}}});
        const Pipeline reds = pipeline(mapped, {.change = [](State& state) {
                                           state.scissor = cells(0, 0, 4, 3);
                                           for (auto& target : state.targets) {
                                               target.colorWriteMask = VK_COLOR_COMPONENT_R_BIT;
                                           }
                                       }});
        const std::array<VkClearAttachment, 3> clears{{{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(green)},
                                                       {VK_IMAGE_ASPECT_COLOR_BIT, 1, clear_to(white)},
                                                       {VK_IMAGE_ASPECT_COLOR_BIT, 2, clear_to(blue)}}};
        const std::array<VkClearRect, 2> rectangles{{{cells(0, 0, 1, 4), 0, 1}, {cells(2, 2, 2, 2), 0, 1}}};
        render(mapped, [&] {
            draw(reds, {white, {0, 0, 4, 1}});
            use(reds, {white, {0, 2, 4, 2}});
            vkCmdClearAttachments(cmd, 3, clears.data(), 2, rectangles.data());
            vkCmdDraw(cmd, 6, 1, 0, 0);
        });
        CHECK(picture(second) == "grrr g... yryy g.gg");
        CHECK(picture(first) == "brrr b... mrmm b.bb");
    }
}

GPU_TEST("vkCmdClearAttachments clears depth and stencil apart, and later draws test against them") {
    const Image color = image(), depth = image({d32s8});
    const Pass both = pass({.attachments = {{color}, {depth}}});
    const Pipeline plain = pipeline(both);
    const auto clear_aspects = [&](VkImageAspectFlags aspects, VkRect2D area) {
        const VkClearAttachment attachment{aspects, 0, clear_to(0.8F, 8)};
        const VkClearRect rectangle{area, 0, 1};
        vkCmdClearAttachments(cmd, 1, &attachment, 1, &rectangle);
    };
    render(both, [&] {
        draw(plain, {red, {0, 0, 4, 4}, 0.1F});
        clear_aspects(VK_IMAGE_ASPECT_DEPTH_BIT, cells(0, 0, 4, 1));
        clear_aspects(VK_IMAGE_ASPECT_STENCIL_BIT, cells(0, 1, 4, 1));
        clear_aspects(VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT, cells(0, 3, 4, 1));
        draw(plain, {green, {2, 0, 2, 4}, 0.5F});
    });
    CHECK(picture(color) == "rrgg rrrr rrrr rrgg");
    CHECK(picture(depth) == "8855 1111 1111 8855");
    CHECK(picture(depth, stencil_part) == "0000 8888 0000 8888");
}

GPU_TEST("clears keep every bit of integers and of floats out of range") {
    const VkClearValue bits{.color = {.uint32 = {0xffffffff, 0x7f800001, 0xc2f60000, 1}}};
    for (const VkFormat format : {VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_R32G32B32A32_SINT}) {
        const Image color = image({format, {2, 1, 1}});
        const VkClearAttachment attachment{
            VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {.uint32 = {5, 0x80000000, 0xffc00001, 8}}}};
        const VkClearRect second{{{1, 0}, {1, 1}}, 0, 1};
        const Pass tiny = pass({.attachments = {{.image = color, .clear = bits}}, .size = {2, 1}});
        render(tiny, [&] { vkCmdClearAttachments(cmd, 1, &attachment, 1, &second); });
        CHECK(read(color) == Words{0xffffffff, 0x7f800001, 0xc2f60000, 1, 5, 0x80000000, 0xffc00001, 8});
    }
    const Image color = image({rgba32f, {1, 1, 1}});
    render(pass({.attachments = {{.image = color, .clear = clear_to({-3, 1e30F, 0.1F, 7})}}, .size = {1, 1}}), {});
    CHECK(read<float>(color) == Floats{-3, 1e30F, 0.1F, 7});
}

}  // namespace
}  // namespace tessera::test
