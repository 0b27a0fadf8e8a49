// What every golden scene goes through.
#pragma once

#include "tests/pipeline/checks.hpp"

namespace tessera::test {

struct GoldenOptions {
    ModelOptions model{};
    /// Shows the picture right in place of the model, for what the model leaves to the renderer.
    std::function<void(const Targets&)> check{};
    bool show_depth = false;  ///< With the stencil, if there is one.
    float brightness = 1;     ///< Scales colours of formats that a PNG cannot hold.
};

/// Checks the scene against the model, in every configuration, and against golden_images/NAME.png, which shows its
/// attachments side by side.
void golden(const std::string& name, const Scene& scene, const GoldenOptions& options = {});
void golden(const std::string& name, const Frame& frame, const GoldenOptions& options = {});

inline constexpr Clear night{0.0625, 0.0625, 0.125, 1};
inline constexpr Pixels pixel;

/// 64x64 pixels of Rgba8Unorm, cleared to `night`.
inline Frame small(std::vector<Draw> draws, Format depth = Format::Undefined, uint32_t samples = 1) {
    return {.depth_format = depth, .samples = samples, .load = night, .draws = std::move(draws)};
}

/// 128x128, which is four tiles, with depth.
inline Frame large(std::vector<Draw> draws, uint32_t samples = 1, Format depth = Format::Depth32Float) {
    Frame frame = small(std::move(draws), depth, samples);
    frame.width = frame.height = 128;
    return frame;
}

inline Vertices rgb_triangle(float alpha = 1) {
    return {{pixel(30.25F, 4.5F), {1, 0, 0, alpha}},
            {pixel(4, 52.75F), {0, 1, 0, alpha}},
            {pixel(60.5F, 59), {0, 0, 1, alpha}}};
}

inline glm::mat4 view_of_torus() { return camera({0, 1.3F, 1.6F}, 0, 0.125, 4); }

}  // namespace tessera::test
