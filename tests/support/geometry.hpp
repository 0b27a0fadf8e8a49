// The vertex that the shared shaders read, and simple shapes made of it.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <vector>

namespace tessera::test {

inline constexpr glm::vec4 black{0, 0, 0, 1}, white{1, 1, 1, 1};
inline constexpr glm::vec4 red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1}, yellow{1, 1, 0, 1};

struct Vertex {
    glm::vec4 position{0, 0, 0, 1};  ///< In clip space.
    glm::vec4 color = white;
    glm::vec4 uv{0};  ///< Texture coordinates, or whatever else the fragment shader wants.
    float point_size = 1;
    float clip_distance = 1;
    float cull_distance = 1;
};
using Vertices = std::vector<Vertex>;

/// Places things by pixel coordinates, in a viewport of this size. It is exact if the sizes and w are powers of two.
struct Pixels {
    float width = 64;
    float height = 64;

    [[nodiscard]] glm::vec4 operator()(float x, float y, float depth = 0.5F, float w = 1) const;
    /// Two triangles, counter-clockwise in the picture. uv runs from (0, 0) at `from` to (1, 1) at `to`.
    [[nodiscard]] Vertices rectangle(glm::vec2 from, glm::vec2 to, glm::vec4 color = white, float depth = 0.5F) const;
};

/// Two triangles from four corners in order around them. The diagonal joins the first and the third.
Vertices quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
/// A rectangle over the whole viewport.
Vertices full_screen(glm::vec4 color = white, float depth = 0.5F);
Vertices join(std::initializer_list<Vertices> parts);

}  // namespace tessera::test
