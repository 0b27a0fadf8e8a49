// Memory, views and samplers.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr const char* source_2d = "layout(set = 1, binding = 0) uniform usampler2D source;";

struct Views : Gpu {
    /// A texel holds 1000 * level + 100 * layer + its place in the layer.
    Image numbered(ImageDesc desc) {
        desc.format = r32;
        const Image made = image(desc);
        for (uint32_t level = 0; level < desc.levels; ++level) {
            size_t count = 1;
            for (const uint32_t size : {desc.size.width, desc.size.height, desc.size.depth}) {
                count *= std::max(size >> level, 1U);
            }
            for (uint32_t layer = 0; layer < desc.layers; ++layer) {
                write(made, counting(count, 1000 * level + 100 * layer), {0, level, layer});
            }
        }
        return made;
    }
    Words look(const std::string& type, const Descriptor& source, const std::string& statements) {
        const std::string format = type.starts_with("uimage") ? ", r32ui" : "";
        return evaluate("layout(set = 1, binding = 0" + format + ") uniform " + type + " s;", statements,
                        {set({source})});
    }
};

TEST_CASE_FIXTURE(Views, "views of each type start at their first level and layer") {
    VkSampler nearest = sampler();
    const Image lines = numbered({.size = {8, 0, 1}, .levels = 3, .layers = 4}),
                volume = numbered({.size = {4, 6, 8}, .levels = 3});
    const Image squares =
        numbered({.size = {4, 4, 1}, .levels = 3, .layers = 14, .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT});
    const auto from = [&](const Image& whole, VkImageViewType type, uint32_t layer, uint32_t layers) {
        return sampled(
            view(whole,
                 {.type = type, .level = 1, .levels = VK_REMAINING_MIP_LEVELS, .layer = layer, .layers = layers}),
            nearest);
    };
    CHECK(look("usampler1D", from(lines, VK_IMAGE_VIEW_TYPE_1D, 2, 1),
               "put(textureLod(s, 0.9, 0).r); put(textureSize(s, 1)); put(textureQueryLevels(s));") ==
          Words{1203, 2, 2});
    CHECK(
        look(
            "usampler1DArray", from(lines, VK_IMAGE_VIEW_TYPE_1D_ARRAY, 1, 2),
            "put(textureLod(s, vec2(0.9, 7), 1).r); put(texelFetch(s, ivec2(2, 0), 0).r); put(textureSize(s, 0).y);") ==
        Words{2201, 1102, 2});
    CHECK(look("usampler2D", from(squares, VK_IMAGE_VIEW_TYPE_2D, 3, 1), "put(textureLod(s, vec2(0.2, 0.7), 0).r);") ==
          Words{1302});
    CHECK(look("usampler2DArray", from(squares, VK_IMAGE_VIEW_TYPE_2D_ARRAY, 5, VK_REMAINING_ARRAY_LAYERS),
               "put(textureLod(s, vec3(0, 0, 2), 9).r); put(textureSize(s, 0).z);") == Words{2700, 9});
    CHECK(look("usamplerCube", from(squares, VK_IMAGE_VIEW_TYPE_CUBE, 1, 6),
               "put(textureLod(s, vec3(0.5, 1, 0.5), 0).r);") == Words{1303});
    CHECK(look("usamplerCubeArray", from(squares, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, 2, 12),
               "put(textureLod(s, vec4(-1, 0, 0, 1), 1).r); put(textureSize(s, 0).z);") == Words{2900, 2});
    CHECK(look("usampler3D", from(volume, VK_IMAGE_VIEW_TYPE_3D, 0, 1),
               "put(textureLod(s, vec3(0.1, 0.5, 0.9), 0).r); put(textureSize(s, 1).z);") == Words{1020, 2});
}

