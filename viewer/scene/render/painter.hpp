// Turns a figure's parts into draws.
#pragma once

#include <compare>
#include <map>

#include "scene/render/materials.hpp"
#include "scene/render/shaders/surface.hpp"
#include "scene/render/shape.hpp"
#include "scene/render/viewpoint.hpp"

namespace tessera::scene {

inline constexpr Format depth_format = Format::Depth32Float;
/// Of Surfaces' depth, normals and ids.
inline constexpr std::array surface_formats{Format::R32Float, Format::Rgba32Float, Format::R32Uint};

/// One pass's worth of drawing. Depth is reversed in all.
struct Painting {
    enum class Purpose : uint8_t { Picture, Surfaces, Shadows };

    Purpose purpose;
    const Look& look;
    const Viewpoint& viewpoint;
    BindGroup frame;                    ///< Group 0.
    Format format = Format::Undefined;  ///< A picture's.
    uint32_t samples = 1;
};

class Painter {
public:
    Painter(const Device& device, const Model& model) : device_(device), model_(model), materials_(device, model) {}

    [[nodiscard]] const std::vector<std::string>& warnings() const { return materials_.warnings; }
    /// Opaque parts come first, then masked ones, each in the model's order; then blended ones, from back to front.
    void record(CommandEncoder& encoder, RenderPass& pass, const Painting& painting);

private:
    struct Stroke {
        const Part* part;
        Coverage coverage;
        float alpha_cutoff;
        double distance;
    };

    /// All in which two pipelines can differ.
    struct PipelineKey {
        Layout layout;
        Output output;
        Topology topology;
        uint32_t varying_attributes;  ///< A bit for each whose stride is not 0.
        bool blended;
        bool mirrored;
        bool wireframe;
        CullMode cull_mode;
        Format format;
        uint32_t samples;

        auto operator<=>(const PipelineKey&) const = default;
    };

    [[nodiscard]] std::vector<Stroke> list_strokes(const Painting& painting) const;
    void set_state(RenderPass& pass, const Painting& painting, const Stroke& stroke);
    const RenderPipeline& pipeline_for(const PipelineKey& key, std::span<const Attribute* const> attributes);

    Device device_;
    const Model& model_;
    BoundMaterials materials_;
    std::map<PipelineKey, RenderPipeline> pipelines_;
};

}  // namespace tessera::scene
