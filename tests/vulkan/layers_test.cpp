// Layered framebuffers and multiview.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

/// Sends each triangle to two layers, one cell further to the right in the second.
constexpr const char* to_layers_0_and_2 = R"(
    layout(triangles, invocations = 2) in;
    layout(triangle_strip, max_vertices = 3) out;
    void main() {
        for (int i = 0; i < 3; ++i) {
            gl_Position = gl_in[i].gl_Position + vec4(gl_InvocationID / 2.0, 0, 0, 0);
            gl_Layer = 2 * gl_InvocationID;
            EmitVertex();
        }
    })";

constexpr const char* shifted_by_view = "void main() { gl_Position = corner() + vec4(gl_ViewIndex / 2.0, 0, 0, 0); }";

GPU_TEST("a geometry shader chooses among a framebuffer's layers, all of which are cleared") {
    const Image color = filled(white, {.layers = 6}), depth = image({.format = d32, .layers = 3});
    const Pass layered =
        pass({.attachments = {{view(color, {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layer = 1, .layers = 5})}, {depth}},
              .layers = 3});
    const Pipeline twice = pipeline(layered, {.geometry = to_layers_0_and_2, .fragment = paint("colors[gl_Layer]")});
    const Pipeline plain = pipeline(layered);
    render(layered, [&] {
        draw(twice, {white, {0, 0, 1, 2}});
        draw(plain, {green, {3, 3, 1, 1}});
    });
    CHECK(picture(color, {.layer = 0}) == all('w'));
    CHECK(picture(color, {.layer = 1}) == "r... r... .... ...g");
    CHECK(picture(color, {.layer = 2}) == all('.'));
    CHECK(picture(color, {.layer = 3}) == ".b.. .b.. .... ....");
    CHECK(picture(color, {.layer = 4}) == all('w'));
    CHECK(picture(depth, {.layer = 2}) == "f5ff f5ff ffff ffff");
}

GPU_TEST("each layer is resolved, and read as an input attachment, on its own") {
    const Image samples = image({.layers = 3, .samples = four_samples}), resolved = image({.layers = 3}),
                color = image({.layers = 3});
    const Pass two = pass({.attachments = {{samples}, {resolved, dont_care}, {color}},
                           .subpasses = {{.colors = {0}, .resolves = {1}}, {.colors = {2}, .inputs = {1}}},
                           .layers = 3});
    const Pipeline first = pipeline(two, {.geometry = to_layers_0_and_2, .fragment = paint("colors[gl_Layer]")});
    const Pipeline second = pipeline(
        two, {.subpass = 1,
              .geometry = to_layers_0_and_2,
              .fragment = paint("subpassLoad(source) + green",
                                "layout(input_attachment_index = 0, binding = 0) uniform subpassInput source;"),
              .sets = {set({input(resolved)})}});
    render(two, [&] {
        draw(first, {white, {0, 0, 1, 4}});
        next();
        draw(second, {white, {0, 0, 2, 1}});
    });
    CHECK(picture(resolved, {.layer = 2}) == ".b.. .b.. .b.. .b..");
    CHECK(picture(color, {.layer = 0}) == "yg.. .... .... ....");
    // lavapipe reads the first layer.
    if (on_tessera()) CHECK(picture(color, {.layer = 2}) == ".cg. .... .... ....");
}

GPU_TEST("vkCmdClearAttachments clears the layers that it names") {
    const Image color = image({.layers = 4}), depth = image({.format = d32s8, .layers = 4});
    const Pass layered = pass({.attachments = {{color}, {depth}}, .layers = 4});
    const std::array<VkClearAttachment, 2> clears{
        {{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(red)}, {VK_IMAGE_ASPECT_STENCIL_BIT, 0, clear_to(0, 9)}}};
    const std::array<VkClearRect, 2> rectangles{{{cells(0, 0, 4, 4), 1, 1}, {cells(1, 1, 3, 1), 1, 2}}};
    render(layered, [&] { vkCmdClearAttachments(cmd, 2, clears.data(), 2, rectangles.data()); });
    CHECK(picture(color, {.layer = 0}) == all('.'));
    CHECK(picture(color, {.layer = 1}) == all('r'));
    CHECK(picture(color, {.layer = 2}) == ".... .rrr .... ....");
    CHECK(picture(color, {.layer = 3}) == all('.'));
    CHECK(picture(depth, {VK_IMAGE_ASPECT_STENCIL_BIT, 0, 2}) == "0000 0999 0000 0000");
}

GPU_TEST("slices of a volume are attachments, through 2D views and arrays") {
    const Image volume = filled(
        white, {.size = {2 * side, 2 * side, 10}, .levels = 2, .flags = VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT});
    const Pass single = pass(view(volume, {.level = 1, .layer = 1}));
    render(single, [&] { draw(pipeline(single), {green, {0, 0, 4, 1}}); });
    const Image rest = view(
        volume, {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .level = 1, .layer = 2, .layers = VK_REMAINING_ARRAY_LAYERS});
    const Pass layered = pass({.attachments = {{rest, load}}, .layers = 3});
    render(layered, [&] { draw(pipeline(layered, {.geometry = to_layers_0_and_2}), {red, {0, 0, 1, 1}}); });
    CHECK(picture(volume, {.level = 1, .layer = 0}) == all('w'));
    CHECK(picture(volume, {.level = 1, .layer = 1}) == "gggg .... .... ....");
    CHECK(picture(volume, {.level = 1, .layer = 2}) == "rwww wwww wwww wwww");
    CHECK(picture(volume, {.level = 1, .layer = 4}) == "wrww wwww wwww wwww");
    CHECK(picture(volume, {.layer = 1}) == all('w'));
}

