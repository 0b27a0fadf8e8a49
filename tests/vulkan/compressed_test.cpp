// BC images: that each format is what it says, and every way for blocks to get into one.
#include <cmath>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr VkFormat bc1 = VK_FORMAT_BC1_RGB_UNORM_BLOCK;

/// From the lowest bit up, as pairs of a value and its width.
Bytes block_of(std::initializer_list<std::pair<uint32_t, uint32_t>> fields, size_t bytes) {
    Bytes block(bytes);
    for (size_t at = 0; const auto& [value, width] : fields) {
        for (uint32_t bit = 0; bit < width; ++bit, ++at) block[at / 8] |= (value >> bit & 1) << at % 8;
    }
    return block;
}

/// A block of BC1 for each letter of a picture.
Words bc1_blocks(std::string_view picture) {
    Words blocks;
    for (const char letter : picture) {
        const size_t bits = std::string_view(".rgybmcw").find(letter);
        if (letter != ' ') {
            blocks.insert(blocks.end(), {(bits & 1 ? 0xf800U : 0) | (bits & 2 ? 0x7e0 : 0) | (bits & 4 ? 0x1f : 0), 0});
        }
    }
    return blocks;
}

struct Compressed : Gpu {
    /// As a shader sees it.
    std::string sampled_picture(const Image& source) {
        return picture_of({.fragment = paint("textureLod(source, gl_FragCoord.xy / 68, 0)",
                                             "layout(binding = 0) uniform sampler2D source;"),
                           .sets = {set({sampled(source, sampler())})}});
    }
};

TEST_CASE_FIXTURE(Compressed, "each BC format is sampled, blitted and read back") {
    struct Case {
        std::string name;
        Bytes block;
        Color value;  ///< Before any sRGB decoding.
    };
    constexpr uint32_t rgb = 31 << 11 | 21 << 5;
    constexpr float third = 1.0F / 3;
    // BC6H's mode of one region and 10 bits: 495 and 248 give the halves 0x3c00 and 0x3c2f.
    const std::vector<Case> cases{
        {"BC1_RGB_", block_of({{0, 16}, {rgb, 16}, {~0U, 32}}, 8), {0, 0, 0, 1}},
        {"BC1_RGBA_", block_of({{0, 16}, {rgb, 16}, {~0U, 32}}, 8), {0, 0, 0, 0}},
        {"BC1", block_of({{rgb, 16}}, 8), {1, third, 0, 1}},
        {"BC2", block_of({{0x33333333, 32}, {0x33333333, 32}, {rgb, 16}}, 16), {1, third, 0, 0.2F}},
        {"BC3", block_of({{102, 32}, {0, 32}, {rgb, 16}}, 16), {1, third, 0, 0.4F}},
        {"BC4_UNORM", block_of({{204, 8}}, 8), {0.8F, 0, 0, 1}},
        {"BC4_SNORM", block_of({{204, 8}}, 8), {-52.0F / 127, 0, 0, 1}},
        {"BC5_UNORM", block_of({{204, 32}, {0, 32}, {51, 8}}, 16), {0.8F, 0.2F, 0, 1}},
        {"BC5_SNORM", block_of({{204, 32}, {0, 32}, {51, 8}}, 16), {-52.0F / 127, 51.0F / 127, 0, 1}},
        {"BC6H_UFLOAT", block_of({{3, 5}, {495, 10}, {0, 10}, {495, 10}}, 16), {1, 0, 1, 1}},
        {"BC6H_SFLOAT", block_of({{3, 5}, {248, 10}, {1024 - 248, 10}}, 16), {1.0459F, -1.0459F, 0, 1}},
        {"BC7", block_of({{64, 7}, {127, 14}, {42, 14}, {25, 14}, {76, 14}, {1, 1}}, 16), {1, third, 0.2F, 0.6F}}};
    for (const FormatInfo& format : all_formats()) {
        for (const Case& each : cases) {
            if (!format.name.starts_with(each.name)) continue;
            INFO(format.name);
            const Image source = image({format.format, {3, 4, 1}}), target = image({rgba32f, {1, 1, 1}});
            write(source, each.block);
            blit(source, target, {color_layers(), {{}, {3, 4, 1}}, color_layers(), {{}, {1, 1, 1}}}, VK_FILTER_LINEAR);
            const Floats blitted = read<float>(target);
            const Floats looked_up = reinterpret<float>(evaluate(
                "layout(set = 1, binding = 0) uniform sampler2D source;", "put(textureLod(source, vec2(0.4), 0));",
                {set({sampled(source, sampler({.magFilter = VK_FILTER_LINEAR}))})}));
            for (size_t c = 0; c < 4; ++c) {
                const float stored = each.value[c];
                const float expected = format.numeric == "SRGB" && c < 3 && stored > 0
                                           ? std::pow((stored + 0.055F) / 1.055F, 2.4F)
                                           : stored;
                CHECK(std::abs(looked_up[c] - expected) < 0.005F);
                CHECK(std::abs(blitted[c] - expected) < 0.005F);
            }
            CHECK(read<uint8_t>(source) == each.block);
        }
    }
}

