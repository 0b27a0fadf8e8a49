// Command buffers and their pools, and recording from several threads.
#include <thread>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr VkCommandBufferUsageFlags in_pass = VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT,
                                    simultaneous = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
constexpr VkSubpassContents secondaries = VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
constexpr VkCommandBufferInheritanceInfo outside_passes{VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};

VkCommandBufferInheritanceInfo within(const Pass& pass, uint32_t subpass = 0, VkFramebuffer framebuffer = nullptr) {
    return {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, nullptr, pass.handle, subpass, framebuffer};
}

void execute(VkCommandBuffer primary, const std::vector<VkCommandBuffer>& buffers) {
    vkCmdExecuteCommands(primary, count_of(buffers), buffers.data());
}

/// Appends a digit to a number, which so shows what ran and in which order.
struct Digits : Gpu {
    void append(uint32_t digit) const {
        vkCmdPushConstants(cmd, appending.layout, VK_SHADER_STAGE_ALL, 0, sizeof digit, &digit);
        dispatch(appending);
    }

    Buffer number = buffer(Words{0});
    Pipeline appending = compute_pipeline(R"(
        layout(push_constant) uniform Digit { uint digit; };
        layout(binding = 0) buffer Number { uint number; };
        void main() { number = 10 * number + digit; })",
                                          {set({storage(number)})});
};

GPU_TEST("secondary command buffers draw and clear in their subpasses, in order") {
    const Image source = image(), color = image();
    const Pass three = pass({.attachments = {{source}, {color}},
                             .subpasses = {{.colors = {0}}, {.colors = {0}}, {.colors = {1}, .inputs = {0}}}});
    const Pipeline first = pipeline(three), second = pipeline(three, {.subpass = 1});
    const Pipeline copying = pipeline(
        three, {.subpass = 2,
                .fragment = paint("subpassLoad(source)",
                                  "layout(input_attachment_index = 0, binding = 0) uniform subpassInput source;"),
                .sets = {set({input(source)})}});
    const VkCommandBufferInheritanceInfo in_first = within(three), in_last = within(three, 2, three.framebuffer);
    const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(white)};
    const VkClearRect row{cells(0, 1, 4, 1), 0, 1}, corner{cells(3, 3, 1, 1), 0, 1};
    VkCommandBuffer greens = record([&] { draw(first, {green, {1, 0, 1, 4}}); }, in_pass, &in_first);
    VkCommandBuffer reds = record(
        [&] {
            draw(first, {red, {0, 0, 4, 2}});
            vkCmdClearAttachments(cmd, 1, &clear, 1, &row);
        },
        in_pass, &in_first);
    VkCommandBuffer copies = record(
        [&] {
            draw(copying);
            vkCmdClearAttachments(cmd, 1, &clear, 1, &corner);
        },
        in_pass, &in_last);
    render(
        three,
        [&] {
            execute(cmd, {reds, record([] {}, in_pass, &in_first), greens});
            next();
            draw(second, {blue, {0, 2, 4, 1}});
            next(secondaries);
            execute(cmd, {copies});
        },
        {}, secondaries);
    CHECK(picture(color) == "rgrr wgww bbbb .g.w");
}

GPU_TEST("one secondary command buffer serves compatible passes, whose views and areas it does not know") {
    const Image small = image({.size = {side, side, 1}, .layers = 2}),
                large = image({.size = {2 * side, 2 * side, 1}, .layers = 2});
    const Subpass views{.colors = {0}, .views = 0b11};
    const Pass model = pass({.attachments = {{small}}, .subpasses = {views}});
    const Pipeline each = pipeline(model, {.fragment = paint("colors[gl_ViewIndex]")});
    const VkCommandBufferInheritanceInfo inherited = within(model);
    VkCommandBuffer shared = record([&] { draw(each, {white, {0, 0, 4, 2}}); }, in_pass | simultaneous, &inherited);
    render(model, [&] { execute(cmd, {shared, shared}); }, {}, secondaries);
    render(
        pass({.attachments = {{large}}, .subpasses = {views}, .size = {2 * side, 2 * side}}),
        [&] { execute(cmd, {shared}); }, {}, secondaries);
    CHECK(picture(small, {.layer = 1}) == "gggg gggg .... ....");
    CHECK(picture(large, {.layer = 0}) == "rr.. .... .... ....");
}

