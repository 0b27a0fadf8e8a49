// A draw through the optional stages, described as plain data, and all that it leaves.
#pragma once

#include <doctest/doctest.h>

#include <cstring>
#include <limits>

#include "tests/stages/shaders.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr uint32_t restart = ~0U;

/// Four outer levels, then two inner ones.
using Levels = std::array<float, 6>;
constexpr Levels all_at(float level) { return {level, level, level, level, level, level}; }

struct Job {
    Vertices vertices{};
    std::vector<uint32_t> indices{};  ///< If there are any, the draw is indexed.
    uint32_t instances = 1;
    uint32_t first_instance = 0;
    Shader vertex = shaders::place();
    Tessellation tessellation{};  ///< If it has shaders, the topology is PatchList.
    Shader geometry{};
    Shader fragment = shaders::color();
    PrimitiveState primitive{};
    std::optional<BlendState> blend{};
    std::function<std::vector<BindGroupEntry>(const Device&)> bindings{};
    glm::vec4 parameters{1};

    uint32_t size = 64;
    uint32_t layers = 1;
    Format format = Format::Rgba8Unorm;
    bool depth = false;
    uint32_t room = 0;  ///< For this many streamed vertices. With none, there is no stream output.
};

struct Streamed {
    glm::vec4 position, color, uv;
    bool operator==(const Streamed&) const = default;
};

struct Outcome {
    std::vector<Image> colors, depths;  ///< By layer.
    std::vector<Streamed> streamed;
    DrawStatistics statistics;
    std::string explanation;
};

RenderPipelineDescriptor describe(const Job& job);
/// Sets everything that the job's draw needs, and makes it.
void record(const Device& device, CommandEncoder& encoder, RenderPass& pass, const Job& job,
            const RenderPipelineDescriptor& descriptor);
Outcome run(const Job& job, const Device& device = shared_device());
/// What it streams with rasterization off.
std::vector<Streamed> stream(Job job, const Device& device = shared_device());
/// Names the configurations in which the pictures, streamed bytes or counts differ, or gives an empty string.
std::string differing_configurations(const Job& job);

/// control_four(), and the evaluation shader for the domain.
Tessellation tessellation(const TessellationState& state);
/// A patch for control_four(). By default it fills the viewport, with u to the right and v up.
Vertices patch(const Levels& levels, const std::array<glm::vec2, 4>& corners = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
/// Vertex i has i in each component of its colour.
Vertices numbered(uint32_t count);
/// The red of each vertex's colour.
std::vector<uint32_t> numbers_of(const std::vector<Streamed>& streamed);
/// Anywhere in the viewport, in any colour.
Vertices scattered(uint32_t count, Random& random);
/// Triangles all around the origin, with the bindings that show them to a cube map's six faces.
Job surroundings();

template <class T>
std::vector<T> read_as(const Device& device, const BufferSlice& slice) {
    const std::vector<uint8_t> bytes = device.read(slice);
    std::vector<T> elements(bytes.size() / sizeof(T));
    if (!elements.empty()) std::memcpy(static_cast<void*>(elements.data()), bytes.data(), elements.size() * sizeof(T));
    return elements;
}

}  // namespace tessera::test
