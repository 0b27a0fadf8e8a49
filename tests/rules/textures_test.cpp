// Each kind of texture and each function on it, called from both stages.
#include <algorithm>
#include <cmath>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

using enum ViewDimension;
using shaders::Lookup;

constexpr SamplerState smooth{
    .mag_filter = Filter::Linear, .min_filter = Filter::Linear, .mipmap_filter = Filter::Linear};

struct Probe {
    glm::vec4 at;
    glm::vec4 arguments;
    glm::dvec4 expected;
};

/// Draws a point for each probe, with the lookup in the vertex stage and then in the fragment stage.
void check_probes(const Lookup& lookup, const TextureView& view, const SamplerState& sampler,
                  const std::vector<Probe>& probes, double tolerance = 0, int component = 0,
                  std::source_location where = std::source_location::current()) {
    Draw draw{.bindings = sampled(shared_device(), view, sampler),
              .parameters = glm::vec4(float(component)),
              .primitive = point_list};
    for (const Probe& probe : probes) {
        draw.vertices.push_back(
            {Pixels{float(probes.size()), 1}(float(draw.vertices.size()) + 0.5F, 0.5F), probe.arguments, probe.at});
    }
    for (const bool in_vertex : {true, false}) {
        INFO(std::string(in_vertex ? "vertex" : "fragment"), " stage");
        draw.vertex = in_vertex ? lookup.vertex : shaders::place();
        draw.fragment = in_vertex ? shaders::flat_color() : lookup.fragment;
        const Frame frame{
            .width = uint32_t(probes.size()), .height = 1, .formats = {Format::Rgba32Float}, .draws = {draw}};
        check_pixels(render(frame).color(), [&](int x, int) { return probes[x].expected; }, tolerance, where);
    }
}

/// Each texel holds (x, y, z or layer, level), so that filtering gives back a position. It has four levels.
Texture numbered_texture(Extent size, TextureDimension dimension = TextureDimension::D2) {
    Texture texture = shared_device().create_texture(
        {.size = size, .format = Format::Rgba32Float, .dimension = dimension, .mip_level_count = 4});
    for (uint32_t level = 0; level < 4; ++level) {
        const auto [width, height, slices] = texture.size(level);
        std::vector<glm::vec4> texels(size_t{width} * height * slices);
        for (size_t i = 0; i < texels.size(); ++i) {
            texels[i] = {i % width, i / width % height, i / width / height, level};
        }
        shared_device().queue().write_texture({texture, level}, texels);
    }
    return texture;
}

/// A place in one kind of texture, 16 texels across, and where that lies among the texels.
struct Spot {
    ViewDimension dimension;
    TextureView view;
    glm::vec4 at;
    glm::dvec3 fraction;  ///< Along each axis that is filtered, and 0 along the others.
    int slice;
    glm::vec4 across;  ///< The change of coordinates that crosses the whole texture along x.

    [[nodiscard]] glm::dvec4 filtered(int level) const {
        glm::dvec4 position(0, 0, slice, level);
        for (int axis = 0; axis < 3; ++axis) {
            position[axis] += fraction[axis] == 0 ? 0 : fraction[axis] * (16 >> level) - 0.5;
        }
        return position;
    }
};

std::vector<Spot> spots() {
    const Texture layers = numbered_texture({16, 16, 12});
    const auto of_layers = [&](ViewDimension dimension, uint32_t count) {
        return layers.create_view({.dimension = dimension, .array_layer_count = count});
    };
    // On the face at +z, s is (x / z + 1) / 2 and t is (1 - y / z) / 2.
    const glm::vec4 plain(0.34375F, 0.59375F, 0.46875F, 7), direction(-0.625F, -0.375F, 2, 1), x(1, 0, 0, 0);
    const glm::dvec3 flat(plain.x, plain.y, 0);
    return {{D1, numbered_texture({16}, TextureDimension::D1), plain, {plain.x, 0, 0}, 0, x},
            {D2, of_layers(D2, 1), plain, flat, 0, x},
            {D2Array, layers, plain, flat, 7, x},
            {Cube, of_layers(Cube, 6), direction, flat, 4, x * 4.0F},
            {CubeArray, of_layers(CubeArray, 12), direction, flat, 10, x * 4.0F},
            {D3, numbered_texture({16, 16, 16}, TextureDimension::D3), plain, glm::vec3(plain), 0, x}};
}

glm::vec4 scalar(float value) { return {value, 0, 0, 0}; }

