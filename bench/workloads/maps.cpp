// Workloads of vector art: long, thin triangles under a stencil.
#include <cmath>
#include <glm/geometric.hpp>

#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

constexpr Format stencil_format = Format::Depth32FloatStencil8;

/// Has no depth test and no culling. It reads a Vertex's position, and its uv if the program takes one.
Pipeline stencil_pipeline(Program program, const StencilFace& face, const std::optional<BlendState>& blend = {}) {
    std::vector<VertexAttribute> attributes{{VertexFormat::Float32x3, offsetof(Vertex, position)},
                                            {VertexFormat::Float32x2, offsetof(Vertex, uv)}};
    attributes.resize(program.shaders.vertex.inputs.size());
    return {.program = std::move(program),
            .buffers = {{.stride = sizeof(Vertex), .attributes = attributes}},
            .targets = {{color_format, blend}},
            .depth_stencil = {stencil_format, false, Compare::Always, face, face}};
}

glm::vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// A closed curve that swells and narrows around its middle.
std::vector<glm::vec2> lobed_outline(Random& random, const glm::vec2& middle, float radius, uint32_t corners,
                                     float swell) {
    const auto lobes = float(2 + random.below(5));
    const float phase = random.angle();
    std::vector<glm::vec2> outline(corners);
    for (uint32_t i = 0; i < corners; ++i) {
        const float angle = tau * float(i) / float(corners);
        outline[i] = middle + radius * (1 + swell * std::sin(lobes * angle + phase)) * heading(angle);
    }
    return outline;
}

Vertex on_ground(const glm::vec2& at, float across = 0) { return {{at.x, 0, at.y}, {}, {across, 0}}; }

/// Lakes and woods, cut into fans of slivers from one corner, as ear clipping cuts them.
Mesh regions(Random& random, uint32_t count) {
    Mesh mesh;
    for (uint32_t i = 0; i < count; ++i) {
        const glm::vec2 middle = random.pair(-1, 1);
        const auto first = uint32_t(mesh.vertices.size());
        for (const glm::vec2& corner : lobed_outline(random, middle, random.between(0.03F, 0.2F), 40, 0.03F)) {
            const auto index = uint32_t(mesh.vertices.size());
            if (index >= first + 2) mesh.indices.insert(mesh.indices.end(), {first, index - 1, index});
            mesh.vertices.push_back(on_ground(corner));
        }
    }
    return mesh;
}

/// Ribbons of a few long stretches each.
Mesh roads(Random& random, uint32_t count, float half_width) {
    Mesh mesh;
    for (uint32_t i = 0; i < count; ++i) {
        glm::vec2 at = random.pair(-1, 1);
        float angle = random.angle();
        for (int bend = 0; bend <= 6; ++bend) {
            const auto next = uint32_t(mesh.vertices.size());
            if (bend > 0) mesh.indices.insert(mesh.indices.end(), {next - 2, next - 1, next, next, next - 1, next + 1});
            const glm::vec2 side = half_width * heading(angle + tau / 4);
            mesh.vertices.insert(mesh.vertices.end(), {on_ground(at - side, -1), on_ground(at + side, 1)});
            angle += random.between(-0.4F, 0.4F);
            at += random.between(0.03F, 0.25F) * heading(angle);
        }
    }
    return mesh;
}

}  // namespace

