// Plays a Frame on any Vulkan 1.1 driver, through the system's loader.
#include <fmt/core.h>

#include <cstdlib>

#include "bench/frames/backend.hpp"
#include "bench/frames/vulkan/script.hpp"

namespace tessera::bench {

namespace {

vulkan::Adapter open_adapter(const std::filesystem::path& manifest, unsigned threads) {
    // NOLINTBEGIN(concurrency-mt-unsafe): see make_vulkan_backend().
    for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) setenv(name, absolute(manifest).c_str(), 1);
    for (const char* name : {"LP_NUM_THREADS", "TESSERA_THREADS"}) setenv(name, std::to_string(threads).c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = VK_NULL_HANDLE;
    vulkan::check(vkCreateInstance(&info, nullptr, &instance), "loading " + manifest.string());
    vulkan::Adapter adapter{{instance, [](VkInstance done) { vkDestroyInstance(done, nullptr); }}};
    uint32_t found = 1;
    if (vkEnumeratePhysicalDevices(instance, &found, &adapter.physical) < VK_SUCCESS || found == 0) {
        throw std::runtime_error(fmt::format("the driver of {} has no device", manifest.string()));
    }
    return adapter;
}

class VulkanPlayer final : public Player {
public:
    VulkanPlayer(const vulkan::Adapter& adapter, const Frame& frame)
        : device_(adapter), resources_(device_, frame), script_(write_script(device_, resources_, frame)) {}

    void render() override {
        device_.run([this](VkCommandBuffer commands) {
            for (const auto& call : script_) call(commands);
        });
    }
    Image read(const Slice& slice, Aspect aspect) override { return resources_.read(slice, aspect); }
    Bytes read(BufferId buffer) override { return resources_.read(buffer); }

private:
    vulkan::LogicalDevice device_;
    vulkan::Resources resources_;
    vulkan::Script script_;
};

class VulkanBackend final : public Backend {
public:
    explicit VulkanBackend(vulkan::Adapter adapter) : adapter_(std::move(adapter)) {}

    [[nodiscard]] std::string name() const override { return "vulkan"; }
    [[nodiscard]] std::string description() const override {
        VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 device{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
        vkGetPhysicalDeviceProperties2(adapter_.physical, &device);
        const uint32_t version = device.properties.apiVersion;
        return fmt::format("{}, Vulkan {}.{}{}{}", device.properties.deviceName, VK_API_VERSION_MAJOR(version),
                           VK_API_VERSION_MINOR(version), driver.driverInfo[0] == 0 ? "" : " ", driver.driverInfo);
    }
    [[nodiscard]] std::unique_ptr<Player> load(const Frame& frame) const override {
        return std::make_unique<VulkanPlayer>(adapter_, frame);
    }

private:
    vulkan::Adapter adapter_;
};

}  // namespace

std::unique_ptr<Backend> make_vulkan_backend(const std::filesystem::path& manifest, unsigned threads) {
    return std::make_unique<VulkanBackend>(open_adapter(manifest, threads));
}

}  // namespace tessera::bench