TEST_CASE_FIXTURE(Views, "storage images of each type are one level, from their first layer") {
    constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_STORAGE_BIT;
    const Image lines = numbered({.size = {8, 0, 1}, .levels = 2, .layers = 4, .usage = usage}),
                volume = numbered({.size = {4, 6, 8}, .levels = 2, .usage = usage});
    const Image squares = numbered(
        {.size = {4, 4, 1}, .levels = 2, .layers = 14, .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT, .usage = usage});
    const auto swap = [&](const std::string& type, const Image& whole, VkImageViewType view_type, uint32_t layer,
                          uint32_t layers, const std::string& at) {
        return look(type, storage(view(whole, {.type = view_type, .level = 1, .layer = layer, .layers = layers})),
                    "put(imageLoad(s, " + at + ").r); imageStore(s, " + at + ", uvec4(7)); put(imageSize(s).x);");
    };
    CHECK(swap("uimage1D", lines, VK_IMAGE_VIEW_TYPE_1D, 3, 1, "2") == Words{1302, 4});
    CHECK(swap("uimage1DArray", lines, VK_IMAGE_VIEW_TYPE_1D_ARRAY, 1, 3, "ivec2(1, 2)") == Words{1301, 4});
    CHECK(read(lines, {.level = 1, .layer = 3}) == Words{1300, 7, 7, 1303});
    CHECK(swap("uimage2DArray", squares, VK_IMAGE_VIEW_TYPE_2D_ARRAY, 4, 8, "ivec3(0, 0, 5)") == Words{1900, 2});
    CHECK(swap("uimageCube", squares, VK_IMAGE_VIEW_TYPE_CUBE, 6, 6, "ivec3(1, 0, 3)") == Words{1901, 2});
    CHECK(swap("uimageCubeArray", squares, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, 1, 12, "ivec3(1, 1, 8)") == Words{1903, 2});
    CHECK(read(squares, {.level = 1, .layer = 9}) == Words{7, 7, 1902, 7});
    CHECK(swap("uimage3D", volume, VK_IMAGE_VIEW_TYPE_3D, 0, 1, "ivec3(1, 2, 3)") == Words{1023, 2});
    CHECK(read(volume, {.level = 1}).back() == 7);
}

GPU_TEST("a multisampled array is fetched by layer and sample") {
    const Image samples = filled(red, {.layers = 3, .samples = four_samples});
    const Pass last = pass(view(samples, {.layer = 2}));
    render(last, [&] { draw(pipeline(last, {.fragment = paint("colors[gl_SampleID]")})); });
    CHECK(evaluate("layout(set = 1, binding = 0) uniform texture2DMSArray s;",
                   "put(uvec4(texelFetch(s, ivec3(66, 66, 1), 2))); put(uvec4(texelFetch(s, ivec3(0), 2))); "
                   "put(textureSamples(s));",
                   {set({sampled(view(samples, {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layer = 1, .layers = 2}))})}) ==
          Words{0, 0, 1, 1, 1, 0, 0, 1, 4});
}

GPU_TEST("a view's swizzle applies to lookups, fetches and gathers") {
    const Image numbers = image({VK_FORMAT_R8G8B8A8_UINT, {1, 1, 1}}), pair = image({VK_FORMAT_R8G8_UINT, {1, 1, 1}});
    write(numbers, Bytes{5, 6, 7, 8});
    write(pair, Bytes{5, 6});
    const auto swizzled = [&](const Image& source, VkComponentMapping swizzle) {
        return evaluate(source_2d,
                        "put(textureLod(source, vec2(0), 0)); put(texelFetch(source, ivec2(0), 0).g); "
                        "put(textureGather(source, vec2(0), 1).z);",
                        {set({sampled(view(source, {.swizzle = swizzle}), sampler())})});
    };
    CHECK(swizzled(numbers, {VK_COMPONENT_SWIZZLE_A, VK_COMPONENT_SWIZZLE_B, VK_COMPONENT_SWIZZLE_IDENTITY,
                             VK_COMPONENT_SWIZZLE_R}) == Words{8, 7, 7, 5, 7, 7});
    CHECK(swizzled(numbers, {VK_COMPONENT_SWIZZLE_G, VK_COMPONENT_SWIZZLE_ONE, VK_COMPONENT_SWIZZLE_ZERO}) ==
          Words{6, 1, 0, 8, 1, 1});
    CHECK(swizzled(pair, {VK_COMPONENT_SWIZZLE_B, VK_COMPONENT_SWIZZLE_A, VK_COMPONENT_SWIZZLE_R,
                          VK_COMPONENT_SWIZZLE_G}) == Words{0, 1, 5, 6, 1, 1});
    const Image flag =
        view(texture("rg by"), {.swizzle = {VK_COMPONENT_SWIZZLE_B, VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_ONE}});
    CHECK(picture_of({.fragment = paint("texture(source, gl_FragCoord.xy / 68)",
                                        "layout(binding = 0) uniform sampler2D source;"),
                      .sets = {set({sampled(flag, sampler())})}}) == "ccbb ccbb mmcc mmcc");
}

