// The comparison must notice each piece of state: with that piece wrong on Tessera's side alone, some case fails.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/differential/trial.hpp"

namespace tessera::test {

using namespace bench;

namespace {

using Spoil = std::function<void(Frame&)>;

Spoil pipelines(void (*change)(Pipeline&)) {
    return [=](Frame& frame) { std::ranges::for_each(frame.pipelines, change); };
}
Spoil samplers(void (*change)(SamplerState&)) {
    return [=](Frame& frame) { std::ranges::for_each(frame.samplers, change); };
}
Spoil passes(const std::function<void(Pass&)>& change) {
    return [=](Frame& frame) { std::ranges::for_each(frame.passes, change); };
}
Spoil draws(void (*change)(Draw&)) {
    return passes([=](Pass& pass) { std::ranges::for_each(pass.subpasses[0].draws, change); });
}
Spoil targets(void (*change)(ColorTargetState&)) {
    return [=](Frame& frame) {
        for (Pipeline& pipeline : frame.pipelines) std::ranges::for_each(pipeline.targets, change);
    };
}

void check_noticed(Generator generator, uint32_t seeds, const std::vector<std::pair<std::string, Spoil>>& mistakes) {
    const Trial trial(generator, 0, seeds);
    REQUIRE(trial.failures_after([](Frame&) {}) == 0);
    for (const auto& mistake : mistakes) {
        INFO(mistake.first);
        CHECK(trial.failures_after(mistake.second) > 0);
    }
}

TEST_CASE("mistakes in raster state are noticed") {
    check_noticed(raster_case, 96,
                  {
                      {"an eighth of a pixel", draws([](Draw& d) { d.viewport->x += 0.125F; })},
                      {"depth range", draws([](Draw& d) { d.viewport->max_depth *= 0.99F; })},
                      {"scissor", draws([](Draw& d) { d.scissor.reset(); })},
                      {"first instance", draws([](Draw& d) { d.geometry.first_instance = 0; })},
                      {"base vertex", draws([](Draw& d) { d.geometry.base_vertex += 1; })},
                      {"stencil reference", draws([](Draw& d) { d.stencil_reference ^= 1U; })},
                      {"blend constant", draws([](Draw& d) { d.blend_constant = {}; })},
                      {"area", passes([](Pass& p) { p.area.reset(); })},
                      {"front face", pipelines([](Pipeline& p) { p.primitive.front_face = FrontFace::Ccw; })},
                      {"provoking vertex", pipelines([](Pipeline& p) { p.primitive.provoking_vertex = {}; })},
                      {"polygon mode", pipelines([](Pipeline& p) { p.primitive.polygon_mode = {}; })},
                      {"depth clamp", pipelines([](Pipeline& p) { p.primitive.depth_clamp = false; })},
                      {"line width", pipelines([](Pipeline& p) { p.primitive.line_width += 0.125F; })},
                      {"depth bias", pipelines([](Pipeline& p) { p.depth_stencil.bias = {}; })},
                      {"depth write", pipelines([](Pipeline& p) { p.depth_stencil.depth_write = true; })},
                      {"back stencil",
                       pipelines([](Pipeline& p) { p.depth_stencil.stencil_back = p.depth_stencil.stencil_front; })},
                      {"sample mask", pipelines([](Pipeline& p) { p.multisample.mask = ~0U; })},
                      {"blend", targets([](ColorTargetState& t) { t.blend.reset(); })},
                      {"write mask", targets([](ColorTargetState& t) { t.write_mask = ColorWrite::All; })},
                  });
}

TEST_CASE("mistakes in samplers are noticed") {
    check_noticed(
        texture_case, 96,
        {
            {"address", samplers([](SamplerState& s) { s.address_v = s.address_u; })},
            {"magnification", samplers([](SamplerState& s) { s.mag_filter = s.min_filter; })},
            {"between levels", samplers([](SamplerState& s) { s.mipmap_filter = Filter::Nearest; })},
            {"a sixteenth of a level", samplers([](SamplerState& s) { s.lod_bias += 0.0625F; })},
            {"lowest level", samplers([](SamplerState& s) { s.lod_min = 0; })},
            {"border", samplers([](SamplerState& s) { s.border = {}; })},
            {"comparison", samplers([](SamplerState& s) { s.compare = s.compare ? Compare::Less : s.compare; })},
        });
}

TEST_CASE("mistakes in the optional stages are noticed") {
    check_noticed(tessellation_case, 48,
                  {
                      {"spacing", pipelines([](Pipeline& p) { p.tessellation.spacing = Spacing::Equal; })},
                      {"winding", pipelines([](Pipeline& p) { p.tessellation.winding = FrontFace::Ccw; })},
                      {"domain", pipelines([](Pipeline& p) {
                           if (p.tessellation.domain == Domain::Quads) p.tessellation.domain = {};
                       })},
                  });
    check_noticed(geometry_case, 48,
                  {
                      {"layers", passes([](Pass& p) { p.layers = 1; })},
                      {"restart", pipelines([](Pipeline& p) { p.primitive.primitive_restart = false; })},
                      {"discard", pipelines([](Pipeline& p) { p.primitive.rasterizer_discard = false; })},
                      {"stride", pipelines([](Pipeline& p) {
                           for (StreamOutputLayout& layout : p.stream_output) layout.stride += 4;
                       })},
                  });
}

}  // namespace

}  // namespace tessera::test
