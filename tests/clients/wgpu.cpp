#include "tests/clients/wgpu.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace clients {

namespace {

std::string string_of(WGPUStringView view) { return {view.data, view.length}; }

/// wgpu-native answers a request before it returns.
constexpr auto store_answer = [](auto /*status*/, auto object, WGPUStringView /*message*/, void* out,
                                 void* /*unused*/) { *static_cast<decltype(object)*>(out) = object; };

void check_name(WGPUAdapter adapter) {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(adapter, &info);
    const std::string name = string_of(info.device);
    wgpuAdapterInfoFreeMembers(info);
    const char* const other = std::getenv("TESSERA_TEST_DEVICE");
    REQUIRE_MESSAGE(name.starts_with(other != nullptr ? other : "Tessera"), "the adapter is ", name);
}

}  // namespace

Gpu::Gpu() {
    const WGPUInstanceExtras only_vulkan{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
                                         .backends = WGPUInstanceBackend_Vulkan};
    const WGPUInstanceDescriptor instance_descriptor{.nextInChain = &only_vulkan.chain};
    WGPUInstance instance = keep(wgpuCreateInstance(&instance_descriptor), wgpuInstanceRelease);

    WGPUAdapter adapter = nullptr;
    wgpuInstanceRequestAdapter(instance, nullptr,
                               {.callback = store_answer, .userdata1 = static_cast<void*>(&adapter)});
    REQUIRE(adapter != nullptr);
    check_name(keep(adapter, wgpuAdapterRelease));

    const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void*, void*) {
        FAIL_CHECK(string_of(message));
    };
    const WGPUDeviceDescriptor descriptor{.uncapturedErrorCallbackInfo = {.callback = on_error}};
    wgpuAdapterRequestDevice(adapter, &descriptor,
                             {.callback = store_answer, .userdata1 = static_cast<void*>(&device)});
    REQUIRE(device != nullptr);
    queue = keep(wgpuDeviceGetQueue(keep(device, wgpuDeviceRelease)), wgpuQueueRelease);
}

Gpu::~Gpu() {
    while (!objects_.empty()) objects_.pop_back();
}

WGPUShaderModule Gpu::compile(std::string_view wgsl) {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = text(wgsl)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    return keep(wgpuDeviceCreateShaderModule(device, &descriptor), wgpuShaderModuleRelease);
}

WGPUBuffer Gpu::create_buffer(uint64_t size, WGPUBufferUsage usage) {
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return keep(wgpuDeviceCreateBuffer(device, &descriptor), wgpuBufferRelease);
}

WGPUBuffer Gpu::upload(std::span<const std::byte> bytes, WGPUBufferUsage usage) {
    WGPUBuffer buffer = create_buffer(bytes.size(), usage);
    wgpuQueueWriteBuffer(queue, buffer, 0, bytes.data(), bytes.size());
    return buffer;
}

WGPUCommandEncoder Gpu::begin() {
    return keep(wgpuDeviceCreateCommandEncoder(device, nullptr), wgpuCommandEncoderRelease);
}

std::vector<uint32_t> Gpu::finish_and_read(WGPUCommandEncoder encoder, WGPUBuffer buffer) {
    const uint64_t size = wgpuBufferGetSize(buffer);
    WGPUBuffer mapped = create_buffer(size, WGPUBufferUsage_MapRead);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, mapped, 0, size);
    WGPUCommandBuffer commands = keep(wgpuCommandEncoderFinish(encoder, nullptr), wgpuCommandBufferRelease);
    wgpuQueueSubmit(queue, 1, &commands);

    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void*, void*) {
        CHECK(status == WGPUMapAsyncStatus_Success);
    };
    wgpuBufferMapAsync(mapped, WGPUMapMode_Read, 0, size, {.callback = on_mapped});
    wgpuDevicePoll(device, true, nullptr);
    const auto* words = static_cast<const uint32_t*>(wgpuBufferGetConstMappedRange(mapped, 0, size));
    REQUIRE(words != nullptr);
    return {words, words + size / sizeof(uint32_t)};
}

}  // namespace clients