TEST_CASE_FIXTURE(Views, "each address mode serves its own axis") {
    const Image volume = numbered({.size = {4, 4, 4}});
    // Texels -2, 5 and 9 along each axis, in turn. The border is 0.
    const std::array<Words, 5> found{{{2, 1, 1}, {1, 2, 1}, {0, 3, 3}, {0, 0, 0}, {1, 3, 3}}};
    for (uint32_t first = 0; first < found.size(); ++first) {
        const auto mode = [&](uint32_t axis) { return VkSamplerAddressMode((first + axis) % found.size()); };
        Words expected;
        for (uint32_t axis = 0; axis < 3; ++axis) {
            for (const uint32_t texel : found.at(mode(axis))) expected.push_back(texel << 2 * axis);
        }
        CHECK(look("usampler3D",
                   sampled(volume, sampler({.addressModeU = mode(0),
                                            .addressModeV = mode(1),
                                            .addressModeW = mode(2),
                                            .borderColor = VK_BORDER_COLOR_INT_TRANSPARENT_BLACK})),
                   R"(for (int i = 0; i < 9; ++i) {
                          vec3 at = vec3(0.5);
                          at[i / 3] += vec3(-2, 5, 9)[i % 3];
                          put(textureLod(s, at / 4, 0).r);
                      })") == expected);
    }
}

TEST_CASE_FIXTURE(Views, "each border colour is floats or integers") {
    const Image floats = texture("r"), integers = image({VK_FORMAT_R8G8B8A8_UINT, {1, 1, 1}});
    const std::array<Words, 3> borders{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 1}}};
    for (uint32_t border = 0; border < 6; ++border) {
        VkSampler bordered =
            sampler({.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, .borderColor = VkBorderColor(border)});
        CHECK(look(border % 2 == 0 ? "sampler2D" : "usampler2D", sampled(border % 2 == 0 ? floats : integers, bordered),
                   "put(uvec4(textureLod(s, vec2(3), 0)));") == borders.at(border / 2));
    }
}

TEST_CASE_FIXTURE(Views, "a sampler's filters, bias and range of levels choose texels") {
    // Level n is 8 * n, plus 4 in its second column.
    const Image levels = image({VK_FORMAT_R16_SFLOAT, {16, 1, 1}, 4});
    constexpr std::array<uint16_t, 8> halves{0, 0x4400, 0x4800, 0x4a00, 0x4c00, 0x4d00, 0x4e00, 0x4f00};
    for (uint32_t level = 0; level < 4; ++level) {
        std::vector<uint16_t> texels(16 >> level, halves.at(2 * level));
        texels[1] = halves.at(2 * level + 1);
        write(levels, texels, {.level = level});
    }
    const auto at = [&](const VkSamplerCreateInfo& info, const std::string& u, const std::string& lod) {
        return look("sampler2D", sampled(levels, sampler(info)),
                    "put(uint(round(textureLod(s, vec2(" + u + ", 0), " + lod + ").r)));")
            .at(0);
    };
    CHECK(at({.magFilter = VK_FILTER_LINEAR, .maxLod = 9}, "0.078125", "0") == 3);
    CHECK(at({.minFilter = VK_FILTER_LINEAR, .maxLod = 9}, "0.078125", "0") == 4);
    CHECK(at({.minFilter = VK_FILTER_LINEAR, .maxLod = 0.25F}, "0.078125", "2") == 3);
    CHECK(at({.maxLod = 9}, "0", "1.25") == 8);
    CHECK(at({.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR, .maxLod = 9}, "0", "1.25") == 10);
    CHECK(at({.mipLodBias = -1, .maxLod = 9}, "0", "3") == 16);
    CHECK(at({.minLod = 2, .maxLod = 9}, "0", "0") == 16);
    CHECK(at({.maxLod = 1}, "0", "3") == 8);
    constexpr VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    CHECK(at({.magFilter = VK_FILTER_LINEAR,
              .minFilter = VK_FILTER_LINEAR,
              .addressModeU = clamp,
              .addressModeV = clamp,
              .unnormalizedCoordinates = VK_TRUE},
             "1.25", "0") == 3);
}