GPU_TEST("a secondary command buffer has barriers within its subpass") {
    const Image color = image();
    const Pass loop =
        pass({.attachments = {{color}}, .subpasses = {{.colors = {0}, .inputs = {0}, .self_dependent = true}}});
    const Pipeline plain = pipeline(loop);
    const Pipeline rotate = pipeline(
        loop, {.fragment = paint("subpassLoad(source).brga",
                                 "layout(input_attachment_index = 0, binding = 0) uniform subpassInput source;"),
               .sets = {set({input(color)})}});
    const VkCommandBufferInheritanceInfo inherited = within(loop);
    VkCommandBuffer base = record([&] { draw(plain, {red}); }, in_pass, &inherited);
    VkCommandBuffer step = record(
        [&] {
            barrier_in_pass();
            draw(rotate, {white, {0, 0, 4, 2}});
        },
        in_pass | simultaneous, &inherited);
    render(loop, [&] { execute(cmd, {base, step, step}); }, {}, secondaries);
    CHECK(picture(color) == "bbbb bbbb rrrr rrrr");
}

TEST_CASE_FIXTURE(Digits, "secondary command buffers run outside passes, as often as they are named") {
    VkCommandBuffer two = record([&] { append(2); }, simultaneous, &outside_passes);
    VkCommandBuffer three = record([&] { append(3); }, 0, &outside_passes);
    append(1);
    execute(cmd, {two, three, two});
    append(4);
    CHECK(read(number) == Words{12324});
}

TEST_CASE_FIXTURE(Digits, "a command buffer is submitted again, also while it is pending") {
    VkCommandBuffer one = record([&] { append(1); }, simultaneous), two = record([&] { append(2); });
    submit({one, two, one});
    submit({one});
    must(vkDeviceWaitIdle(device));
    submit({two});
    CHECK(read(number) == Words{12112});
}

GPU_TEST("a pass that is submitted again sees the memory of that time") {
    const Image color = filled(black);
    const Buffer arguments = buffer(Words{6, 0, 0, 0}), tint = buffer(Floats(4));
    const Pass loading = pass({.attachments = {{color, load}}});
    const Pipeline adding = pipeline(
        loading, {.vertex = "void main() { gl_Position = corner() + vec4(0, gl_InstanceIndex, 0, 0) / 2; }",
                  .fragment = paint("tint", "layout(binding = 0) uniform Tint { vec4 tint; };"),
                  .sets = {set({uniform(tint)})},
                  .change = [](State& state) { state.targets = {blend(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE)}; }});
    finish();
    VkCommandBuffer frame = record([&] {
        render(loading, [&] {
            use(adding, {white, {0, 0, 4, 1}});
            vkCmdDrawIndirect(cmd, arguments.handle, 0, 1, 0);
        });
    });
    for (const auto& [rows, shade] : {std::pair{3U, red}, {1U, green}, {2U, blue}}) {
        std::memcpy(arguments.data + 4, &rows, sizeof rows);
        std::memcpy(tint.data, &shade, sizeof shade);
        submit({frame});
        must(vkQueueWaitIdle(queue));
    }
    CHECK(picture(color) == "wwww mmmm rrrr ....");
}

