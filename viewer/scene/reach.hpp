// How far a figure's drawn vertices reach in some directions. Scenery is left out.
#pragma once

#include <array>
#include <optional>

#include "scene/figure.hpp"

namespace tessera::scene {

/// For each direction d, the greatest dot(d, p - origin) over the vertices p of all the poses that were added.
class Reach {
public:
    static constexpr size_t count = 6;
    using Directions = std::array<glm::dvec3, count>;

    /// With `spin`, a unit vector, each vertex stands for its whole circle around that axis through the origin.
    Reach(const Directions& directions, const glm::dvec3& origin, std::optional<glm::dvec3> spin = {});

    void add(const Figure& figure);
    void add(const glm::dvec3& point);

    /// Minus infinity until a finite point has been added.
    double operator[](size_t direction) const { return greatest_[direction]; }

private:
    using Distances = std::array<double, count>;

    [[nodiscard]] Distances distances_of(const glm::dvec3& point) const;
    [[nodiscard]] bool could_extend(const Part& part) const;

    Directions directions_;
    glm::dvec3 origin_;
    std::optional<glm::dvec3> spin_;
    Distances along_spin_{};   ///< Each direction's component along the axis,
    Distances across_spin_{};  ///< and the length of the rest.
    Distances greatest_{};
};

}  // namespace tessera::scene
