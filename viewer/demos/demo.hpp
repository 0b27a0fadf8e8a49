// The canvas's demonstrations, for the window, the command and the benchmark.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "canvas/canvas.hpp"

namespace tessera::demos {

inline constexpr std::array<std::string_view, 2> names{"rectangles", "shapes"};

class Demo {
public:
    /// The format that the demos are made for. Any other that blends works too, such as Bgra8Unorm; an sRGB one blends
    /// in linear light, which gives a slightly different picture.
    static constexpr Format format = Format::Rgba8Unorm;

    /// Throws Error for a name that is not in `names`, or if DejaVu Sans is not installed.
    Demo(const Device& device, std::string_view name);

    /// Shows all of it. Camera::pan() and zoom() move on from there.
    [[nodiscard]] static canvas::Camera home(Extent size);

    /// Culls, records and submits one frame, with a panel of the scene's counts, which it also returns. The panel shows
    /// the frame rate only if one is given, so that otherwise the picture is always the same.
    canvas::Frame draw(const TextureView& target, const canvas::Camera& camera,
                       std::optional<double> frames_per_second = {});

private:
    canvas::Canvas canvas_;
    canvas::Font font_;
    canvas::Drawing drawing_;
};

}  // namespace tessera::demos
