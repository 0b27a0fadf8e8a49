// A Vulkan device under the validation layer, with a command buffer that is always recording. It destroys what is made
// through it. VK_DRIVER_FILES may name another driver than this build's.
#pragma once

#include <doctest/doctest.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

/// A command of a device extension.
#define EXTENSION(name) reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(device, #name))

template <class Number>
struct doctest::StringMaker<std::vector<Number>> {
    static String convert(const std::vector<Number>& numbers) {
        std::string text;
        for (size_t i = 0; i < numbers.size() && i < 256; ++i) text += " " + std::to_string(numbers[i]);
        return ("{" + text + " }").c_str();
    }
};

namespace tessera::test {

using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint32_t>;
using Floats = std::vector<float>;

uint32_t count_of(const auto& range) { return uint32_t(std::size(range)); }

template <class Number = uint32_t>
std::vector<Number> counting(size_t count, size_t first = 0) {
    std::vector<Number> numbers(count);
    for (size_t i = 0; i < count; ++i) numbers[i] = Number(first + i);
    return numbers;
}

/// Makes a query twice: for the count, and then for the elements.
template <class Element>
std::vector<Element> list(auto query, auto... arguments) {
    uint32_t count = 0;
    query(arguments..., &count, nullptr);
    std::vector<Element> elements(count);
    query(arguments..., &count, elements.data());
    return elements;
}

struct VulkanError : std::runtime_error {
    explicit VulkanError(VkResult code) : std::runtime_error("VkResult " + std::to_string(code)), result(code) {}
    VkResult result;
};

/// Throws unless the result is VK_SUCCESS.
void must(VkResult result);

/// The manifest of the driver under test.
std::string driver_manifest();
/// Whether that is Tessera's. Tests of what Vulkan leaves open and Tessera promises are skipped on other drivers.
bool on_tessera();

/// The caller destroys it.
VkInstance create_instance(const VkAllocationCallbacks* callbacks = nullptr);

template <class Handle>
struct Kind;

#define KIND(Name, TYPE)                                                                \
    template <>                                                                         \
    struct Kind<Vk##Name> {                                                             \
        using Info = Vk##Name##CreateInfo;                                              \
        static constexpr VkStructureType type = VK_STRUCTURE_TYPE_##TYPE##_CREATE_INFO; \
        static constexpr auto create = vkCreate##Name;                                  \
        static constexpr auto destroy = vkDestroy##Name;                                \
    }
KIND(Buffer, BUFFER);
KIND(BufferView, BUFFER_VIEW);
KIND(CommandPool, COMMAND_POOL);
KIND(DescriptorPool, DESCRIPTOR_POOL);
KIND(DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT);
KIND(DescriptorUpdateTemplate, DESCRIPTOR_UPDATE_TEMPLATE);
KIND(Event, EVENT);
KIND(Fence, FENCE);
KIND(Framebuffer, FRAMEBUFFER);
KIND(Image, IMAGE);
KIND(ImageView, IMAGE_VIEW);
KIND(PipelineCache, PIPELINE_CACHE);
KIND(PipelineLayout, PIPELINE_LAYOUT);
KIND(QueryPool, QUERY_POOL);
KIND(RenderPass, RENDER_PASS);
KIND(Sampler, SAMPLER);
KIND(Semaphore, SEMAPHORE);
KIND(ShaderModule, SHADER_MODULE);
#undef KIND

struct DeviceOptions {
    bool validate = true;
    const VkAllocationCallbacks* callbacks = nullptr;  ///< For the device and for every object.
    VkPhysicalDevice physical = nullptr;               ///< By default, that of an instance which all tests share.
};

class Device {
public:
    /// Enables every feature and extension that the tests use and the driver has.
    explicit Device(const DeviceOptions& options = {});

    template <class Handle>
    Handle create(typename Kind<Handle>::Info info = {}) {
        info.sType = Kind<Handle>::type;
        Handle handle = nullptr;
        must(Kind<Handle>::create(device, &info, callbacks, &handle));
        return own(handle, Kind<Handle>::destroy);
    }
    template <class Handle>
    Handle own(Handle handle, void (*destructor)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        owned_.all.push_back({handle, [=, this] { destructor(device, handle, callbacks); }});
        return handle;
    }
    /// Destroys an object ahead of its time.
    void destroy(const void* handle);

    /// A new command buffer, already begun. It is secondary if it inherits.
    VkCommandBuffer begin(VkCommandBufferUsageFlags flags = 0,
                          const VkCommandBufferInheritanceInfo* inherited = nullptr,
                          VkCommandPool from = nullptr) const;
    /// Points `cmd` at a new command buffer while `commands` runs, and ends it.
    VkCommandBuffer record(const std::function<void()>& commands, VkCommandBufferUsageFlags flags = 0,
                           const VkCommandBufferInheritanceInfo* inherited = nullptr);
    void submit(const std::vector<VkCommandBuffer>& buffers, VkFence fence = nullptr) const;
    /// Runs what `cmd` holds, waits for it, and begins it anew.
    void finish();
    /// Orders everything before it with everything after it, the host included. Not for use in a render pass.
    void barrier() const;

    const VkAllocationCallbacks* callbacks;
    VkPhysicalDevice physical;
    VkPhysicalDeviceLimits limits{};
    VkDevice device = nullptr;
    VkQueue queue = nullptr;
    VkCommandPool pool = nullptr;
    VkCommandBuffer cmd = nullptr;

private:
    /// A member, so that it also cleans up after a constructor that throws.
    struct Owned {
        struct Object {
            const void* handle;
            std::function<void()> destroy;
        };
        Owned() = default;
        Owned(const Owned&) = delete;
        Owned& operator=(const Owned&) = delete;
        ~Owned();

        VkDevice device = nullptr;
        std::vector<Object> all;
    } owned_;
};

}  // namespace tessera::test
