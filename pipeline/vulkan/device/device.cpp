#include "pipeline/vulkan/device/device.hpp"

#include <charconv>
#include <cstdlib>

#include "pipeline/api/isa_choice.hpp"
#include "pipeline/vulkan/device/features.hpp"
#include "pipeline/vulkan/device/instance.hpp"

namespace tessera::vulkan {

namespace {

/// Vulkan has no way to ask for a number of threads, so the environment does.
unsigned chosen_threads() {
    const char* const variable = std::getenv("TESSERA_THREADS");
    const std::string_view text = variable != nullptr && *variable != '\0' ? variable : "0";
    unsigned threads = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), threads);
    if (error != std::errc() || end != text.end() || threads > executor::Workers::most_threads) {
        refuse("TESSERA_THREADS is {}, but must be a number up to {}; unset it for one thread on each CPU",
               detail::quote(text), executor::Workers::most_threads);
    }
    return threads;
}

}  // namespace

Device::Device(const VkDeviceCreateInfo& info, const VkAllocationCallbacks* callbacks)
    : Parent(callbacks),
      isa(detail::choose_isa({})),
      kernels(executor::kernels_for(isa)),
      queue(isa, chosen_threads()),
      extensions_(choose_extensions(device_extensions, {info.ppEnabledExtensionNames, info.enabledExtensionCount})) {
    check_features(info);
    blank_image.texels = reinterpret_cast<const std::byte*>(&blank_texel_);
    blank_image.format = Format::R32Uint;
    kernels.prepare_sampling(blank_image);
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* given,
                       VkDevice* device) {
    try {
        return physical->instance.create(given, device, *info, physical->instance.callbacks(given));
    } catch (const Error&) {
        result_of_exception();
        return VK_ERROR_INITIALIZATION_FAILED;
    }
}

void destroy_device(VkDevice device, const VkAllocationCallbacks*) { destroy_object(device); }

void get_device_queue(VkDevice device, uint32_t, uint32_t, VkQueue* queue) { *queue = &device->queue; }

void get_device_queue2(VkDevice device, const VkDeviceQueueInfo2* info, VkQueue* queue) {
    *queue = info->flags == 0 ? &device->queue : nullptr;
}

VkResult device_wait_idle(VkDevice device) { return device->queue.wait_idle(); }

void get_device_group_peer_memory_features(VkDevice, uint32_t, uint32_t, uint32_t, VkPeerMemoryFeatureFlags* features) {
    *features = VK_PEER_MEMORY_FEATURE_COPY_SRC_BIT | VK_PEER_MEMORY_FEATURE_COPY_DST_BIT |
                VK_PEER_MEMORY_FEATURE_GENERIC_SRC_BIT | VK_PEER_MEMORY_FEATURE_GENERIC_DST_BIT;
}

}  // namespace tessera::vulkan
