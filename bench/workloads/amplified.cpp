// Workloads whose triangles are made by tessellation or by a geometry shader.
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/gtc/matrix_access.hpp>

#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

struct Star {
    glm::vec3 position;
    float radius;
    glm::u8vec4 color;
};

/// A star of a thick disc with three spiral arms, bluer towards the rim.
Star star(Random& random) {
    const float out = std::sqrt(random.between(0, 1));
    const float arm = tau / 3 * float(random.below(3));
    const float azimuth = arm + 4 * out + random.between(-0.7F, 0.7F);
    const float height = random.between(-0.6F, 0.6F);
    const glm::vec3 color = mix(glm::vec3(255, 210, 130), glm::vec3(110, 160, 255), out) * random.between(0.5F, 1);
    return {{10 * out * std::cos(azimuth), height, 10 * out * std::sin(azimuth)},
            random.between(0.015F, 0.045F),
            {color, 255}};
}

}  // namespace

void tessellated(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(terrain_program(), Reads::Position);
    pipeline.buffers = {{.stride = sizeof(glm::vec2), .attributes = {{VertexFormat::Float32x2}}}};
    pipeline.primitive.topology = Topology::PatchList;
    pipeline.tessellation = {Domain::Quads, Spacing::FractionalEven, FrontFace::Cw};

    const uint32_t side = 2 * frame.scaled_side(16);
    const auto at = [&](uint32_t x, uint32_t z) { return glm::vec2(x, z) * (64 / float(side)) - 32.0F; };
    std::vector<glm::vec2> corners;
    for (uint32_t z = 0; z < side; ++z) {
        for (uint32_t x = 0; x < side; ++x) {
            corners.insert(corners.end(), {at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)});
        }
    }
    Draw strip{frame.pipeline(pipeline),
               {.vertices = {frame.vertices(corners)}, .count = 4 * 4},
               {frame.camera({{0, 14, 30}, {0, 0, 8}}), frame.object({})},
               {frame.sampled(clouds(random, 128), bilinear(AddressMode::Repeat))}};

    // Few patches a draw, since llvmpipe's time grows with the square of what one draw is tessellated into.
    std::vector<Draw> strips;
    for (; strip.geometry.first < corners.size(); strip.geometry.first += strip.geometry.count) strips.push_back(strip);
    frame.simple_pass(std::move(strips));
}

void sprites(FrameBuilder& frame, Random& random) {
    Pipeline pipeline = mesh_pipeline(billboard_program(), Reads::Position);
    pipeline.primitive = {.topology = Topology::PointList};
    pipeline.buffers = {{.stride = sizeof(Star),
                         .attributes = {{VertexFormat::Float32x4, offsetof(Star, position)},
                                        {VertexFormat::Unorm8x4, offsetof(Star, color)}}}};

    std::vector<Star> stars(frame.scaled(200'000));
    for (Star& one : stars) one = star(random);
    const Viewpoint viewpoint{{0, 9, 11}, {0, -1.5F, 0}};
    const Billboard axes{row(viewpoint.matrix(), 0), row(viewpoint.matrix(), 1)};
    frame.simple_pass({{frame.pipeline(pipeline),
                        {.vertices = {frame.vertices(stars)}, .count = uint32_t(stars.size())},
                        {frame.camera(viewpoint), frame.uniform(axes)},
                        {frame.sampled(puff(random, 32), trilinear(AddressMode::ClampToEdge))}}},
                      {black});
}

}  // namespace tessera::bench::scenes
