// Workloads whose cost lies in their pixels, or in the frame itself.
#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

PbrLights corner_lights(Random& random) {
    PbrLights lights{};
    for (size_t i = 0; i < lights.size(); ++i) {
        lights.at(i) = {{3.0F * quad_corners.at(i), 6, 1}, {random.color(40, 90), 0}};
    }
    return lights;
}

std::vector<SampledTexture> pbr_maps(FrameBuilder& frame, Random& random) {
    const SamplerId sampler = frame.sampler(trilinear(AddressMode::Repeat));
    TextureData albedo = stone(random, 1024);
    albedo.format = Format::Rgba8UnormSrgb;
    return {{frame.texture(std::move(albedo)), sampler},
            {frame.texture(bumps(random, 1024)), sampler},
            {frame.texture(clouds(random, 1024)), sampler},
            frame.sampled(clouds(random, 256, ViewDimension::Cube), trilinear(AddressMode::ClampToEdge))};
}

}  // namespace

void triangle(FrameBuilder& frame, Random& random) {
    struct Corner {
        glm::vec3 position;
        glm::vec3 color;
    };
    const std::array<Corner, 3> corners{{{{-0.9F, -0.9F, 0}, {1, 0, 0}},
                                         {{0.9F, -0.9F, 0}, {0, 1, 0}},
                                         {{random.between(-0.2F, 0.2F), 0.9F, 0}, {0, 0, 1}}}};
    const Pipeline pipeline{.program = gradient_program(),
                            .buffers = {{.stride = sizeof(Corner),
                                         .attributes = {{VertexFormat::Float32x3, offsetof(Corner, position)},
                                                        {VertexFormat::Float32x3, offsetof(Corner, color)}}}},
                            .targets = {{color_format}}};
    frame.simple_pass({{frame.pipeline(pipeline), {.vertices = {frame.vertices(corners)}, .count = 3}}},
                      {.background = {0.1, 0.1, 0.1, 1}, .depth = false});
}

void thumbnail(FrameBuilder& frame, Random& random) {
    frame.simple_pass({{frame.pipeline(mesh_pipeline(textured_program(), Reads::Uv)),
                        frame.mesh(torus(frame.scaled_side(72), frame.scaled_side(35))),
                        {frame.camera({.eye = {0, 1.6F, 2.2F}}), frame.object({.yaw = random.angle()})},
                        {frame.sampled(stone(random, 256), trilinear(AddressMode::Repeat))}}});
}

void pbr(FrameBuilder& frame, Random& random) {
    const PipelineId pipeline = frame.pipeline(mesh_pipeline(pbr_program(), Reads::Uv));
    const std::vector<SampledTexture> maps = pbr_maps(frame, random);
    const Geometry ball = frame.mesh(sphere(frame.scaled_side(32)));
    const UniformBlock camera = frame.camera({.eye = {0, 0, 9}, .degrees = 35});
    const UniformBlock lights = frame.uniform(corner_lights(random));

    std::vector<Draw> balls;
    for (int x = -2; x <= 2; ++x) {
        for (int y = -1; y <= 1; ++y) {
            const Placement placement{{2 * x, 2 * y, 0}, 1.25F, random.angle()};
            balls.push_back(
                {pipeline, ball, {camera, frame.object(placement, random.color(0.7F, 1.3F)), lights}, maps});
        }
    }
    frame.simple_pass(std::move(balls));
}

void foliage(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(cutout_program(), Reads::Uv);
    pipeline.primitive.cull_mode = CullMode::None;

    Mesh cards;
    for (uint32_t i = 0; i < frame.scaled(8000); ++i) {
        const Placement placement{random.between({-22, 0, -30}, {22, 9, 0}), random.between(0.4F, 0.8F), random.angle(),
                                  random.between(-0.6F, 0.6F)};
        const glm::mat4 card = placement.matrix();
        add_quad(cards, placement.at, glm::vec3(card[0]), glm::vec3(card[1]));
    }
    frame.simple_pass({{frame.pipeline(pipeline),
                        frame.mesh(cards),
                        {frame.camera({{0, 4, 5}, {0, 4, -10}}), frame.object({})},
                        {frame.sampled(leaves(random, 512), trilinear(AddressMode::ClampToEdge))}}});
}

void particles(FrameBuilder& frame, Random& random) {
    std::vector<QuadInstance> cloud(frame.scaled(20'000));
    for (QuadInstance& particle : cloud) {
        particle = {{random.between({-1, -1, 0.015F}, {1, 1, 0.045F}), random.angle()},
                    {random.color(0.2F, 1), random.between(0.2F, 1)}};
    }
    frame.simple_pass({{frame.pipeline(quad_pipeline(sprite_program())),
                        frame.quads(cloud),
                        {frame.uniform(glm::vec2(1 / frame.aspect_ratio(), 1))},
                        {frame.sampled(puff(random, 64), bilinear(AddressMode::ClampToEdge))}}},
                      {.background = black, .depth = false});
}

}  // namespace tessera::bench::scenes