TEST_CASE_FIXTURE(Compressed, "blocks go from a buffer's rows to a part of a level and layer") {
    const Image target = image({bc1, {32, 32, 1}, 6, 2});
    const Part part{.level = 1, .layer = 1};
    write(target, bc1_blocks(all('b')), part);
    copy(buffer(bc1_blocks("w rgw ymw")), target, {{8, 12, 0, color_layers(1, 1), {8, 4, 0}, {8, 8, 1}}});
    CHECK(sampled_picture(view(target, {.level = 1, .layer = 1})) == "bbbb bbrg bbym bbbb");
    CHECK(read(target, part) == bc1_blocks("bbbb bbrg bbym bbbb"));
    // The last levels are smaller than a block.
    write(target, bc1_blocks("g"), {.level = 4});
    write(target, bc1_blocks("r"), {.level = 5});
    CHECK(sampled_picture(view(target, {.level = 4})) == all('g'));
    CHECK(sampled_picture(view(target, {.level = 5})) == all('r'));
}

TEST_CASE_FIXTURE(Compressed, "blocks are copied to texels of their size, from them, and to other blocks") {
    const Image texels = image({VK_FORMAT_R32G32_UINT, {4, 4, 1}}), first = image({bc1, {14, 15, 1}});
    const Image other = image({VK_FORMAT_BC1_RGBA_SRGB_BLOCK, {16, 16, 1}});
    write(texels, bc1_blocks("rgby .... wwww cmcm"));
    write(other, bc1_blocks(all('b')));
    write(first, bc1_blocks("bbby bbb. bbbw cmcm"));
    copy(texels, first, {color_layers(), {}, color_layers(), {}, {3, 3, 1}});
    copy(first, other, {color_layers(), {4, 0, 0}, color_layers(), {0, 4, 0}, {8, 12, 1}});
    copy(first, texels, {color_layers(), {8, 12, 0}, color_layers(), {1, 1, 0}, {6, 3, 1}});
    CHECK(sampled_picture(other) == "bbbb gbbb ..bb wwbb");
    CHECK(read(texels) == bc1_blocks("rgby .cm. wwww cmcm"));
    CHECK(evaluate("layout(set = 1, binding = 0) uniform texture2D source;",
                   "put(uvec4(texelFetch(source, ivec2(13, 14), 0)));", {set({sampled(first)})}) == Words{1, 0, 1, 1});
}

TEST_CASE_FIXTURE(Compressed, "a compressed image may be a volume, a cube, or viewed as sRGB") {
    const Image volume = image({bc1, {4, 4, 3}});
    const Image cube = image({.format = bc1,
                              .size = {4, 4, 1},
                              .layers = 6,
                              .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT | VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT});
    write(volume, bc1_blocks("rgb"));
    copy(buffer(bc1_blocks("rgbymc")), cube, {{0, 0, 0, color_layers(0, 0, 6), {}, {4, 4, 1}}});
    write(cube, Words{21 << 5, 0}, {.layer = 5});
    CHECK(evaluate("layout(set = 1, binding = 0) uniform texture3D volume; layout(set = 1, binding = 1) uniform "
                   "samplerCube cube;",
                   R"(put(uvec4(texelFetch(volume, ivec3(2), 0)));
                      put(uvec4(textureLod(cube, vec3(0, -1, 0), 0)));
                      put(uint(round(100 * textureLod(cube, vec3(0, 0, -1), 0).g)));)",
                   {set({sampled(volume), sampled(view(cube, {.type = VK_IMAGE_VIEW_TYPE_CUBE,
                                                              .format = VK_FORMAT_BC1_RGB_SRGB_BLOCK,
                                                              .layers = 6}),
                                                  sampler())})}) == Words{0, 0, 1, 1, 1, 1, 0, 1, 9});
}

}  // namespace
}  // namespace tessera::test
