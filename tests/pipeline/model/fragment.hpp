// The model's fragment stage: interpolation, and scalar twins of the shared shaders.
#pragma once

#include "tests/pipeline/model/pieces.hpp"

namespace tessera::test {

/// A piece, seen at one point.
struct Fragment {
    const Piece& piece;
    glm::dvec2 at;
    int sample = 0;
    glm::dvec4 parameters{};
    std::array<glm::dvec4, 2> inputs{};

    [[nodiscard]] glm::dvec4 color() const { return perspective(&Vertex::color, at); }
    [[nodiscard]] glm::dvec4 uv() const { return perspective(&Vertex::uv, at); }
    /// The difference across the pixel's 2x2 quad, along x (0) or y (1).
    [[nodiscard]] glm::dvec4 uv_change(int axis) const;
    [[nodiscard]] double depth() const;

private:
    [[nodiscard]] glm::dvec4 perspective(glm::vec4 Vertex::* varying, glm::dvec2 point) const;
};

struct Shaded {
    std::array<glm::dvec4, limits::color_targets> colors{};
    bool discarded = false;
    std::optional<double> depth{};
};

/// What a texture shader should give.
using Expected = std::function<glm::dvec4(const Fragment&)>;

struct ScalarShader {
    std::function<Shaded(const Fragment&)> run;
    bool per_sample = false;
};

/// Throws for a shader that has no twin, unless `expected` is given.
ScalarShader scalar_twin(const Shader& shader, const Expected& expected);

}  // namespace tessera::test
