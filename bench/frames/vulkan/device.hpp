// A Vulkan device with one queue, which owns every object that is made through it.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace tessera::bench::vulkan {

/// Throws std::runtime_error unless `result` is a success.
void check(VkResult result, std::string_view activity);
/// Throws Unsupported, which names `feature`, unless it is `present`.
void require(bool present, std::string_view feature);

/// The length of a list, as Vulkan takes it.
uint32_t count(const auto& list) { return uint32_t(list.size()); }

/// A driver's first device.
struct Adapter {
    std::shared_ptr<VkInstance_T> instance;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
};

struct HostBuffer {
    VkBuffer handle = VK_NULL_HANDLE;
    uint8_t* bytes = nullptr;
    size_t size = 0;
};

class LogicalDevice {
public:
    explicit LogicalDevice(Adapter adapter);
    LogicalDevice(const LogicalDevice&) = delete;
    LogicalDevice& operator=(const LogicalDevice&) = delete;
    ~LogicalDevice();

    [[nodiscard]] VkDevice handle() const { return device_.get(); }
    [[nodiscard]] VkPhysicalDevice physical() const { return adapter_.physical; }
    [[nodiscard]] const VkPhysicalDeviceFeatures& features() const { return features_; }

    template <class Info, class Handle>
    Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                  void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle object{};
        check(make(handle(), &info, nullptr, &object), "making an object");
        destroyers_.emplace_back([=, device = handle()] { destroy(device, object, nullptr); });
        return object;
    }
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);
    /// For any use, and mapped.
    HostBuffer create_buffer(size_t size);

    /// Records commands afresh, submits them and waits until they are finished.
    void run(const std::function<void(VkCommandBuffer)>& record) const;

private:
    Adapter adapter_;
    VkPhysicalDeviceFeatures features_{};
    std::shared_ptr<VkDevice_T> device_;
    std::vector<std::function<void()>> destroyers_;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

/// Makes all that was written before it visible to all that comes after, the host included.
void full_barrier(VkCommandBuffer commands);

}  // namespace tessera::bench::vulkan
