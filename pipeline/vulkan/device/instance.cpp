#include "pipeline/vulkan/device/instance.hpp"

namespace tessera::vulkan {

std::vector<std::string_view> choose_extensions(std::span<const VkExtensionProperties> offered,
                                                std::span<const char* const> names) {
    std::vector<std::string_view> chosen;
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(offered, name, &VkExtensionProperties::extensionName);
        if (found == offered.end()) throw Failure{VK_ERROR_EXTENSION_NOT_PRESENT};
        chosen.emplace_back(found->extensionName);
    }
    return chosen;
}

VkResult enumerate_instance_version(uint32_t* version) {
    *version = api_version;
    return VK_SUCCESS;
}

VkResult enumerate_instance_extension_properties(const char* layer, uint32_t* count, VkExtensionProperties* out) {
    return layer != nullptr ? VK_ERROR_LAYER_NOT_PRESENT : enumerate(instance_extensions, count, out);
}

VkResult enumerate_device_extension_properties(VkPhysicalDevice, const char* layer, uint32_t* count,
                                               VkExtensionProperties* out) {
    return layer != nullptr ? VK_ERROR_LAYER_NOT_PRESENT : enumerate(device_extensions, count, out);
}

VkResult enumerate_instance_layer_properties(uint32_t* count, VkLayerProperties*) {
    *count = 0;
    return VK_SUCCESS;
}

VkResult enumerate_device_layer_properties(VkPhysicalDevice, uint32_t* count, VkLayerProperties* out) {
    return enumerate_instance_layer_properties(count, out);
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                         VkInstance* instance) {
    choose_extensions(instance_extensions, {info->ppEnabledExtensionNames, info->enabledExtensionCount});
    return create_object(callbacks, instance, callbacks);
}

void destroy_instance(VkInstance instance, const VkAllocationCallbacks*) { destroy_object(instance); }

VkResult enumerate_physical_devices(VkInstance instance, uint32_t* count, VkPhysicalDevice* out) {
    return enumerate(std::array{&instance->physical_device}, count, out);
}

VkResult enumerate_physical_device_groups(VkInstance instance, uint32_t* count, VkPhysicalDeviceGroupProperties* out) {
    return enumerate(std::array{&instance->physical_device}, count, out, [](auto& group, VkPhysicalDevice device) {
        group = {group.sType, group.pNext, 1, {device}, VK_FALSE};
    });
}

}  // namespace tessera::vulkan
