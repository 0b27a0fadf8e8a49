// How the loader finds the driver's commands, and where their exceptions stop.
#include <vulkan/vk_icd.h>

#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

/// What a command is called on.
enum class Level : uint8_t { Instance, PhysicalDevice, Device };

template <auto Function>
struct Guarded;

template <class Result, class First, class... Rest, Result (*Function)(First, Rest...)>
struct Guarded<Function> {
    template <class... Handles>
    static constexpr bool called_on = (std::is_same_v<First, Handles> || ...);
    static constexpr Level level = called_on<VkDevice, VkQueue, VkCommandBuffer> ? Level::Device
                                   : called_on<VkPhysicalDevice>                 ? Level::PhysicalDevice
                                                                                 : Level::Instance;

    static Result call(First first, Rest... rest) noexcept {
        // What follows a command that failed would only fail because of it.
        if constexpr (called_on<VkCommandBuffer> && std::is_void_v<Result>) {
            if (first->failure != VK_SUCCESS) return;
        }
        try {
            return Function(first, rest...);
        } catch (...) {
            const VkResult result = result_of_exception();
            if constexpr (std::is_same_v<Result, VkResult>) {
                return result;
            } else {
                if constexpr (called_on<VkCommandBuffer>) first->failure = result;
                return Result();
            }
        }
    }
};

struct EntryPoint {
    std::string_view name;
    PFN_vkVoidFunction function;
    Level level;
    std::string_view extension;
};

const EntryPoint* find_entry_point(std::string_view name) {
#define TESSERA_ENTRY_POINT(name, function, extension) \
    {name, reinterpret_cast<PFN_vkVoidFunction>(Guarded<function>::call), Guarded<function>::level, extension},
    static const EntryPoint entry_points[]{TESSERA_EACH_COMMAND(TESSERA_ENTRY_POINT)};
#undef TESSERA_ENTRY_POINT
    const EntryPoint* const found = std::ranges::find(entry_points, name, &EntryPoint::name);
    return found != std::end(entry_points) ? found : nullptr;
}

PFN_vkVoidFunction get_physical_device_proc_addr(const char* name) {
    const EntryPoint* const found = find_entry_point(name);
    return found != nullptr && found->level == Level::PhysicalDevice ? found->function : nullptr;
}

}  // namespace

/// The loader hides the commands of instance extensions that are not enabled.
PFN_vkVoidFunction get_instance_proc_addr(VkInstance /*instance*/, const char* name) {
    const EntryPoint* const found = find_entry_point(name);
    return found != nullptr ? found->function : nullptr;
}

PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char* name) {
    const EntryPoint* const found = find_entry_point(name);
    const bool offered = found != nullptr && found->level == Level::Device &&
                         (found->extension.empty() || device->has_enabled(found->extension));
    return offered ? found->function : nullptr;
}

}  // namespace tessera::vulkan

// NOLINTBEGIN(readability-identifier-naming): the loader chooses these names.
extern "C" {

/// From version 5 on, the loader leaves it to the driver to accept any apiVersion, and the driver owns its surfaces.
VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
    constexpr uint32_t oldest = 3, newest = 5;
    if (*version < oldest) return VK_ERROR_INCOMPATIBLE_DRIVER;
    *version = std::min(*version, newest);
    return VK_SUCCESS;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
    return tessera::vulkan::get_instance_proc_addr(instance, name);
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance /*instance*/, const char* name) {
    return tessera::vulkan::get_physical_device_proc_addr(name);
}
}
// NOLINTEND(readability-identifier-naming)
