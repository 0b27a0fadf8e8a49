// The whole pipeline, one sample at a time and in doubles, around the oracle. Beside each value it keeps how far a
// right renderer may be from it, and it gives up on samples where rounding could tip a decision.
#pragma once

#include <string>

#include "tests/pipeline/model/fragment.hpp"

namespace tessera::test {

/// Samples nearer than this many pixels to the outline of a clipped triangle may be covered or not: the clipper's new
/// corners are rounded to floats and then snapped.
inline constexpr double clipped_edge_margin = 1.0 / 128;

Rect overlap(const Rect& a, const Rect& b);

struct ModelOptions {
    Expected expected{};           ///< For the draws whose shader has no scalar twin.
    double tolerance = 0;          ///< Added to what shaders' colours may be off by.
    double most_undecided = 0.02;  ///< The share of samples that the model may give up on.
};

/// Compares every sample's colours, depth and stencil, and the resolved colours. Gives what is wrong, or
/// an empty string. The attachments must have started as zeros.
std::string differences_from_model(const Frame& frame, const Targets& drawn, const ModelOptions& options = {});

inline std::string differences_from_model(const Frame& frame, const ModelOptions& options = {}) {
    return differences_from_model(frame, render(frame), options);
}

}  // namespace tessera::test
