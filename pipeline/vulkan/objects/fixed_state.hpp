// A graphics pipeline's fixed-function state, in the executor's terms.
#pragma once

#include <bitset>

#include "pipeline/executor/program.hpp"
#include "pipeline/vulkan/objects/render_pass.hpp"

namespace tessera::vulkan {

/// What draws do that bears on how passes are put together and run.
enum Use : uint8_t {
    TestsDepth = 1,
    WritesDepth = 2,
    TestsStencil = 4,
    WritesStencil = 8,
    WritesMemory = 16,  ///< Other than through attachments.
    GeometryReadsImages = 32,
};
using Uses = unsigned;

constexpr Uses use_if(bool condition, Uses uses) { return condition ? uses : 0; }

/// Vulkan's y runs down in clip space, and the core's runs up.
constexpr Viewport viewport_of(const VkViewport& given) {
    return {given.x, given.y + given.height, given.width, -given.height, given.minDepth, given.maxDepth};
}
constexpr Rect rect_of(const VkRect2D& given) {
    return {given.offset.x, given.offset.y, given.extent.width, given.extent.height};
}

class FixedState {
public:
    FixedState() = default;
    explicit FixedState(const VkGraphicsPipelineCreateInfo& info);

    /// With what is dynamic taken from `set`. It has no program yet.
    [[nodiscard]] executor::DrawState merged_with(const executor::DrawState& set) const;

    std::vector<executor::VertexStream> streams;  ///< By binding.
    std::vector<executor::VertexElement> elements;
    uint32_t patch_points = 0;
    bool domain_origin_at_top = true;
    bool shades_each_sample = false;
    Uses uses = 0;

private:
    void read_vertex_input(const VkPipelineVertexInputStateCreateInfo& input);
    void read_tessellation(const VkPipelineTessellationStateCreateInfo& tessellation);
    void read_rasterization(const VkPipelineRasterizationStateCreateInfo& raster);
    void read_viewport(const VkPipelineViewportStateCreateInfo& viewport);
    void read_multisample(const VkPipelineMultisampleStateCreateInfo& multisample);
    void read_depth_stencil(const VkPipelineDepthStencilStateCreateInfo& tests, Format format);
    void read_blending(const VkPipelineColorBlendStateCreateInfo& blending, const RenderPass& pass);

    executor::DrawState state_;
    std::bitset<VK_DYNAMIC_STATE_STENCIL_REFERENCE + 1> dynamic_;
};

}  // namespace tessera::vulkan
