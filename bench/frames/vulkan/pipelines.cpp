#include "bench/frames/vulkan/pipelines.hpp"

#include <algorithm>

#include "bench/frames/vulkan/enums.hpp"
#include "bench/frames/vulkan/spirv.hpp"

namespace tessera::bench::vulkan {

namespace {

void require_features(const VkPhysicalDeviceFeatures& has, const Pipeline& pipeline) {
    const PrimitiveState& primitive = pipeline.primitive;
    require(!pipeline.program.control.shader || has.tessellationShader, "tessellation");
    require(!pipeline.program.geometry.shader || has.geometryShader, "geometry shaders");
    require(primitive.topology != Topology::PointList || has.largePoints, "large points");
    require(primitive.polygon_mode == PolygonMode::Fill || has.fillModeNonSolid, "polygon modes");
    require(primitive.line_width == 1 || has.wideLines, "wide lines");
    require(!primitive.depth_clamp || has.depthClamp, "depth clamping");
    require(pipeline.stream_output.empty(), "stream output, in Vulkan 1.1");
    require(primitive.provoking_vertex == ProvokingVertex::First, "a last provoking vertex, in Vulkan 1.1");
    require(primitive.depth_range == DepthRange::ZeroToOne, "depth from -1 to 1, in Vulkan 1.1");
}

std::vector<VkPipelineShaderStageCreateInfo> shader_stages(LogicalDevice& device, const Pipeline& pipeline) {
    static_assert(1U << unsigned(GlslStage::Fragment) == VK_SHADER_STAGE_FRAGMENT_BIT);
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, words] : compile_to_spirv(pipeline)) {
        const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = words.size() * sizeof(uint32_t),
                                            .pCode = words.data()};
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = VkShaderStageFlagBits(1U << unsigned(stage)),
                          .module = device.create(vkCreateShaderModule, vkDestroyShaderModule, code),
                          .pName = "main"});
    }
    return stages;
}

class VertexInput {
public:
    explicit VertexInput(const std::vector<VertexBufferLayout>& layouts) {
        uint32_t location = 0;
        for (const VertexBufferLayout& layout : layouts) {
            const uint32_t slot = count(bindings_);
            bindings_.push_back({slot, layout.stride, VkVertexInputRate(layout.step_mode)});
            for (const VertexAttribute& attribute : layout.attributes) {
                location = attribute.location.value_or(location);
                attributes_.push_back({location++, slot, to_vulkan(Format(attribute.format)), attribute.offset});
            }
        }
    }

    [[nodiscard]] VkPipelineVertexInputStateCreateInfo state() const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = count(bindings_),
                .pVertexBindingDescriptions = bindings_.data(),
                .vertexAttributeDescriptionCount = count(attributes_),
                .pVertexAttributeDescriptions = attributes_.data()};
    }

private:
    std::vector<VkVertexInputBindingDescription> bindings_;
    std::vector<VkVertexInputAttributeDescription> attributes_;
};

VkPipelineInputAssemblyStateCreateInfo assembly_state(const PrimitiveState& state) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VkPrimitiveTopology(state.topology),
            .primitiveRestartEnable = state.primitive_restart && !is_list(state.topology)};
}

VkPipelineTessellationStateCreateInfo tessellation_state(const Shader& control) {
    static constexpr VkPipelineTessellationDomainOriginStateCreateInfo v_is_up{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
        .domainOrigin = VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
            .pNext = &v_is_up,
            .patchControlPoints = control.input_vertices};
}

VkPipelineRasterizationStateCreateInfo raster_state(const PrimitiveState& state, const DepthBias& bias) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = state.depth_clamp,
            .rasterizerDiscardEnable = state.rasterizer_discard,
            .polygonMode = VkPolygonMode(state.polygon_mode),
            .cullMode = VkCullModeFlags(state.cull_mode),
            .frontFace = VkFrontFace(state.front_face),
            .depthBiasEnable = bias.constant != 0 || bias.slope_scale != 0,
            .depthBiasConstantFactor = bias.constant,
            .depthBiasClamp = bias.clamp,
            .depthBiasSlopeFactor = bias.slope_scale,
            .lineWidth = state.line_width};
}

