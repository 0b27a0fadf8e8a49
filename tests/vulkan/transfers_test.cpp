// Copies, blits, clears, resolves, fills and updates.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

GPU_TEST("buffers are filled, updated and copied in order") {
    const Buffer bytes = buffer(counting<uint8_t>(19)), other = buffer(Bytes(8, 99));
    Bytes update{50, 51, 52, 53};
    vkCmdFillBuffer(cmd, bytes.handle, 8, VK_WHOLE_SIZE, 0x04030201);
    vkCmdUpdateBuffer(cmd, bytes.handle, 4, 4, update.data());
    update[0] = 0;
    barrier();
    const std::array<VkBufferCopy, 2> regions{{{3, 5, 3}, {17, 0, 1}}};
    vkCmdCopyBuffer(cmd, bytes.handle, other.handle, 2, regions.data());
    barrier();
    const VkBufferCopy within{5, 1, 2};
    vkCmdCopyBuffer(cmd, bytes.handle, bytes.handle, 1, &within);
    CHECK(read<uint8_t>(bytes) == Bytes{0, 51, 52, 3, 50, 51, 52, 53, 1, 2, 3, 4, 1, 2, 3, 4, 16, 17, 18});
    CHECK(read<uint8_t>(other) == Bytes{17, 99, 99, 99, 99, 3, 50, 51});
}

GPU_TEST("large fills, updates and copies reach their ends") {
    const Words numbers = counting(65536 / 4);
    constexpr size_t words = 700'001;
    const Buffer source = buffer(Words(words)), target = buffer(Words(words + 1));
    vkCmdFillBuffer(cmd, source.handle, 0, 4 * words, 0x01020304);
    barrier();
    vkCmdUpdateBuffer(cmd, source.handle, 4, 65536, numbers.data());
    barrier();
    const VkBufferCopy region{0, 0, 4 * words};
    vkCmdCopyBuffer(cmd, source.handle, target.handle, 1, &region);
    Words expected(words, 0x01020304);
    std::ranges::copy(numbers, expected.begin() + 1);
    expected.push_back(0);
    CHECK(read(target) == expected);
}

GPU_TEST("copies with buffers take row lengths and image heights, for layers and for slices") {
    for (const bool volume : {false, true}) {
        CAPTURE(volume);
        const Image target =
            filled({}, {.format = r32, .size = {6, 4, volume ? 6U : 1U}, .levels = 2, .layers = volume ? 1U : 3U});
        VkBufferImageCopy region{
            8, 5, 3, color_layers(1, !volume, volume ? 1 : 2), {1, 0, volume}, {2, 2, volume ? 2U : 1U}};
        copy(buffer(counting(24)), target, {region});
        const Words last = read(target, {.level = 1, .layer = volume ? 0U : 2U});
        CHECK(Words(last.end() - 6, last.end()) == Words{0, 17, 18, 0, 22, 23});

        const Buffer back = buffer(Words(13, 99));
        region.bufferOffset = 4;
        region.bufferRowLength = 3;
        region.bufferImageHeight = 0;
        copy(target, back, {region});
        CHECK(read(back) == Words{99, 2, 3, 99, 7, 8, 99, 17, 18, 99, 22, 23, 99});
    }
}

GPU_TEST("one command copies several regions of bytes, at odd offsets") {
    const Image lines = filled({}, {.format = VK_FORMAT_R8_UINT, .size = {5, 0, 1}, .layers = 2});
    copy(buffer(counting<uint8_t>(9)), lines,
         {{1, 0, 0, color_layers(0, 0, 2), {2, 0, 0}, {3, 1, 1}}, {8, 0, 0, color_layers(0, 1), {}, {1, 1, 1}}});
    CHECK(read<uint8_t>(lines) == Bytes{0, 0, 1, 2, 3});
    CHECK(read<uint8_t>(lines, {.layer = 1}) == Bytes{8, 0, 4, 5, 6});
}

GPU_TEST("images are copied from layers to slices and back, and between formats of one size") {
    const Image array = image({.format = r32, .size = {2, 1, 1}, .layers = 3});
    const Image volume = filled({}, {.format = VK_FORMAT_R16G16_SFLOAT, .size = {4, 2, 8}, .levels = 2});
    // Some of these are NaNs, which a copy must keep.
    constexpr uint32_t n = 0x7c007c00;
    copy(buffer(counting(6, n)), array, {{0, 0, 0, color_layers(0, 0, 3), {}, {2, 1, 1}}});
    copy(array, volume, {color_layers(0, 1, 2), {}, color_layers(1), {0, 0, 1}, {2, 1, 2}});
    CHECK(read(volume, {.level = 1}) == Words{0, 0, n + 2, n + 3, n + 4, n + 5, 0, 0});
    copy(volume, array, {color_layers(1), {1, 0, 2}, color_layers(0, 0, 2), {}, {1, 1, 2}});
    CHECK(read(array) == Words{n + 5, n + 1});
    CHECK(read(array, {.layer = 1}) == Words{0, n + 3});
    copy(volume, volume, {color_layers(1), {0, 0, 1}, color_layers(0), {2, 1, 6}, {2, 1, 2}});
    CHECK(read(volume).back() == n + 5);
}

