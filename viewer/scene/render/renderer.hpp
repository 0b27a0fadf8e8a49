// Draws a figure with Tessera's public API.
#pragma once

#include <memory>
#include <string>

#include "scene/camera.hpp"
#include "scene/figure.hpp"
#include "scene/render/environment.hpp"
#include "scene/render/look.hpp"

namespace tessera::scene {

/// What lies at each pixel's centre, never averaged. Where there is nothing, all are zeros. A blended surface counts
/// wherever its alpha is above 0.
struct Surfaces {
    Image depth;    ///< R32Float: the distance from the camera's plane, in metres.
    Image normals;  ///< Rgba32Float: the unit normal in the world, with normal maps, and 1.
    Image ids;      ///< R32Uint: 1 more than the index in Figure::instances().
};

/// One thread at a time may use it.
class Renderer {
public:
    /// Decodes the model's images, on the device's number of threads. The environment must be of the figure's device.
    Renderer(Figure figure, Environment environment);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Pictures show it in its present pose.
    [[nodiscard]] Figure& figure();
    [[nodiscard]] const Figure& figure() const;
    /// What is not drawn as the model says, such as an image that is broken.
    [[nodiscard]] const std::vector<std::string>& warnings() const;
    /// Lights the pictures that follow.
    void set_environment(Environment environment);

    /// Submits a picture that fills `target`, a single-sampled texture in an sRGB format. The fence's statistics have
    /// each pass's label and time.
    Fence draw(const Texture& target, const Camera& camera, const Look& look);
    /// A picture as Rgba8UnormSrgb. Unlike draw(), this and render_surfaces() wait for the result.
    Image render(Extent size, const Camera& camera, const Look& look = {});
    Surfaces render_surfaces(Extent size, const Camera& camera, const Look& look = {});

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tessera::scene