/// The specification's "Wrapping Operation". A texel of the border gives nothing.
std::optional<int> wrapped(AddressMode mode, int i, int size) {
    const auto modulo = [](int a, int b) { return (a % b + b) % b; };
    const auto mirror = [](int a) { return a >= 0 ? a : -(1 + a); };
    switch (mode) {
        case AddressMode::ClampToEdge: return std::clamp(i, 0, size - 1);
        case AddressMode::Repeat: return modulo(i, size);
        case AddressMode::MirrorRepeat: return size - 1 - mirror(modulo(i, 2 * size) - size);
        case AddressMode::MirrorClampToEdge: return std::min(mirror(i), size - 1);
        case AddressMode::ClampToBorder: break;
    }
    return i >= 0 && i < size ? std::optional(i) : std::nullopt;
}

/// A texture of one row.
Texture texture_of(Format format, const auto& texels, uint32_t width, Aspect aspect = Aspect::All) {
    Texture texture = create_texture({width}, format);
    shared_device().queue().write_texture({.texture = texture, .aspect = aspect}, texels);
    return texture;
}

}  // namespace

TEST_CASE("every dimension is sampled plainly, at a level, between levels and by gradients") {
    for (const Spot& spot : spots()) {
        INFO("dimension ", int(spot.dimension));
        check_probes(shaders::sample_plain(spot.dimension), spot.view, smooth, {{spot.at, {}, spot.filtered(0)}}, 1e-5);
        check_probes(shaders::sample_level(spot.dimension), spot.view, smooth,
                     {{spot.at, scalar(-1), spot.filtered(0)},
                      {spot.at, scalar(2), spot.filtered(2)},
                      {spot.at, scalar(0.25F), 0.75 * spot.filtered(0) + 0.25 * spot.filtered(1)}},
                     1e-5);
        check_probes(
            shaders::sample_grad(spot.dimension), spot.view, smooth,
            {{spot.at, spot.across / 16.0F, spot.filtered(0)}, {spot.at, spot.across / 4.0F, spot.filtered(2)}}, 0.02);
    }
}

TEST_CASE("every dimension tells its size") {
    const std::array<glm::dvec4, 6> sizes{
        {{8, 1, 1, 4}, {8, 8, 1, 4}, {8, 8, 12, 4}, {8, 8, 1, 4}, {8, 8, 2, 4}, {8, 8, 8, 4}}};
    for (const Spot& spot : spots()) {
        check_probes(shaders::measure(spot.dimension), spot.view, {}, {{{}, {}, sizes[size_t(spot.dimension)]}});
    }
}

TEST_CASE("a fetch gives one texel, or zeros when a coordinate, the layer or the level is out of range") {
    for (const Spot& spot : spots()) {
        if (spot.dimension == Cube || spot.dimension == CubeArray) continue;
        INFO("dimension ", int(spot.dimension));
        const glm::dvec4 found(7, spot.dimension == D1 ? 0 : 3, spot.dimension == D3 ? 5 : spot.slice, 1);
        check_probes(shaders::load(spot.dimension), spot.view, {},
                     {{{7, 3, 5, 7}, scalar(1), found},
                      {{8, 3, 5, 7}, scalar(1), nothing},
                      {{-1, 3, 5, 7}, scalar(1), nothing},
                      {{7, 8, 5, 7}, scalar(1), either(spot.dimension == D1, found)},
                      {{7, 3, 8, 7}, scalar(1), either(spot.dimension != D3, found)},
                      {{7, 3, 5, 12}, scalar(1), either(spot.dimension != D2Array, found)},
                      {{0, 0, 0, 1}, scalar(4), nothing},
                      {{1, 1, 1, 1}, scalar(-1), nothing}});
    }
}

TEST_CASE("a gather gives one component of four texels, in the specification's order") {
    for (Spot spot : spots()) {
        if (spot.dimension == D1 || spot.dimension == D3) continue;
        INFO("dimension ", int(spot.dimension));
        // Half a texel along both axes from the centre of texel (5, 9).
        const bool cube = spot.dimension == Cube || spot.dimension == CubeArray;
        spot.at += cube ? glm::vec4(0.125F, -0.125F, 0, 0) : glm::vec4(1, 1, 0, 0) / 32.0F;
        const std::array<glm::dvec4, 3> by_component{{{5, 6, 6, 5}, {10, 10, 9, 9}, glm::dvec4(spot.slice)}};
        for (int c = 0; c < 3; ++c) {
            check_probes(shaders::gather(spot.dimension), spot.view, {}, {{spot.at, {}, by_component[c]}}, 0, c);
        }
    }
}

