// Cases of tessellation, geometry shaders, layers and stream output.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "tests/differential/cases/builder.hpp"
#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

using namespace bench;

namespace {

struct Point {
    glm::vec4 position;
    glm::vec4 value;
};

Pipeline point_pipeline(Program program, Topology topology) {
    return {.program = std::move(program),
            .buffers = {{sizeof(Point),
                         StepMode::Vertex,
                         {{VertexFormat::Float32x4}, {VertexFormat::Float32x4, offsetof(Point, value)}}}},
            .targets = {{Format::Rgba8Unorm}},
            .primitive = {.topology = topology}};
}

/// In multiples of 1/256, and well inside the picture.
std::vector<Point> random_points(CaseBuilder& builder, size_t count, float reach) {
    const auto exact = [&](float low, float high) { return floor(builder.vector(low, high) * 256.0F) / 256.0F; };
    std::vector<Point> points(count);
    for (Point& point : points) point = {{glm::vec2(exact(-reach, reach)), 0.5F, 1}, exact(0, 1)};
    return points;
}

void choose_faces(Choices& data, PrimitiveState& primitive) {
    primitive.front_face = data.up_to("front_face", FrontFace::Cw);
    if (data.flag("cull", 3)) primitive.cull_mode = data.among("cull_mode", {CullMode::Front, CullMode::Back});
}

/// For primitives of that many corners. cases.hpp says why lines are special.
void suit_to(uint32_t corners, CaseBuilder& builder, Pipeline& pipeline) {
    if (corners != 2) return;
    builder.keep_to_one_tile();
    pipeline.multisample.count = 4;
    shade_flat(pipeline.program);
}

BufferId compared_buffer(CaseBuilder& builder, size_t bytes, Fixed fixed = Fixed::Bytes) {
    const BufferId buffer = builder.buffer(Bytes(bytes, 0xFF));
    builder.compare(BufferResult{buffer, fixed});
    return buffer;
}

/// Where fractional spacing puts its two short segments is the implementation's choice, so points can be compared
/// only at levels that have none.
float choose_level(Choices& data, Spacing spacing, bool whole_segments) {
    if (data.flag("extreme_level", 24)) return data.among("extreme", {0.25F, 1.0F, 64.0F, 100.0F});
    if (data.flag("lowest_level", 8)) return 1;
    const float level = data.real(1, 9);
    if (!whole_segments || spacing == Spacing::Equal) return level;
    return 2 * std::ceil(level / 2) - (spacing == Spacing::FractionalOdd ? 1.0F : 0.0F);
}

std::vector<Point> random_patches(CaseBuilder& builder, uint32_t points, Spacing spacing, bool whole_segments) {
    Choices& data = builder.data;
    const auto level = [&] { return choose_level(data, spacing, whole_segments); };
    std::vector<Point> patches = random_points(builder, size_t{points} * data.between(1, 4), 0.3F);
    for (size_t first = 0; first < patches.size(); first += points) {
        glm::vec4& outer = patches[first].value;
        glm::vec4& inner = patches[first + 1].value;
        outer = {level(), level(), level(), level()};
        inner = {level(), level(), 0, 0};
        if (data.flag("equal_levels", 5)) outer = inner = glm::vec4(outer.x);
        // An inner level of 1 counts as a little more, which under odd spacing makes two segments of almost no length.
        if (spacing == Spacing::FractionalOdd && outer != glm::vec4(1)) inner = max(inner, 3.0F);
        if (data.flag("dropped_level", 8)) outer[int(data.below(4))] = data.among("dropping", {0.0F, -1.0F, NAN});
        // The patch is large and not thin, and faces either way.
        const glm::vec4 origin =
            patches[first + points - 1].position / glm::vec4(2, 2, 1, 1) - glm::vec4(0.5F, 0.5F, 0, 0);
        const size_t turned = data.below(2);
        patches[first + turned].position = origin + glm::vec4(0.875F, patches[first + turned].position.y / 2, 0, 0);
        patches[first + 1 - turned].position =
            origin + glm::vec4(patches[first + 1 - turned].position.x / 2, 0.875F, 0, 0);
        patches[first + points - 1].position = origin;
    }
    return patches;
}

/// Some outputs, with gaps, in one to three buffers.
std::vector<StreamOutputLayout> choose_layouts(Choices& state) {
    std::vector<StreamOutputLayout> layouts(state.among("stream_buffers", {1, 2, 3}));
    const uint32_t first = state.below(3);
    for (uint32_t i = 0; i < 3; ++i) {
        StreamOutputLayout& layout = layouts[i % layouts.size()];
        layout.stride += state.among("gap_before", {0, 0, 4});
        layout.elements.push_back({(first + i) % 3, layout.stride});
        layout.stride += sizeof(glm::vec4) + state.among("gap_after", {0, 0, 8});
    }
    return layouts;
}

Stream choose_stream(CaseBuilder& builder, const std::vector<StreamOutputLayout>& layouts) {
    Stream stream{.counts = compared_buffer(builder, sizeof(StreamCounts))};
    for (const StreamOutputLayout& layout : layouts) {
        const uint32_t vertices = builder.data.flag("small_buffer", 4) ? builder.data.between(1, 30) : 4000;
        stream.buffers.push_back(compared_buffer(builder, size_t{vertices} * layout.stride));
    }
    return stream;
}

Geometry choose_geometry(CaseBuilder& builder, Topology topology) {
    Choices& data = builder.data;
    constexpr uint16_t count = 48;
    Geometry geometry{.vertices = {{builder.buffer(random_points(builder, count, 0.5F))}},
                      .count = vertices_per_primitive(topology) * data.between(1, 3) + data.between(0, 17),
                      .first = data.among("first", {0U, 3U}),
                      .instances = data.among("instances", {1U, 1U, 2U})};
    if (!data.flag("indexed")) return geometry;
    std::vector<uint16_t> indices(count);
    std::iota(indices.rbegin(), indices.rend(), 0);
    if (!is_list(topology) && data.flag("restart")) indices[geometry.first + data.below(geometry.count)] = 0xFFFF;
    geometry.indices = {builder.buffer(indices), IndexFormat::Uint16};
    return geometry;
}

ColorTarget layered_target(CaseBuilder& builder) {
    const Extent size{builder.size.width, builder.size.height, scatter_layers + 1};
    const TextureId texture = builder.texture({size, Format::Rgba8Unorm, ViewDimension::D2Array});
    for (uint32_t layer = 0; layer <= scatter_layers; ++layer) builder.compare(PictureResult{{texture, 0, layer}});
    return {{texture, 0, builder.data.up_to("first_layer", 1U)}, Clear{0.1, 0.2, 0.3, 1}};
}

/// Draws what was streamed, as many vertices as the counts say.
void replay(CaseBuilder& builder, const Stream& stream, uint32_t corners) {
    using enum Topology;
    Pipeline pipeline = point_pipeline(direct_program(), std::array{PointList, LineList, TriangleList}.at(corners - 1));
    suit_to(corners, builder, pipeline);
    const Draw draw{.pipeline = builder.pipeline(pipeline),
                    .geometry = {.vertices = {{stream.buffers[0]}}, .indirect = stream.counts},
                    .viewport = builder.whole_viewport()};
    builder.pass({.colors = {builder.color_target(Format::Rgba8Unorm, pipeline.multisample.count)},
                  .subpasses = {{{.colors = {0}}, {draw}}}});
}

}  // namespace

