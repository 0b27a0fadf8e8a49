// One scene, drawn four ways.
#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <utility>

#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

constexpr Viewpoint viewpoint{{0.3F, 2.2F, 8}, {0, 3, -10}};

/// To either side of a clear avenue, spreading with distance. What does not stand tumbles in the air.
Placement scatter(Random& random, bool standing) {
    const float z = random.between(-35, 6);
    const float side = random.below(2) == 0 ? -1 : 1;
    const float x = side * random.between(2, 16 - z / 2);
    const float y = standing ? 0 : random.between(0.8F, 7 - z / 3);
    return {{x, y, z}, random.between(0.7F, 1.6F), random.angle(), standing ? 0 : random.angle()};
}

/// About 260,000 triangles in 301 draws, sorted by texture and in no order of depth.
std::vector<Draw> courtyard(FrameBuilder& frame, Random& random, PipelineId pipeline, const UniformBlock& camera) {
    const SamplerId sampler = frame.sampler(trilinear(AddressMode::Repeat));
    std::array<SampledTexture, 8> albedos;
    for (SampledTexture& albedo : albedos) albedo = {frame.texture(stone(random, 1024)), sampler};
    const std::array shapes{frame.mesh(column(32, 16)), frame.mesh(sphere(20)), frame.mesh(torus(32, 14)),
                            frame.mesh(cube())};

    std::vector<Draw> objects{{pipeline, frame.mesh(ground(40, 16, 20)), {camera, frame.object({})}, {albedos[0]}}};
    for (size_t i = 0; i < frame.scaled(300); ++i) {
        const size_t shape = i % shapes.size();
        const Placement placement = scatter(random, shape == 0);
        const UniformBlock object = frame.object(placement, random.color(0.8F, 1.2F));
        objects.push_back({pipeline, shapes.at(shape), {camera, object}, {albedos.at(random.below(albedos.size()))}});
    }
    // A later object has a later block, so the order does not depend on how the library sorts.
    std::ranges::sort(objects, {},
                      [](const Draw& draw) { return std::pair(draw.textures[0], draw.uniforms[1].offset); });
    return objects;
}

void forward(FrameBuilder& frame, Random& random, uint32_t samples) {
    Pipeline pipeline = mesh_pipeline(textured_program(), Reads::Uv);
    pipeline.multisample.count = samples;
    frame.simple_pass(courtyard(frame, random, frame.pipeline(pipeline), frame.camera(viewpoint)),
                      {.samples = samples});
}

/// Draws the objects' depth, and gives the map with a sampler that compares.
SampledTexture cast_shadows(FrameBuilder& frame, std::vector<Draw> objects) {
    Pipeline pipeline = mesh_pipeline(caster_program(), Reads::Position);
    pipeline.targets.clear();
    pipeline.depth_stencil.bias.slope_scale = 3;
    const PipelineId caster = frame.pipeline(pipeline);
    for (Draw& draw : objects) draw = {caster, draw.geometry, draw.uniforms};

    SamplerState comparison = bilinear(AddressMode::ClampToEdge);
    comparison.compare = Compare::LessEqual;
    const SampledTexture map = frame.sampled({{shadow_map_size, shadow_map_size}, depth_format}, comparison);
    frame.pass({.depth_stencil = DepthStencilTarget{{map.texture}}, .subpasses = {{.draws = objects}}});
    return map;
}

DeferredLights avenue_lights(Random& random) {
    DeferredLights lights{};
    float z = 6;
    for (Light& light : lights) {
        light = {{random.between(-3, 3), random.between(2, 8), z, 1}, {random.color(8, 25), 0}};
        z -= 4;
    }
    return lights;
}

}  // namespace

void textured(FrameBuilder& frame, Random& random) { forward(frame, random, 1); }

void multisample(FrameBuilder& frame, Random& random) { forward(frame, random, 4); }

void shadow(FrameBuilder& frame, Random& random) {
    const Viewpoint sun{{28.8F, 48, 9.6F}, {0, 0, -12}};
    const glm::mat4 light_space = glm::orthoRH_ZO<float>(-42, 42, -42, 42, 0, 120) * sun.matrix();
    const PipelineId lit = frame.pipeline(mesh_pipeline(shadowed_program(), Reads::Uv));
    std::vector<Draw> objects = courtyard(frame, random, lit, frame.camera(viewpoint, light_space));
    const SampledTexture shadow_map = cast_shadows(frame, objects);
    for (Draw& draw : objects) draw.textures.push_back(shadow_map);
    frame.simple_pass(std::move(objects));
}

void deferred(FrameBuilder& frame, Random& random) {
    Pipeline fill = mesh_pipeline(gbuffer_program(), Reads::Uv);
    fill.targets = {{color_format}, {color_format}, {Format::Rgba16Float}};
    const Pipeline light{
        .program = lighting_program(),
        .targets = {{color_format}},
        .depth_stencil = {.format = depth_format, .depth_write = false, .depth_compare = Compare::Always}};

    Pass pass{.colors = {{frame.output(), LoadOp::DontCare}},
              .depth_stencil = {{.slice = frame.attachment(depth_format), .depth_store = StoreOp::DontCare}}};
    std::vector<uint32_t> gbuffer;
    for (const ColorTargetState& target : fill.targets) {
        gbuffer.push_back(uint32_t(pass.colors.size()));
        pass.colors.push_back({frame.attachment(target.format), black, StoreOp::DontCare});
    }
    pass.subpasses = {
        {{.colors = gbuffer}, courtyard(frame, random, frame.pipeline(fill), frame.camera(viewpoint))},
        {{.colors = {0}, .inputs = gbuffer},
         {{frame.pipeline(light), {.count = 3}, {frame.uniform(avenue_lights(random))}}}},
    };
    frame.pass(std::move(pass));
}

}  // namespace tessera::bench::scenes
