// A wgpu device on the Vulkan driver under test. Any error that wgpu reports fails the test.
#pragma once

#include <wgpu.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace clients {

inline WGPUStringView text(std::string_view view) { return {view.data(), view.size()}; }

class Gpu {
public:
    Gpu();
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    /// The object is released with the device.
    template <class Object>
    Object* keep(Object* object, void (*release)(Object*)) {
        objects_.emplace_back(object, release);
        return object;
    }

    WGPUShaderModule compile(std::string_view wgsl);
    WGPUBuffer create_buffer(uint64_t size, WGPUBufferUsage usage);
    /// A buffer that wgpuQueueWriteBuffer has filled.
    WGPUBuffer upload(std::span<const std::byte> bytes, WGPUBufferUsage usage);
    WGPUCommandEncoder begin();
    /// Submits the encoder's commands, and gives the buffer's words once they have run.
    std::vector<uint32_t> finish_and_read(WGPUCommandEncoder encoder, WGPUBuffer buffer);

    WGPUDevice device = nullptr;
    WGPUQueue queue = nullptr;

private:
    std::vector<std::shared_ptr<void>> objects_;
};

}  // namespace clients
