// A world of blocks, in chunks with packed vertices.
#include <algorithm>
#include <cmath>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>

#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

constexpr int chunk_side = 16;
constexpr uint32_t block_kinds = 8;
constexpr float world_side = 80;

struct BlockCorner {
    glm::u8vec4 corner;   ///< In the chunk, and the texture's layer.
    glm::u8vec4 surface;  ///< uv and light.
};

/// Rolling hills. They keep their shape when the blocks get smaller.
struct Land {
    float block_size;
    glm::vec2 phase;

    /// A byte must hold the highest.
    [[nodiscard]] int in_blocks(float height) const { return std::min(int(height / block_size), 254); }
    [[nodiscard]] int sea_level() const { return in_blocks(2.2F); }
    [[nodiscard]] int height(glm::ivec2 column) const {
        const glm::vec2 at = glm::vec2(column) * block_size + phase;
        return in_blocks(3.6F + 2.6F * std::sin(at.x / 5) * std::cos(at.y / 6) + std::sin(at.x / 1.7F + at.y / 2.3F));
    }
};

void add_face(std::vector<BlockCorner>& corners, glm::ivec3 from, glm::ivec3 right, glm::ivec3 up, int light) {
    const auto layer = uint32_t(from.y / 3) % block_kinds;
    for (const glm::vec2& corner : quad_corners) {
        const glm::ivec2 way = (glm::ivec2(corner) + 1) / 2;
        corners.push_back({{from + way.x * right + way.y * up, layer}, {way * 255, light - 30 * (1 - way.y), 0}});
    }
}

struct ChunkFaces {
    std::vector<BlockCorner> ground;
    std::vector<BlockCorner> water;
};

/// Only faces that meet air or water.
ChunkFaces chunk_faces(const Land& land, glm::ivec2 origin) {
    constexpr std::array<glm::ivec2, 5> around{{{0, 1}, {1, 1}, {1, 0}, {0, 0}, {0, 1}}};
    ChunkFaces faces;
    for (int i = 0; i < chunk_side * chunk_side; ++i) {
        const glm::ivec2 at(i % chunk_side, i / chunk_side);
        const int top = land.height(origin + at);
        add_face(faces.ground, {at.x, top, at.y}, {0, 0, 1}, {1, 0, 0}, 255);
        if (top < land.sea_level()) add_face(faces.water, {at.x, land.sea_level(), at.y}, {0, 0, 1}, {1, 0, 0}, 255);
        for (size_t side = 0; side < 4; ++side) {
            const glm::ivec2 from = at + around.at(side);
            const glm::ivec2 along = around.at(side + 1) - around.at(side);
            for (int y = land.height(origin + at + glm::ivec2(-along.y, along.x)); y < top; ++y) {
                add_face(faces.ground, {from.x, y, from.y}, {along.x, 0, along.y}, {0, 1, 0},
                         side % 2 == 0 ? 200 : 160);
            }
        }
    }
    return faces;
}

Pipeline block_pipeline(bool translucent) {
    Pipeline pipeline = mesh_pipeline(voxel_program(), Reads::Position);
    pipeline.buffers = {{.stride = sizeof(BlockCorner),
                         .attributes = {{VertexFormat::Uint8x4, offsetof(BlockCorner, corner)},
                                        {VertexFormat::Unorm8x4, offsetof(BlockCorner, surface)}}}};
    if (translucent) pipeline.targets = {{color_format, alpha_blending}};
    pipeline.depth_stencil.depth_write = !translucent;
    return pipeline;
}

/// All chunks share these, up to their own counts.
Geometry shared_indices(FrameBuilder& frame) {
    std::vector<uint32_t> indices;
    for (uint32_t first = 0; first < 32'000; first += 4) {
        for (const uint32_t index : quad_indices) indices.push_back(first + index);
    }
    return frame.indexed({}, indices);
}

}  // namespace

void voxels(FrameBuilder& frame, Random& random) {
    const auto chunks = int(frame.scaled_side(20));
    const Land land{world_side / float(chunks * chunk_side), random.pair(0, 100)};
    const UniformBlock camera = frame.camera({{world_side / 2, 9, -1}, {world_side / 2, 2, 22}, 70});
    const SampledTexture blocks =
        frame.sampled(stone_layers(random, 16, block_kinds), {.mipmap_filter = Filter::Linear});
    const std::array pipelines{frame.pipeline(block_pipeline(false)), frame.pipeline(block_pipeline(true))};
    const Geometry quads = shared_indices(frame);

    // The ground goes from near to far, and then the water back again.
    std::vector<Draw> ground_draws;
    std::vector<Draw> water_draws;
    for (int i = 0; i < chunks * chunks; ++i) {
        const glm::ivec2 origin = glm::ivec2(i % chunks, i / chunks) * chunk_side;
        const Placement placement{glm::vec3(origin.x, 0, origin.y) * land.block_size, land.block_size};
        const auto draw = [&](PipelineId pipeline, const std::vector<BlockCorner>& corners, const glm::vec4& tint) {
            const Geometry geometry{{frame.vertices(corners)}, quads.indices, uint32_t(corners.size() / 4 * 6)};
            return Draw{pipeline, geometry, {camera, frame.uniform(Object{placement.matrix(), tint})}, {blocks}};
        };
        const ChunkFaces faces = chunk_faces(land, origin);
        ground_draws.push_back(draw(pipelines[0], faces.ground, {1.1F, 1.3F, 0.9F, 1}));
        if (!faces.water.empty()) water_draws.push_back(draw(pipelines[1], faces.water, {0.3F, 0.7F, 1.8F, 0.7F}));
    }
    ground_draws.insert(ground_draws.end(), water_draws.rbegin(), water_draws.rend());
    frame.simple_pass(std::move(ground_draws));
}

}  // namespace tessera::bench::scenes
