// The enumerations that the core numbers as Vulkan does.
#pragma once

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

/// Defines convert(), which refuses the values of extensions.
#define TESSERA_NUMBERED_ALIKE(Theirs, their_last, our_last)                              \
    inline decltype(our_last) convert(Theirs value) {                                     \
        static_assert(int(their_last) == int(our_last));                                  \
        if (uint32_t(value) > (their_last))                                               \
            refuse("{} {} belongs to no extension that is offered", #Theirs, int(value)); \
        return decltype(our_last)(value);                                                 \
    }

TESSERA_NUMBERED_ALIKE(VkBlendFactor, VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA, BlendFactor::OneMinusSrc1Alpha)
TESSERA_NUMBERED_ALIKE(VkBlendOp, VK_BLEND_OP_MAX, BlendOp::Max)
TESSERA_NUMBERED_ALIKE(VkCompareOp, VK_COMPARE_OP_ALWAYS, Compare::Always)
TESSERA_NUMBERED_ALIKE(VkCullModeFlagBits, VK_CULL_MODE_FRONT_AND_BACK, CullMode::FrontAndBack)
TESSERA_NUMBERED_ALIKE(VkFilter, VK_FILTER_LINEAR, Filter::Linear)
TESSERA_NUMBERED_ALIKE(VkFrontFace, VK_FRONT_FACE_CLOCKWISE, FrontFace::Cw)
TESSERA_NUMBERED_ALIKE(VkIndexType, VK_INDEX_TYPE_UINT32, IndexFormat::Uint32)
TESSERA_NUMBERED_ALIKE(VkPolygonMode, VK_POLYGON_MODE_POINT, PolygonMode::Point)
TESSERA_NUMBERED_ALIKE(VkPrimitiveTopology, VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, Topology::PatchList)
TESSERA_NUMBERED_ALIKE(VkProvokingVertexModeEXT, VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT, ProvokingVertex::Last)
TESSERA_NUMBERED_ALIKE(VkSamplerMipmapMode, VK_SAMPLER_MIPMAP_MODE_LINEAR, Filter::Linear)
TESSERA_NUMBERED_ALIKE(VkStencilOp, VK_STENCIL_OP_DECREMENT_AND_WRAP, StencilOp::DecrementWrap)
TESSERA_NUMBERED_ALIKE(VkVertexInputRate, VK_VERTEX_INPUT_RATE_INSTANCE, StepMode::Instance)
#undef TESSERA_NUMBERED_ALIKE

}  // namespace tessera::vulkan