// How a patch's points are joined is the implementation's choice, so patches are flat and their colours linear.
Case tessellation_case(Frame& frame, uint32_t seed) {
    CaseBuilder builder(frame, seed);
    Choices& state = builder.state;
    // Each combination in turn.
    const uint32_t turn = seed / seeds_per_state;
    const TessellationState tessellation{Domain(turn % 3), Spacing(turn / 3 % 3), FrontFace(turn / 9 % 2),
                                         turn / 18 % 2 == 1};
    const uint32_t corners = vertices_per_primitive(tessellation);
    const uint32_t points = state.among("patch_points", {3, 4, 32});
    Pipeline pipeline =
        point_pipeline(patch_program(points, corners == 3 && state.flag("geometry_shader", 3)), Topology::PatchList);
    pipeline.tessellation = tessellation;
    suit_to(corners, builder, pipeline);
    pipeline.stream_output = {{sizeof(DomainPoint), {{1, 0}}}};
    choose_faces(builder.data, pipeline.primitive);

    const bool whole_segments = tessellation.spacing == Spacing::Equal || builder.data.flag("whole_segments");
    // The order of points and lines within a patch is not fixed either, so where they overlap the brightest stays.
    if (corners < 3) pipeline.targets[0].blend = {{.operation = BlendOp::Max}, {.operation = BlendOp::Max}};
    const std::vector<Point> patches = random_patches(builder, points, tessellation.spacing, whole_segments);
    // llvmpipe also loses parts of lines that are shorter than a pixel.
    const bool short_lines =
        corners == 2 && std::ranges::any_of(patches, [](const Point& p) { return p.value.y > 16; });
    pipeline.primitive.rasterizer_discard = (corners < 3 && !whole_segments) || short_lines;
    const Draw draw{.pipeline = builder.pipeline(pipeline),
                    .geometry = {.vertices = {{builder.buffer(patches)}}, .count = uint32_t(patches.size())},
                    .viewport = builder.whole_viewport()};
    constexpr size_t room = 40'000 * sizeof(DomainPoint);
    const Stream stream{{compared_buffer(builder, room, whole_segments ? Fixed::Points : Fixed::PointCount)},
                        compared_buffer(builder, sizeof(StreamCounts))};
    builder.pass({.colors = {builder.color_target(Format::Rgba8Unorm, pipeline.multisample.count)},
                  .subpasses = {{{.colors = {0}}, {draw}, stream}}});
    return builder.finish();
}

