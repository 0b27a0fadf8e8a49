// One picture to draw.
#pragma once

#include <string>
#include <string_view>
#include <tessera/device.hpp>
#include <vector>

namespace example {

/// Of every frame's target. Shaders give linear light, and the pipeline encodes it as sRGB.
inline constexpr tessera::Format screen_format = tessera::Format::Bgra8UnormSrgb;
inline constexpr tessera::Format depth_format = tessera::Format::Depth32Float;
inline constexpr tessera::Clear backdrop{0.012, 0.014, 0.02, 1};

class Frame {
public:
    tessera::Device device;
    tessera::Texture target;  ///< The PNG's pixels, or the window's.
    float width = 0;
    float height = 0;
    float time = 0;       ///< In seconds.
    float time_step = 0;  ///< Since the frame before.
    uint64_t number = 0;
    std::vector<std::string> keys;  ///< Those that are down, by SDL's names: "A", "Left", "Space".

    explicit Frame(tessera::Device owner) : device(std::move(owner)) {}
    void set_target(const tessera::Texture& texture);

    [[nodiscard]] float aspect() const { return width / height; }
    /// -1, 0 or 1, by which of two keys is down.
    [[nodiscard]] float axis(std::string_view less, std::string_view more) const;

    /// A texture of the target's size over `divisor`. It is kept under its label until the size changes.
    [[nodiscard]] tessera::Texture attachment(const std::string& label, tessera::Format format, uint32_t samples = 1,
                                              uint32_t divisor = 1) const;
    /// A pass with depth and four samples a pixel that is resolved into the target, as 06_cube.cpp spells it out.
    [[nodiscard]] tessera::RenderPassDescriptor antialiased_pass(const tessera::Clear& clear) const;

private:
    mutable std::vector<tessera::Texture> attachments_;
};

}  // namespace example
