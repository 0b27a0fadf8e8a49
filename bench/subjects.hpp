// From a row's name to what is timed in it.
#pragma once

#include <functional>

#include "bench/frames/backend.hpp"
#include "bench/options.hpp"

namespace tessera::bench {

/// One renderer, ready to draw one picture again and again.
struct Subject {
    std::function<void()> render;                             ///< Returns when the picture is finished.
    std::function<Image()> picture;                           ///< The last one.
    std::function<std::vector<PassStatistics>()> statistics;  ///< Of the last one.
};

/// One of the workloads, or the model. Adds to `warnings`.
Frame build_frame(const std::string& workload, const Options& options, std::vector<std::string>& warnings);

/// Tessera, with the shaders that the options choose.
std::unique_ptr<Backend> own_backend(const Device& device, const Options& options);

/// It has drawn the frame once, which is when some renderers compile their shaders.
Subject load(const Backend& backend, const Frame& frame);

}  // namespace tessera::bench
