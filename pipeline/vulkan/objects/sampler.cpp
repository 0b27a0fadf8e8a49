#include "pipeline/vulkan/objects/sampler.hpp"

#include "pipeline/vulkan/objects/enums.hpp"

namespace tessera::vulkan {

namespace {

AddressMode address_mode_of(VkSamplerAddressMode mode) {
    using enum AddressMode;
    return std::array{Repeat, MirrorRepeat, ClampToEdge, ClampToBorder, MirrorClampToEdge}.at(mode);
}

/// Vulkan has each twice, for floats and for integers. It is unspecified unless an address mode uses it.
BorderColor border_of(VkBorderColor color) {
    return uint32_t(color) <= VK_BORDER_COLOR_INT_OPAQUE_WHITE ? BorderColor(color / 2) : BorderColor{};
}

}  // namespace

Sampler::Sampler(const VkSamplerCreateInfo& info)
    : state{.address_u = address_mode_of(info.addressModeU),
            .address_v = address_mode_of(info.addressModeV),
            .address_w = address_mode_of(info.addressModeW),
            .mag_filter = convert(info.magFilter),
            .min_filter = convert(info.minFilter),
            .mipmap_filter = convert(info.mipmapMode),
            .lod_min = info.minLod,
            .lod_max = info.maxLod,
            .lod_bias = info.mipLodBias,
            .compare = info.compareEnable ? std::optional(convert(info.compareOp)) : std::nullopt,
            .max_anisotropy =
                info.anisotropyEnable ? uint32_t(std::clamp<float>(info.maxAnisotropy, 1, limits::anisotropy)) : 1,
            .border = border_of(info.borderColor),
            .unnormalized_coordinates = info.unnormalizedCoordinates != VK_FALSE} {}

VkResult create_sampler(VkDevice device, const VkSamplerCreateInfo* info, const VkAllocationCallbacks* callbacks,
                        VkSampler* sampler) {
    return device->create(callbacks, sampler, *info);
}

void destroy_sampler(VkDevice, VkSampler sampler, const VkAllocationCallbacks*) { destroy_object(sampler); }

VkResult create_sampler_ycbcr_conversion(VkDevice, const VkSamplerYcbcrConversionCreateInfo*,
                                         const VkAllocationCallbacks*, VkSamplerYcbcrConversion*) {
    refuse("vkCreateSamplerYcbcrConversion: the feature samplerYcbcrConversion is not supported");
}

/// Only a null handle can come here.
void destroy_sampler_ycbcr_conversion(VkDevice, VkSamplerYcbcrConversion, const VkAllocationCallbacks*) {}

}  // namespace tessera::vulkan
