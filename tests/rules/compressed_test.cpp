// The Bc formats: blocks whose texels follow from the Khronos Data Format Specification, and where the blocks go.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "tests/rules/checks.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

namespace {

using Blocks = std::vector<uint8_t>;

/// Appends fields from the lowest bit up.
struct BlockWriter {
    BlockWriter& put(uint64_t value, int bits) {
        for (int i = 0; i < bits; ++i, ++written) {
            bytes.resize(written / 8 + 1);
            bytes.back() |= uint8_t((value >> i & 1) << written % 8);
        }
        return *this;
    }
    /// Texel i gets index i, as far as its bits go. An anchor has one bit fewer.
    BlockWriter& count_up(int bits, std::initializer_list<int> anchors = {}) {
        for (int i = 0; i < 16; ++i) put(i, bits - int(std::ranges::count(anchors, i)));
        return *this;
    }

    Blocks bytes;
    size_t written = 0;
};

Image decoded(Format format, const Blocks& blocks, Extent size = {4, 4}) {
    const Texture texture = create_texture(size, format);
    shared_device().queue().write_texture({texture}, blocks);
    return shared_device().read(texture);
}

Blocks random_blocks(size_t bytes, uint32_t seed = 1) {
    Random random(seed);
    Blocks blocks(bytes);
    for (uint8_t& byte : blocks) byte = uint8_t(random.bits());
    return blocks;
}

constexpr double half_a_byte_step = 0.5001 / 255;

glm::dvec4 palette_color(uint32_t a, uint32_t b, int index, bool four_colors) {
    const auto color = [](uint32_t c) {
        return glm::dvec4((c >> 11) / 31.0, (c >> 5 & 63) / 63.0, (c & 31) / 31.0, 1);
    };
    if (index < 2) return color(index == 0 ? a : b);
    if (four_colors) return glm::mix(color(a), color(b), (index - 1) / 3.0);
    return index == 2 ? (color(a) + color(b)) / 2.0 : nothing;
}

double palette_value(int a, int b, int index, bool is_signed) {
    const auto value = [&](int code) { return is_signed ? std::max(code / 127.0, -1.0) : code / 255.0; };
    if (index < 2) return value(index == 0 ? a : b);
    if (a <= b && index >= 6) return index == 7 ? 1 : is_signed ? -1 : 0;
    return std::lerp(value(a), value(b), (index - 1) / (a > b ? 7.0 : 5.0));
}

/// A row of the specification's table of BC7 modes.
struct ModeFields {
    int subsets, partition, rotation, selection, color, alpha, endpoint_p, shared_p, index, second_index;
};

int weight_of(int texel, int bits, bool anchor) {
    const std::vector<std::vector<int>> weights{
        {0, 21, 43, 64}, {0, 9, 18, 27, 37, 46, 55, 64}, {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
    return weights.at(bits - 2).at(texel % (1 << (anchor ? bits - 1 : bits)));
}

/// Writes random ones, and gives them widened to bytes.
std::vector<glm::ivec4> write_endpoints(BlockWriter& block, const ModeFields& mode, Random& random) {
    std::vector<glm::ivec4> ends(size_t{2} * mode.subsets);
    const glm::ivec4 bits(mode.color, mode.color, mode.color, mode.alpha);
    for (int c = 0; c < 4; ++c) {
        for (glm::ivec4& end : ends) block.put(end[c] = int(random.below(size_t{1} << bits[c])), bits[c]);
    }
    const int extra = mode.endpoint_p + mode.shared_p;
    for (int e = 0, low = 0; e < 2 * mode.subsets; ++e) {
        if (mode.endpoint_p == 1 || (mode.shared_p == 1 && e % 2 == 0)) block.put(low = int(random.below(2)), 1);
        const glm::ivec4 top = (ends[e] << extra | low) << (8 - bits - extra);
        ends[e] = top | top >> (bits + extra);
        if (mode.alpha == 0) ends[e].a = 255;
    }
    return ends;
}

void check_bc7_mode(int number, const ModeFields& mode, int variant, Random& random) {
    const int rotation = mode.rotation > 0 ? variant % 4 : 0, selection = mode.selection * (variant / 4);
    // Partition 13 of two subsets is the two halves. Partition 8 of three divides the lower half into its rows.
    BlockWriter block;
    block.put(1U << number, number + 1).put(mode.subsets == 2 ? 13 : 8, mode.partition);
    block.put(rotation, mode.rotation).put(selection, mode.selection);
    const std::vector<glm::ivec4> ends = write_endpoints(block, mode, random);
    const int second_anchor = mode.subsets == 3 ? 8 : -1, last_anchor = mode.subsets > 1 ? 15 : -1;
    block.count_up(mode.index, {0, second_anchor, last_anchor});
    if (mode.second_index > 0) block.count_up(mode.second_index, {0});
    REQUIRE(block.written == 128);

    const Image image = decoded(Format::Bc7RgbaUnorm, block.bytes);
    for (int i = 0; i < 16; ++i) {
        const bool anchor = i == 0 || i == second_anchor || i == last_anchor;
        const int first = weight_of(i, mode.index, anchor);
        const int second = mode.second_index > 0 ? weight_of(i, mode.second_index, anchor) : first;
        const glm::ivec4 weight(glm::ivec3(selection == 1 ? second : first), selection == 1 ? first : second);
        const size_t subset = std::clamp(i / 4 - 1, 0, mode.subsets - 1);
        glm::ivec4 expected = (ends[2 * subset] * (64 - weight) + ends[2 * subset + 1] * weight + 32) >> 6;
        if (rotation > 0) std::swap(expected.a, expected[rotation - 1]);
        CHECK(glm::ivec4(codes(image, i % 4, i / 4)) == expected);
    }
}

}  // namespace

TEST_CASE("BC1, BC2 and BC3 give the nearest bytes to their palettes' colours") {
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        const uint32_t a = random.below(65536), b = round == 0 ? a : random.below(65536);
        const auto check = [&](Format format, BlockWriter block, bool four_colors, auto alpha) {
            const Image image = decoded(format, block.put(a, 16).put(b, 16).count_up(2).bytes);
            const auto expected = [&](int x, int y) {
                const glm::dvec4 color = palette_color(a, b, x, four_colors);
                return glm::dvec4(glm::dvec3(color), alpha(color.a, 4 * y + x));
            };
            check_pixels(image, expected, half_a_byte_step);
        };
        check(Format::Bc1RgbUnorm, {}, a > b, [](double, int) { return 1; });
        check(Format::Bc1RgbaUnorm, {}, a > b, [](double own, int) { return own; });
        check(Format::Bc2RgbaUnorm, BlockWriter().count_up(4), true, [](double, int i) { return i / 15.0; });
        check(Format::Bc3RgbaUnorm, BlockWriter().put(a, 16).count_up(3), true,
              [&](double, int i) { return palette_value(int(a & 255), int(a >> 8), i % 8, false); });
    }
}

TEST_CASE("BC4 and BC5 give the nearest bytes to their palettes' values") {
    using enum Format;
    for (const bool is_signed : {false, true}) {
        const int low = is_signed ? -128 : 0;
        for (const auto& ends : {glm::ivec2(0, 255), {255, 0}, {7, 7}, {200, 31}, {100, 141}, {9, 3}}) {
            const int a = ends.x + low, b = ends.y + low;
            const auto value = [&](int p, int q, int x, int y) {
                return palette_value(p, q, (4 * y + x) % 8, is_signed);
            };
            const double tolerance = is_signed ? 0.5001 / 127 : half_a_byte_step;
            BlockWriter block;
            check_pixels(
                decoded(is_signed ? Bc4RSnorm : Bc4RUnorm, block.put(a, 8).put(b, 8).count_up(3).bytes),
                [&](int x, int y) { return single(value(a, b, x, y)); }, tolerance);
            check_pixels(
                decoded(is_signed ? Bc5RgSnorm : Bc5RgUnorm, block.put(b, 8).put(a, 8).count_up(3).bytes),
                [&](int x, int y) { return glm::dvec4(value(a, b, x, y), value(b, a, x, y), 0, 1); }, tolerance);
        }
    }
}

TEST_CASE("BC7 reads the fields of each mode, with every rotation and choice of indices") {
    const std::vector<ModeFields> modes{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                        {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                        {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                        {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};
    Random random(3);
    for (int i = 0; i < 64; ++i) {
        INFO("mode ", i / 8, ", variant ", i % 8);
        check_bc7_mode(i / 8, modes[i / 8], i % 8, random);
    }
}

TEST_CASE("BC6H reaches the largest half floats, adds differences, and has black for its reserved modes") {
    // Mode 3 has two endpoints of 10 bits a channel. Texel 0 is the first, and texel 15 the second.
    const Blocks plain =
        BlockWriter().put(3, 5).put(0, 10).put(1023, 10).put(512, 10).put(511, 10).put(0, 20).count_up(4, {0}).bytes;
    const Image positive = decoded(Format::Bc6hRgbUfloat, plain), any = decoded(Format::Bc6hRgbFloat, plain);
    CHECK(codes(positive, 0, 0) == glm::uvec4(0, 0x7BFF, (512 * 64 + 32) * 31 / 64, 0x3C00));
    CHECK(codes(positive, 0, 2).g == (0xFFFF * (64 - 34) + 32) / 64 * 31 / 64);
    CHECK(codes(any, 0, 0) == glm::uvec4(0, 0x8000 | (64 + 32) * 31 / 32, 0xFBFF, 0x3C00));
    CHECK(codes(any, 3, 3) == glm::uvec4(0x7BFF, 0, 0, 0x3C00));

    // Mode 15 has the top six bits of red in reverse, here 0x4000, after a difference of four bits, here -8.
    const Blocks fine = BlockWriter().put(15, 5).put(0, 30).put(8, 4).put(2, 6).put(0, 20).count_up(4, {0}).bytes;
    CHECK(codes(decoded(Format::Bc6hRgbUfloat, fine), 0, 0).r == 0x4000 * 31 / 64);
    CHECK(codes(decoded(Format::Bc6hRgbUfloat, fine), 3, 3).r == (0x4000 - 8) * 31 / 64);

    for (const uint8_t reserved : {19, 23, 27, 31}) {
        check_pixels(decoded(Format::Bc6hRgbFloat, Blocks(16, reserved)), black);
    }
}

TEST_CASE("random blocks of BC6H and BC7, of every mode and partition, give the texels that Mesa does") {
    // The FNV-1a hashes of what glGetTexImage gives in Mesa 22.3.6.
    for (const auto& [format, expected] : {std::pair{Format::Bc6hRgbUfloat, 0xB0C2C2A1U},
                                           {Format::Bc6hRgbFloat, 0x0C819786U},
                                           {Format::Bc7RgbaUnorm, 0xB4DC1529U}}) {
        Blocks blocks = random_blocks(size_t{512} * 512);
        for (size_t i = 0; format == Format::Bc7RgbaUnorm && i < blocks.size() / 16; ++i) {
            blocks[16 * i] = uint8_t((blocks[16 * i] | 1) << i % 9);
        }
        uint32_t hash = 2166136261;
        for (const uint8_t byte : decoded(format, blocks, {512, 512}).bytes) hash = (hash ^ byte) * 16777619;
        CHECK(hash == expected);
    }
}

TEST_CASE("a new compressed texture holds blocks of zeros") {
    for (const FormatInfo& format : detail::format_table) {
        if (!format.compressed()) continue;
        INFO(format.name);
        const Texture fresh = shared_device().create_texture({{9, 5, 2}, format.format, TextureDimension::D2, 2});
        CHECK(shared_device().read(fresh.create_view({.base_mip_level = 1, .base_array_layer = 1})) ==
              decoded(format.format, Blocks(format.bytes), {4, 2}));
    }
}

TEST_CASE("each level and slice of a compressed texture has its own blocks, cut at its edges") {
    const Device& device = shared_device();
    for (const Format format : {Format::Bc4RUnorm, Format::Bc6hRgbUfloat, Format::Bc1RgbaUnorm}) {
        for (const TextureDimension dimension : {TextureDimension::D2, TextureDimension::D3}) {
            const Texture texture = device.create_texture({{13, 10, 5}, format, dimension, all_levels});
            const auto blocks_of = [&](uint32_t level) {
                const auto [width, height, slices] = texture.size(level);
                return random_blocks(size_t{(width + 3) / 4} * ((height + 3) / 4) * slices * format_info(format).bytes,
                                     level);
            };
            for (uint32_t level = 0; level < 4; ++level) {
                device.queue().write_texture({texture, level}, blocks_of(level));
            }
            for (uint32_t level = 0; level < 4; ++level) {
                INFO(format_info(format).name, ", level ", level);
                const Extent size = texture.size(level), flat{size.width, size.height};
                const Blocks blocks = blocks_of(level);
                const Buffer back = device.create_buffer({blocks.size()});
                const Texture last = create_texture(flat, format_info(format).decoded);
                CommandEncoder encoder = device.create_command_encoder();
                encoder.copy_texture_to_buffer({texture, level}, back, {}, size);
                encoder.blit_texture({texture, level, {.z = size.depth_or_layers - 1}}, flat, {last}, flat);
                device.queue().submit(encoder.finish());
                CHECK(device.read(back) == blocks);
                const Image whole =
                    decoded(format, Blocks(blocks.end() - std::ssize(blocks) / size.depth_or_layers, blocks.end()),
                            {(size.width + 3) & ~3U, (size.height + 3) & ~3U});
                check_pixels(device.read(last), [&](int x, int y) { return texel(whole, x, y); });
            }
        }
    }
}

TEST_CASE("copies of blocks change only their own texels") {
    const Device& device = shared_device();
    const Texture first = create_texture({10, 7}, Format::Bc1RgbaUnorm);
    const Texture twin = create_texture({8, 4}, Format::Bc1RgbaUnormSrgb);
    // Rows of one block and a gap: red, then green.
    const std::array<uint64_t, 3> blocks{0xF800, ~uint64_t{0}, 0x07E0};
    CommandEncoder encoder = device.create_command_encoder();
    encoder.copy_buffer_to_texture(encoder.upload(blocks), {16}, {first, 0, {8, 0}}, {2, 7});
    encoder.copy_texture_to_texture({first, 0, {8, 4}}, {twin, 0, {4, 0}}, {4, 4});
    device.queue().submit(encoder.finish());
    check_pixels(device.read(first), [](int x, int y) { return either(x >= 8, y < 4 ? red : green, black); });
    check_pixels(device.read(twin), [](int x, int) { return either(x >= 4, green, black); });
}

TEST_CASE("a compressed texture is sampled as its texels are, also as a cube and through its sRGB twin") {
    const Device& device = shared_device();
    const Texture blocks = device.create_texture({{6, 6, 6}, Format::Bc3RgbaUnorm, TextureDimension::D2, 2});
    const Texture texels = device.create_texture({{6, 6, 6}, Format::Rgba8Unorm, TextureDimension::D2, 2});
    CommandEncoder encoder = device.create_command_encoder();
    for (const uint32_t level : {0, 1}) {
        device.queue().write_texture({blocks, level}, random_blocks(size_t{4} * 6 * 16, level));
        encoder.blit_texture({blocks, level}, blocks.size(level), {texels, level}, texels.size(level));
    }
    device.queue().submit(encoder.finish());
    const auto seen = [&](const Texture& texture, Format format) {
        const SamplerState sampler{.mag_filter = Filter::Linear, .mipmap_filter = Filter::Linear, .lod_min = 0.5F};
        Vertices vertices = full_screen();
        for (Vertex& vertex : vertices) vertex.uv = {vertex.position.x * 3, vertex.position.y * 3, -1, 0};
        const TextureView view = texture.create_view({.dimension = ViewDimension::Cube, .format = format});
        return render({.draws = {{.vertices = vertices,
                                  .fragment = shaders::texture_cube(),
                                  .bindings = sampled(device, view, sampler)}}})
            .color();
    };
    check_same(seen(blocks, Format::Bc3RgbaUnorm), seen(texels, Format::Rgba8Unorm));
    check_same(seen(blocks, Format::Bc3RgbaUnormSrgb), seen(texels, Format::Rgba8UnormSrgb));
}

}  // namespace tessera::test