VkPipelineMultisampleStateCreateInfo multisample_state(const MultisampleState& state) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VkSampleCountFlagBits(state.count),
            .pSampleMask = state.mask == ~0U ? nullptr : &state.mask,
            .alphaToCoverageEnable = state.alpha_to_coverage};
}

VkStencilOpState stencil_state(const StencilFace& face) {
    return {.failOp = VkStencilOp(face.fail_op),
            .passOp = VkStencilOp(face.pass_op),
            .depthFailOp = VkStencilOp(face.depth_fail_op),
            .compareOp = VkCompareOp(face.compare),
            .compareMask = face.read_mask,
            .writeMask = face.write_mask};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const DepthStencilState& state) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = uses_depth(state),
            .depthWriteEnable = uses_depth(state) && state.depth_write,
            .depthCompareOp = VkCompareOp(state.depth_compare),
            .stencilTestEnable = format_info(state.format).stencil,
            .front = stencil_state(state.stencil_front),
            .back = stencil_state(state.stencil_back)};
}

VkPipelineColorBlendAttachmentState target_state(const ColorTargetState& state) {
    const auto [color, alpha] = state.blend.value_or(BlendState{});
    return {state.blend.has_value(),    VkBlendFactor(color.src_factor),        VkBlendFactor(color.dst_factor),
            VkBlendOp(color.operation), VkBlendFactor(alpha.src_factor),        VkBlendFactor(alpha.dst_factor),
            VkBlendOp(alpha.operation), VkColorComponentFlags(state.write_mask)};
}

VkResult create_one_pipeline(VkDevice device, const VkGraphicsPipelineCreateInfo* info,
                             const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
    return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_BLEND_CONSTANTS, VK_DYNAMIC_STATE_STENCIL_REFERENCE};
constexpr VkPipelineDynamicStateCreateInfo dynamic_state{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                         .dynamicStateCount = dynamic_states.size(),
                                                         .pDynamicStates = dynamic_states.data()};

}  // namespace

VkPipeline make_pipeline(LogicalDevice& device, const Pipeline& pipeline, const PipelineSetting& setting) {
    require_features(device.features(), pipeline);
    const auto stages = shader_stages(device, pipeline);
    const VertexInput vertex_input(pipeline.buffers);
    const auto vertices = vertex_input.state();
    const auto assembly = assembly_state(pipeline.primitive);
    const auto tessellation = tessellation_state(pipeline.program.control.shader);
    const auto raster = raster_state(pipeline.primitive, pipeline.depth_stencil.bias);
    const auto multisample = multisample_state(pipeline.multisample);
    const auto depth_stencil = depth_stencil_state(pipeline.depth_stencil);
    std::vector<VkPipelineColorBlendAttachmentState> targets(pipeline.targets.size());
    std::ranges::transform(pipeline.targets, targets.begin(), target_state);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = count(targets),
                                                    .pAttachments = targets.data()};
    return device.create(create_one_pipeline, vkDestroyPipeline,
                         {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                          .stageCount = count(stages),
                          .pStages = stages.data(),
                          .pVertexInputState = &vertices,
                          .pInputAssemblyState = &assembly,
                          .pTessellationState = pipeline.program.control.shader ? &tessellation : nullptr,
                          .pViewportState = &one_viewport,
                          .pRasterizationState = &raster,
                          .pMultisampleState = &multisample,
                          .pDepthStencilState = &depth_stencil,
                          .pColorBlendState = &blend,
                          .pDynamicState = &dynamic_state,
                          .layout = setting.layout,
                          .renderPass = setting.pass,
                          .subpass = setting.subpass});
}

}  // namespace tessera::bench::vulkan