Case geometry_case(Frame& frame, uint32_t seed) {
    CaseBuilder builder(frame, seed);
    Choices& state = builder.state;
    using enum Topology;
    const bool direct = state.flag("no_geometry_shader", 5);
    const Topology input = direct ? state.up_to("topology", TriangleFan) : state.up_to("input", TriangleStripAdjacency);
    const Topology output = direct ? input : state.among("output", {PointList, LineStrip, TriangleStrip});
    const uint32_t corners = vertices_per_primitive(output);
    Pipeline pipeline =
        point_pipeline(direct ? direct_program() : scatter_program(vertices_per_primitive(input), output), input);
    suit_to(corners, builder, pipeline);
    pipeline.primitive.provoking_vertex = builder.data.up_to("provoking_vertex", ProvokingVertex::Last);
    choose_faces(builder.data, pipeline.primitive);

    const bool streamed = direct || !state.flag("no_stream", 4);
    const bool replayed = streamed && state.flag("replay", 4);
    if (streamed) pipeline.stream_output = choose_layouts(state);
    if (replayed) pipeline.stream_output = {{sizeof(Point), {{0, 0}, {1, offsetof(Point, value)}}}};
    pipeline.primitive.rasterizer_discard = streamed && builder.data.flag("rasterizer_discard", 4);

    SubpassDraws subpass{{.colors = {0}}};
    const PipelineId id = builder.pipeline(pipeline);
    for (int i = builder.data.among("draws", {1, 2}); i > 0; --i) {
        subpass.draws.push_back(
            {.pipeline = id, .geometry = choose_geometry(builder, input), .viewport = builder.whole_viewport()});
    }
    if (streamed) subpass.stream = choose_stream(builder, pipeline.stream_output);
    const bool layered = corners != 2 && builder.data.flag("layered");
    builder.pass({.colors = {layered ? layered_target(builder)
                                     : builder.color_target(Format::Rgba8Unorm, pipeline.multisample.count)},
                  .subpasses = {subpass},
                  .layers = layered ? scatter_layers : 1});
    if (replayed) replay(builder, *subpass.stream, corners);
    return builder.finish();
}

}  // namespace tessera::test