// As vector maps do, it marks each tile in the stencil, and then draws layer after layer, each tile's within its mark.
void map(FrameBuilder& frame, Random& random) {
    constexpr int tiles_across = 6;
    const UniformBlock camera = frame.camera({{0, 2, 6}, {0, 0, 2.2F}, 40});
    std::vector<Draw> draws;
    const auto add_layer = [&](PipelineId pipeline, const glm::vec4& color, auto make_mesh) {
        for (int tile = 0; tile < tiles_across * tiles_across; ++tile) {
            const glm::ivec3 middle(tile % tiles_across * 2 - 5, 0, tile / tiles_across * 2 - 6);
            draws.push_back({.pipeline = pipeline,
                             .geometry = frame.mesh(make_mesh()),
                             .uniforms = {camera, frame.uniform(Object{Placement{middle}.matrix(), color})},
                             .stencil_reference = uint8_t(1 + tile)});
        }
    };

    add_layer(frame.pipeline(stencil_pipeline(imagery_program(), {.pass_op = StencilOp::Replace})),
              {0.33F, 0.42F, 0.25F, 1}, [] { return ground(1, 1, 1); });
    SamplerState anisotropic = trilinear(AddressMode::ClampToEdge);
    anisotropic.max_anisotropy = 16;
    const SamplerId sampler = frame.sampler(anisotropic);
    for (Draw& tile : draws) tile.textures = {{frame.texture(clouds(random, 256)), sampler}};

    const StencilFace within_mark{.compare = Compare::Equal};
    const PipelineId fill = frame.pipeline(stencil_pipeline(solid_program(), within_mark, alpha_blending));
    add_layer(fill, {0.1F, 0.45F, 0.15F, 0.6F}, [&] { return regions(random, frame.scaled(32)); });
    add_layer(fill, {0.3F, 0.5F, 0.9F, 0.9F}, [&] { return regions(random, frame.scaled(16)); });
    const PipelineId road = frame.pipeline(stencil_pipeline(road_program(), within_mark, alpha_blending));
    add_layer(road, {1, 1, 1, 0.9F}, [&] { return roads(random, frame.scaled(160), 0.003F); });
    add_layer(road, {1, 0.75F, 0.3F, 1}, [&] { return roads(random, frame.scaled(16), 0.009F); });
    frame.simple_pass(std::move(draws), {.depth_stencil = stencil_format});
}

// Stencil, then cover: a fan counts each path's winding, and its bounding box paints where that is not zero.
void paths(FrameBuilder& frame, Random& random) {
    Pipeline count = stencil_pipeline(solid_program(), {.pass_op = StencilOp::IncrementWrap});
    count.depth_stencil.stencil_back.pass_op = StencilOp::DecrementWrap;
    count.targets.front().write_mask = ColorWrite::None;
    Pipeline cover =
        stencil_pipeline(solid_program(), {.compare = Compare::NotEqual, .pass_op = StencilOp::Zero}, alpha_blending);
    count.primitive.topology = cover.primitive.topology = Topology::TriangleFan;
    count.multisample.count = cover.multisample.count = 4;
    const std::array pipelines{frame.pipeline(count), frame.pipeline(cover)};

    constexpr float swell = 0.45F;
    constexpr uint32_t corners = 64;
    const UniformBlock camera = frame.camera({.eye = {0, 0, 1}, .degrees = 90});
    std::vector<Vertex> vertices;
    std::vector<Draw> draws;
    for (uint32_t i = 0; i < frame.scaled(800); ++i) {
        const glm::vec2 middle = random.pair(-1, 1) * glm::vec2(frame.aspect_ratio(), 1);
        const float radius = i % 16 == 0 ? random.between(0.1F, 0.3F) : random.between(0.01F, 0.08F);
        const auto first = uint32_t(vertices.size());
        for (const glm::vec2& at : lobed_outline(random, middle, radius, corners, swell)) {
            vertices.push_back({{at, 0}, {}, {}});
        }
        for (const glm::vec2& corner : quad_corners) {
            vertices.push_back({{middle + corner * radius * (1.01F + swell), 0}, {}, {}});
        }
        const UniformBlock paint = frame.uniform(Object{glm::mat4(1), {random.color(0.1F, 1), 0.85F}});
        draws.push_back({pipelines[0], {.count = corners, .first = first}, {camera, paint}});
        draws.push_back({pipelines[1], {.count = 4, .first = first + corners}, {camera, paint}});
    }
    const VertexSource all = frame.vertices(vertices);
    for (Draw& draw : draws) draw.geometry.vertices = {all};
    frame.simple_pass(std::move(draws), {.background = {1, 1, 1, 1}, .samples = 4, .depth_stencil = stencil_format});
}

}  // namespace tessera::bench::scenes