TEST_CASE_FIXTURE(Digits, "a command buffer forgets its commands when it or its pool is reset") {
    const VkCommandBufferBeginInfo again{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    append(1);
    must(vkResetCommandBuffer(cmd, VK_COMMAND_BUFFER_RESET_RELEASE_RESOURCES_BIT));
    must(vkBeginCommandBuffer(cmd, &again));
    append(2);
    finish();
    append(3);
    must(vkResetCommandPool(device, pool, 0));
    vkTrimCommandPool(device, pool, 0);
    must(vkBeginCommandBuffer(cmd, &again));
    append(4);
    const std::array<VkCommandBuffer, 2> spare{begin(), nullptr};
    vkFreeCommandBuffers(device, pool, 2, spare.data());
    CHECK(read(number) == Words{24});
}

GPU_TEST("a command buffer can be reset in the middle of a pass") {
    const Image color = filled(red);
    const Pass loading = pass({.attachments = {{color, load}}});
    const Pipeline plain = pipeline(loading);
    finish();
    const VkRenderPassBeginInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, loading.handle,
                                     loading.framebuffer, cells(0, 0, 4, 4)};
    vkCmdBeginRenderPass(cmd, &info, VK_SUBPASS_CONTENTS_INLINE);
    draw(plain, {blue});
    must(vkResetCommandBuffer(cmd, 0));
    const VkCommandBufferBeginInfo again{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    must(vkBeginCommandBuffer(cmd, &again));
    render(loading, [&] { draw(plain, {green, {0, 0, 1, 1}}); });
    CHECK(picture(color) == "grrr rrrr rrrr rrrr");
}

GPU_TEST("what is bound lasts through passes, dispatches and transfers") {
    const Image a = image(), b = image();
    const Pass first = pass(a), second = pass(b);
    const Buffer drawn = buffer(Floats{0, 1, 0, 1}), computed = buffer(Words{0, 0});
    const Pipeline tinted =
        pipeline(first, {.fragment = paint("tint", "layout(binding = 0) buffer Tint { vec4 tint; };"),
                         .sets = {set({storage(drawn)})}});
    const Pipeline counter = compute_pipeline(
        "layout(binding = 0) buffer Count { uint count; }; void main() { ++count; }", {set({storage(computed)})});
    use(tinted, {white, {0, 0, 2, 4}});
    dispatch(counter);
    render(first, [&] { vkCmdDraw(cmd, 6, 1, 0, 0); });
    vkCmdFillBuffer(cmd, computed.handle, 4, 4, 7);
    blit(a, b, {color_layers(), {{}, {4, 4, 1}}, color_layers(), {{}, {8, 8, 1}}});
    vkCmdDispatch(cmd, 1, 1, 1);
    render(second, [&] { vkCmdDraw(cmd, 6, 1, 0, 0); });
    CHECK(picture(a) == "gg.. gg.. gg.. gg..");
    CHECK(picture(b) == "gg.. gg.. gg.. gg..");
    CHECK(read(computed) == Words{2, 7});
}

GPU_TEST("each pass sees the one before it, as texels in every stage and as vertices") {
    const Image a = image(), b = image(), c = image();
    const Buffer positions = buffer(Floats(4));
    const Pass first = pass(a), second = pass(b), third = pass(c);
    const std::string source = "layout(binding = 0) uniform texture2D source;";
    const Pipeline plain = pipeline(first);
    const Pipeline by_vertices = pipeline(
        second,
        {.vertex =
             source + "void main() { gl_Position = corner() + vec4(texelFetch(source, ivec2(67), 0).r, 0, 0, 0); }",
         .fragment = paint("green; shift = vec4(0, 1, 0, 0)", "layout(binding = 1) buffer Shift { vec4 shift; };"),
         .sets = {set({sampled(a), storage(positions)})}});
    const Pipeline by_fragments = pipeline(
        third, {.vertex = "layout(location = 0) in vec4 shift; void main() { gl_Position = corner() + shift; }",
                .fragment = paint("texelFetch(source, ivec2(gl_FragCoord.yx), 0)", source),
                .sets = {set({sampled(b)})},
                .change = [](State& state) {
                    state.bindings = {{0, 0}};
                    state.attributes = {{0, 0, rgba32f}};
                }});
    bind_vertices(0, positions);
    render(first, [&] { draw(plain, {red}); });
    render(second, [&] { draw(by_vertices, {white, {0, 0, 1, 2}}); });
    render(third, [&] { draw(by_fragments, {white, {0, 0, 4, 2}}); });
    CHECK(picture(c) == ".... .... gg.. ....");
}

GPU_TEST("threads record at once, each from its own pool, with the same pipeline and set") {
    const Image color = image();
    const Pass only = pass(color);
    const Pipeline tinted =
        pipeline(only, {.fragment = paint("shape.color * tint", "layout(binding = 0) uniform Tint { vec4 tint; };"),
                        .sets = {set({uniform(buffer(Floats{1, 1, 0, 1}))})}});
    const VkCommandBufferInheritanceInfo inherited = within(only);
    std::vector<VkCommandBuffer> rows(4);
    std::vector<std::jthread> threads;
    threads.reserve(rows.size());
    for (size_t row = 0; row < rows.size(); ++row) {
        threads.emplace_back([&, row, own_pool = create<VkCommandPool>()] {
            rows[row] = begin(in_pass, &inherited, own_pool);
            for (int i = 0; i < 256; ++i) {
                const Shape strip{row % 2 == 0 ? white : green, {float(i) / 64, float(row), 1.0F / 64, 1}};
                tinted.bind(rows[row]);
                vkCmdPushConstants(rows[row], tinted.layout, VK_SHADER_STAGE_ALL, 0, sizeof strip, &strip);
                vkCmdDraw(rows[row], 6, 1, 0, 0);
            }
            CHECK(vkEndCommandBuffer(rows[row]) == VK_SUCCESS);
        });
    }
    threads.clear();
    render(only, [&] { execute(cmd, rows); }, {}, secondaries);
    CHECK(picture(color) == "yyyy gggg yyyy gggg");
}

TEST_CASE("several devices make pipelines and draw at once") {
    const std::array names{"red", "green", "blue"};
    std::array<Gpu, names.size()> gpus;
    std::array<std::string, names.size()> pictures;
    std::vector<std::jthread> threads;
    threads.reserve(names.size());
    for (size_t i = 0; i < names.size(); ++i) {
        threads.emplace_back([&, i] { pictures[i] = gpus[i].picture_of({.fragment = paint(names[i])}); });
    }
    threads.clear();
    for (size_t i = 0; i < names.size(); ++i) CHECK(pictures[i] == all(names[i][0]));
}

}  // namespace
}  // namespace tessera::test
