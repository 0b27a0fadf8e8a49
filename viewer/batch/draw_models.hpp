// What a worker of `tessera render` does.
#pragma once

#include <span>

#include "batch/worker.hpp"
#include "output/output_plan.hpp"

namespace tessera::viewer {

struct Assignment {
    std::span<const size_t> models;
    size_t first_frame = 0;  ///< Of the first model. An earlier worker has sent those before it.
    bool read_ahead = true;
};

void draw_models(const Options& options, const OutputPlan& plan, const Assignment& assignment, const SendNews& send);

}  // namespace tessera::viewer
