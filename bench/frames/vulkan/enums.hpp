// Vulkan's names for Tessera's formats and states.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <tessera/core/state.hpp>

namespace tessera::bench::vulkan {

// Most of Tessera's enumerations are in Vulkan's order, and are simply cast.
static_assert(int(Topology::PatchList) == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST);
static_assert(int(IndexFormat::Uint32) == VK_INDEX_TYPE_UINT32);
static_assert(int(StepMode::Instance) == VK_VERTEX_INPUT_RATE_INSTANCE);
static_assert(int(FrontFace::Cw) == VK_FRONT_FACE_CLOCKWISE);
static_assert(int(CullMode::Back) == VK_CULL_MODE_BACK_BIT);
static_assert(int(PolygonMode::Point) == VK_POLYGON_MODE_POINT);
static_assert(int(Compare::GreaterEqual) == VK_COMPARE_OP_GREATER_OR_EQUAL);
static_assert(int(StencilOp::DecrementWrap) == VK_STENCIL_OP_DECREMENT_AND_WRAP);
static_assert(int(BlendFactor::OneMinusSrc1Alpha) == VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA);
static_assert(int(BlendOp::Max) == VK_BLEND_OP_MAX);
static_assert(int(ColorWrite::Alpha) == VK_COLOR_COMPONENT_A_BIT);
static_assert(int(Filter::Linear) == VK_FILTER_LINEAR && int(Filter::Linear) == VK_SAMPLER_MIPMAP_MODE_LINEAR);

constexpr VkFormat to_vulkan(Format format) {
    // clang-format off
    constexpr std::array formats{
        VK_FORMAT_UNDEFINED,
        VK_FORMAT_R8_UNORM, VK_FORMAT_R8_SNORM, VK_FORMAT_R8_UINT, VK_FORMAT_R8_SINT,
        VK_FORMAT_R8G8_UNORM, VK_FORMAT_R8G8_SNORM, VK_FORMAT_R8G8_UINT, VK_FORMAT_R8G8_SINT,
        VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_SNORM, VK_FORMAT_R8G8B8A8_UINT,
        VK_FORMAT_R8G8B8A8_SINT, VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB,
        VK_FORMAT_R16_UNORM, VK_FORMAT_R16_SNORM, VK_FORMAT_R16_UINT, VK_FORMAT_R16_SINT, VK_FORMAT_R16_SFLOAT,
        VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16_SNORM, VK_FORMAT_R16G16_UINT, VK_FORMAT_R16G16_SINT,
        VK_FORMAT_R16G16_SFLOAT,
        VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_R16G16B16A16_SNORM, VK_FORMAT_R16G16B16A16_UINT,
        VK_FORMAT_R16G16B16A16_SINT, VK_FORMAT_R16G16B16A16_SFLOAT,
        VK_FORMAT_R32_UINT, VK_FORMAT_R32_SINT, VK_FORMAT_R32_SFLOAT,
        VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32_SFLOAT,
        VK_FORMAT_R32G32B32_UINT, VK_FORMAT_R32G32B32_SINT, VK_FORMAT_R32G32B32_SFLOAT,
        VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_R32G32B32A32_SINT, VK_FORMAT_R32G32B32A32_SFLOAT,
        VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_A2B10G10R10_UINT_PACK32, VK_FORMAT_B10G11R11_UFLOAT_PACK32,
        VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
        VK_FORMAT_R5G6B5_UNORM_PACK16, VK_FORMAT_A1R5G5B5_UNORM_PACK16, VK_FORMAT_B4G4R4A4_UNORM_PACK16,
        VK_FORMAT_D16_UNORM, VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT};
    // clang-format on
    static_assert(formats.size() == size_t(Format::Bc1RgbUnorm), "frames hold no compressed textures");
    return formats.at(size_t(format));
}

constexpr VkSamplerAddressMode to_vulkan(AddressMode mode) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                               VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE};
    return modes.at(size_t(mode));
}

constexpr VkBorderColor to_vulkan(BorderColor color) {
    constexpr std::array colors{VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK, VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK,
                                VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    return colors.at(size_t(color));
}

constexpr VkImageViewType to_vulkan(ViewDimension dimension) {
    constexpr std::array types{VK_IMAGE_VIEW_TYPE_1D,   VK_IMAGE_VIEW_TYPE_2D,         VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                               VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, VK_IMAGE_VIEW_TYPE_3D};
    return types.at(size_t(dimension));
}

constexpr VkImageAspectFlags aspects_of(Format format, Aspect aspect = Aspect::All) {
    const FormatInfo& info = format_info(format);
    if (!info.depth) return VK_IMAGE_ASPECT_COLOR_BIT;
    if (aspect == Aspect::Stencil) return VK_IMAGE_ASPECT_STENCIL_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | (info.stencil && aspect == Aspect::All ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

}  // namespace tessera::bench::vulkan
