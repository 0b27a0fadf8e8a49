// Depth, stencil, blending, multisampling, formats and subpasses.
#include "tests/pipeline/golden/golden.hpp"

namespace tessera::test {

namespace {

using glm::vec4;
using enum Format;

/// Three triangles that pass through each other.
Vertices woven() {
    return {{pixel(4, 10, 0.1F), red},   {pixel(4, 26, 0.1F), red},   {pixel(62, 22, 0.9F), red},
            {pixel(56, 3, 0.1F), green}, {pixel(38, 3, 0.1F), green}, {pixel(26, 62, 0.9F), green},
            {pixel(40, 61, 0.1F), blue}, {pixel(58, 48, 0.1F), blue}, {pixel(10, 3, 0.9F), blue}};
}

Draw backdrop() {
    return {quad({pixel(0, 0), {0, 0.5F, 1, 1}}, {pixel(0, 64), {1, 1, 1, 1}}, {pixel(64, 64), {1, 0.5F, 0, 0.5F}},
                 {pixel(64, 0), black})};
}

Frame blended(const BlendState& blend, Format format = Rgba8Unorm) {
    Frame frame =
        small({backdrop(), {.vertices = rgb_triangle(0.6F), .blend = blend, .blend_constant = {1, 0.25F, 0.5F, 1}}});
    frame.formats = {format};
    return frame;
}

Draw fading(const Shader& fragment) {
    Draw draw{.vertices = rgb_triangle(), .fragment = fragment};
    draw.vertices[0].color.a = 0;
    return draw;
}

/// Opaque, discarding, depth-writing and blended draws in turn.
std::vector<Draw> mixed_draws(int count) {
    Random random(5);
    std::vector<Draw> draws;
    for (int i = 0; i < 12; ++i) {
        Draw& draw = draws.emplace_back();
        draw.vertices =
            scatter(random, {{128, 128}, i < 4 ? 6 : count, 3, i < 4 ? 60.0F : 4.0F, i % 4 == 3 ? 0.5F : 1});
        draw.fragment =
            std::array{shaders::color(), shaders::cutout(), shaders::written_depth(), shaders::color()}[i % 4];
        for (size_t k = 0; i % 4 == 1 && k < draw.vertices.size(); k += 3) draw.vertices[k].color.a = 0;
        if (i % 4 == 3) draw.blend = alpha_blending, draw.depth_stencil.depth_write = false;
    }
    return draws;
}

}  // namespace

TEST_CASE("golden: depth") {
    golden("depth_less", small({{woven()}}, Depth32Float), {.show_depth = true});
    golden("depth_16_bits", small({{on_grid(torus(view_of_torus(), 12))}}, Depth16Unorm), {.show_depth = true});
    Frame reversed = small({{.vertices = woven(), .depth_stencil = {.depth_compare = Compare::Greater}}}, Depth32Float);
    reversed.depth_load = ClearDepth{0};
    golden("depth_greater", reversed, {.show_depth = true});

    Random random(1);
    const Vertices cards = scatter(random, {.count = 30, .reach = 24, .level = true});
    const Draw matching{.vertices = cards, .depth_stencil = {.depth_write = false, .depth_compare = Compare::Equal}};
    golden("depth_prepass", small({{.vertices = cards, .fragment = {}}, matching}, Depth32Float), {.show_depth = true});
    golden("depth_written",
           small({{woven()},
                  {.vertices = pixel.rectangle({8, 8}, {56, 56}, yellow), .fragment = shaders::written_depth()}},
                 Depth32Float),
           {.show_depth = true});
}

TEST_CASE("golden: stencil and discard") {
    const auto stencil = [](const StencilFace& front, const StencilFace& back) {
        return DepthStencilState{
            .depth_write = false, .depth_compare = Compare::Always, .stencil_front = front, .stencil_back = back};
    };
    const StencilFace up{.pass_op = StencilOp::IncrementWrap}, down{.pass_op = StencilOp::DecrementWrap},
        differs{Compare::NotEqual};
    Draw pentagram{
        .fragment = {}, .primitive = {.topology = Topology::TriangleFan}, .depth_stencil = stencil(up, down)};
    for (int i = 0; i < 5; ++i) pentagram.vertices.push_back({{on_circle(0.25 + i * 0.4) * 0.9F, 0, 1}});
    Draw cover = backdrop();
    cover.depth_stencil = stencil(differs, differs);
    golden("stencil_winding", small({on_grid(pentagram), cover}, Depth32FloatStencil8), {.show_depth = true});

    const StencilFace hidden{.depth_fail_op = StencilOp::IncrementClamp};
    golden("stencil_depth_fail",
           small({{.vertices = full_screen({0.3F, 0.3F, 0.3F, 1}, 0.6F)},
                  {.vertices = woven(), .depth_stencil = {.stencil_front = hidden, .stencil_back = hidden}}},
                 Depth32FloatStencil8),
           {.show_depth = true});

    const Draw behind{pixel.rectangle({6, 14}, {58, 44}, yellow, 0.75F)};
    golden("discard", small({fading(shaders::cutout()), behind}, Depth32Float), {.show_depth = true});
    golden("discard_after_early_tests", small({fading(shaders::early_cutout()), behind}, Depth32Float),
           {.show_depth = true});
}

TEST_CASE("golden: blending") {
    using enum BlendFactor;
    const BlendComponent keep{Zero, One};
    golden("blend_alpha", blended(alpha_blending));
    golden("blend_srgb", blended(alpha_blending, Rgba8UnormSrgb));
    golden("blend_additive", blended(additive_blending));
    golden("blend_multiply", blended({{Dst, Zero}, keep}));
    golden("blend_reverse_subtract", blended({{SrcAlpha, One, BlendOp::ReverseSubtract}, keep}));
    golden("blend_max_and_min", blended({{One, One, BlendOp::Max}, {One, One, BlendOp::Min}}));
    golden("blend_constant", blended({{Constant, OneMinusConstant}, keep}));
    golden("write_mask",
           small({backdrop(), {.vertices = rgb_triangle(0), .write_mask = ColorWrite::Red | ColorWrite::Blue}}));
}

TEST_CASE("golden: multisampling") {
    golden("multisample_intersections", small({{woven()}}, Depth32Float, 4));
    golden("multisample_per_sample",
           small({{.vertices = rgb_triangle(), .fragment = shaders::per_sample_color()}}, Undefined, 4));
    golden("multisample_masks",
           small({{.vertices = woven(), .multisample = {.mask = 0b0101}},
                  {.vertices = rgb_triangle(), .fragment = shaders::written_mask(), .parameters = vec4(0b1100)}},
                 Undefined, 4));

    Draw fade{.vertices = full_screen(), .multisample = {.alpha_to_coverage = true}};
    for (Vertex& vertex : fade.vertices) vertex.color.a = vertex.uv.x;
    golden("alpha_to_coverage", Frame{.samples = 4, .load = Clear{0, 0, 0, 1}, .draws = {fade}},
           {.check = [](const Targets& targets) {
               // The share of white samples is within half a sample of alpha.
               const Image image = targets.color();
               CHECK(count_pixels(image, [&](int x, int y) {
                         return std::abs(texel(image, x, y).r - (x + 0.5) / 64) > 0.13;
                     }) == 0);
           }});
}

TEST_CASE("golden: formats") {
    for (const auto& [name, format] : {std::pair{"r8_unorm", R8Unorm},
                                       {"rg16_unorm", Rg16Unorm},
                                       {"rgba8_snorm", Rgba8Snorm},
                                       {"bgra8_srgb", Bgra8UnormSrgb},
                                       {"rgb10a2_unorm", Rgb10a2Unorm},
                                       {"rg11b10_ufloat", Rg11b10Ufloat},
                                       {"rgba16_float", Rgba16Float}}) {
        golden(std::string("format_") + name, blended(alpha_blending, format));
    }

    Draw numbered{.vertices = woven(), .fragment = shaders::uint_color()};
    for (Vertex& vertex : numbered.vertices) vertex.color = vertex.color * 40000.0F + 9000.0F;
    golden("format_rgba16_uint", Frame{.formats = {Rgba16Uint}, .draws = {numbered}}, {.brightness = 1 / 65535.0F});
}

TEST_CASE("golden: several attachments and subpasses") {
    golden("eight_targets", Frame{.width = 32,
                                  .height = 32,
                                  .formats = std::vector(8, Rgba8Unorm),
                                  .draws = {{.vertices = rgb_triangle(), .fragment = shaders::eight_colors()}}});

    Draw ring = on_grid(torus(view_of_torus(), 40));
    ring.fragment = shaders::two_colors();
    for (Vertex& vertex : ring.vertices) vertex.uv = vec4(glm::vec3(vertex.color.g), 1);
    const DepthStencilState untested{.depth_write = false, .depth_compare = Compare::Always};
    const Draw lighting{
        .vertices = full_screen(), .fragment = shaders::product_of_inputs(), .depth_stencil = untested, .subpass = 1};
    const Draw fog{
        .vertices = full_screen(yellow), .fragment = shaders::tinted_input(), .depth_stencil = untested, .subpass = 2};
    Frame deferred = small({ring, lighting, fog}, Depth32Float);
    deferred.formats = {Rgba8Unorm, Rgba16Float, Rgba8Unorm, Rgba8Unorm};
    deferred.subpasses = {
        {.colors = {0, 1}}, {.colors = {2}, .inputs = {0, 1}}, {.colors = {3}, .inputs = {Subpass::depth}}};
    golden("subpasses", deferred);
    deferred.samples = 4;
    golden("subpasses_multisampled", deferred);
}

TEST_CASE("golden: opaque, discarding and blended draws in one pass") {
    golden("mixed_draws", large(mixed_draws(500)));
    golden("mixed_draws_multisampled", large(mixed_draws(300), 4));
    golden("translucent_mesh", large({{.vertices = full_screen(black, 0.99F)}, [] {
                                          Draw glass = on_grid(torus(view_of_torus(), 48, 0.4F));
                                          glass.blend = alpha_blending;
                                          glass.depth_stencil.depth_write = false;
                                          return glass;
                                      }()}));
}

}  // namespace tessera::test
