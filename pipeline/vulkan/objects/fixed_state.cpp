#include "pipeline/vulkan/objects/fixed_state.hpp"

#include "pipeline/vulkan/device/formats.hpp"
#include "pipeline/vulkan/objects/enums.hpp"

namespace tessera::vulkan {

namespace {

StencilFace stencil_face_of(const VkStencilOpState& face) {
    return {convert(face.compareOp), convert(face.failOp),      convert(face.depthFailOp),
            convert(face.passOp),    uint8_t(face.compareMask), uint8_t(face.writeMask)};
}

bool can_write(const StencilFace& face) {
    return face.fail_op != StencilOp::Keep || face.depth_fail_op != StencilOp::Keep || face.pass_op != StencilOp::Keep;
}

BlendState blend_of(const VkPipelineColorBlendAttachmentState& target) {
    return {{convert(target.srcColorBlendFactor), convert(target.dstColorBlendFactor), convert(target.colorBlendOp)},
            {convert(target.srcAlphaBlendFactor), convert(target.dstAlphaBlendFactor), convert(target.alphaBlendOp)}};
}

}  // namespace

/// A pointer to state that has no effect may dangle, so each is followed only where the specification allows.
FixedState::FixedState(const VkGraphicsPipelineCreateInfo& info) {
    for (uint32_t i = 0; info.pDynamicState != nullptr && i < info.pDynamicState->dynamicStateCount; ++i) {
        const auto dynamic = size_t(info.pDynamicState->pDynamicStates[i]);
        if (dynamic == VK_DYNAMIC_STATE_LINE_STIPPLE_EXT) continue;
        if (dynamic >= dynamic_.size()) refuse("dynamic state {} belongs to no extension that is offered", dynamic);
        dynamic_.set(dynamic);
    }
    read_vertex_input(*info.pVertexInputState);
    state_.subpass = info.subpass;
    state_.primitive.topology = convert(info.pInputAssemblyState->topology);
    state_.primitive.primitive_restart = info.pInputAssemblyState->primitiveRestartEnable;
    state_.restarts_lists = true;
    if (state_.primitive.topology == Topology::PatchList) read_tessellation(*info.pTessellationState);
    read_rasterization(*info.pRasterizationState);
    if (state_.primitive.rasterizer_discard) return;

    const RenderPass& pass = *info.renderPass;
    const Subpass& subpass = pass.subpasses.at(info.subpass);
    read_viewport(*info.pViewportState);
    read_multisample(*info.pMultisampleState);
    if (subpass.depth != VK_ATTACHMENT_UNUSED) read_depth_stencil(*info.pDepthStencilState, pass.format(subpass.depth));
    if (!subpass.colors.empty()) read_blending(*info.pColorBlendState, pass);
}

void FixedState::read_vertex_input(const VkPipelineVertexInputStateCreateInfo& input) {
    for (const auto& given : std::span(input.pVertexBindingDescriptions, input.vertexBindingDescriptionCount)) {
        if (given.binding >= limits::vertex_buffers) {
            refuse("vertex binding {} is used, but there are {}", given.binding, limits::vertex_buffers);
        }
        streams.resize(std::max<size_t>(streams.size(), given.binding + 1));
        streams[given.binding] = {given.stride, convert(given.inputRate)};
    }
    for (const auto& given : std::span(input.pVertexAttributeDescriptions, input.vertexAttributeDescriptionCount)) {
        elements.push_back({given.location, given.binding, given.offset, format_of(given.format)});
    }
}

void FixedState::read_tessellation(const VkPipelineTessellationStateCreateInfo& tessellation) {
    patch_points = tessellation.patchControlPoints;
    if (const auto* const origin = find_in_chain<const VkPipelineTessellationDomainOriginStateCreateInfo>(
            tessellation.pNext, VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO)) {
        domain_origin_at_top = origin->domainOrigin == VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT;
    }
}

void FixedState::read_rasterization(const VkPipelineRasterizationStateCreateInfo& raster) {
    PrimitiveState& primitive = state_.primitive;
    primitive.front_face = convert(raster.frontFace);
    primitive.cull_mode = convert(VkCullModeFlagBits(raster.cullMode));
    primitive.polygon_mode = convert(raster.polygonMode);
    primitive.depth_clamp = raster.depthClampEnable;
    primitive.line_width = raster.lineWidth;
    primitive.rasterizer_discard = raster.rasterizerDiscardEnable;
    if (const auto* const provoking = find_in_chain<const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT>(
            raster.pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT)) {
        primitive.provoking_vertex = convert(provoking->provokingVertexMode);
    }
    if (const auto* const lines = find_in_chain<const VkPipelineRasterizationLineStateCreateInfoEXT>(
            raster.pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT)) {
        state_.bresenham_lines = lines->lineRasterizationMode == VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT;
    }
    if (raster.depthBiasEnable) {
        state_.depth_stencil.bias = {raster.depthBiasConstantFactor, raster.depthBiasSlopeFactor,
                                     raster.depthBiasClamp};
    } else {
        dynamic_.reset(VK_DYNAMIC_STATE_DEPTH_BIAS);
    }
}

void FixedState::read_viewport(const VkPipelineViewportStateCreateInfo& viewport) {
    if (!dynamic_[VK_DYNAMIC_STATE_VIEWPORT]) state_.viewport = viewport_of(*viewport.pViewports);
    if (!dynamic_[VK_DYNAMIC_STATE_SCISSOR]) state_.scissor = rect_of(*viewport.pScissors);
    const auto* const control = find_in_chain<const VkPipelineViewportDepthClipControlCreateInfoEXT>(
        viewport.pNext, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT);
    if (control != nullptr && control->negativeOneToOne) state_.primitive.depth_range = DepthRange::NegativeOneToOne;
}

void FixedState::read_multisample(const VkPipelineMultisampleStateCreateInfo& multisample) {
    const uint32_t samples = multisample.rasterizationSamples;
    state_.multisample = {samples, multisample.pSampleMask != nullptr ? *multisample.pSampleMask : ~0U,
                          multisample.alphaToCoverageEnable != VK_FALSE};
    shades_each_sample = multisample.sampleShadingEnable && multisample.minSampleShading * float(samples) > 1;
}

void FixedState::read_depth_stencil(const VkPipelineDepthStencilStateCreateInfo& tests, Format format) {
    DepthStencilState& own = state_.depth_stencil;
    own.format = format;
    own.depth_write = tests.depthTestEnable && tests.depthWriteEnable;
    own.depth_compare = tests.depthTestEnable ? convert(tests.depthCompareOp) : Compare::Always;
    uses |=
        use_if(own.depth_compare != Compare::Always, TestsDepth) | use_if(own.depth_write, TestsDepth | WritesDepth);
    if (!tests.stencilTestEnable) return;
    own.stencil_front = stencil_face_of(tests.front);
    own.stencil_back = stencil_face_of(tests.back);
    state_.stencil_reference = {uint8_t(tests.front.reference), uint8_t(tests.back.reference)};
    uses |= TestsStencil | use_if(can_write(own.stencil_front) || can_write(own.stencil_back), WritesStencil);
}

void FixedState::read_blending(const VkPipelineColorBlendStateCreateInfo& blending, const RenderPass& pass) {
    const std::vector<uint32_t>& colors = pass.subpasses[state_.subpass].colors;
    for (size_t i = 0; i < std::min({colors.size(), size_t{blending.attachmentCount}, state_.targets.size()}); ++i) {
        const VkPipelineColorBlendAttachmentState& target = blending.pAttachments[i];
        state_.targets[i] = {pass.format(colors[i]),
                             target.blendEnable ? std::optional(blend_of(target)) : std::nullopt,
                             ColorWrite(target.colorWriteMask)};
    }
    std::ranges::copy(blending.blendConstants, state_.blend_constant.begin());
}

executor::DrawState FixedState::merged_with(const executor::DrawState& set) const {
    executor::DrawState state = state_;
    if (dynamic_[VK_DYNAMIC_STATE_VIEWPORT]) state.viewport = set.viewport;
    if (dynamic_[VK_DYNAMIC_STATE_SCISSOR]) state.scissor = set.scissor;
    if (dynamic_[VK_DYNAMIC_STATE_LINE_WIDTH]) state.primitive.line_width = set.primitive.line_width;
    if (dynamic_[VK_DYNAMIC_STATE_DEPTH_BIAS]) state.depth_stencil.bias = set.depth_stencil.bias;
    if (dynamic_[VK_DYNAMIC_STATE_BLEND_CONSTANTS]) state.blend_constant = set.blend_constant;
    if (dynamic_[VK_DYNAMIC_STATE_STENCIL_REFERENCE]) state.stencil_reference = set.stencil_reference;
    for (const auto side : {&DepthStencilState::stencil_front, &DepthStencilState::stencil_back}) {
        StencilFace& face = state.depth_stencil.*side;
        if (dynamic_[VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK]) face.read_mask = (set.depth_stencil.*side).read_mask;
        if (dynamic_[VK_DYNAMIC_STATE_STENCIL_WRITE_MASK]) face.write_mask = (set.depth_stencil.*side).write_mask;
    }
    return state;
}

}  // namespace tessera::vulkan
