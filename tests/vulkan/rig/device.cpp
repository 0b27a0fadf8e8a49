#include "tests/vulkan/rig/device.hpp"

#include <cstdlib>
#include <utility>

namespace tessera::test {

namespace {

constexpr VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};

void choose_driver() {
    setenv("VK_DRIVER_FILES", TESSERA_MANIFEST, 0);
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", 1);
}

VkBool32 fail_test(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                   const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    FAIL_CHECK(std::string(data->pMessage));
    return VK_FALSE;
}

VkInstance create_validated_instance() {
    choose_driver();
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    // The layer would keep that cache in the user's home.
    const VkValidationFeatureDisableEXT cache = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .disabledValidationFeatureCount = 1,
                                           .pDisabledValidationFeatures = &cache};
    const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    &features,
                                    0,
                                    &application,
                                    1,
                                    &layer,
                                    count_of(extensions),
                                    extensions.data()};
    VkInstance instance = nullptr;
    must(vkCreateInstance(&info, nullptr, &instance));
    return instance;
}

/// Loading the layer takes longer than most tests.
class SharedInstance {
public:
    explicit SharedInstance(bool validate) : instance_(validate ? create_validated_instance() : create_instance()) {
        if (!validate) return;
        const VkDebugUtilsMessengerCreateInfoEXT info{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType =
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = fail_test};
        must(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
            instance_, "vkCreateDebugUtilsMessengerEXT"))(instance_, &info, nullptr, &messenger_));
    }

    [[nodiscard]] VkPhysicalDevice physical() const {
        return list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_).at(0);
    }

private:
    VkInstance instance_;
    VkDebugUtilsMessengerEXT messenger_ = nullptr;
};

/// The instances are never destroyed, since the layer's own statics may be gone by then.
VkPhysicalDevice shared_physical_device(bool validate) {
    if (validate) {
        static const SharedInstance validated(true);
        return validated.physical();
    }
    static const SharedInstance plain(false);
    return plain.physical();
}

VkDevice create_device(VkPhysicalDevice physical, const VkAllocationCallbacks* callbacks) {
    std::vector<const char*> extensions{
        VK_EXT_DEPTH_CLIP_CONTROL_EXTENSION_NAME,          VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME,
        VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME,          VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME,
        VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME,         VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME,
        VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME,          VK_KHR_IMAGE_FORMAT_LIST_EXTENSION_NAME,
        VK_KHR_SAMPLER_MIRROR_CLAMP_TO_EDGE_EXTENSION_NAME};
    const auto offered = list<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr);
    std::erase_if(extensions, [&](std::string_view name) {
        return std::ranges::count(offered, name, &VkExtensionProperties::extensionName) == 0;
    });
    VkPhysicalDeviceMultiviewFeatures multiview{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES};
    VkPhysicalDeviceDepthClipControlFeaturesEXT clip{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_CONTROL_FEATURES_EXT,
                                                     &multiview};
    VkPhysicalDeviceHostQueryResetFeatures reset{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES, &clip};
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, &reset};
    VkPhysicalDeviceScalarBlockLayoutFeatures scalar{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES,
                                                     &provoking};
    VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, &scalar};
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT, &demote};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &feedback};
    vkGetPhysicalDeviceFeatures2(physical, &features);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = nullptr;
    must(vkCreateDevice(physical, &info, callbacks, &device));
    return device;
}

}  // namespace

void must(VkResult result) {
    if (result != VK_SUCCESS) throw VulkanError(result);
}

std::string driver_manifest() {
    const char* const chosen = std::getenv("VK_DRIVER_FILES");
    return chosen != nullptr ? chosen : TESSERA_MANIFEST;
}

bool on_tessera() { return driver_manifest().ends_with("tessera_icd.json"); }

VkInstance create_instance(const VkAllocationCallbacks* callbacks) {
    choose_driver();
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = nullptr;
    must(vkCreateInstance(&info, callbacks, &instance));
    return instance;
}

Device::Device(const DeviceOptions& options)
    : callbacks(options.callbacks),
      physical(options.physical != nullptr ? options.physical : shared_physical_device(options.validate)),
      device(create_device(physical, callbacks)) {
    owned_.device = device;
    owned_.all.push_back({device, [this] { vkDestroyDevice(device, callbacks); }});
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    limits = properties.limits;
    vkGetDeviceQueue(device, 0, 0, &queue);
    pool = create<VkCommandPool>({.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
    cmd = begin();
}

Device::Owned::~Owned() {
    if (device != nullptr) vkDeviceWaitIdle(device);
    for (; !all.empty(); all.pop_back()) all.back().destroy();
}

void Device::destroy(const void* handle) {
    const auto found = std::ranges::find(owned_.all, handle, &Owned::Object::handle);
    REQUIRE((found != owned_.all.end()));
    found->destroy();
    owned_.all.erase(found);
}

VkCommandBuffer Device::begin(VkCommandBufferUsageFlags flags, const VkCommandBufferInheritanceInfo* inherited,
                              VkCommandPool from) const {
    const VkCommandBufferAllocateInfo allocation{
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, from != nullptr ? from : pool,
        inherited != nullptr ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer buffer = nullptr;
    must(vkAllocateCommandBuffers(device, &allocation, &buffer));
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, flags, inherited};
    must(vkBeginCommandBuffer(buffer, &info));
    return buffer;
}

VkCommandBuffer Device::record(const std::function<void()>& commands, VkCommandBufferUsageFlags flags,
                               const VkCommandBufferInheritanceInfo* inherited) {
    VkCommandBuffer outer = std::exchange(cmd, begin(flags, inherited));
    commands();
    VkCommandBuffer recorded = std::exchange(cmd, outer);
    must(vkEndCommandBuffer(recorded));
    return recorded;
}

void Device::submit(const std::vector<VkCommandBuffer>& buffers, VkFence fence) const {
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = count_of(buffers),
                            .pCommandBuffers = buffers.data()};
    must(vkQueueSubmit(queue, 1, &info, fence));
}

void Device::finish() {
    barrier();
    must(vkEndCommandBuffer(cmd));
    submit({cmd});
    must(vkQueueWaitIdle(queue));
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    must(vkBeginCommandBuffer(cmd, &info));
}

void Device::barrier() const {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                         nullptr);
}

}  // namespace tessera::test
