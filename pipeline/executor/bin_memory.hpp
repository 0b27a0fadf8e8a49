// Where the chunks of a wave put their bins.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "pipeline/executor/transfer/memory.hpp"
#include "rasterizer/bins.hpp"

namespace tessera::executor {

/// About how much of what a pass writes is still in the last cache when it is read. Writing more is quicker without the
/// caches, and leaves in them what they hold.
inline constexpr size_t cached_bytes = 8 << 20;

/// One block, so that it can have huge pages, and each wave starts on the lines that the last one left in the cache.
class BinMemory {
public:
    /// Empties it. It then has room for `bytes`, unless that is very much or the system has none.
    void reset(uint64_t bytes) {
        used_ = 0;
        bytes = std::min(bytes, largest);
        if (bytes > memory_.capacity()) memory_ = Memory::allocate(bytes).value_or(Memory());
    }

    /// Any thread may call it. It gives null when there is no room. `bytes` is a multiple of Memory::alignment.
    raster::BinRoom take(size_t bytes) {
        const size_t first = used_.fetch_add(bytes, std::memory_order_relaxed);
        return {first + bytes <= memory_.capacity() ? memory_.bytes().data() + first : nullptr, first >= cached_bytes};
    }

private:
    static constexpr uint64_t largest = 128 << 20;

    Memory memory_;
    std::atomic<size_t> used_ = 0;
};

}  // namespace tessera::executor
