// Draws a Model with Tessera's public API.
#pragma once

#include <compare>
#include <map>
#include <tessera/device.hpp>

#include "scene/camera.hpp"
#include "scene/draw_list.hpp"
#include "scene/resident_model.hpp"
#include "scene/shaders.hpp"

namespace tessera::scene {

enum class Quality : uint8_t {
    Draft,  ///< One sample for each pixel, and trilinear textures.
    Final,  ///< 4x multisampling and anisotropic textures.
};

class Renderer {
public:
    /// Copies what it needs: the model may go afterwards.
    Renderer(Device device, const Model& model);

    /// Submits a picture that fills `target`, a single-sampled texture in an sRGB format.
    Fence draw(const Texture& target, const Camera& camera, Quality quality);
    /// A picture in Final quality, as Rgba8UnormSrgb.
    Image render(Extent size, const Camera& camera);

private:
    /// All in which two pipelines can differ.
    struct PipelineKey {
        Shading shading;
        Topology topology;
        std::array<uint32_t, 4> strides;
        bool blended;
        bool mirrored;
        bool double_sided;
        Format format;
        uint32_t samples;

        auto operator<=>(const PipelineKey&) const = default;
    };

    /// What a picture's draws have in common.
    struct Frame {
        CommandEncoder& encoder;
        Quality quality;
        Format format;
        double scale;
        glm::mat4 projection;
        glm::vec3 up;
        float exposure;
    };

    RenderPassDescriptor describe_pass(const Texture& target, Quality quality);
    void record(RenderPass& pass, const Frame& frame, const DrawItem& item);
    const RenderPipeline& pipeline_for(const Frame& frame, const DrawItem& item);

    Device device_;
    ResidentModel model_;
    std::map<PipelineKey, RenderPipeline> pipelines_;
    /// Attachments that last no longer than a pass: depth by quality, and multisampled colour.
    std::array<Texture, 2> depth_;
    Texture samples_;
};

}  // namespace tessera::scene
