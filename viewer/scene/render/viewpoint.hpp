// What one camera sees of a figure, and the spaces in which that is drawn.
#pragma once

#include <vector>

#include "scene/camera.hpp"
#include "scene/figure.hpp"

namespace tessera::scene {

struct Viewpoint {
    struct Seen {
        const Part* part;
        double distance;  ///< From the camera's plane to the middle of its bounds.
    };

    /// `stage` is Look's.
    Viewpoint(const Figure& figure, const Camera& camera, double aspect, const glm::dmat3& stage);

    std::vector<Seen> seen;  ///< In the figure's order.
    // Each leads from the world.
    glm::dmat4 to_view;
    glm::dmat4 to_clip{1};
    glm::dmat4 to_stage{1};
    double stage_units_per_metre = 1;
};

}  // namespace tessera::scene
