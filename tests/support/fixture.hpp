// One render pass described as plain data, so that a test is a few lines:
//
//     const Image image = render({.draws = {{.vertices = full_screen(red)}}}).color();
//     CHECK(codes(image, 0, 0) == glm::uvec4(255, 0, 0, 255));
#pragma once

#include <tessera/device.hpp>

#include "tests/support/geometry.hpp"
#include "tests/support/shaders.hpp"
#include "tests/support/texels.hpp"

namespace tessera::test {

/// A pipeline and one draw with it. Formats and the sample count come from the Frame.
struct Draw {
    Vertices vertices{};
    std::vector<uint32_t> indices{};  ///< If there are any, the draw is indexed.
    uint32_t instances = 1;
    Shader vertex = shaders::place();
    Shader fragment = shaders::color();      ///< If empty, the draw has no colour targets.
    std::vector<BindGroupEntry> bindings{};  ///< Group 0.
    glm::vec4 parameters{1};                 ///< The push constants.

    PrimitiveState primitive{};
    DepthStencilState depth_stencil{};
    MultisampleState multisample{};
    std::optional<BlendState> blend{};
    ColorWrite write_mask = ColorWrite::All;
    /// If given, the blend and write mask of each target, in place of the two above.
    std::vector<ColorTargetState> targets{};

    std::optional<Viewport> viewport{};
    std::optional<Rect> scissor{};
    std::array<float, 4> blend_constant{};
    uint8_t stencil_reference = 0;
    uint32_t subpass = 0;
};

struct Frame {
    uint32_t width = 64;
    uint32_t height = 64;
    std::vector<Format> formats{Format::Rgba8Unorm};
    Format depth_format = Format::Undefined;
    uint32_t samples = 1;
    std::variant<Clear, LoadOp> load = Clear{};
    std::variant<ClearDepth, LoadOp> depth_load = ClearDepth{};
    std::variant<ClearStencil, LoadOp> stencil_load = ClearStencil{};
    std::optional<Rect> area{};
    std::vector<Subpass> subpasses{};
    bool statistics = false;
    std::vector<Draw> draws{};
};

/// The attachments of frames of one shape.
class Targets {
public:
    Targets(Device device, const Frame& frame);

    /// Adds the frame's pass to `encoder`.
    void record(CommandEncoder& encoder, const Frame& frame) const;
    /// Records it and submits it.
    Fence draw(const Frame& frame) const;

    /// Resolved, if the frame is multisampled.
    [[nodiscard]] const Texture& color_texture(size_t index = 0) const;
    [[nodiscard]] const Texture& depth_texture() const { return depth_; }

    [[nodiscard]] Image color(size_t index = 0) const;
    /// In a multisampled frame, these three have sample s of pixel (x, y) at (4x + s, y), as floats. color_samples() is
    /// not for multisampled integer formats.
    [[nodiscard]] Image color_samples(size_t index = 0) const;
    [[nodiscard]] Image depth() const;
    [[nodiscard]] Image stencil() const;

private:
    [[nodiscard]] Image read_samples(const TextureView& view, Format as,
                                     const Shader& reader = shaders::texture_samples()) const;

    Device device_;
    std::vector<Texture> colors_;
    std::vector<Texture> resolved_;
    Texture depth_;
};

/// A device with the default settings that lives as long as the program.
const Device& shared_device();

Targets render(const Device& device, const Frame& frame);
inline Targets render(const Frame& frame) { return render(shared_device(), frame); }

/// The layout of test::Vertex, for pipelines made by hand.
VertexBufferLayout vertex_layout();

/// What the texture shaders want in Draw::bindings.
std::vector<BindGroupEntry> sampled(const Device& device, const TextureView& view, const SamplerState& sampler = {});

}  // namespace tessera::test
