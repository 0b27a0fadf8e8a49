// A small scene, and the chain of passes that a game puts between it and the screen.
#include "bench/workloads/scenes.hpp"

namespace tessera::bench::scenes {

namespace {

constexpr Format radiance_format = Format::Rgba16Float;

struct Level {
    TextureId texture;
    glm::vec2 texel;  ///< Its size in uv.
};

/// Four bilinear taps on the diagonals, around a heavier one.
Taps box(const glm::vec2& reach) {
    Taps taps{{{0, 0, 0.5F, 0}}};
    for (size_t i = 0; i < quad_corners.size(); ++i) taps.at(i + 1) = {quad_corners.at(i) * reach, 0.125F, 0};
    return taps;
}

/// A binomial filter of nine texels, in five bilinear taps.
Taps gaussian(const glm::vec2& step) {
    const auto tap = [&](float offset, float weight) { return glm::vec4(offset * step, weight / 256, 0); };
    return {tap(-28.0F / 9, 9), tap(-4.0F / 3, 84), tap(0, 70), tap(4.0F / 3, 84), tap(28.0F / 9, 9)};
}

/// Each step is a pass of one triangle.
class Chain {
public:
    explicit Chain(FrameBuilder& frame)
        : frame_(frame),
          sampler_(frame.sampler(bilinear(AddressMode::ClampToEdge))),
          filter_(frame.pipeline({.program = filter_program(), .targets = {{radiance_format}}})),
          adding_filter_(
              frame.pipeline({.program = filter_program(), .targets = {{radiance_format, additive_blending}}})) {}

    /// The picture's size, halved so many times.
    Level level(uint32_t halvings, Format format = radiance_format) {
        const Extent size = level_size({frame_.size()}, halvings);
        return {frame_.texture({size, format}), 1.0F / glm::vec2(size.width, size.height)};
    }

    void step(Draw draw, std::initializer_list<Level> sources, const Slice& target, LoadOp load = LoadOp::DontCare) {
        draw.geometry.count = 3;
        for (const Level& source : sources) draw.textures.push_back({source.texture, sampler_});
        frame_.pass({.colors = {{target, load}}, .subpasses = {{{.colors = {0}}, {std::move(draw)}}}});
    }
    Level filter(const Level& source, const Taps& taps, const Level& target) {
        step({filter_, {}, {frame_.uniform(taps)}}, {source}, {target.texture});
        return target;
    }
    void add(const Level& source, const Level& target) {
        step({adding_filter_, {}, {frame_.uniform(box(source.texel))}}, {source}, {target.texture}, LoadOp::Load);
    }

private:
    FrameBuilder& frame_;
    SamplerId sampler_;
    PipelineId filter_;
    PipelineId adding_filter_;
};

/// Rings in the dark, of which one in eight is far brighter than white.
void draw_rings(FrameBuilder& frame, Random& random, const Level& target) {
    Pipeline pipeline = mesh_pipeline(plain_program(), Reads::Normal);
    pipeline.targets = {{radiance_format}};
    Draw ring{frame.pipeline(pipeline), frame.mesh(torus(24, 10)), {frame.camera({.eye = {0, 0, 14}}), {}}};
    std::vector<Draw> rings;
    for (uint32_t i = 0; i < frame.scaled(64); ++i) {
        const Placement placement{random.between({-13, -7, -4}, {13, 7, 2}), 1, random.angle(), random.angle()};
        ring.uniforms[1] = frame.object(placement, random.color(0.1F, 1) * (i % 8 == 0 ? 30.0F : 1.0F));
        rings.push_back(ring);
    }
    frame.pass({.colors = {{{target.texture}, Clear{0.02, 0.03, 0.06, 1}}},
                .depth_stencil = {{.slice = frame.attachment(depth_format), .depth_store = StoreOp::DontCare}},
                .subpasses = {{{.colors = {0}}, std::move(rings)}}});
}

}  // namespace

void post(FrameBuilder& frame, Random& random) {
    constexpr uint32_t glow_levels = 6;
    constexpr uint32_t all_halvings = 11;
    Chain chain(frame);
    std::vector<Level> pyramid{chain.level(0)};
    draw_rings(frame, random, pyramid[0]);

    for (uint32_t i = 1; i <= all_halvings; ++i) {
        const Level smaller = chain.filter(pyramid.back(), box(pyramid.back().texel), chain.level(i));
        pyramid.push_back(smaller);
        if (i == 1 || i > glow_levels) continue;
        const Level across = chain.filter(smaller, gaussian({smaller.texel.x, 0}), chain.level(i));
        chain.filter(across, gaussian({0, smaller.texel.y}), smaller);
    }
    for (uint32_t i = glow_levels; i > 1; --i) chain.add(pyramid[i], pyramid[i - 1]);

    const Level toned = chain.level(0, color_format);
    chain.step({frame.pipeline({.program = tone_program(), .targets = {{color_format}}})},
               {pyramid[0], pyramid[1], pyramid.back()}, {toned.texture});
    chain.step({frame.pipeline({.program = antialias_program(), .targets = {{color_format}}}),
                {},
                {frame.uniform(toned.texel)}},
               {toned}, frame.output());
}

}  // namespace tessera::bench::scenes