GPU_TEST("multiview draws, clears and tests in the views of its mask only") {
    const Image color = filled(white, {.layers = 4}), depth = image({.format = d32, .layers = 4});
    const Pass views =
        pass({.attachments = {{color}, {depth}}, .subpasses = {{.colors = {0}, .depth = 1, .views = 0b0110}}});
    const Pipeline each = pipeline(views, {.vertex = shifted_by_view, .fragment = paint("colors[gl_ViewIndex]")});
    const Pipeline plain = pipeline(views);
    const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(yellow)};
    const VkClearRect rectangle{cells(0, 3, 4, 1), 0, 1};
    render(views, [&] {
        draw(each, {white, {0, 0, 1, 2}, 0.2F});
        draw(plain, {red, {0, 1, 4, 1}});
        vkCmdClearAttachments(cmd, 1, &clear, 1, &rectangle);
    });
    CHECK(picture(color, {.layer = 0}) == all('w'));
    CHECK(picture(color, {.layer = 1}) == ".g.. rgrr .... yyyy");
    CHECK(picture(color, {.layer = 2}) == "..b. rrbr .... yyyy");
    CHECK(picture(color, {.layer = 3}) == all('w'));
}

GPU_TEST("each view is cleared by the first subpass that has it, and reads its own layer of an input") {
    const Image source = filled(white, {.layers = 3}), color = filled(white, {.layers = 3});
    const Pass three = pass({.attachments = {{source}, {color}},
                             .subpasses = {{.colors = {0}, .views = 0b001},
                                           {.colors = {0}, .views = 0b101},
                                           {.colors = {1}, .inputs = {0}, .views = 0b101}}});
    const Pipeline first = pipeline(three), second = pipeline(three, {.subpass = 1, .vertex = shifted_by_view});
    const Pipeline third = pipeline(
        three, {.subpass = 2,
                .fragment = paint("subpassLoad(source)",
                                  "layout(input_attachment_index = 0, binding = 0) uniform subpassInput source;"),
                .sets = {set({input(source)})}});
    render(three, [&] {
        draw(first, {red, {0, 0, 4, 1}});
        next();
        draw(second, {green, {0, 1, 1, 1}});
        next();
        draw(third);
    });
    CHECK(picture(color, {.layer = 0}) == "rrrr g... .... ....");
    CHECK(picture(color, {.layer = 1}) == all('w'));
    CHECK(picture(color, {.layer = 2}) == ".... ..g. .... ....");
}

GPU_TEST("multiview resolves each view, and leaves instances as they are") {
    const Image samples = image({.layers = 2, .samples = four_samples}), resolved = image({.layers = 2});
    const Pass views =
        pass({.attachments = {{samples}, {resolved}}, .subpasses = {{.colors = {0}, .resolves = {1}, .views = 0b11}}});
    const Pipeline rows = pipeline(
        views, {.vertex = "void main() { gl_Position = corner() + vec4(gl_ViewIndex, gl_InstanceIndex, 0, 0) / 2; }"});
    render(views, [&] {
        use(rows, {red, {0, 0, 1, 1}});
        vkCmdDraw(cmd, 6, 2, 0, 1);
    });
    CHECK(picture(resolved, {.layer = 0}) == ".... r... r... ....");
    CHECK(picture(resolved, {.layer = 1}) == ".... .r.. .r.. ....");
}

GPU_TEST("tessellation and geometry shaders know their view") {
    const Image color = image({.layers = 3});
    const Pass views = pass({.attachments = {{color}}, .subpasses = {{.colors = {0}, .views = 0b101}}});
    const Pipeline stages = pipeline(views, {.vertex = "void main() {}",
                                             .control = R"(
        layout(vertices = 1) out;
        layout(location = 0) patch out float height;
        void main() {
            gl_TessLevelOuter = float[](1, 1, 1, 1);
            gl_TessLevelInner = float[](1, 1);
            height = 1 + gl_ViewIndex;
        })",
                                             .evaluation = R"(
        layout(quads) in;
        layout(location = 0) patch in float height;
        void main() { gl_Position = place(gl_TessCoord.xy * vec2(1, height) + vec2(gl_ViewIndex, 0)); })",
                                             .geometry = R"(
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; ++i) {
                gl_Position = gl_in[i].gl_Position + vec4(0, gl_ViewIndex / 4.0, 0, 0);
                EmitVertex();
            }
        })"});
    render(views, [&] { draw(stages, {red}, 1); });
    CHECK(picture(color, {.layer = 0}) == "r... .... .... ....");
    CHECK(picture(color, {.layer = 2}) == ".... ..r. ..r. ..r.");
}

GPU_TEST("the last view that the limit allows is drawn") {
    VkPhysicalDeviceMultiviewProperties multiview{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &multiview};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    const uint32_t last = multiview.maxMultiviewViewCount - 1;
    REQUIRE(last >= 5);
    const Image color = image({.layers = last + 1});
    const Pass views = pass({.attachments = {{color}}, .subpasses = {{.colors = {0}, .views = 1U << last}}});
    const Pipeline compare =
        pipeline(views, {.fragment = paint("gl_ViewIndex == " + std::to_string(last) + " ? green : red")});
    render(views, [&] { draw(compare); });
    CHECK(picture(color, {.layer = last}) == all('g'));
}

}  // namespace
}  // namespace tessera::test
