#pragma once

#include "pipeline/spirv/cache/disk_cache.hpp"
#include "pipeline/spirv/cache/memory_cache.hpp"
#include "pipeline/vulkan/device/queue.hpp"

namespace tessera::vulkan {

class Device : public Dispatchable, public Parent {
public:
    Device(const VkDeviceCreateInfo& info, const VkAllocationCallbacks* callbacks);

    [[nodiscard]] bool has_enabled(std::string_view extension) const {
        return std::ranges::count(extensions_, extension) > 0;
    }

    const Isa isa;
    const executor::Kernels& kernels;
    /// What a descriptor holds until it is written, so that a shader that reads it does no harm.
    SampledImage blank_image;
    const SamplerState blank_sampler;

    /// Pipelines often share a stage, whether or not the program gives them a cache.
    spirv::MemoryCache recent_shaders{size_t{32} << 20};
    spirv::DiskCache saved_shaders{spirv::DiskCache::default_folder()};

    VkQueue_T queue;

private:
    std::vector<std::string_view> extensions_;
    uint32_t blank_texel_ = 0;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkDevice, Device);
