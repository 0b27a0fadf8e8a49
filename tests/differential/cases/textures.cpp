// Cases of one lookup in a texture of noise, across a triangle that fills the picture.
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat2x4.hpp>

#include "tests/differential/cases/builder.hpp"
#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

using namespace bench;

namespace {

using enum ViewDimension;

bool is_cube(ViewDimension dimension) { return dimension == Cube || dimension == CubeArray; }
bool holds_floats(const FormatInfo& f) { return f.scalar_type() == ScalarType::Float && f.bytes != 12 && !f.depth; }
bool holds_integers(const FormatInfo& f) { return f.scalar_type() != ScalarType::Float && f.bytes != 12; }
bool holds_depth(const FormatInfo& f) { return f.depth && !f.stencil; }

struct Subject {
    ViewDimension dimension = D2;
    Format format = Format::Rgba8Unorm;
    Lookup lookup{};
};

Subject choose_subject(Choices& state) {
    using enum Lookup;
    if (state.flag("integers", 4)) {
        return {D2, state.format("integer_format", holds_integers), state.among("integer_lookup", {Fetch, Gather})};
    }
    if (state.flag("depths", 4)) {
        return {state.among("depth_dimension", {D2, D2Array, Cube, CubeArray}),
                state.format("depth_format", holds_depth),
                state.among("depth_lookup", {Compare, Compare, GatherCompare})};
    }
    Subject subject{state.flag("common_dimension", 4) ? D2 : state.up_to("dimension", D3)};
    if (!state.flag("common_format", 4)) subject.format = state.format("format", holds_floats);
    // A cube's level of detail may be approximated freely.
    if (is_cube(subject.dimension)) {
        subject.lookup = state.among("cube_lookup", {Level, Level, Gather});
    } else if (subject.dimension == D1 || subject.dimension == D3) {
        subject.lookup = state.up_to("1d_or_3d_lookup", Fetch);
    } else {
        subject.lookup = state.up_to("2d_lookup", Gather);
    }
    return subject;
}

TextureData choose_texture(CaseBuilder& builder, const Subject& subject) {
    Choices& state = builder.state;
    const bool powers_of_two = state.flag("powers_of_two");
    const auto side = [&] {
        return powers_of_two ? builder.data.pick({4U, 8U, 16U}) : builder.data.pick({5U, 7U, 12U, 19U});
    };
    Extent size{side(), subject.dimension == D1 ? 1 : side()};
    if (is_cube(subject.dimension)) size = {size.width, size.width, subject.dimension == Cube ? 6U : 12U};
    if (subject.dimension == D2Array || subject.dimension == D3) size.depth_or_layers = side();
    const bool one_level = subject.dimension == D1 ||
                           (subject.lookup == Lookup::Compare && is_cube(subject.dimension)) ||
                           state.flag("one_level", 4);
    const auto levels = size_t(one_level ? 1 : std::bit_width(std::max(size.width, size.height)));
    TextureData texture{size, subject.format, subject.dimension, 1, std::vector<Bytes>(levels)};
    builder.fill_with_noise(texture);
    return texture;
}

// Anisotropic filtering is left off: neither API says which texels it takes.
SamplerState choose_sampler(Choices& state, const Subject& subject) {
    const auto address = [&](std::string_view name) { return state.up_to(name, AddressMode::MirrorClampToEdge); };
    SamplerState sampler{address("address_u"), address("address_v"), address("address_w")};
    if (state.flag("one_address_mode", 3)) sampler.address_v = sampler.address_w = sampler.address_u;
    // OpenGL takes the border of an integer texture as integers, which the player does not give.
    if (holds_integers(format_info(subject.format))) {
        sampler.border = BorderColor::TransparentBlack;
        return sampler;
    }
    sampler.border = state.up_to("border", BorderColor::OpaqueWhite);
    sampler.mag_filter = state.up_to("mag_filter", Filter::Linear);
    sampler.min_filter = state.up_to("min_filter", Filter::Linear);
    sampler.mipmap_filter = state.up_to("mipmap_filter", Filter::Linear);
    if (state.flag("lod_limits", 3)) {
        sampler.lod_min = state.among("lod_min", {0.0F, 0.75F});
        sampler.lod_max = state.among("lod_max", {1.0F, 1.75F});
    }
    // With the levels in choose_block() and choose_steps(), no sum of these falls where the nearest level changes.
    sampler.lod_bias = state.among("lod_bias", {0.0625F, 0.0625F, -0.4375F, 0.8125F});
    if (format_info(subject.format).depth) sampler.compare = state.up_to("compare", Compare::Always);
    if (subject.lookup == Lookup::Compare && is_cube(subject.dimension)) sampler.min_filter = sampler.mag_filter;
    return sampler;
}

/// How the coordinates change from one pixel to the next, in x and in y. llvmpipe's logarithm is exact only at powers
/// of two, so the longer step's square, in texels, is one.
glm::mat2x4 choose_steps(CaseBuilder& builder, const TextureData& texture) {
    if (is_cube(texture.dimension)) return {builder.vector(-0.05F, 0.05F), builder.vector(-0.05F, 0.05F)};
    const glm::vec4 axes(1, texture.dimension == D1 ? 0 : 1, texture.dimension == D3 ? 1 : 0, 0);
    const glm::vec4 size(texture.size.width, texture.size.height, texture.size.depth_or_layers, 1);
    const float longer = std::exp2(builder.data.among("lod", {-3.0F, -2.0F, -1.5F, -0.5F, 0.0F, 0.5F, 1.0F}));
    const auto step = [&](float length) { return normalize(builder.vector(-1, 1) * axes) * length / size; };
    glm::mat2x4 steps{step(longer), step(longer * 0.7F)};
    if (builder.data.one_in(2)) std::swap(steps[0], steps[1]);
    return steps;
}

LookupBlock choose_block(CaseBuilder& builder, const TextureData& texture, Lookup lookup) {
    Choices& state = builder.state;
    const glm::mat2x4 gradients = choose_steps(builder, texture);
    LookupBlock block{
        .ddx = gradients[0], .ddy = gradients[1], .lookup = lookup, .reference = builder.data.real(0.2F, 0.8F)};
    if (state.flag("offset", 3)) block.offset = {state.between(-8, 7), state.between(-8, 7), state.between(-8, 7), 0};
    if (lookup == Lookup::Gather) block.offset.w = state.up_to("component", 3);
    block.level = lookup == Lookup::Fetch
                      ? float(builder.data.below(texture.levels.size()))
                      : builder.data.among("level", {-1.0F, 0.0F, 0.25F, 0.625F, 1.0F, 1.75F, 6.0F});
    return block;
}

struct Corner {
    glm::vec4 position;
    glm::vec4 coordinates;
};

std::array<Corner, 3> choose_corners(CaseBuilder& builder, const TextureData& texture, const LookupBlock& block) {
    const glm::vec2 half_size = glm::vec2(builder.size.width, builder.size.height) / 2.0F;
    glm::mat2x4 reach = choose_steps(builder, texture);  // From the picture's centre to its sides.
    reach = {reach[0] * half_size.x, reach[1] * half_size.y};
    glm::vec4 centre = builder.vector(-1, 1);
    // Layers run past both ends.
    const auto layers = float(texture.size.depth_or_layers) / (is_cube(texture.dimension) ? 6.0F : 1.0F);
    centre.w = layers / 2 + builder.data.real(-0.2F, 0.2F);
    reach[0].w = layers * 0.7F;
    reach[1].w = 0.37F;
    if (block.lookup == Lookup::Fetch) {
        // What lies outside is undefined in OpenGL.
        const auto [width, height, slices] = level_size(texture, uint32_t(block.level));
        const glm::vec4 size(width, height, slices, slices);
        centre = size * builder.vector(0.49F, 0.51F);
        reach = {size * glm::vec4(0.44F, 0.03F, 0.2F, 0.2F), size * glm::vec4(0.03F, 0.44F, 0.27F, 0.27F)};
    }
    const auto corner = [&](glm::vec2 at) { return Corner{{at, 0.5F, 1}, centre + reach * at}; };
    return {corner({-1.5F, -1.5F}), corner({4, -1.5F}), corner({-1.5F, 4})};
}

}  // namespace

