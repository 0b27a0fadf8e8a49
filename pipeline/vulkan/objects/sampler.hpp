#pragma once

#include "pipeline/vulkan/device/device.hpp"

namespace tessera::vulkan {

struct Sampler {
    explicit Sampler(const VkSamplerCreateInfo& info);

    SamplerState state;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkSampler, Sampler);
