// Blits, against the Vulkan specification's arithmetic in doubles.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "tests/rules/checks.hpp"

namespace tessera::test {

namespace {

void blit(const TextureLocation& from, Extent from_size, const TextureLocation& to, Extent to_size,
          const BlitOptions& options = {}) {
    CommandEncoder encoder = shared_device().create_command_encoder();
    encoder.blit_texture(from, from_size, to, to_size, options);
    shared_device().queue().submit(encoder.finish());
}

Texture noisy_texture(Extent size, Format format) {
    Texture texture = create_texture(size, format);
    shared_device().queue().write_texture({texture},
                                          random_texels(format_info(format), size_t{size.width} * size.height));
    return texture;
}

glm::dvec4 filtered(const Image& image, glm::dvec2 place, Filter filter) {
    const auto at = [&](glm::dvec2 p) {
        return texel(image, std::clamp(int(p.x), 0, int(image.width) - 1),
                     std::clamp(int(p.y), 0, int(image.height) - 1));
    };
    if (filter == Filter::Nearest) return at(place);
    const glm::dvec2 corner = glm::floor(place - 0.5), part = place - 0.5 - corner;
    return glm::mix(glm::mix(at(corner), at(corner + glm::dvec2(1, 0)), part.x),
                    glm::mix(at(corner + glm::dvec2(0, 1)), at(corner + 1.0), part.x), part.y);
}

/// Blits between two textures of noise, and checks that nothing around `to` has changed.
void check_blit(Format from_format, const Rect& from, Format to_format, const Rect& to, const BlitOptions& options,
                double tolerance) {
    INFO(format_info(from_format).name, " ", from.width, "x", from.height, " to ", format_info(to_format).name, " ",
         to.width, "x", to.height, ", filter ", int(options.filter), ", flips ", options.flip_x, options.flip_y);
    const Texture source = noisy_texture({from.x + from.width, from.y + from.height + 1}, from_format);
    const Texture target = noisy_texture({to.x + to.width + 1, to.y + to.height + 1}, to_format);
    const Image given = shared_device().read(source), before = shared_device().read(target);
    blit({source, 0, {uint32_t(from.x), uint32_t(from.y)}}, {from.width, from.height},
         {target, 0, {uint32_t(to.x), uint32_t(to.y)}}, {to.width, to.height}, options);
    const auto place = [](double along, double to_size, double from_size, bool flip) {
        return (flip ? to_size - along : along) * from_size / to_size;
    };
    const auto expected = [&](int x, int y) {
        if (!contains(to, x, y)) return texel(before, x, y);
        return filtered(given,
                        {from.x + place(x - to.x + 0.5, to.width, from.width, options.flip_x),
                         from.y + place(y - to.y + 0.5, to.height, from.height, options.flip_y)},
                        options.filter);
    };
    check_pixels(shared_device().read(target), expected, tolerance);
}

}  // namespace

TEST_CASE("a blit moves, mirrors and scales, with either filter") {
    using enum Format;
    const std::vector<std::pair<Rect, Rect>> shapes{{{3, 2, 37, 5}, {1, 4, 37, 5}}, {{1, 1, 70, 8}, {2, 0, 35, 4}},
                                                    {{0, 0, 6, 4}, {0, 0, 3, 2}},   {{0, 0, 5, 3}, {3, 1, 150, 7}},
                                                    {{2, 0, 41, 9}, {0, 0, 20, 4}}, {{0, 0, 1, 1}, {0, 0, 3, 2}}};
    for (const auto& [from, to] : shapes) {
        for (const auto& [source, target] : {std::pair{Rgba8Unorm, Rgba8Unorm},
                                             {Bgra8Unorm, Rgba8Unorm},
                                             {Rgba8UnormSrgb, Rgba8UnormSrgb},
                                             {Rg16Unorm, Rgba32Float}}) {
            for (const int flips : {0, 1, 2, 3}) {
                check_blit(source, from, target, to, {Filter::Nearest, flips % 2 == 1, flips >= 2}, 2e-7);
                check_blit(source, from, target, to, {Filter::Linear, flips % 2 == 1, flips >= 2}, 0.009);
            }
        }
    }
}

TEST_CASE("a blit that is shared among threads misses no row") {
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        for (const uint32_t height : {150, 163}) {
            check_blit(Format::Rgba8Unorm, {0, 0, 260, 300}, Format::Rgba8Unorm, {0, 0, 130, height}, {filter}, 0.006);
        }
    }
}

TEST_CASE("every colour format is blitted to itself and to the widest format of its kind") {
    for (const Format format : sampled_formats()) {
        const FormatInfo& info = format_info(format);
        const Format wide =
            std::array{Format::Rgba32Float, Format::Rgba32Sint, Format::Rgba32Uint}.at(size_t(info.scalar_type()));
        for (const uint32_t width : {19, 30}) {
            check_blit(format, {1, 0, 19, 2}, format, {2, 1, width, 2}, {}, 0);
            check_blit(format, {1, 0, 19, 2}, wide, {2, 1, width, 2}, {},
                       info.encoding == Encoding::Srgb ? 5e-4 : 2e-7);
        }
    }
}

