// Features that are easy to get right alone and wrong together.
#include <doctest/doctest.h>

#include <tessera/tessera.hpp>

namespace {

using namespace tessera;
using Pixel = std::array<uint8_t, 4>;

constexpr auto cover = [](VertexIndex i) { return Vec4(Float(i & 1) * 4 - 1, Float(i >> 1) * 4 - 1, 0.5F, 1); };

struct SmallPass {
    /// Draws into a new 4x4 target, with statistics or without.
    std::vector<PassStatistics> draw(const RenderPipelineDescriptor& pipeline, uint32_t vertices, bool statistics,
                                     const std::function<void(RenderPass&)>& prepare = {}) {
        const Format format = pipeline.targets.empty() ? Format::Rgba8Unorm : pipeline.targets[0].format;
        target = device.create_texture({.size = {4, 4}, .format = format});
        ColorAttachment color{.view = target};
        if (pipeline.multisample.count > 1) {
            color.view = device.create_texture({.size = {4, 4}, .format = format, .sample_count = 4});
            color.resolve_target = target;
        }
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {color}, .statistics = statistics}, [&](RenderPass& pass) {
            pass.set_pipeline(device.create_render_pipeline(pipeline));
            if (prepare) prepare(pass);
            pass.draw(vertices);
        });
        return device.queue().submit(encoder.finish()).statistics();
    }
    [[nodiscard]] Pixel pixel(size_t x) const {
        const Image image = device.read(target);
        return {image.bytes[4 * x], image.bytes[4 * x + 1], image.bytes[4 * x + 2], image.bytes[4 * x + 3]};
    }
    [[nodiscard]] BindGroup group_of(const Buffer& buffer) const { return device.create_bind_group({{{0, buffer}}}); }

    Device device;
    Texture target;
};

struct TwoColors {
    Vec4 first, second;
};

}  // namespace

TEST_CASE_FIXTURE(SmallPass, "the Src1 factors read the second colour, clamped and in the target's channel order") {
    const Shaders shaders(cover, [] { return TwoColors{Vec4(1.0F), Vec4(0.2F, 0.4F, 7, 0.8F)}; });
    const auto blended = [&](Format format, BlendFactor factor) {
        draw({.shaders = shaders, .targets = {{format, BlendState{{factor}, {factor}}}}}, 3, false);
        return pixel(0);
    };
    CHECK(blended(Format::Rgba8Unorm, BlendFactor::Src1) == Pixel{51, 102, 255, 204});
    CHECK(blended(Format::Bgra8Unorm, BlendFactor::Src1) == Pixel{255, 102, 51, 204});
    CHECK(blended(Format::Rgba8Unorm, BlendFactor::OneMinusSrc1) == Pixel{204, 153, 0, 51});
    CHECK(blended(Format::Rgba8Unorm, BlendFactor::Src1Alpha) == Pixel{204, 204, 204, 204});
    CHECK(blended(Format::Rgba8Unorm, BlendFactor::OneMinusSrc1Alpha) == Pixel{51, 51, 51, 51});

    const ColorTargetState dual{Format::Rgba8Unorm, BlendState{{BlendFactor::Src1}}};
    CHECK_THROWS_WITH(draw({.shaders = shaders, .targets = {dual, dual}}, 3, false),
                      doctest::Contains("has 2 targets, but that allows 1"));
    const Shaders one_color(cover, [] { return Vec4(1.0F); });
    CHECK_THROWS_WITH(draw({.shaders = one_color, .targets = {dual}}, 3, false),
                      doctest::Contains("output 1 is not a Vec4"));
}

TEST_CASE_FIXTURE(SmallPass, "a pixel that the viewport's edge cuts keeps its samples, with statistics or without") {
    // The viewport starts at x = 1.4, and the triangle ends at 1.3: past one sample of pixel 1, at 1.125.
    const auto beside = [](VertexIndex i) {
        return Vec4(select(i == 0, -9.0F, -1.1F), select(i == 1, -50.0F, 50.0F), 0.5F, 1);
    };
    const RenderPipelineDescriptor pipeline{
        .shaders = {beside, [] { return Vec4(1.0F); }}, .targets = {{Format::Rgba8Unorm}}, .multisample = {4}};
    for (const bool statistics : {false, true}) {
        draw(pipeline, 3, statistics, [](RenderPass& pass) { pass.set_viewport({1.4F, 0, 2, 4}); });
        CHECK(pixel(0)[0] == 0);
        CHECK(pixel(1)[0] == 64);
    }
}

TEST_CASE_FIXTURE(SmallPass, "explain() sees discards after early tests, and a shader that writes only to a buffer") {
    const Shaders discarding(cover, [](EarlyFragmentTests /*early*/, Discard discard) {
        discard(true);
        return Vec4(1.0F);
    });
    const auto discarded = draw({.shaders = discarding, .targets = {{Format::Rgba8Unorm}}}, 3, true);
    CHECK(discarded[0].draws[0].samples_discarded == 16);
    CHECK(discarded[0].draws[0].samples_written == 0);
    CHECK(explain(discarded).size() == 1);

    const Buffer count = device.create_buffer({4, BufferUsage::Storage});
    const Shaders counting(cover, [](WritableStorage<uint32_t, 0, 0> total) { total.atomic_add(0, 1); });
    CHECK(explain(draw({.shaders = counting}, 3, true, [&](RenderPass& pass) {
              pass.set_bind_group(0, group_of(count));
          })).empty());
    CHECK(device.read(count)[0] == 16);
}

TEST_CASE_FIXTURE(SmallPass, "a control shader with side effects runs once, however much a geometry shader can emit") {
    const auto take_level = [](const Vertices<Vec4, 1>& in, PrimitiveId id, WritableStorage<uint32_t, 0, 0> levels) {
        const Float level(levels.atomic_exchange(id, 0));
        return ControlOutput<Vec4, 1>{in, {Vec4(level), Vec2(level)}};
    };
    const auto one_point = [](const Vertices<Vec4, 3>& in, Emitter<Vec4, Topology::PointList, 64> out) {
        out.emit(in[0]);
    };
    const Buffer levels = device.create_buffer(std::vector<uint32_t>(16, 64), BufferUsage::Storage);
    const auto passes = draw({.shaders = {cover},
                              .tessellation = {make_control_shader(take_level),
                                               make_evaluation_shader([](TessCoord at) { return Vec4(at, 1); }),
                                               {Domain::Quads}},
                              .geometry = make_geometry_shader(one_point),
                              .primitive = {.topology = Topology::PatchList, .rasterizer_discard = true}},
                             16, true, [&](RenderPass& pass) { pass.set_bind_group(0, group_of(levels)); });
    CHECK(passes[0].draws[0].primitives == 16 * 2 * 64 * 64);
}
