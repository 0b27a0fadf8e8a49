// "Why is my screen black?"
#pragma once

#include <optional>
#include <string>
#include <tessera/core/state.hpp>
#include <tessera/core/statistics.hpp>
#include <vector>

namespace tessera {

/// A draw's counts, with the state that explains them.
struct DrawStatistics : DrawCounters {
    std::string label;
    PrimitiveState primitive;
    DepthStencilState depth_stencil;
    std::vector<ColorTargetState> targets;
    Viewport viewport;
    Rect scissor;
    uint32_t assembled_corners = 3;  ///< The vertices in a primitive or patch as the draw gives it,
    uint32_t final_corners = 3;      ///< and as the last stage does.
    uint32_t layers = 1;             ///< How many its Layer output chooses among.
    MultisampleState multisample;
    bool writes_buffers = false;  ///< Its fragment shader can.
};

struct PassStatistics : PassCounters {
    std::string label;
    std::vector<DrawStatistics> draws;   ///< Empty unless the pass asked for statistics.
    std::optional<float> cleared_depth;  ///< What depth started as, unless it was loaded or there is none.
};

/// One sentence for each draw that wrote nothing, saying why.
std::vector<std::string> explain(const std::vector<PassStatistics>& passes);

}  // namespace tessera