TEST_CASE("an offset moves by texels of the level, before wrapping") {
    const Texture texture = numbered_texture({16, 16});
    SamplerState repeat = smooth;
    repeat.address_u = repeat.address_v = AddressMode::Repeat;
    check_probes(
        shaders::sample_offset(), texture, repeat,
        {{{0.5F, 0.5F, 0, 0}, scalar(1), {5.5, 2.5, 0, 1}}, {{31 / 32.0F, 1 / 32.0F, 0, 0}, scalar(0), {1, 15, 0, 0}}});
    check_probes(shaders::gather_offset(), texture, repeat, {{{14 / 16.0F, 0.5F, 0, 0}, {}, {15, 0, 0, 15}}});
}

TEST_CASE("every address mode with both filters, along each axis") {
    const Texture texture = numbered_texture({8, 8, 8}, TextureDimension::D3);
    for (int combination = 0; combination < 5 * 2 * 3; ++combination) {
        const auto mode = AddressMode(combination % 5);
        const auto filter = Filter(combination / 5 % 2);
        const int axis = combination / 10;
        INFO("mode ", int(mode), ", filter ", int(filter), ", axis ", axis);
        SamplerState sampler{.mag_filter = filter, .border = BorderColor::OpaqueWhite};
        (axis == 0 ? sampler.address_u : axis == 1 ? sampler.address_v : sampler.address_w) = mode;
        const auto texel_at = [&](int i) {
            glm::dvec4 value(3, 3, 3, 0);
            value[axis] = wrapped(mode, i, 8).value_or(0);
            return either(wrapped(mode, i, 8).has_value(), value, white);
        };
        std::vector<Probe> probes;
        for (int i = -19; i < 27; ++i) {
            glm::vec4 at(3.5F / 8);
            at[axis] = (float(i) + 0.75F) / 8;
            probes.push_back(
                {at, {}, filter == Filter::Linear ? 0.75 * texel_at(i) + 0.25 * texel_at(i + 1) : texel_at(i)});
        }
        check_probes(shaders::sample_level(D3), texture, sampler, probes, 1e-5);
    }
}

TEST_CASE("the sampler chooses the filters, and biases and clamps the level") {
    const Texture texture = numbered_texture({16, 16});
    const auto check = [&](const SamplerState& sampler, float level, glm::dvec4 expected) {
        INFO("level ", level);
        check_probes(shaders::sample_level(D2), texture, sampler, {{glm::vec4(21 / 64.0F), scalar(level), expected}},
                     1e-5);
    };
    check({.mag_filter = Filter::Linear}, 0, {4.75, 4.75, 0, 0});
    check({.mag_filter = Filter::Linear}, 0.25F, {5, 5, 0, 0});
    check({.min_filter = Filter::Linear}, 0, {5, 5, 0, 0});
    check({.min_filter = Filter::Linear}, 0.75F, {2.125, 2.125, 0, 1});
    check({.mipmap_filter = Filter::Linear}, 0.5F, {3.5, 3.5, 0, 0.5});
    check({}, 9, {0, 0, 0, 3});
    check({.lod_min = 2}, 0, {1, 1, 0, 2});
    check({.lod_max = 1}, 3, {2, 2, 0, 1});
    check({.lod_bias = 1}, 1, {1, 1, 0, 2});
}

TEST_CASE("in a fragment shader the level follows the coordinates across pixels, plus the bias") {
    const Texture texture = numbered_texture({16, 16});
    for (const auto& [pixels, bias] :
         {std::pair(32U, 0), std::pair(8U, 0), std::pair(4U, 0), std::pair(8U, 2), std::pair(2U, -1)}) {
        Draw draw{.vertices = full_screen(),
                  .fragment = bias == 0 ? shaders::texture_2d() : shaders::texture_bias(),
                  .bindings = sampled(shared_device(), texture)};
        for (Vertex& vertex : draw.vertices) vertex.uv += glm::vec4(0.001F, 0.001F, 0, bias);
        const int level = std::max(int(std::log2(16.0 / pixels)) + bias, 0), size = int(pixels);
        check_pixels(
            render({.width = pixels, .height = pixels, .formats = {Format::Rgba32Float}, .draws = {draw}}).color(),
            [&](int x, int y) {
                return glm::dvec4(glm::ivec2(2 * x + 1, 2 * y + 1) * (16 >> level) / (2 * size), 0, level);
            });
    }
}

