// Passes of draws with random states, which must agree with the model and give the same bytes in every configuration.
#include <algorithm>
#include <cstdlib>

#include "tests/pipeline/checks.hpp"
#include "tests/support/seeds.hpp"

namespace tessera::test {

namespace {

template <class Enum>
Enum any_up_to(Random& random, Enum last) {
    return Enum(random.below(size_t(last) + 1));
}

BlendState random_blend(Random& random) {
    if (!random.one_in(3)) return random.pick({alpha_blending, alpha_blending, premultiplied_blending});
    const auto component = [&] {
        return BlendComponent{any_up_to(random, BlendFactor::SrcAlphaSaturated),
                              any_up_to(random, BlendFactor::SrcAlphaSaturated),
                              any_up_to(random, BlendOp::ReverseSubtract)};
    };
    return {component(), component()};
}

StencilFace random_stencil(Random& random) {
    const auto op = [&] { return any_up_to(random, StencilOp::DecrementWrap); };
    return {any_up_to(random, Compare::Always), op(), op(), op(), random.pick<uint8_t>({0xFF, 3}),
            random.pick<uint8_t>({0xFF, 0x0D})};
}

/// Mostly `usual`, so that hierarchical depth has time to be built and used before the direction changes.
DepthStencilState random_tests(Random& random, const Frame& frame, Compare usual) {
    DepthStencilState state{.depth_write = !random.one_in(4),
                            .depth_compare = random.one_in(5) ? any_up_to(random, Compare::Always) : usual};
    if (format_info(frame.depth_format).stencil && random.one_in(3)) {
        state.stencil_front = random_stencil(random);
        state.stencil_back = random_stencil(random);
    }
    return state;
}

Shader random_shader(Random& random, const Frame& frame) {
    if (frame.depth_format != Format::Undefined && random.one_in(6)) {
        return random.pick({Shader(), shaders::written_depth()});
    }
    if (frame.formats.size() > 1 && !random.one_in(3)) {
        return random.pick({shaders::two_colors(), shaders::eight_colors()});
    }
    return random.pick({shaders::color(), shaders::color(), shaders::color(), shaders::flat_color(),
                        shaders::per_sample_color(), shaders::facing(), shaders::cutout(), shaders::cutout(),
                        shaders::early_cutout(), shaders::written_mask()});
}

Vertices random_geometry(Random& random, const Frame& frame, int corners) {
    const auto [count, reach] =
        random.pick<std::pair<int, float>>({{2, 200}, {2, 200}, {12, 30}, {100, 6}, {1200, 1.5F}});
    Vertices vertices =
        scatter(random, {{float(frame.width), float(frame.height)}, count, corners, reach, 1, random.one_in(2)});
    for (Vertex& vertex : vertices) {
        vertex.color.a = random.real(0.1F, 1);
        vertex.point_size = std::min(reach, 24.0F);
    }
    return vertices;
}

Draw random_draw(Random& random, const Frame& frame, Compare usual) {
    const int corners = random.one_in(6) ? random.between(1, 2) : 3;
    Draw draw{.vertices = random_geometry(random, frame, corners),
              .vertex = shaders::place_sized(),
              .fragment = random_shader(random, frame),
              .parameters = glm::vec4(float(random.below(16))),
              .primitive = {.topology = std::array{Topology::PointList, Topology::LineList,
                                                   Topology::TriangleList}[corners - 1],
                            .cull_mode = random.one_in(5) ? CullMode::Back : CullMode::None,
                            .line_width = 3},
              .depth_stencil = random_tests(random, frame, usual),
              .multisample = {.mask = random.one_in(10) ? random.below(16) : ~0U},
              .blend_constant = {0.25F, 0.5F, 0.75F, 0.4F},
              .stencil_reference = uint8_t(random.below(4))};
    if (random.one_in(6)) {
        draw.scissor = Rect{random.between(0, 30), random.between(0, 30), 1 + random.below(frame.width - 30),
                            1 + random.below(frame.height - 30)};
    }
    const auto outputs = std::ranges::count(draw.fragment.outputs, Semantic::User, &ShaderVariable::semantic);
    for (ptrdiff_t i = 0; i < std::ssize(frame.formats); ++i) {
        ColorTargetState& target = draw.targets.emplace_back();
        if (random.one_in(4)) target.blend = random_blend(random);
        if (random.one_in(8)) target.write_mask = any_up_to(random, ColorWrite::All);
        if (i >= outputs) target.write_mask = ColorWrite::None;
    }
    return draw;
}

Frame random_frame(Random& random) {
    using enum Format;
    const uint32_t samples = random.one_in(3) ? 4 : 1;
    Frame frame{.width = samples == 1 ? 100U : 70U,
                .height = samples == 1 ? 70U : 40U,
                .formats = {},
                .depth_format = random.pick(
                    {Undefined, Depth16Unorm, Depth32Float, Depth32Float, Depth32FloatStencil8, Depth32FloatStencil8}),
                .samples = samples,
                .load = Clear{0.1, 0.2, 0.3, 0.4},
                .depth_load = ClearDepth{random.pick({1.0F, 0.5F})},
                .stencil_load = ClearStencil{1},
                .statistics = random.one_in(6)};
    for (int targets = random.one_in(3) ? 2 : 1; targets > 0; --targets) {
        frame.formats.push_back(
            random.pick({Rgba8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba16Float, Rgb10a2Unorm, Rgba32Float}));
    }
    Compare usual = Compare::Less;
    for (int draws = random.between(8, 30); draws > 0; --draws) {
        if (random.one_in(6)) {
            usual = random.pick({Compare::Less, Compare::LessEqual, Compare::Greater, Compare::GreaterEqual});
        }
        frame.draws.push_back(random_draw(random, frame, usual));
        // Drawing the same again tests depths that are equal.
        if (frame.draws.size() > 1 && random.one_in(12)) frame.draws.push_back(frame.draws.back());
    }
    // Draws that are all masked alike still hide each other.
    const uint8_t common = uint8_t(random.one_in(4) ? any_up_to(random, ColorWrite::All) : ColorWrite::All);
    for (Draw& draw : frame.draws) {
        for (ColorTargetState& target : draw.targets) {
            target.write_mask = ColorWrite(uint8_t(target.write_mask) & common);
        }
    }
    return frame;
}

}  // namespace

TEST_CASE("state mixes agree with the model") {
    const auto [first, count] = chosen_seeds(40);
    for (uint32_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CHECK_CLEAN(differences_from_model(random_frame(random), {.most_undecided = 0.9}));
    }
}

TEST_CASE("state mixes give the same bytes in every configuration") {
    const auto [first, count] = chosen_seeds(40);
    for (uint32_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        Random random(1'000'000 + seed);
        Frame frame = random_frame(random);
        // What the model leaves to the renderer.
        for (Draw& draw : frame.draws) {
            if (!is(draw.fragment, shaders::color()) || !random.one_in(2)) continue;
            draw.fragment = random.pick({shaders::color(), shaders::centroid_color(), shaders::derivatives(),
                                         shaders::coverage(), shaders::primitive_id()});
            draw.multisample.alpha_to_coverage = frame.samples > 1 && random.one_in(2);
            draw.primitive.polygon_mode = any_up_to(random, PolygonMode::Point);
        }
        CHECK_CLEAN(differing_configurations(frame));
    }
}

}  // namespace tessera::test
