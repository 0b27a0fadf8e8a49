#include "pipeline/vulkan/objects/pipeline_cache.hpp"

#include "pipeline/vulkan/device/properties.hpp"

namespace tessera::vulkan {

namespace {

/// Saved data starts with this, and is taken back only if it does.
std::string cache_header() {
    const VkPhysicalDeviceProperties& device = device_properties();
    VkPipelineCacheHeaderVersionOne header{sizeof header, VK_PIPELINE_CACHE_HEADER_VERSION_ONE, device.vendorID,
                                           device.deviceID};
    std::ranges::copy(device.pipelineCacheUUID, header.pipelineCacheUUID);
    return {reinterpret_cast<const char*>(&header), sizeof header};
}

}  // namespace

PipelineCache::PipelineCache(const VkPipelineCacheCreateInfo& info) {
    const std::string_view saved(static_cast<const char*>(info.pInitialData), info.initialDataSize);
    if (const std::string header = cache_header(); saved.starts_with(header)) {
        entries.restore(saved.substr(header.size()));
    }
}

VkResult create_pipeline_cache(VkDevice device, const VkPipelineCacheCreateInfo* info,
                               const VkAllocationCallbacks* callbacks, VkPipelineCache* cache) {
    return device->create(callbacks, cache, *info);
}

void destroy_pipeline_cache(VkDevice, VkPipelineCache cache, const VkAllocationCallbacks*) { destroy_object(cache); }

VkResult get_pipeline_cache_data(VkDevice, VkPipelineCache cache, size_t* size, void* data) {
    const std::string header = cache_header();
    const size_t whole = header.size() + cache->entries.saved_size(), room = *size;
    if (data == nullptr) {
        *size = whole;
        return VK_SUCCESS;
    }
    const std::string saved = room < header.size() ? "" : header + cache->entries.save(room - header.size());
    *size = saved.copy(static_cast<char*>(data), room);
    return *size < whole ? VK_INCOMPLETE : VK_SUCCESS;
}

VkResult merge_pipeline_caches(VkDevice, VkPipelineCache cache, uint32_t count, const VkPipelineCache* sources) {
    for (VkPipelineCache source : std::span(sources, count)) cache->entries.restore(source->entries.save());
    return VK_SUCCESS;
}

}  // namespace tessera::vulkan
