// The memory behind buffers and images.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace tessera::executor {

/// Zeroed bytes. A large allocation costs no physical page until that page is touched.
class Memory {
public:
    static constexpr size_t alignment = 64;

    Memory() = default;
    /// Gives nothing if the system has no room.
    static std::optional<Memory> allocate(size_t size);

    [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }
    /// The size that it was allocated with.
    [[nodiscard]] size_t capacity() const { return capacity_; }
    /// At most capacity(). It changes no byte.
    void set_size(size_t size) { bytes_ = {bytes_.data(), size}; }

private:
    struct Release {
        size_t mapped_size;  ///< 0 for memory from the heap.
        void operator()(void* block) const;
    };

    Memory(void* block, size_t mapped_size, std::span<std::byte> bytes)
        : block_(block, Release{mapped_size}), bytes_(bytes), capacity_(bytes.size()) {}

    std::unique_ptr<void, Release> block_;
    std::span<std::byte> bytes_;
    size_t capacity_ = 0;
};

}  // namespace tessera::executor
