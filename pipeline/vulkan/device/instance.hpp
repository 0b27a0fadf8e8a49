#pragma once

#include "pipeline/vulkan/object.hpp"

namespace tessera::vulkan {

inline constexpr uint32_t api_version = VK_API_VERSION_1_1;

/// The CPU that the process runs on.
struct PhysicalDevice : Dispatchable {
    explicit PhysicalDevice(const Parent& its_instance) : instance(its_instance) {}

    const Parent& instance;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkPhysicalDevice, PhysicalDevice);

namespace tessera::vulkan {

struct Instance : Dispatchable, Parent {
    using Parent::Parent;

    VkPhysicalDevice_T physical_device{*this};
};

/// The entries of `offered` that are named. Throws if one is missing.
std::vector<std::string_view> choose_extensions(std::span<const VkExtensionProperties> offered,
                                                std::span<const char* const> names);

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkInstance, Instance);