TEST_CASE("a blit encodes sRGB, rounds to narrow formats, and saturates integers") {
    check_blit(Format::Rgba8Unorm, {0, 0, 20, 3}, Format::Bgra8UnormSrgb, {0, 0, 20, 3}, {}, 0.005);
    check_blit(Format::Rgba8UnormSrgb, {0, 0, 20, 3}, Format::Bgra8UnormSrgb, {0, 0, 20, 3}, {}, 0);
    check_blit(Format::Rgba8Unorm, {0, 0, 20, 3}, Format::Argb4Unorm, {0, 0, 20, 3}, {}, 0.5 / 15);
    const Texture wide = create_texture({3, 1}, Format::R32Sint), narrow = create_texture({3, 1}, Format::R8Sint);
    shared_device().queue().write_texture({wide}, std::array{-1000, -5, 1000});
    blit({wide}, {3, 1}, {narrow}, {3, 1});
    CHECK(shared_device().read(narrow).bytes == std::vector<uint8_t>{0x80, 0xFB, 0x7F});
}

TEST_CASE("depth and stencil are blitted together or alone") {
    const Device& device = shared_device();
    for (const Format format : {Format::Depth16Unorm, Format::Depth32Float}) {
        check_blit(format, {1, 0, 19, 2}, format, {2, 1, 30, 3}, {.flip_y = true}, 0);
    }
    const Texture source = create_texture({2, 1}, Format::Depth32FloatStencil8);
    device.queue().write_texture({.texture = source, .aspect = Aspect::Depth}, std::array{0.25F, 0.5F});
    device.queue().write_texture({.texture = source, .aspect = Aspect::Stencil}, std::array<uint8_t, 2>{1, 2});
    for (const Aspect aspect : {Aspect::All, Aspect::Depth, Aspect::Stencil}) {
        for (const uint32_t width : {2, 20}) {
            const Texture target = create_texture({width, 1}, source.format());
            run_pass({.depth_stencil = {.view = target, .stencil_load = ClearStencil{9}}}, [](auto&, auto&) {});
            blit({.texture = source, .aspect = aspect}, {2, 1}, {.texture = target, .aspect = aspect}, {width, 1});
            const auto half = [&](int x) { return 1 + 2 * x / int(width); };
            check_pixels(device.read(target),
                         [&](int x, int) { return single(aspect == Aspect::Stencil ? 1 : half(x) / 4.0); });
            check_pixels(device.read(target.create_view({.aspect = Aspect::Stencil})),
                         [&](int x, int) { return single(aspect == Aspect::Depth ? 9 : half(x)); });
        }
    }
}

TEST_CASE("a blit stretches the depth of a volume, and keeps layers apart") {
    const Device& device = shared_device();
    const auto blitted = [&](TextureDimension dimension, uint32_t slices, const BlitOptions& options) {
        const Texture source = device.create_texture({{2, 2, 5}, Format::R8Unorm, dimension});
        const Texture target = device.create_texture({{2, 2, 16}, Format::R8Unorm, dimension, 2});
        for (uint32_t z = 0; z < 5; ++z) {
            device.queue().write_texture({source, 0, {.z = z}}, std::vector(4, uint8_t(40 * z)), {}, Extent{2, 2});
        }
        blit({source, 0, {.z = 1}}, {2, 2, 4}, {target, 1, {.z = 0}}, {1, 1, slices}, options);
        const Buffer out = device.create_buffer({slices});
        CommandEncoder encoder = device.create_command_encoder();
        encoder.copy_texture_to_buffer({target, 1}, out, {}, {1, 1, slices});
        device.queue().submit(encoder.finish());
        return device.read(out);
    };
    using enum TextureDimension;
    using Bytes = std::vector<uint8_t>;
    CHECK(blitted(D2, 4, {Filter::Linear}) == Bytes{40, 80, 120, 160});
    CHECK(blitted(D2, 4, {.filter = Filter::Linear, .flip_z = true}) == Bytes{160, 120, 80, 40});
    CHECK(blitted(D3, 2, {}) == Bytes{80, 160});
    CHECK(blitted(D3, 2, {.filter = Filter::Linear, .flip_z = true}) == Bytes{140, 60});
    CHECK(blitted(D3, 8, {Filter::Linear}) == Bytes{30, 50, 70, 90, 110, 130, 150, 160});
}

TEST_CASE("a linear blit filters the texels of a compressed texture") {
    const Texture blocks = create_texture({8, 4}, Format::Bc1RgbaUnorm);
    shared_device().queue().write_texture({blocks}, std::array<uint64_t, 2>{0xF800, 0x07E0});
    for (const Format format : {Format::Rgba8Unorm, Format::Rgba16Float}) {
        const Texture target = create_texture({3, 1}, format);
        blit({blocks, 0, {1, 1}}, {6, 2}, {target}, {3, 1}, {Filter::Linear});
        check_pixels(
            shared_device().read(target), [](int x, int) { return glm::mix(red, green, float(x) / 2); }, 0.002);
    }
}

}  // namespace tessera::test
