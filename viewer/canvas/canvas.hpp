// Two-dimensional drawing for plots, maps and infinite canvases. docs/canvas.md is its manual.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <tessera/device.hpp>

#include "canvas/painter.hpp"

namespace tessera::canvas {

struct Frame {
    Fence fence;
    Counts counts;
};

/// Holds the pipelines, glyphs and memory that frames share. One thread at a time may use it.
class Canvas {
public:
    using Paint = std::function<void(Painter&)>;

    explicit Canvas(const Device& device);
    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// Clears the target to the background, or without one keeps what it holds, and submits what `paint` draws. The
    /// target may have any format that blends, and gets premultiplied alpha. If `paint` throws, nothing is drawn.
    Frame draw(const TextureView& target, std::optional<Color> background, const Paint& paint);
    /// The same, as one pass among the caller's own commands.
    Counts record(CommandEncoder& encoder, const TextureView& target, std::optional<Color> background,
                  const Paint& paint);
    /// The same, as a picture with straight alpha that is ready for write_png().
    Image picture(Extent size, Color background, const Paint& paint);

private:
    enum class Submission : uint8_t { AtOnce, ByCaller };
    Counts record(CommandEncoder& encoder, const TextureView& target, std::optional<Color> background,
                  const Paint& paint, Submission submission);

    Device device_;
    std::unique_ptr<Placer> placer_;  ///< Away while a frame is being painted.
};

}  // namespace tessera::canvas