Case texture_case(Frame& frame, uint32_t seed) {
    CaseBuilder builder(frame, seed);
    const Subject subject = choose_subject(builder.state);
    const TextureData texture = choose_texture(builder, subject);
    const LookupBlock block = choose_block(builder, texture, subject.lookup);
    const ScalarType type = format_info(subject.format).scalar_type();
    const Format format = std::array{Format::Rgba32Float, Format::Rgba32Sint, Format::Rgba32Uint}.at(size_t(type));
    const Pipeline pipeline{
        .program = lookup_program(subject.dimension, type, block),
        .buffers = {{sizeof(Corner),
                     StepMode::Vertex,
                     {{VertexFormat::Float32x4}, {VertexFormat::Float32x4, offsetof(Corner, coordinates)}}}},
        .targets = {{format}}};
    const Draw draw{.pipeline = builder.pipeline(pipeline),
                    .geometry = {.vertices = {{builder.buffer(choose_corners(builder, texture, block))}}, .count = 3},
                    .uniforms = {builder.uniform(block)},
                    .textures = {{builder.texture(texture), builder.sampler(choose_sampler(builder.state, subject))}},
                    .viewport = builder.whole_viewport()};
    builder.pass({.colors = {builder.color_target(format)}, .subpasses = {{{.colors = {0}}, {draw}}}});
    return builder.finish();
}

}  // namespace tessera::test
