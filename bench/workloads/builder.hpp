// What every workload needs to put its Frame together.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "bench/frames/frame.hpp"
#include "bench/shaders/programs.hpp"
#include "bench/workloads/meshes.hpp"

namespace tessera::bench {

inline constexpr Format color_format = Format::Rgba8Unorm;
inline constexpr Format depth_format = Format::Depth32Float;
inline constexpr Clear black{0, 0, 0, 1};
inline constexpr Clear sky_blue{0.45, 0.6, 0.8, 1};

/// Scales, pitches about x, yaws about y, then moves.
struct Placement {
    glm::vec3 at{};
    float scale = 1;
    float yaw = 0;
    float pitch = 0;

    [[nodiscard]] glm::mat4 matrix() const;
};

struct Viewpoint {
    glm::vec3 eye{};
    glm::vec3 target{};
    float degrees = 60;  ///< Of the vertical field of view.

    [[nodiscard]] glm::mat4 matrix() const;
};

/// How many of Vertex's members a program reads.
enum class Reads : uint8_t { Position = 1, Normal, Uv };

/// Tests and writes depth, and culls back faces.
Pipeline mesh_pipeline(Program program, Reads reads);

struct QuadInstance {
    glm::vec4 shape;
    glm::vec4 color;
};

/// Blends, and has no depth. Its program reads a corner from -1 to 1, then a QuadInstance.
Pipeline quad_pipeline(Program program);

SamplerState bilinear(AddressMode address);
SamplerState trilinear(AddressMode address);

/// One pass that clears the output and draws to it. It stores neither depth nor samples.
struct SimplePass {
    Clear background = sky_blue;
    bool depth = true;
    uint32_t samples = 1;
    Format depth_stencil = depth_format;
};

class FrameBuilder {
public:
    explicit FrameBuilder(Extent size, double scale = 1, Format format = color_format);

    [[nodiscard]] Slice output() const { return frame_.output; }
    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] float aspect_ratio() const { return float(size_.width) / float(size_.height); }
    /// A count times the workload's scale, and at least 1.
    [[nodiscard]] uint32_t scaled(uint32_t count) const;
    /// The same for either side of a grid, so that its cells are scaled. At least 2.
    [[nodiscard]] uint32_t scaled_side(uint32_t count) const;

    VertexSource vertices(const auto& elements) { return {add_buffer(std::as_bytes(std::span(elements)))}; }
    /// Indices take 16 bits if they can.
    Geometry indexed(std::vector<VertexSource> vertices, std::span<const uint32_t> indices);
    Geometry mesh(const Mesh& mesh) { return indexed({vertices(mesh.vertices)}, mesh.indices); }
    /// For a quad_pipeline(). All of a frame's quads share their corners and indices.
    Geometry quads(std::span<const QuadInstance> instances);

    /// All of a frame's blocks lie in one buffer.
    UniformBlock uniform(const auto& block) { return add_uniform(std::as_bytes(std::span(&block, 1))); }
    UniformBlock camera(const Viewpoint& viewpoint, const glm::mat4& light_space = glm::mat4(1));
    UniformBlock object(const Placement& placement, const glm::vec3& tint = glm::vec3(1));

    SamplerId sampler(const SamplerState& state);
    TextureId texture(TextureData data);
    SampledTexture sampled(TextureData data, const SamplerState& state);
    /// As large as the output.
    Slice attachment(Format format, uint32_t samples = 1);

    PipelineId pipeline(Pipeline description);
    void pass(Pass description);
    void simple_pass(std::vector<Draw> draws, const SimplePass& options = {});

    Frame finish() && { return std::move(frame_); }

private:
    BufferId add_buffer(std::span<const std::byte> bytes);
    UniformBlock add_uniform(std::span<const std::byte> bytes);

    Extent size_;
    double scale_;
    Frame frame_;
    std::optional<BufferId> uniforms_;
    std::optional<Geometry> quad_;
};

}  // namespace tessera::bench
