#include <algorithm>
#include <tessera/device.hpp>

#include "pipeline/api/device_object.hpp"
#include "pipeline/api/isa_choice.hpp"
#include "pipeline/api/objects/query_set.hpp"
#include "pipeline/api/queue/contents.hpp"
#include "pipeline/api/recording/recording.hpp"
#include "pipeline/api/recording/texel_copies.hpp"

namespace tessera {

using namespace detail;

namespace {

constexpr unsigned most_threads = executor::Workers::most_threads;

template <class Public, class T>
Public create(auto&&... arguments) {
    return Access::wrap<Public>(std::make_shared<T>(std::forward<decltype(arguments)>(arguments)...));
}

/// Waits as Queue::wait_idle() does, and keeps the queue idle for as long as the result lives.
std::unique_lock<std::mutex> hold_idle(DeviceObject& device) {
    device.scheduler.wait_for_all();  // Other threads may go on submitting during this, the long wait.
    std::unique_lock lock(device.order);
    device.scheduler.wait_for_all();
    device.failures.throw_first();
    return lock;
}

}  // namespace

Device::Device(const DeviceDescriptor& descriptor) {
    if (descriptor.threads > most_threads) {
        refuse("device: threads is {}, but the limit is {}; 0 means one for each CPU", descriptor.threads,
               most_threads);
    }
    Access::assign(*this, std::make_shared<DeviceObject>(choose_isa(descriptor.isa), descriptor));
}

Isa Device::isa() const { return object_of(*this, "Device::isa").isa; }
unsigned Device::threads() const { return object_of(*this, "Device::threads").engine.threads(); }
Queue Device::queue() const { return Access::wrap<Queue>(Access::pointer(*this)); }

Buffer Device::create_buffer(const BufferDescriptor& descriptor) const {
    return create<Buffer, BufferObject>(object_of(*this, "create_buffer").id, descriptor);
}

Buffer Device::create_filled_buffer(std::span<const std::byte> bytes, std::optional<IndexFormat> element_format,
                                    BufferUsage usage, std::string label) const {
    Buffer buffer = create_buffer({bytes.size(), usage, std::move(label)});
    BufferObject& object = *Access::pointer(buffer);
    object.element_format = element_format;
    std::copy_n(bytes.data(), bytes.size(), object.bytes().data());
    return buffer;
}

Texture Device::create_texture(const TextureDescriptor& descriptor) const {
    return create<Texture, TextureObject>(object_of(*this, "create_texture").id, descriptor, std::nullopt);
}

Texture Device::create_texture(const TextureDescriptor& descriptor, const ExternalMemory& memory) const {
    return create<Texture, TextureObject>(object_of(*this, "create_texture").id, descriptor, memory);
}

Sampler Device::create_sampler(const SamplerState& state, std::string label) const {
    return create<Sampler, SamplerObject>(object_of(*this, "create_sampler").id, state, std::move(label));
}

BindGroup Device::create_bind_group(const BindGroupDescriptor& descriptor) const {
    const DeviceObject& device = object_of(*this, "create_bind_group");
    return create<BindGroup, BindGroupObject>(device.id, descriptor, device.engine.kernels());
}

RenderPipeline Device::create_render_pipeline(const RenderPipelineDescriptor& descriptor) const {
    const DeviceObject& device = object_of(*this, "create_render_pipeline");
    return create<RenderPipeline, PipelineObject>(device.id, descriptor, device.isa);
}

ComputePipeline Device::create_compute_pipeline(const ComputePipelineDescriptor& descriptor) const {
    const DeviceObject& device = object_of(*this, "create_compute_pipeline");
    return create<ComputePipeline, ComputePipelineObject>(device.id, descriptor, device.isa);
}

QuerySet Device::create_query_set(uint32_t count, std::string label) const {
    return create<QuerySet, QuerySetObject>(object_of(*this, "create_query_set").id, count, std::move(label));
}

CommandEncoder Device::create_command_encoder(std::string label) const {
    const DeviceObject& device = object_of(*this, "create_command_encoder");
    return Access::construct<CommandEncoder>(std::make_shared<Recording>(
        device.id, std::move(label), device.scratch_pool, device.upload_pool, device.open_logs));
}

Image Device::read(const TextureView& view) const {
    const Call call{"read"};
    DeviceObject& device = object_of(*this, call);
    const ViewObject& object = object_of(view, device.id, call);
    const Subresources range = object.readable_range();
    const Extent size{object.size().width, object.size().height};
    const TextureRegion region(object.texture, {{}, range.first_level, {.z = range.first_layer}, range.aspect}, size,
                               call, TextureRegion::Texels);

    const FormatInfo& format = format_info(object.format);
    Image image{size.width, size.height,
                format.compressed() ? format.decoded : executor::aspect_format(object.format, range.aspect)};
    image.bytes.resize(size_t{size.width} * size.height * format_info(image.format).bytes);
    const TextureCopy copy = region.copy_to(std::as_writable_bytes(std::span(image.bytes)), {});
    const auto idle = hold_idle(device);
    track_contents(std::array{region.use(ContentUse::Copy)}, call);
    device.engine.run(copy);
    return image;
}

std::vector<uint8_t> Device::read(const BufferSlice& slice) const {
    DeviceObject& device = object_of(*this, "read");
    const std::span<const std::byte> bytes = range_of(slice, device.id, "read").bytes;
    const auto idle = hold_idle(device);
    const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
    return {first, first + bytes.size()};
}

std::vector<uint64_t> Device::read(const QuerySet& queries) const {
    DeviceObject& device = object_of(*this, "read");
    const QuerySetObject& object = object_of(queries, device.id, "read");
    const auto idle = hold_idle(device);
    return object.results;
}

}  // namespace tessera
