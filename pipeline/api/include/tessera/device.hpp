// The device, which makes every other object, and its queue, which runs their work.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tessera/commands.hpp>
#include <tessera/compute_pipeline.hpp>
#include <tessera/error.hpp>
#include <tessera/image.hpp>
#include <tessera/render_pipeline.hpp>
#include <tessera/resources.hpp>
#include <tessera/simd/isa.hpp>
#include <tessera/statistics.hpp>
#include <vector>

namespace tessera {

namespace detail {
struct DeviceObject;
struct Submission;
}  // namespace detail

/// Tells when one submission is done.
class Fence : public detail::Handle<detail::Submission> {
public:
    [[nodiscard]] bool ready() const;
    /// Blocks, lending the calling thread to the work. Throws what a shader of this submission threw.
    void wait() const;
    /// Waits, and gives one entry for each render pass.
    [[nodiscard]] std::vector<PassStatistics> statistics() const;
};

/// Writes and submissions take effect in the order of their calls. Any thread may call it.
class Queue : public detail::Handle<detail::DeviceObject> {
public:
    /// Starts the work and returns at once. Draws read their buffers now, not when they were recorded; so if bytes
    /// were written, drawn from, written again and drawn from again within this recording, it is refused.
    Fence submit(const CommandBuffer& commands) const;

    /// `data` is plain data or a contiguous range of it, and is copied before the call returns.
    void write_buffer(const Buffer& buffer, uint64_t offset, const auto& data) const {
        write_buffer_bytes(buffer, offset, detail::bytes_of(data));
    }
    /// By default, fills the level from the origin to its far corner.
    void write_texture(const TextureLocation& to, const auto& data, const TexelLayout& layout = {},
                       std::optional<Extent> size = {}) const {
        write_texture_bytes(to, detail::bytes_of(data), layout, size);
    }

    /// Waits for everything submitted. Throws the first shader exception that no wait has thrown yet.
    void wait_idle() const;

private:
    void write_buffer_bytes(const Buffer& buffer, uint64_t offset, std::span<const std::byte> bytes) const;
    void write_texture_bytes(const TextureLocation& to, std::span<const std::byte> bytes, const TexelLayout& layout,
                             std::optional<Extent> size) const;
};

struct DeviceDescriptor {
    /// 0 means one for each CPU that the process may use.
    unsigned threads = 0;
    /// By default, what the environment variable TESSERA_ISA names, or else the best that the CPU has.
    std::optional<Isa> isa{};
    Tuning tuning{};
};

/// Any thread may call it. Objects work only with the device that made them. When the last handle to a device or its
/// queue goes, submitted work is finished first.
class Device : public detail::Handle<detail::DeviceObject> {
public:
    /// Throws Error if the instruction set is unknown or the CPU lacks it.
    explicit Device(const DeviceDescriptor& descriptor = {});

    [[nodiscard]] Isa isa() const;
    [[nodiscard]] unsigned threads() const;
    [[nodiscard]] Queue queue() const;

    [[nodiscard]] Buffer create_buffer(const BufferDescriptor& descriptor) const;
    /// A buffer that holds a copy of `data`, which is plain data or a contiguous range of it.
    template <class Data>
    [[nodiscard]] Buffer create_buffer(const Data& data, BufferUsage usage, std::string label = {}) const {
        return create_filled_buffer(detail::bytes_of(data), detail::index_format_of<Data>(), usage, std::move(label));
    }
    [[nodiscard]] Texture create_texture(const TextureDescriptor& descriptor) const;
    /// A 2D texture of one level, layer and sample in the caller's memory.
    [[nodiscard]] Texture create_texture(const TextureDescriptor& descriptor, const ExternalMemory& memory) const;
    [[nodiscard]] Sampler create_sampler(const SamplerState& state = {}, std::string label = {}) const;
    [[nodiscard]] BindGroup create_bind_group(const BindGroupDescriptor& descriptor) const;
    [[nodiscard]] RenderPipeline create_render_pipeline(const RenderPipelineDescriptor& descriptor) const;
    [[nodiscard]] ComputePipeline create_compute_pipeline(const ComputePipelineDescriptor& descriptor) const;
    [[nodiscard]] QuerySet create_query_set(uint32_t count, std::string label = {}) const;
    [[nodiscard]] CommandEncoder create_command_encoder(std::string label = {}) const;

    /// Each read waits as Queue::wait_idle() does. This one gives the view's first level and layer; the stencil aspect
    /// comes as R8Uint, the depth beside it as Depth32Float, and a compressed format decoded. A swizzle is not applied.
    [[nodiscard]] Image read(const TextureView& view) const;
    [[nodiscard]] std::vector<uint8_t> read(const BufferSlice& slice) const;
    [[nodiscard]] std::vector<uint64_t> read(const QuerySet& queries) const;

private:
    [[nodiscard]] Buffer create_filled_buffer(std::span<const std::byte> bytes,
                                              std::optional<IndexFormat> element_format, BufferUsage usage,
                                              std::string label) const;
};

}  // namespace tessera