TEST_CASE_FIXTURE(Views, "anisotropy takes a sharper level, only if it is enabled") {
    const Image levels = filled(red, {.size = {64, 64, 1}, .levels = 7});
    clear(levels, clear_to(green), {{VK_IMAGE_ASPECT_COLOR_BIT, 0, 3, 0, 1}});
    for (const VkBool32 enabled : {VK_FALSE, VK_TRUE}) {
        VkSampler stretched = sampler({.magFilter = VK_FILTER_LINEAR,
                                       .minFilter = VK_FILTER_LINEAR,
                                       .anisotropyEnable = enabled,
                                       .maxAnisotropy = 16,
                                       .maxLod = 9});
        CHECK(picture_of({.fragment = paint("texture(s, gl_FragCoord.xy * vec2(16, 2) / 64)",
                                            "layout(binding = 0) uniform sampler2D s;"),
                          .sets = {set({sampled(levels, stretched)})}}) == all(enabled ? 'g' : 'r'));
    }
}

TEST_CASE_FIXTURE(Views, "each comparison has the reference on its left") {
    const Image depth = image({d32, {1, 1, 1}});
    clear(depth, clear_to(0.5F, 0));
    for (uint32_t op = VK_COMPARE_OP_NEVER; op <= VK_COMPARE_OP_ALWAYS; ++op) {
        CHECK(look("sampler2DShadow", sampled(depth, sampler({.compareEnable = VK_TRUE, .compareOp = VkCompareOp(op)})),
                   "for (int i = 1; i < 4; ++i) put(uint(textureLod(s, vec3(0, 0, 0.25 * i), 0)));") ==
              Words{op & 1, op >> 1 & 1, op >> 2});
    }
}

TEST_CASE_FIXTURE(Views, "a mutable image is drawn, stored and sampled in other formats of its size") {
    const Image color =
        image({.size = {2, 1, 1}, .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT, .usage = VK_IMAGE_USAGE_STORAGE_BIT});
    const Image as_word = view(color, {.format = r32});
    const Pass swapped =
        pass({.attachments = {{view(color, {.format = VK_FORMAT_A2B10G10R10_UNORM_PACK32})}}, .size = {2, 1}});
    render(swapped, [&] { draw(pipeline(swapped), {green}); });
    CHECK(look("uimage2D", storage(as_word), "put(imageAtomicExchange(s, ivec2(1, 0), 0x04030201));") ==
          Words{0xc00ffc00});
    CHECK(look("sampler2D", sampled(color, sampler()), "put(uvec4(round(255 * textureLod(s, vec2(0.75), 0))));") ==
          Words{1, 2, 3, 4});
    CHECK(look("isampler2D", sampled(view(color, {.format = VK_FORMAT_R16G16_SINT}), sampler()),
               "put(texelFetch(s, ivec2(0), 0));") == Words{0xfffffc00, 0xffffc00f, 0, 1});
}

