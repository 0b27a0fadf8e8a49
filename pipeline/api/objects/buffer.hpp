#pragma once

#include <optional>
#include <span>

#include "pipeline/api/objects/object.hpp"
#include "pipeline/executor/transfer/memory_pool.hpp"

namespace tessera::detail {

struct BufferObject : Object {
    static constexpr std::string_view noun = "buffer";

    /// With a pool, it borrows its memory from there, and does not start as zeros.
    BufferObject(Id its_device, const BufferDescriptor& descriptor,
                 std::shared_ptr<executor::MemoryPool> its_pool = {});
    ~BufferObject();
    BufferObject(const BufferObject&) = delete;
    BufferObject& operator=(const BufferObject&) = delete;

    [[nodiscard]] std::span<std::byte> bytes() const { return memory.bytes(); }

    /// Refuses a range that runs past the end. `size` may be whole_size.
    [[nodiscard]] std::span<std::byte> range(uint64_t offset, uint64_t size, const auto& call) const {
        const size_t total = bytes().size();
        if (offset > total) {
            refuse("{}: offset {} is past the end of {}, which has {} bytes; offsets count bytes", call, offset, *this,
                   total);
        }
        if (size == whole_size) return bytes().subspan(offset);
        if (size > total - offset) {
            refuse("{}: {} bytes at offset {} run past the end of {}, which has {} bytes; use fewer or a larger buffer",
                   call, size, offset, *this, total);
        }
        return bytes().subspan(offset, size);
    }

    void require_usage(BufferUsage needed, const auto& call) const {
        if ((unsigned(usage) & unsigned(needed)) == 0) {
            refuse("{}: {} has usage {}, but needs {}; add that when creating it", call, *this, usage, needed);
        }
    }

    BufferUsage usage;
    std::optional<IndexFormat> element_format;
    Id upload_of = 0;  ///< The recording that it belongs to, if it holds uploads.
    executor::Memory memory;
    std::shared_ptr<executor::MemoryPool> pool;
};

inline constexpr BufferUsage every_usage = BufferUsage::Vertex | BufferUsage::Index | BufferUsage::Uniform |
                                           BufferUsage::Storage | BufferUsage::Indirect | BufferUsage::StreamOutput;

/// A slice that was found to lie within a buffer of the right device.
struct BufferRange {
    const BufferObject* buffer = nullptr;
    std::span<std::byte> bytes;

    [[nodiscard]] size_t offset() const { return size_t(bytes.data() - buffer->bytes().data()); }
};

BufferRange range_of(const BufferSlice& slice, Id device, const auto& call) {
    const BufferObject& buffer = object_of(slice.buffer, device, call);
    return {&buffer, buffer.range(slice.offset, slice.size, call)};
}

/// Throws Error if the system has no room.
executor::Memory allocate_for(const Object& owner, uint64_t size, executor::MemoryPool* pool = nullptr);

}  // namespace tessera::detail