TEST_CASE("anisotropy takes the level from the footprint's short side, as far as its limit allows") {
    const Texture texture = numbered_texture({16, 16});
    // The footprint is 8 texels by 1, at the middle of the texture.
    for (const auto& [limit, level] : {std::pair(1U, 3), std::pair(2U, 2), std::pair(4U, 1), std::pair(16U, 0)}) {
        SamplerState sampler = smooth;
        sampler.max_anisotropy = limit;
        const glm::dvec4 middle(glm::dvec2((8 >> level) - 0.5), 0, level);
        check_probes(
            shaders::sample_two_gradients(), texture, sampler,
            {{glm::vec4(0.5F), {0.5F, 0, 0, 0.0625F}, middle}, {glm::vec4(0.5F), {0.0625F, 0, 0, 0.5F}, middle}}, 0.02);
    }
}

TEST_CASE("a cube has its faces in the standard order, and filters across its edges") {
    const TextureView cube = numbered_texture({16, 16, 6}).create_view({.dimension = Cube});
    // Each of these is at (s, t) = (1/4, 3/8) of a face, by the specification's table.
    const std::array<glm::vec3, 6> directions{{{1, 0.25F, 0.5F},
                                               {-1, 0.25F, -0.5F},
                                               {-0.5F, 1, -0.25F},
                                               {-0.5F, -1, 0.25F},
                                               {-0.5F, 0.25F, 1},
                                               {0.5F, 0.25F, -1}}};
    std::vector<Probe> probes(6);
    for (int face = 0; face < 6; ++face) probes[face] = {glm::vec4(directions[face], 0), {}, {3.5, 5.5, face, 0}};
    // The edge between the first column of +x and the last of +z.
    probes.push_back({{1, 0.25F, 1, 0}, {}, {7.5, 5.5, 2, 0}});
    check_probes(shaders::sample_level(Cube), cube, smooth, probes, 1e-4);
}

TEST_CASE("a view has only its own levels and layers, and a layer beyond them is clamped") {
    const TextureView view =
        numbered_texture({16, 16, 12})
            .create_view({.base_mip_level = 1, .mip_level_count = 2, .base_array_layer = 3, .array_layer_count = 4});
    check_probes(shaders::sample_level(D2Array), view, smooth,
                 {{{0.5F, 0.5F, 0, 1}, scalar(0), {3.5, 3.5, 4, 1}},
                  {{0.5F, 0.5F, 0, 9}, scalar(3), {1.5, 1.5, 6, 2}},
                  {{0.5F, 0.5F, 0, -2}, scalar(-1), {3.5, 3.5, 3, 1}}});
}

TEST_CASE("every colour format is fetched, and those that hold fractions are filtered") {
    for (const Format format : sampled_formats()) {
        const FormatInfo& info = format_info(format);
        INFO(info.name);
        const std::vector<std::byte> texels = random_texels(info, 8);
        const auto decoded = [&](int x) { return decode_texel(info, &texels[size_t(x) * info.bytes]); };
        std::vector<Probe> fetched, filtered;
        for (int x = 0; x < 8; ++x) fetched.push_back({scalar(float(x)), {}, glm::vec4(decoded(x))});
        for (int x = 0; x < 7; ++x) {
            filtered.push_back({scalar((float(x) + 0.75F) / 8), {}, 0.75 * decoded(x) + 0.25 * decoded(x + 1)});
        }

        const Texture texture = texture_of(format, texels, 8);
        if (info.scalar_type() != ScalarType::Float) {
            check_probes(shaders::load_integer(info.scalar_type()), texture, {}, fetched);
            continue;
        }
        check_probes(shaders::load(D2), texture, {}, fetched, info.encoding == Encoding::Srgb ? 5e-4 : 2e-7);
        // Shared exponents reach 65408, where a float's last place is 1/256.
        const double rounding = info.encoding == Encoding::SharedExponent ? 0.01 : 1e-5;
        check_probes(shaders::sample_level(D2), texture, smooth, filtered,
                     info.channels[0].bits == 8 ? 0.5 / 255 : rounding);
    }
}

TEST_CASE("depth and stencil are read as textures") {
    const std::vector<Probe> depths{{scalar(0), {}, single(0.2)}, {scalar(1), {}, single(1)}};
    check_probes(shaders::load(D2), texture_of(Format::Depth16Unorm, std::array<uint16_t, 2>{13107, 65535}, 2), {},
                 depths, 1e-7);
    check_probes(shaders::load(D2), texture_of(Format::Depth32Float, std::array{0.2F, 1.0F}, 2), {}, depths, 1e-7);
    const Texture both = texture_of(Format::Depth32FloatStencil8, std::array{0.2F, 1.0F}, 2, Aspect::Depth);
    shared_device().queue().write_texture({.texture = both, .aspect = Aspect::Stencil}, std::array<uint8_t, 2>{7, 200});
    check_probes(shaders::load(D2), both.create_view({.aspect = Aspect::Depth}), {}, depths, 1e-7);
    check_probes(shaders::load_integer(ScalarType::Uint), both.create_view({.aspect = Aspect::Stencil}), {},
                 {{scalar(0), {}, single(7)}, {scalar(1), {}, single(200)}});
}