TEST_CASE_FIXTURE(Views, "with extended usage, an sRGB image is stored to through a view") {
    const Image color = unbound_image({.format = VK_FORMAT_R8G8B8A8_SRGB,
                                       .size = {1, 1, 1},
                                       .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT,
                                       .usage = VK_IMAGE_USAGE_STORAGE_BIT});
    const Image as_word = bind(color, memory(1 << 16), 0, r32);
    look("uimage2D", storage(as_word), "imageStore(s, ivec2(0), uvec4(0x33ff00bc));");
    const VkImageViewUsageCreateInfo only_sampled{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr,
                                                  VK_IMAGE_USAGE_SAMPLED_BIT};
    Image decoding = color;
    decoding.view = create<VkImageView>({.pNext = &only_sampled,
                                         .image = color.handle,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                         .format = color.format,
                                         .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
    CHECK(look("texture2D", sampled(decoding), "put(uvec4(round(100 * texelFetch(s, ivec2(0), 0))));") ==
          Words{50, 0, 100, 20});
}

GPU_TEST("the host reads and writes a linear image by its layout") {
    const Image linear = image({.size = {13, 4, 1}, .tiling = VK_IMAGE_TILING_LINEAR});
    const VkImageSubresource first{VK_IMAGE_ASPECT_COLOR_BIT};
    VkSubresourceLayout rows;
    vkGetImageSubresourceLayout(device, linear.handle, &first, &rows);
    const auto texel = [&](size_t x, size_t y) { return linear.data + rows.offset + y * rows.rowPitch + 4 * x; };
    finish();
    for (size_t y = 0; y < 4; ++y) std::memcpy(texel(0, y), counting(13, 13 * y).data(), 4 * 13);
    CHECK(read(linear) == counting(4 * 13));
    const Pass loading = pass({.attachments = {{linear, load}}, .size = {13, 4}});
    render(loading, [&] { draw(pipeline(loading), {blue, {0, 2, 4, 1}}); });
    finish();
    CHECK(reinterpret<uint32_t>(Bytes(texel(12, 2), texel(13, 2))) == Words{0xffff0000});
    CHECK(*texel(0, 3) == 39);
}

TESSERA_TEST("the layout of a linear image tells where each level, layer and slice is") {
    const Image array =
        image({.format = r32, .size = {6, 6, 1}, .levels = 2, .layers = 3, .tiling = VK_IMAGE_TILING_LINEAR});
    const Image volume = image({.format = r32, .size = {6, 6, 6}, .levels = 2, .tiling = VK_IMAGE_TILING_LINEAR});
    write(array, counting(9), {.level = 1, .layer = 2});
    write(volume, counting(27), {.level = 1});
    finish();
    const auto layout_of = [&](const Image& linear, uint32_t layer) {
        const VkImageSubresource part{VK_IMAGE_ASPECT_COLOR_BIT, 1, layer};
        VkSubresourceLayout found;
        vkGetImageSubresourceLayout(device, linear.handle, &part, &found);
        return found;
    };
    const VkSubresourceLayout first = layout_of(array, 0), third = layout_of(array, 2), slices = layout_of(volume, 0);
    CHECK(third.offset == first.offset + 2 * first.arrayPitch);
    CHECK(array.data[third.offset + 2 * third.rowPitch + 4] == 7);
    CHECK(volume.data[slices.offset + 2 * slices.depthPitch + slices.rowPitch + 8] == 23);
    CHECK(slices.size >= 2 * slices.depthPitch + 2 * slices.rowPitch + 12);
}

GPU_TEST("resources side by side in one memory keep to their sizes, and aliases share their contents") {
    const ImageDesc desc{.size = {side, side, 1}, .levels = 3, .flags = VK_IMAGE_CREATE_ALIAS_BIT};
    const std::array unbound{unbound_image(desc), unbound_image(desc), unbound_image(desc)};
    VkMemoryDedicatedRequirements dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS, nullptr, 7, 7};
    VkMemoryRequirements2 needs{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2, &dedicated};
    const VkImageMemoryRequirementsInfo2 of_first{VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2, nullptr,
                                                  unbound[0].handle};
    vkGetImageMemoryRequirements2(device, &of_first, &needs);
    CHECK(dedicated.requiresDedicatedAllocation == VK_FALSE);
    const auto [size, alignment, types] = needs.memoryRequirements;
    const VkDeviceSize step = (size + alignment - 1) / alignment * alignment;
    const Memory block = memory(2 * step + 256);
    const Image first = bind(unbound[0], block, 0), neighbour = bind(unbound[1], block, step),
                alias = bind(unbound[2], block, 0);
    const VkBindBufferMemoryInfo after{VK_STRUCTURE_TYPE_BIND_BUFFER_MEMORY_INFO, nullptr, unbound_buffer(16),
                                       block.handle, 2 * step};
    must(vkBindBufferMemory2(device, 1, &after));
    vkCmdFillBuffer(cmd, after.buffer, 0, 16, 0x07070707);
    clear(neighbour, clear_to(green));
    clear(first, clear_to(red));
    CHECK(picture(neighbour) + picture(alias, {.level = 2}) == all('g') + all('r'));

    vkUnmapMemory(device, block.handle);
    void* tail = nullptr;
    must(vkMapMemory(device, block.handle, 2 * step, VK_WHOLE_SIZE, 0, &tail));
    const VkMappedMemoryRange range{VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, nullptr, block.handle, 2 * step,
                                    VK_WHOLE_SIZE};
    must(vkInvalidateMappedMemoryRanges(device, 1, &range));
    CHECK(*static_cast<uint8_t*>(tail) == 7);
    CHECK((reinterpret_cast<uintptr_t>(tail) - 2 * step) % limits.minMemoryMapAlignment == 0);
}

}  // namespace
}  // namespace tessera::test