GPU_TEST("multisampled images are cleared, copied with every sample, and resolved in parts") {
    const Image source = image({.samples = four_samples}), twin = filled(blue, {.layers = 2, .samples = four_samples});
    const Image target = filled(red, {.size = {2 * side, 2 * side, 1}, .levels = 2, .layers = 3});
    const Pass only = pass(source);
    render(only, [&] {
        draw(pipeline(only, {.fragment = paint("gl_SampleID < 2 ? black : white")}), {white, {1, 0, 1, 4}});
    });
    copy(source, twin,
         {color_layers(), {cell, 0, 0}, color_layers(0, 1), {2 * cell, cell, 0}, {2 * cell, 2 * cell, 1}});
    resolve(twin, target,
            {color_layers(0, 0, 2), {cell, 0, 0}, color_layers(1, 1, 2), {0, cell, 0}, {3 * cell, 2 * cell, 1}});
    CHECK(picture(target, {.level = 1, .layer = 1}) == "rrrr bbbr bbbr rrrr");
    CHECK(picture(target, {.level = 1, .layer = 2}) == "rrrr bbbr bh.r rrrr");
}

GPU_TEST("a clear takes several ranges of levels and layers") {
    const Image array = filled(red, {.size = {16, 16, 1}, .levels = 3, .layers = 3}),
                volume = filled(red, {.size = {8, 8, 6}, .levels = 2});
    clear(array, clear_to(green),
          {{VK_IMAGE_ASPECT_COLOR_BIT, 1, VK_REMAINING_MIP_LEVELS, 1, VK_REMAINING_ARRAY_LAYERS},
           {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
    std::string found;
    for (uint32_t level = 0; level < 3; ++level) {
        for (uint32_t layer = 0; layer < 3; ++layer) found += picture(array, {0, level, layer}).back();
    }
    CHECK(found == "grrrggrgg");
    clear(volume, clear_to(green), {{VK_IMAGE_ASPECT_COLOR_BIT, 1, 1, 0, 1}});
    CHECK(picture(volume, {0, 0, 5}) + picture(volume, {0, 1, 2}) == all('r') + all('g'));
}

GPU_TEST("a blit scales, mirrors and moves") {
    const Image source = texture("wwww wrgw wbyw wwww");
    const auto blitted = [&](VkOffset3D from, VkOffset3D to, VkOffset3D target_from, VkOffset3D target_to) {
        const Image target = filled(black, {VK_FORMAT_R8G8B8A8_SRGB});
        blit(source, target, {color_layers(), {from, to}, color_layers(), {target_from, target_to}});
        return picture(target);
    };
    CHECK(blitted({1, 1, 0}, {3, 3, 1}, {}, {side, side, 1}) == "rrgg rrgg bbyy bbyy");
    CHECK(blitted({3, 1, 0}, {1, 3, 1}, {2 * cell, 0, 0}, {side, 2 * cell, 1}) == "..gr ..yb .... ....");
    CHECK(blitted({3, 1, 0}, {0, 3, 1}, {3 * cell, side, 0}, {0, 2 * cell, 1}) == ".... .... wby. wrg.");
}

GPU_TEST("a linear blit blends neighbours from beyond its region, but not beyond the image") {
    const Image source = image({VK_FORMAT_R8_UNORM, {3, 1, 1}}), target = image({VK_FORMAT_R8_UNORM, {4, 1, 1}});
    write(source, Bytes{0, 80, 160});
    blit(source, target, {color_layers(), {{1, 0, 0}, {3, 1, 1}}, color_layers(), {{}, {4, 1, 1}}}, VK_FILTER_LINEAR);
    CHECK(read<uint8_t>(target) == Bytes{60, 100, 140, 160});
}

GPU_TEST("blits make the levels of an array and of a volume") {
    const Image array = image({VK_FORMAT_R8_UNORM, {4, 1, 1}, 3, 2}),
                volume = image({VK_FORMAT_R8_UNORM, {2, 1, 4}, 2});
    const Buffer texels = buffer(Bytes{0, 8, 16, 24, 100, 120, 140, 160});
    copy(texels, array, {{0, 0, 0, color_layers(0, 0, 2), {}, {4, 1, 1}}});
    for (int32_t level = 0; level < 2; ++level) {
        blit(array, array,
             {color_layers(level, 0, 2),
              {{}, {4 >> level, 1, 1}},
              color_layers(level + 1, 0, 2),
              {{}, {2 >> level, 1, 1}}},
             VK_FILTER_LINEAR);
    }
    CHECK(read<uint8_t>(array, {.level = 2}) == Bytes{12});
    CHECK(read<uint8_t>(array, {.level = 2, .layer = 1}) == Bytes{130});
    copy(texels, volume, {{0, 0, 0, color_layers(), {}, {2, 1, 4}}});
    blit(volume, volume, {color_layers(0), {{}, {2, 1, 4}}, color_layers(1), {{0, 0, 2}, {1, 1, 0}}}, VK_FILTER_LINEAR);
    CHECK(read<uint8_t>(volume, {.level = 1}) == Bytes{130, 12});
}

GPU_TEST("a blit goes between lines, planes and volumes") {
    const Image line = image({VK_FORMAT_R8_UINT, {2, 0, 1}}), volume = filled({}, {VK_FORMAT_R16_UINT, {2, 1, 3}});
    const Image plane = image({VK_FORMAT_R8_UINT, {2, 2, 1}});
    write(line, Bytes{5, 6});
    blit(line, volume, {color_layers(), {{}, {2, 1, 1}}, color_layers(), {{0, 0, 1}, {2, 1, 3}}});
    CHECK(read<uint16_t>(volume) == std::vector<uint16_t>{0, 0, 5, 6, 5, 6});
    blit(volume, plane, {color_layers(), {{0, 0, 2}, {2, 1, 3}}, color_layers(), {{}, {2, 2, 1}}});
    CHECK(read<uint8_t>(plane) == Bytes{5, 6, 5, 6});
}

}  // namespace
}  // namespace tessera::test