TEST_CASE("every comparison is made for each texel before filtering, in each dimension that has it") {
    // Each layer is 2x2, and layer i holds these divided by i + 1.
    constexpr std::array depths{0.25F, 0.5F, 0.75F, 1.0F};
    std::vector<float> texels(48);
    for (int i = 0; i < 48; ++i) texels[i] = depths[i % 4] / float((i >> 2) + 1);
    const Texture texture = create_texture({2, 2, 12}, Format::Depth32Float);
    shared_device().queue().write_texture({texture}, texels);
    for (const Compare compare : every_compare) {
        SamplerState sampler = smooth;
        sampler.compare = compare;
        const glm::dvec4 passes(holds(compare, 0.5, depths[2]), holds(compare, 0.5, depths[3]),
                                holds(compare, 0.5, depths[1]), holds(compare, 0.5, depths[0]));
        const glm::dvec4 share((passes.x + passes.y + passes.z + passes.w) / 4);
        const auto check = [&](ViewDimension dimension, uint32_t layers, glm::vec4 at, float layer) {
            INFO("function ", int(compare), ", dimension ", int(dimension));
            check_probes(shaders::compare(dimension),
                         texture.create_view({.dimension = dimension, .array_layer_count = layers}), sampler,
                         {{at, scalar(0.5F / (layer + 1)), share}});
        };
        check(D2, 1, glm::vec4(0.5F), 0);
        check(D2Array, 12, {0.5F, 0.5F, 0, 3}, 3);
        check(Cube, 6, {-1, 0, 0, 0}, 1);
        check(CubeArray, 12, {-1, 0, 0, 1}, 7);
        check_probes(shaders::gather_compare(), texture.create_view({.array_layer_count = 1}), sampler,
                     {{glm::vec4(0.5F), scalar(0.5F), passes}});
    }
}

TEST_CASE("a multisampled texture gives each sample, and zeros beyond the last") {
    const Texture texture = create_texture({2, 2}, Format::Rgba16Float, 4);
    run_pass({.colors = {{.view = texture}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
        draw_with({.shaders = {shaders::place(), shaders::sample_info()},
                   .targets = {{texture.format()}},
                   .multisample = {4}},
                  full_screen(), encoder, pass);
    });
    std::vector<Probe> probes{{glm::vec4(1), scalar(4), nothing}};
    for (int s = 0; s < 4; ++s) probes.push_back({glm::vec4(1), scalar(float(s)), {sample_positions[s], s, 1}});
    check_probes(shaders::load_sample(), texture, {}, probes);
}

TEST_CASE("what is drawn into a cube's faces is sampled from them, and from the levels made of them") {
    const Device& device = shared_device();
    const Texture texture =
        device.create_texture({.size = {4, 4, 6}, .format = Format::Rgba8UnormSrgb, .mip_level_count = all_levels});
    // The first i columns of face i are white.
    for (uint32_t face = 0; face < 6; ++face) {
        const TextureView view =
            texture.create_view({.mip_level_count = 1, .base_array_layer = face, .array_layer_count = 1});
        run_pass({.colors = {{.view = view}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
            draw_with({.shaders = {shaders::place(), shaders::color()}, .targets = {{texture.format()}}},
                      Pixels{4, 4}.rectangle({0, 0}, {face, 4}), encoder, pass);
        });
    }
    CommandEncoder encoder = device.create_command_encoder();
    encoder.generate_mipmaps(texture);
    device.queue().submit(encoder.finish());
    check_probes(shaders::sample_level(Cube), texture.create_view({.dimension = Cube}), {},
                 {{{-1, 0.1F, -0.9F, 0}, scalar(0), white},
                  {{-1, 0.1F, -0.4F, 0}, scalar(0), nothing},
                  {{-1, 0, 0, 0}, scalar(2), glm::dvec4(0.25)},
                  {{0, -1, 0, 0}, scalar(2), glm::dvec4(0.75)}},
                 0.006);
}

}  // namespace tessera::test
