// What the model expects in each sample of a frame.
#pragma once

#include "tests/pipeline/model/merger.hpp"
#include "tests/pipeline/model/model.hpp"

namespace tessera::test {

struct ModelSample {
    std::vector<Estimate> colors;
    double depth = 0;
    double depth_slack = 0;
    uint8_t stencil = 0;
    bool undecided = false;
};

/// Sample s of pixel (x, y) is at (y * width + x) * samples + s.
using Canvas = std::vector<ModelSample>;

Canvas draw_with_model(const Frame& frame, const ModelOptions& options);

}  // namespace tessera::test
