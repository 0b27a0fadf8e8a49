// Statistics and occlusion queries are exact, whatever the threads and the tuning.
#include "tests/rules/checks.hpp"

#include <limits>

namespace tessera::test {

namespace {

/// (not finite, outside, degenerate, culled, missed, clipped).
std::array<uint64_t, 6> fates(const DrawCounters& c) {
    return {c.not_finite, c.outside, c.degenerate, c.culled, c.missed, c.clipped};
}
/// (discarded, failed stencil, failed depth, written).
glm::uvec4 outcomes(const DrawCounters& c) {
    CHECK(c.samples_covered ==
          c.samples_discarded + c.samples_failed_stencil + c.samples_failed_depth + c.samples_written);
    return {c.samples_discarded, c.samples_failed_stencil, c.samples_failed_depth, c.samples_written};
}

std::vector<DrawStatistics> statistics_of(const Device& device, Frame frame) {
    frame.statistics = true;
    return Targets(device, frame).draw(frame).statistics()[0].draws;
}

Vertices repeated(const Vertices& vertices, int times) {
    Vertices all;
    for (int i = 0; i < times; ++i) all.insert(all.end(), vertices.begin(), vertices.end());
    return all;
}

constexpr Pixels counted{128, 128};

/// Alpha is below a half in the left 32 columns, and the depth that written_depth() takes is the rectangle's own.
Vertices fading_screen(float depth) {
    Vertices vertices = full_screen(white, depth);
    for (Vertex& vertex : vertices) vertex.color.a = 2 * vertex.uv.x, vertex.uv.x = depth;
    return vertices;
}

}  // namespace

TEST_CASE("each primitive is counted once, by what became of it") {
    const auto triangle = [](glm::vec2 a, glm::vec2 b, glm::vec2 c, float first_depth = 0.5F) {
        return Vertices{{counted(a.x, a.y, first_depth)}, {counted(b.x, b.y)}, {counted(c.x, c.y)}};
    };
    const Vertices mixture = join({
        repeated(triangle({0, 0}, {0, 4}, {4, 0}, std::numeric_limits<float>::quiet_NaN()), 1),
        repeated(triangle({200, 0}, {200, 4}, {204, 0}), 2),
        repeated(triangle({0, 0}, {2, 2}, {4, 4}), 3),
        repeated(triangle({0, 0}, {4, 0}, {0, 4}), 4),
        repeated(triangle({7, 7}, {7, 7.25F}, {7.25F, 7}), 5),
        repeated(triangle({0, 0}, {0, 4.5F}, {4.5F, 0}, -0.5F),
                 6),  // The near plane takes x + y < 2.25: 3 of its 10 pixels.
        repeated(triangle({62, 62}, {62, 66.5F}, {66.5F, 62}), 7),
    });
    const Draw draw{.vertices = repeated(mixture, 50), .instances = 3, .primitive = {.cull_mode = CullMode::Back}};
    for (const Device& device : varied_devices()) {
        const DrawCounters counters = statistics_of(device, {.width = 128, .height = 128, .draws = {draw}})[0];
        CHECK(counters.vertices == 150 * 28 * 3);
        CHECK(counters.primitives == 150 * 28);
        CHECK(fates(counters) == std::array<uint64_t, 6>{150, 300, 450, 600, 750, 900});
        CHECK(outcomes(counters) == glm::uvec4(0, 0, 0, 150 * (6 * 7 + 7 * 10)));
    }
}

TEST_CASE("points, lines, strips and polygon modes count the primitives that were assembled") {
    const Vertices corners{{counted(1.5F, 1.5F)}, {counted(1.5F, 9.5F)}, {counted(9.5F, 1.5F)}, {counted(9.5F, 9.5F)}};
    const std::vector<uint32_t> two_strips{0, 1, 2, 3, ~0U, 0, 1, 2};
    const std::vector<Draw> draws{
        {.vertices = corners, .primitive = point_list},
        {.vertices = corners, .primitive = {.topology = Topology::LineList}},
        {.vertices = corners, .indices = two_strips, .primitive = {.topology = Topology::LineStrip}},
        {.vertices = corners, .indices = two_strips, .primitive = {.topology = Topology::TriangleStrip}},
        {.vertices = corners, .primitive = {.polygon_mode = PolygonMode::Point}}};
    const std::vector<DrawStatistics> counters =
        statistics_of(shared_device(), {.width = 128, .height = 128, .draws = draws});
    const std::array<uint64_t, 5> vertices{4, 4, 8, 8, 4}, primitives{4, 2, 5, 3, 1};
    for (size_t i = 0; i < draws.size(); ++i) {
        CHECK(counters[i].vertices == vertices[i]);
        CHECK(counters[i].primitives == primitives[i]);
        CHECK(fates(counters[i]) == std::array<uint64_t, 6>{});
    }
    CHECK(counters[0].samples_written == 4);
    CHECK(counters[1].samples_written == 16);
    CHECK(counters[4].samples_written == 3);
}

TEST_CASE("each sample is counted once, by the first thing that stopped it, even if a later draw hides it") {
    // The stencil stops the top 16 rows, and the depth the top 48.
    const Draw stencil{.vertices = counted.rectangle({0, 0}, {128, 16}, red, 0.25F),
                       .depth_stencil = {.stencil_front = {.pass_op = StencilOp::IncrementClamp}}};
    const Draw wall{.vertices = counted.rectangle({0, 0}, {128, 48}, red, 0.25F)};
    const Draw cover{.vertices = full_screen(blue, 0)};
    for (const Device& device : varied_devices()) {
        for (const uint32_t samples : {1U, 4U}) {
            for (const int path : {0, 1, 2}) {
                const Draw draw{
                    .vertices = fading_screen(0.5F),
                    .fragment = std::array{shaders::color(), shaders::written_depth(), shaders::cutout()}[path],
                    .depth_stencil = {.stencil_front = {.compare = Compare::Equal}}};
                const auto counters = statistics_of(device, {.width = 128,
                                                             .height = 128,
                                                             .depth_format = Format::Depth32FloatStencil8,
                                                             .samples = samples,
                                                             .draws = {stencil, wall, draw, cover}});
                const uint32_t kept = path == 2 ? 96 : 128;
                CHECK(outcomes(counters[1]) == glm::uvec4(0, 0, 128 * 16, 128 * 32) * samples);
                CHECK(outcomes(counters[2]) ==
                      glm::uvec4((128 - kept) * 128, kept * 16, kept * 32, kept * 80) * samples);
                CHECK(outcomes(counters[3]) == glm::uvec4(0, 0, 0, 128 * 128) * samples);
            }
        }
    }
}

TEST_CASE("an occlusion query counts the samples that passed every test") {
    struct Case {
        Shader fragment;
        MultisampleState multisample;
        uint64_t samples_in_row;
    };
    const std::vector<Case> cases{{shaders::color(), {}, 128},
                                  {{}, {}, 128},
                                  {shaders::cutout(), {}, 96},
                                  {shaders::early_cutout(), {}, 128},
                                  {shaders::written_depth(), {}, 128},
                                  {shaders::color(), {4}, 512},
                                  {shaders::per_sample_color(), {4, 0b1011}, 384},
                                  {shaders::cutout(), {4}, 384},
                                  {shaders::color(), {4, ~0U, true}, 16 * (1 + 2 + 3) + 72 * 4}};
    for (const Device& device : varied_devices()) {
        for (const Case& own : cases) {
            INFO("case ", &own - cases.data());
            const auto attachment = [&](Format format) {
                return device.create_texture(
                    {.size = {128, 128}, .format = format, .sample_count = own.multisample.count});
            };
            const QuerySet queries = device.create_query_set(3);
            const auto record = [&](CommandEncoder& encoder, RenderPass& pass) {
                const auto draw = [&](const Vertices& vertices, const Shader& fragment, MultisampleState multisample) {
                    const ColorWrite mask = fragment ? ColorWrite::All : ColorWrite::None;
                    draw_with({.shaders = {shaders::place(), fragment},
                               .targets = {{Format::Rgba8Unorm, {}, mask}},
                               .depth_stencil = {Format::Depth32Float},
                               .multisample = multisample},
                              vertices, encoder, pass, device);
                };
                draw(counted.rectangle({0, 0}, {128, 48}, red, 0.25F), shaders::color(), {own.multisample.count});
                pass.occlusion_query(2, [&] { draw(fading_screen(0.5F), own.fragment, own.multisample); });
                pass.occlusion_query(1, [&] { draw(fading_screen(0.5F), own.fragment, own.multisample); });
                pass.occlusion_query(0, [&] {
                    draw(fading_screen(0.125F), own.fragment, own.multisample);
                    draw(fading_screen(0), own.fragment, own.multisample);
                });
            };
            run_pass({.colors = {{attachment(Format::Rgba8Unorm)}},
                      .depth_stencil = {attachment(Format::Depth32Float)},
                      .occlusion_queries = queries},
                     record, device);
            CHECK(device.read(queries) == std::vector<uint64_t>{256 * own.samples_in_row, 0, 80 * own.samples_in_row});
        }
    }
}

}  // namespace tessera::test
