// Workloads of blended shapes in the plane, as a chart or a drawing program has them.
#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

constexpr SimplePass night{.background = {0.05, 0.05, 0.1, 1}, .depth = false};

QuadInstance inked(Random& random, const glm::vec4& shape) { return {shape, {random.color(0.3F, 1), 0.85F}}; }

/// Anywhere in the picture, with two further numbers from `low` to `high`.
std::vector<QuadInstance> scattered(Random& random, uint32_t count, float low, float high) {
    std::vector<QuadInstance> shapes(count);
    for (QuadInstance& shape : shapes) shape = inked(random, {random.pair(-1, 1), random.pair(low, high)});
    return shapes;
}

std::vector<QuadInstance> glyph_run(Random& random) {
    glm::vec2 pen = random.pair(-1, 0.9F);
    std::vector<QuadInstance> glyphs(16);
    for (QuadInstance& glyph : glyphs) {
        glyph = inked(random, {pen, random.below(atlas_cells), random.below(atlas_cells)});
        pen.x += 1.0F / 64;
    }
    return glyphs;
}

}  // namespace

void rectangles(FrameBuilder& frame, Random& random) {
    std::vector<QuadInstance> boxes(frame.scaled(124'000));
    for (QuadInstance& box : boxes) {
        box = {{random.pair(-1.04F, 1.04F), random.pair(1, 5) / glm::vec2(960, 540)},
               {random.color(0.2F, 1), random.between(0.6F, 1)}};
    }
    frame.simple_pass({{frame.pipeline(quad_pipeline(rectangle_program())), frame.quads(boxes)}}, night);
}

void canvas(FrameBuilder& frame, Random& random) {
    std::vector<Draw> batches{
        {frame.pipeline(quad_pipeline(circle_program())), frame.quads(scattered(random, frame.scaled(2000), 5, 30))},
        {frame.pipeline(quad_pipeline(stroke_program())),
         frame.quads(scattered(random, frame.scaled(1000), -120, 120))}};
    const PipelineId text = frame.pipeline(quad_pipeline(glyph_program()));
    const SampledTexture atlas = frame.sampled(glyph_distances(random, 512), bilinear(AddressMode::Repeat));
    for (uint32_t run = 0; run < frame.scaled(200); ++run) {
        batches.push_back({text, frame.quads(glyph_run(random)), {}, {atlas}});
    }
    frame.simple_pass(std::move(batches), night);
}

}  // namespace tessera::bench::scenes
